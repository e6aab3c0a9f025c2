//! What the kernel copied of a user stack.

use boardperf_wire::{Arch, StackEnd};

use crate::machine::{Machine, Registers};

#[derive(Debug, Clone, Copy)]
pub struct Stack<'a> {
    pub arch: Arch,
    /// The address of `bytes[0]`.
    pub start: u64,
    pub bytes: &'a [u8],
    /// Why there are no more bytes: [`StackEnd::TooDeep`] or [`StackEnd::AbsentPage`].
    pub limit: StackEnd,
}

/// A stretch of the chain of frame pointers that the kernel followed.
#[derive(Debug, Clone, Copy, Default)]
pub struct Chain<'a> {
    /// The address of the first frame record: a saved frame pointer, then a return address.
    pub record: u64,
    /// The return address in that record and in each later one.
    pub returns: &'a [[u8; 8]],
}

impl Stack<'_> {
    pub fn word_bytes(&self) -> u64 {
        Machine::of(self.arch).word_bytes
    }

    #[inline]
    pub fn word(&self, address: u64) -> Option<u64> {
        let rest = self.bytes.get(usize::try_from(address.wrapping_sub(self.start)).ok()?..)?;
        match self.arch {
            Arch::Arm => rest.first_chunk().map(|bytes| u32::from_le_bytes(*bytes).into()),
            _ => rest.first_chunk().map(|bytes| u64::from_le_bytes(*bytes)),
        }
    }
}

impl<'a> Chain<'a> {
    /// The chain of a sample with these registers. `addresses` begins with the program counter.
    pub fn of_sample(arch: Arch, registers: &Registers, addresses: &'a [[u8; 8]]) -> Self {
        match (registers.get(Machine::of(arch).kept[0]), addresses) {
            // For 32-bit tasks the kernel expects a frame layout that compilers no longer use.
            (Some(record), [_, returns @ ..]) if arch != Arch::Arm => Self { record, returns },
            _ => Self::default(),
        }
    }

    /// The part whose records lie outside the copy.
    pub fn beyond(mut self, stack: &Stack) -> Self {
        while let [_, rest @ ..] = self.returns
            && stack.word(self.record.wrapping_add(8)).is_some()
            && let Some(record) = stack.word(self.record)
        {
            self = Self { record, returns: rest };
        }
        self
    }
}
