//! The Thumb instructions that branch, or that move the stack pointer or a saved register.

use super::arm::{self, PC, SP};
use super::state::{State, Transfer, Value};
use super::{Flow, MAX_CASES, ahead, bit, bits, cases_by_distance, negated_if, signed_bits};
use crate::tables::Code;

/// `at` is odd.
pub(super) fn execute(code: &mut Code, at: u64, state: &mut State) -> Option<(u64, Flow)> {
    let first = code.halfword(at - 1)?;
    Some(match first >> 11 {
        _ if first == 0xe8df => (4, switch(code, at).map_or(Flow::Indirect, Flow::Switch)),
        _ if first & 0xff87 == 0x4700 && sets_thumb_bit(code, at, bits(first, 3, 4)) => {
            (2, Flow::Goto)
        }
        _ if first & 0xffc7 == 0x4700 => {
            (2, long_switch(code, at).map_or(Flow::Indirect, Flow::Switch))
        }
        0x1d.. => (4, wide(first << 16 | code.halfword(at.wrapping_add(1))?, at, state)),
        _ => (2, narrow(first, at, state)),
    })
}

/// Whether `orr rN, rN, #1` comes just before `at`. A label's address needs that, and a function's
/// does not.
fn sets_thumb_bit(code: &mut Code, at: u64, register: u32) -> bool {
    code.word(at.wrapping_sub(5)) == Some(0x0001_f040 | register << 24 | register)
}

/// The cases of a TBB or TBH. Its table lies right behind it, and ends where the first case begins.
fn switch(code: &mut Code, at: u64) -> Option<Vec<u64>> {
    let second = code.halfword(at.wrapping_add(1)).filter(|it| it & 0xffe0 == 0xf000)?;
    let (width, mask) = if bit(second, 4) { (2, 0xffff) } else { (1, 0xff) };
    // A default case may come before the first in the table, so a check of the index counts too.
    let checked = (1..=4).find_map(|back| {
        let compare = code.halfword(at.wrapping_sub(1 + 2 * back))?;
        (compare >> 11 == 5 && bits(compare, 8, 3) == bits(second, 0, 4))
            .then(|| u64::from(bits(compare, 0, 8)) + 1)
    });
    let (table, mut end, mut targets) = (at.wrapping_add(3), u64::MAX, Vec::new());
    for position in (0..checked.unwrap_or(MAX_CASES)).map(|case| case * width) {
        if position >= end {
            break;
        }
        let distance = 2 * u64::from(code.halfword(table.wrapping_add(position))? & mask);
        if distance <= position {
            break;
        }
        end = end.min(distance);
        targets.push(table.wrapping_add(distance) | 1);
    }
    targets.dedup();
    Some(targets)
}

/// The cases of GCC's `ldr.w rT, [rB, rI, lsl #2]; add rB, rT; bx rB`, which is followed by their
/// distances from the table.
fn long_switch(code: &mut Code, at: u64) -> Option<Vec<u64>> {
    let (load, add) = (code.word(at.wrapping_sub(7))?, code.halfword(at.wrapping_sub(3))?);
    let table = ahead(at, 4) & !3;
    let is_switch = load & 0x0ff0_fff0 == 0x0020_f850 && add >> 8 == 0x44;
    is_switch.then(|| cases_by_distance(code, table, |distance| distance & 1 == 1))
}

