//! `.ARM.exidx`, the tables of 32-bit Arm's exception-handling ABI. An entry describes its function
//! only where that makes a call.

use boardperf_wire::Arch;

use crate::elf::Extent;
use crate::index::{Damaged, last_at_or_before};
use crate::machine::Machine;
use crate::rule::{Cfa, Place, Step};
use crate::tables::Code;

const CANNOT_UNWIND: u32 = 1;
const SP: u8 = 13;

pub(crate) fn step(code: &mut Code, index: Extent, address: u64) -> Result<Option<Step>, Damaged> {
    let entry = |row: u64| index.link_address + row * 8;
    let start_of = |row| Ok(relative(entry(row), code.word(entry(row)).ok_or(Damaged)?) & !1);
    let Some(row) = last_at_or_before(index.size / 8, address, start_of)? else { return Ok(None) };
    let word = code.word(entry(row) + 4).ok_or(Damaged)?;
    if word == CANNOT_UNWIND {
        return Ok(None);
    }
    let opcodes = opcodes(code, entry(row) + 4, word).ok_or(Damaged)?;
    Ok(interpret(&mut opcodes.into_iter()))
}

/// The target of a 31-bit relative pointer.
fn relative(at: u64, word: u32) -> u64 {
    (at as u32).wrapping_add_signed((word << 1) as i32 >> 1).into()
}

/// They lie in the index itself, or in `.ARM.extab`, there perhaps behind a personality routine.
fn opcodes(code: &mut Code, mut at: u64, mut word: u32) -> Option<Vec<u8>> {
    if word >> 31 == 0 {
        at = relative(at, word);
        word = code.word(at)?;
    }
    let (more_words, mut opcodes) = match word.to_be_bytes() {
        [0x80, opcodes @ ..] => (0, opcodes.to_vec()),
        [0x81 | 0x82, more_words, opcodes @ ..] => (more_words, opcodes.to_vec()),
        [..0x80, ..] => {
            at += 4;
            let [more_words, opcodes @ ..] = code.word(at)?.to_be_bytes();
            (more_words, opcodes.to_vec())
        }
        _ => return None,
    };
    for word in 1..=u64::from(more_words) {
        opcodes.extend(code.word(at + 4 * word)?.to_be_bytes());
    }
    Some(opcodes)
}

/// Runs the opcodes on a stack pointer that is a register plus a constant.
fn interpret(opcodes: &mut impl Iterator<Item = u8>) -> Option<Step> {
    let (mut base, mut top) = (SP, 0i32);
    let mut slots = [None; 16];
    while let Some(opcode) = opcodes.next() {
        let mut operand = || opcodes.next().map(i32::from);
        let (opcode, count) = (i32::from(opcode), i32::from(opcode & 7) + 1);
        let (popped, skipped) = match opcode {
            0x00..=0x3f => (0, 4 * opcode + 4),
            0x40..=0x7f => (0, -4 * (opcode & 0x3f) - 4),
            0x80..=0x8f => (Some((opcode & 15) << 12 | operand()? << 4).filter(|&it| it != 0)?, 0),
            0x90..=0x9f if slots == [None; 16] => {
                (base, top) = (opcode as u8 & 15, 0);
                continue;
            }
            0xa0..=0xaf => (((1 << count) - 1) << 4 | (opcode & 8) << 11, 0),
            0xb0 => break,
            0xb1 => (operand()? & 15, 0),
            0xb2 => (0, 0x204 + 4 * unsigned_leb128(opcodes)?),
            // Floating-point and Wireless MMX registers only move the stack pointer.
            0xb3 => (0, 8 * (operand()? & 15) + 12),
            0xb8..=0xbf => (0, 8 * count + 4),
            0xc0..=0xc5 | 0xd0..=0xd7 => (0, 8 * count),
            0xc6 | 0xc8 | 0xc9 => (0, 8 * (operand()? & 15) + 8),
            0xc7 => (0, 4 * operand()?.count_ones() as i32),
            _ => return None,
        };
        for register in (0..16).filter(|register| popped >> register & 1 == 1) {
            slots[register] = Some(top);
            top = top.checked_add(4)?;
        }
        top = top.checked_add(skipped)?;
    }
    let place = |register: u8| match slots[usize::from(register)] {
        Some(slot) => Place::Frame(slot.wrapping_sub(top)),
        None => Place::Register(register),
    };
    slots[usize::from(SP)].is_none().then(|| Step {
        cfa: Cfa::at(base, top),
        return_address: place(if slots[15].is_some() { 15 } else { 14 }),
        kept: Machine::of(Arch::Arm).kept.map(place),
    })
}

fn unsigned_leb128(bytes: &mut impl Iterator<Item = u8>) -> Option<i32> {
    let mut value = 0;
    for (shift, byte) in [0, 7, 14, 21].into_iter().zip(bytes) {
        value |= i32::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(value);
        }
    }
    None
}
