//! A process with one file mapped at address 0, and stacks to walk in it.

use std::sync::Arc;

use boardperf_unwind::{
    Chain, Cursor, Frames, Library, Registers, Rule, Sources, Stack, TablesId, Walk,
};
use boardperf_wire::{Arch, StackEnd};

pub const SP: u64 = 0x7000_0000;

pub struct Process {
    arch: Arch,
    library: Library,
    tables: TablesId,
    size: u64,
    frames: Vec<u64>,
}

/// What was sampled. The stack pointer is [`SP`].
#[derive(Default, Clone)]
pub struct Sample<'a> {
    pub pc: u64,
    pub registers: &'a [(u8, u64)],
    pub words: &'a [u64],
    /// The return addresses that the kernel found by frame pointers.
    pub chain: &'a [u64],
}

impl Process {
    pub fn new(arch: Arch, file: Vec<u8>) -> Self {
        Self::with(arch, file, false)
    }

    pub fn with(arch: Arch, file: Vec<u8>, is_last_resort: bool) -> Self {
        let (mut library, size) = (Library::new(16 << 10), file.len() as u64);
        let tables = library.add(Sources { is_last_resort, ..Sources::of(Arc::new(file)) });
        Self { arch, library, tables, size, frames: Vec::new() }
    }

    /// The sampled address, then each return address less one.
    pub fn unwind(&mut self, sample: Sample) -> (Vec<u64>, StackEnd) {
        self.walk(sample, |walk, cursor, process| walk.run(cursor, process))
    }

    pub fn trapped_float(&mut self, pc: u64) -> Option<u64> {
        self.library.trapped_float(self.tables, pc)
    }

    pub fn walk(
        &mut self,
        sample: Sample,
        run: impl FnOnce(&Walk, &mut Cursor, &mut Self) -> StackEnd,
    ) -> (Vec<u64>, StackEnd) {
        let (stack_pointer, word) = match self.arch {
            Arch::Aarch64 => (31, 8),
            Arch::X86_64 => (7, 8),
            Arch::Arm => (13, 4),
        };
        let mut registers = Registers::default();
        registers.set(stack_pointer, SP);
        sample.registers.iter().for_each(|&(register, value)| registers.set(register, value));
        let bytes: Vec<u8> =
            sample.words.iter().flat_map(|it| it.to_le_bytes().into_iter().take(word)).collect();
        let chain: Vec<_> =
            [sample.pc].iter().chain(sample.chain).map(|it| it.to_le_bytes()).collect();
        let walk = Walk {
            stack: Stack { arch: self.arch, start: SP, bytes: &bytes, limit: StackEnd::AbsentPage },
            chain: Chain::of_sample(self.arch, &registers, &chain),
            address_mask: (1 << 39) - 1,
            frame_pointers: true,
        };
        let end = run(&walk, &mut Cursor { address: sample.pc, registers }, self);
        (std::mem::take(&mut self.frames), end)
    }
}

impl Frames for Process {
    fn push(&mut self, address: u64) -> Option<Rule> {
        (address < self.size).then(|| {
            self.frames.push(address);
            let rule = self.library.rule(self.tables, address);
            self.library[rule]
        })
    }

    fn pop(&mut self) {
        self.frames.pop();
    }
}