fn narrow(i: u32, at: u64, state: &mut State) -> Flow {
    let (low_byte, register) = (bits(i, 0, 8), bits(i, 8, 3));
    let (to, from) = (bits(i, 7, 1) << 3 | bits(i, 0, 3), bits(i, 3, 4));
    match i >> 8 {
        // ADDS and SUBS of a constant.
        0x1c..=0x1f => state.add(to & 7, from & 7, negated_if(bit(i, 9), bits(i, 6, 3))),
        0x30..=0x3f => state.add(register, register, negated_if(bit(i, 11), low_byte)),
        // ADD and MOV of a register; BLX and BX.
        0x44 if to == PC => return Flow::Indirect,
        0x44 => state.set(to, Value::Unknown),
        0x46 => return arm::copy(to, from, state),
        0x47 if bit(i, 7) => return Flow::Call,
        0x47 if from == PC => return Flow::Jump(ahead(at, 4) & !3),
        0x47 => return arm::jump_to(from, state),
        // STR, LDR, ADD and SUB, each relative to SP.
        0x90..=0x9f => {
            let how = Transfer::indexed(bit(i, 11), SP, low_byte as i32 * 4, true, false);
            return state.transfer(how, [register]);
        }
        0xa8..=0xaf => state.add(register, SP, low_byte as i32 * 4),
        0xb0 => state.add(SP, SP, negated_if(bit(i, 7), bits(i, 0, 7) * 4)),
        // CBZ and CBNZ.
        0xb1 | 0xb3 | 0xb9 | 0xbb => {
            return Flow::Branch(ahead(at, 4 + (bits(i, 9, 1) << 6 | bits(i, 3, 5) << 1) as i32));
        }
        // PUSH and POP.
        0xb4 | 0xb5 => return arm::multiple(0xe92d_0000 | bits(i, 8, 1) << 14 | low_byte, state),
        0xbc | 0xbd => return arm::multiple(0xe8bd_0000 | bits(i, 8, 1) << 15 | low_byte, state),
        0xd0..=0xdd => return Flow::Branch(ahead(at, 4 + signed_bits(i, 0, 8) * 2)),
        0xde => return Flow::Trap,
        0xe0..=0xe7 => return Flow::Jump(ahead(at, 4 + signed_bits(i, 0, 11) * 2)),
        _ => {}
    }
    Flow::Next
}

/// The first halfword is the upper half of `i`.
fn wide(i: u32, at: u64, state: &mut State) -> Flow {
    let is = |mask: u32, value: u32| i & mask == value;
    let (base, register, target) = (bits(i, 16, 4), bits(i, 12, 4), bits(i, 8, 4));
    let is_load = bit(i, 20);
    let constant = bits(i, 26, 1) << 11 | bits(i, 12, 3) << 8 | bits(i, 0, 8);
    match () {
        _ if is(0xf800_c000, 0xf000_c000) => return Flow::Call,
        _ if is(0xf800_8000, 0xf000_8000) => return branch(i, at),
        // TBB and TBH, and LDR of the PC by a register.
        _ if is(0xfff0_ffe0, 0xe8d0_f000) || is(0xfff0_ffc0, 0xf850_f000) => return Flow::Indirect,
        _ if is(0xfe40_0000, 0xe800_0000) => return arm::multiple(i, state),
        _ if is(0xfe20_0000, 0xec20_0000) => return arm::vector_multiple(i, state),
        // LDRD and STRD.
        _ if is(0xfe40_0000, 0xe840_0000) && (bit(i, 24) || bit(i, 21)) => {
            let offset = negated_if(!bit(i, 23), 4 * bits(i, 0, 8));
            let how = Transfer::indexed(is_load, base, offset, bit(i, 24), bit(i, 21));
            return state.transfer(how, [register, target]);
        }
        // LDR and STR with 12 bits of offset, then with 8.
        _ if is(0xffe0_0000, 0xf8c0_0000) => {
            let how = Transfer::indexed(is_load, base, bits(i, 0, 12) as i32, true, false);
            return arm::single(how, register, state);
        }
        _ if is(0xffe0_0800, 0xf840_0800) => {
            let offset = negated_if(!bit(i, 9), bits(i, 0, 8));
            let how = Transfer::indexed(is_load, base, offset, bit(i, 10), bit(i, 8));
            return arm::single(how, register, state);
        }
        // ADD and SUB of a constant; ADDW and SUBW; other data processing.
        _ if is(0xfbe0_0000, 0xf100_0000) || is(0xfbe0_0000, 0xf1a0_0000) => {
            state.add(target, base, negated_if(bit(i, 23), expand(constant)));
        }
        _ if is(0xfbf0_0000, 0xf200_0000) || is(0xfbf0_0000, 0xf2a0_0000) => {
            state.add(target, base, negated_if(bit(i, 23), constant));
        }
        _ if is(0xfe00_0000, 0xea00_0000) || is(0xf800_0000, 0xf000_0000) => {
            state.set(target, Value::Unknown);
        }
        _ => {}
    }
    Flow::Next
}

