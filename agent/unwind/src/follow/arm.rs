//! The A32 instructions that branch, or that move the stack pointer or a saved register.
//!
//! Conditions matter only on branches. A conditional return is one valid path, so it is taken.

use super::state::{State, Transfer, Value};
use super::{Flow, ahead, bit, bits, cases_by_distance, negated_if, signed_bits};
use crate::tables::Code;

pub(super) const IP: u32 = 12;
pub(super) const SP: u32 = 13;
pub(super) const LR: u32 = 14;
pub(super) const PC: u32 = 15;

const ALWAYS: u32 = 14;

pub(super) fn execute(i: u32, at: u64, state: &mut State) -> Flow {
    let is = |mask: u32, value: u32| i & mask == value;
    let (condition, base, target) = (bits(i, 28, 4), bits(i, 16, 4), bits(i, 12, 4));
    let indexed = |is_load, amount| {
        let offset = negated_if(!bit(i, 23), amount);
        Transfer::indexed(is_load, base, offset, bit(i, 24), bit(i, 21) || !bit(i, 24))
    };
    let flow = match () {
        _ if is_call(i) => Flow::Call,
        _ if condition == 15 => Flow::Next,
        // B, BX.
        _ if is(0x0f00_0000, 0x0a00_0000) => {
            let target = ahead(at, 8 + signed_bits(i, 0, 24) * 4);
            if condition == ALWAYS { Flow::Jump(target) } else { Flow::Branch(target) }
        }
        _ if is(0x0fff_fff0, 0x012f_ff10) => jump_to(bits(i, 0, 4), state),
        _ if is(0x0ff0_00f0, 0x07f0_00f0) => Flow::Trap,
        _ if is(0x0e00_0000, 0x0800_0000) => multiple(i, state),
        _ if is(0x0e20_0000, 0x0c20_0000) => vector_multiple(i, state),
        // LDR and STR; LDR of the PC by a register; LDRD and STRD.
        _ if is(0x0e40_0000, 0x0400_0000) => {
            single(indexed(bit(i, 20), bits(i, 0, 12)), target, state)
        }
        _ if is(0x0e10_f010, 0x0610_f000) => Flow::Indirect,
        _ if is(0x0e50_00d0, 0x0040_00d0) => {
            let how = indexed(!bit(i, 5), bits(i, 8, 4) << 4 | bits(i, 0, 4));
            state.transfer(how, [target, target + 1])
        }
        // MOV of a register.
        _ if is(0x0fef_0ff0, 0x01a0_0000) => copy(target, bits(i, 0, 4), state),
        // What is left is data processing, less comparisons, multiplies and halfword transfers.
        _ if !is(0x0c00_0000, 0) || is(0x0180_0000, 0x0100_0000) || is(0x0200_0090, 0x90) => {
            Flow::Next
        }
        // `add pc, pc, rN` enters an unrolled loop or a row of jumps. Any entry will do.
        _ if is(0xfff0_f010, 0xe080_f000) && base == PC => Flow::Jump(ahead(at, 8)),
        _ if target == PC => Flow::Indirect,
        // ADD and SUB of a constant.
        _ if is(0x0fe0_0000, 0x0280_0000) || is(0x0fe0_0000, 0x0240_0000) => {
            let amount = bits(i, 0, 8).rotate_right(2 * bits(i, 8, 4));
            state.add(target, base, negated_if(bit(i, 22), amount));
            Flow::Next
        }
        _ => {
            state.set(target, Value::Unknown);
            Flow::Next
        }
    };
    if matches!(flow, Flow::Indirect) && condition != ALWAYS { Flow::Next } else { flow }
}

/// The cases of LLVM's `add pc, rB, rT`, which is followed by their distances from the table.
pub(super) fn switch(code: &mut Code, at: u64) -> Option<Vec<u64>> {
    code.word(at).filter(|i| i & 0xfff0_fff0 == 0xe080_f000)?;
    let targets = cases_by_distance(code, ahead(at, 4), |distance| distance & 3 == 0);
    (!targets.is_empty()).then_some(targets)
}

/// BL, or BLX to a label or a register.
pub(super) fn is_call(i: u32) -> bool {
    i & 0x0f00_0000 == 0x0b00_0000 || i >> 25 == 0x7d || i & 0x0fff_fff0 == 0x012f_ff30
}

/// Linkers' stubs jump through `ip`.
pub(super) fn jump_to(register: u32, state: &State) -> Flow {
    if matches!(register, LR | IP) { Flow::Return(state.link()) } else { Flow::Indirect }
}

pub(super) fn copy(to: u32, from: u32, state: &mut State) -> Flow {
    state.add(to, from, 0);
    if to == PC { jump_to(from, state) } else { Flow::Next }
}

pub(super) fn single(how: Transfer, register: u32, state: &mut State) -> Flow {
    match (how.is_load, register, how.base) {
        (true, PC, IP) => Flow::Return(state.link()),
        (true, PC, base) if base != SP => Flow::Indirect,
        _ => state.transfer(how, [register]),
    }
}

/// LDM and STM, and so PUSH and POP. Thumb's wide forms have the same bits.
pub(super) fn multiple(i: u32, state: &mut State) -> Flow {
    let size = 4 * bits(i, 0, 16).count_ones() as i32;
    let (is_up, skipped) = (bit(i, 23), 4 * bits(i, 24, 1) as i32);
    let how = Transfer {
        is_load: bit(i, 20),
        base: bits(i, 16, 4),
        offset: if is_up { skipped } else { 4 - skipped - size },
        writeback: if bit(i, 21) { negated_if(!is_up, size as u32) } else { 0 },
    };
    state.transfer(how, (0..16).filter(|&register| bit(i, register)))
}

/// VLDM and VSTM with writeback, and so VPUSH and VPOP. Thumb's have the same bits.
pub(super) fn vector_multiple(i: u32, state: &mut State) -> Flow {
    let base = bits(i, 16, 4);
    state.add(base, base, negated_if(!bit(i, 23), 4 * bits(i, 0, 8)));
    Flow::Next
}
