//! One module's unwind tables, and the order in which they are asked.

use boardperf_wire::Arch;

use crate::blocks::{Blocks, Source};
use crate::cfi::{Compiler, Flavor, Function, Section};
use crate::elf::{Extent, Headers, Sections};
use crate::file::SharedFile;
use crate::follow::{Reach, both_ways, follow, passes_result_on};
use crate::index::{Damaged, Index};
use crate::rule::{Place, Rule, Step};
use crate::{exidx, stubs};

/// Where a module's tables come from.
pub struct Sources {
    /// The program or library, stripped or not.
    pub file: SharedFile,
    /// The plain bytes of a `.debug_frame` that is compressed or lies in another file.
    pub debug_frame: Option<Vec<u8>>,
    /// Nobody has better tables, so code without any is followed through its calls.
    pub is_last_resort: bool,
}

impl Sources {
    pub fn of(file: SharedFile) -> Self {
        Self { file, debug_frame: None, is_last_resort: false }
    }

    fn source(&self, flavor: Flavor, number: u64) -> Source<'_> {
        match (flavor, &self.debug_frame) {
            (Flavor::DebugFrame, Some(file)) => Source { file, number: number + 1 },
            _ => Source { file: &*self.file, number },
        }
    }
}

pub(crate) struct Tables {
    pub sources: Sources,
    /// Blocks are cached under this number and the next.
    number: u64,
    elf: Headers,
    pub arch: Arch,
    /// For each flavor, once it was looked for.
    frames: [Option<Option<(Index, Extent)>>; 2],
}

/// How far from the entry point `_start` makes its last call.
const START_BYTES: u64 = 64;

impl Tables {
    pub fn open(sources: Sources, number: u64) -> Result<Self, Rule> {
        let elf = Headers::read(&*sources.file).map_err(|_| Rule::BAD_TABLES)?;
        let arch = elf.arch.ok_or(Rule::NO_TABLES)?;
        Ok(Self { sources, number, elf, arch, frames: [None, None] })
    }

    pub fn link_address(&self, file_offset: u64) -> Option<u64> {
        self.elf.link_address(file_offset)
    }

    pub fn entries_in_memory(&self) -> usize {
        self.frames.iter().flatten().flatten().map(|(index, _)| index.entries_in_memory()).sum()
    }

    pub fn forget_indexes(&mut self) {
        self.frames = [None, None];
    }

    /// The function whose DWARF entry covers `address`.
    pub fn compile(
        &mut self,
        blocks: &mut Blocks,
        compiler: &mut Compiler,
        address: u64,
    ) -> Result<Option<Function>, Damaged> {
        let mut outcome = Ok(None);
        for flavor in [Flavor::EhFrame, Flavor::DebugFrame] {
            match self.compile_from(flavor, blocks, compiler, address) {
                Ok(None) => {}
                Ok(found) => return Ok(found),
                Err(damaged) => outcome = Err(damaged),
            }
        }
        outcome
    }

    fn compile_from(
        &mut self,
        flavor: Flavor,
        blocks: &mut Blocks,
        compiler: &mut Compiler,
        address: u64,
    ) -> Result<Option<Function>, Damaged> {
        if self.frames[flavor as usize].is_none() {
            self.frames[flavor as usize] = Some(self.locate(flavor, blocks, compiler));
        }
        let Some(Some((index, extent))) = &mut self.frames[flavor as usize] else {
            return Ok(None);
        };
        let source = self.sources.source(flavor, self.number);
        let section = Section { source, extent: *extent, flavor, arch: self.arch };
        if let Some(offset) = index.find(blocks, section, address)? {
            let function = compiler.function(blocks, section, offset, Some(address));
            if let Some(function) = Some(function.ok_or(Damaged)?)
                && function.range.contains(&address)
            {
                return Ok(Some(function));
            }
        }
        if index.is_damaged() { Err(Damaged) } else { Ok(None) }
    }

    fn locate(
        &self,
        flavor: Flavor,
        blocks: &mut Blocks,
        compiler: &mut Compiler,
    ) -> Option<(Index, Extent)> {
        let source = self.sources.source(flavor, self.number);
        let sections = || Sections::read(&*self.sources.file, self.arch);
        let extent = match (flavor, &self.sources.debug_frame) {
            (Flavor::EhFrame, _) => match Index::linked(blocks, source, &self.elf) {
                Some(linked) => return Some(linked),
                None => sections().eh_frame?,
            },
            (Flavor::DebugFrame, Some(bytes)) => {
                Extent { file_offset: 0, size: bytes.len() as u64, link_address: 0 }
            }
            (Flavor::DebugFrame, None) => sections().debug_frame?,
        };
        let section = Section { source, extent, flavor, arch: self.arch };
        Some((Index::build(blocks, compiler, section, &self.elf), extent))
    }

    pub fn code<'a>(&'a self, blocks: &'a mut Blocks) -> Code<'a> {
        Code {
            blocks,
            source: Source { file: &*self.sources.file, number: self.number },
            elf: &self.elf,
        }
    }