fn branch(i: u32, at: u64) -> Flow {
    let (sign, j1, j2) = (bits(i, 26, 1), bits(i, 13, 1), bits(i, 11, 1));
    let target =
        |high: u32, width| ahead(at, 4 + signed_bits(high << 11 | bits(i, 0, 11), 0, width) * 2);
    if bit(i, 12) {
        let high = sign << 12 | (1 ^ j1 ^ sign) << 11 | (1 ^ j2 ^ sign) << 10 | bits(i, 16, 10);
        Flow::Jump(target(high, 24))
    } else if bits(i, 23, 3) != 7 {
        Flow::Branch(target(sign << 8 | j2 << 7 | j1 << 6 | bits(i, 16, 6), 20))
    } else if bit(i, 13) && bits(i, 20, 7) == 0x7f {
        Flow::Trap
    } else {
        Flow::Next
    }
}

/// The architecture's `ThumbExpandImm`.
fn expand(constant: u32) -> u32 {
    match constant >> 8 {
        pattern @ 0..=3 => {
            (constant & 0xff) * [1, 0x1_0001, 0x100_0100, 0x101_0101][pattern as usize]
        }
        _ => (0x80 | constant & 0x7f).rotate_right(constant >> 7),
    }
}

/// Whether some `ldr rT, [pc, #N]` reads the word that holds `at`, which is then no instruction.
pub(super) fn is_constant(code: &mut Code, at: u64) -> bool {
    let word = at & !3;
    (1..=2048).filter_map(|back| word.checked_sub(2 * back)).any(|load| {
        let distance = word.wrapping_sub((load + 4) & !3);
        code.word(load).is_some_and(|i| {
            i & 0xf800 == 0x4800 && u64::from(4 * bits(i, 0, 8)) == distance
                || i & 0xffff == 0xf8df && u64::from(bits(i, 16, 12)) == distance
        })
    })
}

/// Samples lack the status register, and stripped files their mapping symbols, so the code itself
/// has to tell.
pub(super) fn is_thumb(code: &mut Code, address: u64, follows_call: bool) -> bool {
    let is_wide_push = |word: u32| word & 0xe000_ffff == 0x4000_e92d;
    if address & 2 != 0 || code.word(address).is_some_and(is_wide_push) {
        return true;
    }
    if follows_call && let Some(word) = code.word(address.wrapping_sub(4)) {
        let is_thumb_call = word & 0xc000_f800 == 0xc000_f000 || word >> 16 & 0xff87 == 0x4780;
        if is_thumb_call != arm::is_call(word) {
            return is_thumb_call;
        }
    }
    // Most A32 words are unconditional data processing, loads or stores, and begin with 0xe0 to
    // 0xe7. In Thumb only a jump does, and seldom one as long as those of the commonest four.
    // Floating-point instructions and multiple transfers look alike in both.
    let (mut lead, mut previous) = (0, 0);
    for distance in -40..40i32 {
        let Some(word) = code.word(ahead(address, distance * 4)) else { continue };
        let evidence = match word >> 24 {
            // BX LR; the two instructions of `_init` and `_fini`.
            _ if matches!(word, 0xe12f_ff1e | 0xe92d_4008 | 0xe8bd_8008) => 8,
            // PLD; a short conditional branch.
            _ if word & 0xff70_f000 == 0xf550_f000 => 3,
            _ if matches!(bits(word, 12, 16), 0xa000 | 0xafff) => 2,
            0xe1..=0xe3 | 0xe5 => 3,
            0xe0..=0xe7 => 1,
            // NEON, which comes in runs. In Thumb these are MOVW and the like.
            0xf2..=0xf4 if matches!(previous >> 24, 0xf2..=0xf4) => 1,
            0xe8..=0xee | 0xf2..=0xf4 => 0,
            // Assembly has long runs under one condition. EQ is left out: so do small constants.
            _ if word == 0 || word >> 28 == previous >> 28 && matches!(word >> 28, 1..14) => 0,
            _ => -1,
        };
        lead += evidence * (1 + 400 / (8 + distance * distance));
        previous = word;
    }
    lead <= 0
}
