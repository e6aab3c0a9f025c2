//! The A64 instructions that branch, or that move the stack pointer or a saved register.

use super::state::{State, Transfer, Value};
use super::{Flow, ahead, bit, bits, negated_if, signed_bits};

const SP: u32 = 31;
/// Stands for the zero register and for vector registers.
const UNTRACKED: u32 = u32::MAX;

pub(super) fn execute(i: u32, at: u64, state: &mut State) -> Flow {
    let is = |mask: u32, value: u32| i & mask == value;
    let (target, base) = (bits(i, 0, 5), bits(i, 5, 5));
    let is_vector = bit(i, 26);
    let data =
        |register, is_word: bool| if is_word && register != 31 { register } else { UNTRACKED };
    match () {
        // RET, RETAA, RETAB; then BR through x16 or x17, which linkers' stubs use.
        _ if matches!(i, 0xd65f_03c0 | 0xd65f_0bff | 0xd65f_0fff) => Flow::Return(state.link()),
        _ if matches!(i, 0xd61f_0200 | 0xd61f_0220) => Flow::Return(state.link()),
        // BL, BLR; then the other branches to a register.
        _ if is(0xfc00_0000, 0x9400_0000) || is(0xfeff_0000, 0xd63f_0000) => Flow::Call,
        _ if is(0xfe00_0000, 0xd600_0000) => Flow::Indirect,
        // B; B.cond, CBZ, CBNZ; TBZ, TBNZ.
        _ if is(0xfc00_0000, 0x1400_0000) => Flow::Jump(ahead(at, signed_bits(i, 0, 26) * 4)),
        _ if is(0xff00_0000, 0x5400_0000) || is(0x7e00_0000, 0x3400_0000) => {
            Flow::Branch(ahead(at, signed_bits(i, 5, 19) * 4))
        }
        _ if is(0x7e00_0000, 0x3600_0000) => Flow::Branch(ahead(at, signed_bits(i, 5, 14) * 4)),
        // BRK, UDF.
        _ if is(0xffe0_001f, 0xd420_0000) || is(0xffff_0000, 0) => Flow::Trap,
        // ADD and SUB of a constant, which MOV to or from SP is too.
        _ if is(0xbf80_0000, 0x9100_0000) => {
            let amount = bits(i, 10, 12) << (12 * bits(i, 22, 1));
            state.add(target, base, negated_if(bit(i, 30), amount));
            Flow::Next
        }
        // ADD or SUB of a register, AND, and ADDVL, each into SP.
        _ if is(0xbfe0_001f, 0x8b20_001f)
            || is(0xff80_001f, 0x9200_001f)
            || is(0xffa0_f01f, 0x0420_501f) =>
        {
            state.set(SP, Value::Unknown);
            Flow::Next
        }
        // LDP, STP.
        _ if is(0x3a00_0000, 0x2800_0000) => {
            let (size, mode) = (bits(i, 30, 2), bits(i, 23, 2));
            let offset = signed_bits(i, 15, 7) * (4 << if is_vector { size } else { size / 2 });
            let how = Transfer::indexed(bit(i, 22), base, offset, mode != 1, mode & 1 == 1);
            state
                .transfer(how, [target, bits(i, 10, 5)].map(|it| data(it, size == 2 && !is_vector)))
        }
        // LDR and STR with a signed offset, then with a scaled one.
        _ if is(0x3b20_0000, 0x3800_0000) => {
            let (offset, mode) = (signed_bits(i, 12, 9), bits(i, 10, 2));
            let how = Transfer::indexed(bit(i, 22), base, offset, mode != 1, mode & 1 == 1);
            state.transfer(how, [data(target, is(0xc480_0000, 0xc000_0000))])
        }
        _ if is(0xff80_0000, 0xf900_0000) => {
            let how = Transfer::indexed(bit(i, 22), base, bits(i, 10, 12) as i32 * 8, true, false);
            state.transfer(how, [data(target, true)])
        }
        _ => Flow::Next,
    }
}