    /// The rule for an address that no DWARF entry covers, short of following calls.
    pub fn rule_without_dwarf(&self, blocks: &mut Blocks, address: u64) -> Option<Rule> {
        let mut code = self.code(blocks);
        if let Some(rule) = stubs::system_call(&mut code, self.arch, address) {
            return Some(rule);
        }
        if self.arch == Arch::X86_64 {
            return stubs::x86_64(&mut code, address);
        }
        let Ok(described) = self.exidx_step(&mut code, address) else {
            return Some(Rule::BAD_TABLES);
        };
        let described = described.map(Rule::Step);
        let better = match address & 1 {
            0 => self.follow(blocks, address, Reach::NextCall),
            _ => described.and_then(|rule| self.correction(blocks, rule, address, false)),
        };
        better.or(described)
    }

    fn follow(&self, blocks: &mut Blocks, address: u64, reach: Reach) -> Option<Rule> {
        let at_call = |code: &mut Code, address| self.exidx_step(code, address).ok()?;
        follow(&mut self.code(blocks), self.arch, address, reach, at_call).map(Rule::Step)
    }

    /// The rule for code that no table describes.
    pub fn last_resort(&self, blocks: &mut Blocks, address: u64) -> Option<Rule> {
        if !self.sources.is_last_resort || self.arch == Arch::X86_64 {
            return None;
        }
        let code = &mut self.code(blocks);
        both_ways(code, self.arch, address).map(Rule::Step).or_else(|| {
            // musl runs `main` and each thread from such a call, in a function that never returns
            // and for which Clang saves no return address.
            (self.arch == Arch::Arm && passes_result_on(code, address)).then_some(Rule::Outermost)
        })
    }

    /// A better rule, where tables are known to mislead. `ends_function` if `address` is the last
    /// byte that its entry covers.
    pub fn correction(
        &self,
        blocks: &mut Blocks,
        rule: Rule,
        address: u64,
        ends_function: bool,
    ) -> Option<Rule> {
        let Rule::Step(step) = rule else { return None };
        let is_caller = self.arch != Arch::X86_64 && address & 1 == 1;
        // A call overwrites the link register.
        let is_lost = is_caller && matches!(step.return_address, Place::Register(_));
        // A signal handler returns to a trampoline, which may lie right behind any function.
        if (ends_function || is_lost)
            && let Some(rule) = stubs::system_call(&mut self.code(blocks), self.arch, address)
        {
            return Some(rule);
        }
        match (self.arch, step.return_address) {
            // Either assembly that does not say what it saves, or a function that never returns,
            // for which Clang saves nothing: musl's threads and `main` start in such.
            (Arch::Arm, _) if is_lost => {
                self.follow(blocks, address, Reach::ThroughCalls).or(Some(Rule::Outermost))
            }
            // LLVM outlines parts of prologues, and describes the frame only after the call.
            (Arch::Aarch64, _) if is_lost => {
                both_ways(&mut self.code(blocks), self.arch, address).map(Rule::Step)
            }
            // Clang describes no epilogues.
            (Arch::Arm, _) if !is_caller => self.follow(blocks, address, Reach::Epilogue),
            // glibc's lazy binding leaves out of its frame what the PLT has pushed.
            (Arch::Aarch64, Place::Frame(8)) => Some(Rule::Step(step.taller_by(16))),
            _ => None,
        }
    }

    fn exidx_step(&self, code: &mut Code, address: u64) -> Result<Option<Step>, Damaged> {
        self.elf.exidx.map_or(Ok(None), |index| exidx::step(code, index, address))
    }

    /// The link address of `_start`, if `address` is close behind it.
    pub fn entry_point_near(&self, address: u64) -> Option<u64> {
        let entry = self.elf.entry & !u64::from(self.arch == Arch::Arm);
        (entry != 0 && address.wrapping_sub(entry) < START_BYTES).then_some(entry)
    }
}

/// A module's loaded bytes, by link address.
pub(crate) struct Code<'a> {
    blocks: &'a mut Blocks,
    source: Source<'a>,
    elf: &'a Headers,
}

impl Code<'_> {
    pub fn read(&mut self, address: u64, buffer: &mut [u8]) -> Option<()> {
        self.blocks.read(self.source, self.elf.extent_from(address)?, 0, buffer)
    }

    pub fn word(&mut self, address: u64) -> Option<u32> {
        self.blocks.word(self.source, self.elf.extent_from(address)?, 0)
    }

    pub fn halfword(&mut self, address: u64) -> Option<u32> {
        let mut bytes = [0; 2];
        self.read(address, &mut bytes)?;
        Some(u16::from_le_bytes(bytes).into())
    }

    /// As much as the segment has from `address` on.
    pub fn read_some<'b>(&mut self, address: u64, buffer: &'b mut [u8]) -> Option<&'b [u8]> {
        let length = self.elf.extent_from(address)?.size.min(buffer.len() as u64) as usize;
        self.read(address, &mut buffer[..length])?;
        Some(&buffer[..length])
    }

    pub fn matches(&mut self, address: u64, expected: &[u8]) -> bool {
        let buffer = &mut [0; 16][..expected.len()];
        self.read(address, buffer).is_some() && buffer == expected
    }
}
