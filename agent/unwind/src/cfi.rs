//! Finds the rule for an address in its function's entry in `.eh_frame` or `.debug_frame`.
//!
//! gimli wants a whole section in memory. It gets a tiny one instead: the function's entry (FDE),
//! behind the common entry (CIE) that it refers to.

use std::ops::Range;

use boardperf_wire::Arch;
use gimli::{
    BaseAddresses, DebugFrame, EhFrame, EndianSlice, FrameDescriptionEntry, LittleEndian,
    UnwindExpression, UnwindSection, Vendor,
};

use crate::blocks::{Blocks, Source};
use crate::elf::Extent;
use crate::expression::reduce;
use crate::machine::Machine;
use crate::rows::{Row, Rows};
use crate::rule::Rule;

pub(crate) type Bytes<'a> = EndianSlice<'a, LittleEndian>;

/// The largest functions of compilers and browsers need a few tens of kilobytes.
const MAX_ENTRY_BYTES: u32 = 256 << 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flavor {
    EhFrame,
    DebugFrame,
}

#[derive(Clone, Copy)]
pub(crate) struct Section<'a> {
    pub source: Source<'a>,
    pub extent: Extent,
    pub flavor: Flavor,
    pub arch: Arch,
}

pub(crate) enum Entry {
    End,
    Common { size: u64 },
    Function { size: u64, common: u64 },
}

impl Section<'_> {
    pub fn entry(&self, blocks: &mut Blocks, offset: u64) -> Option<Entry> {
        let length = blocks.word(self.source, self.extent, offset)?;
        if length == 0 {
            return Some(Entry::End);
        }
        if !(4..=MAX_ENTRY_BYTES).contains(&length) {
            return None;
        }
        let size = u64::from(length) + 4;
        Some(match (self.flavor, blocks.word(self.source, self.extent, offset + 4)?) {
            (Flavor::EhFrame, 0) | (Flavor::DebugFrame, u32::MAX) => Entry::Common { size },
            (Flavor::EhFrame, back) => {
                Entry::Function { size, common: (offset + 4).checked_sub(back.into())? }
            }
            (Flavor::DebugFrame, common) => Entry::Function { size, common: common.into() },
        })
    }
}

/// Working memory, kept from one function to the next.
#[derive(Default)]
pub(crate) struct Compiler {
    /// The last common entry, and the last function's entry behind it.
    bytes: Vec<u8>,
    /// That common entry's file, its place there and its size. Most functions share one.
    common: Option<((u64, u64), u64)>,
    remembered: Vec<Row>,
}

pub(crate) struct Function {
    pub range: Range<u64>,
    pub is_signal_trampoline: bool,
    /// For the address that was asked about, if the function has it.
    pub found: Option<Found>,
}

pub(crate) struct Found {
    pub rule: Rule,
    /// The addresses around for which it holds too.
    pub stretch: Range<u64>,
}

impl Compiler {
    /// Reads the entry at `offset`.
    pub fn function(
        &mut self,
        blocks: &mut Blocks,
        section: Section,
        offset: u64,
        wanted: Option<u64>,
    ) -> Option<Function> {
        let Entry::Function { size, common } = section.entry(blocks, offset)? else { return None };
        let common_size = self.load_common(blocks, section, common)?;
        let Self { bytes, remembered, .. } = self;
        bytes.resize((common_size + size) as usize, 0);
        let body = &mut bytes[common_size as usize..];
        blocks.read(section.source, section.extent, offset, body)?;
        let pointer = if section.flavor == Flavor::EhFrame { common_size as u32 + 4 } else { 0 };
        body[4..8].copy_from_slice(&pointer.to_le_bytes());

        let base = section.extent.link_address.wrapping_add(offset).wrapping_sub(common_size);
        let job = Job {
            arch: section.arch,
            bases: BaseAddresses::default().set_eh_frame(base),
            offset: common_size as usize,
            wanted,
        };
        let address_size = Machine::of(section.arch).word_bytes as u8;
        let vendor = if section.arch == Arch::Aarch64 { Vendor::AArch64 } else { Vendor::Default };
        match section.flavor {
            Flavor::EhFrame => {
                let mut table = EhFrame::new(bytes, LittleEndian);
                table.set_address_size(address_size);
                table.set_vendor(vendor);
                job.run(&table, remembered)
            }
            Flavor::DebugFrame => {
                let mut table = DebugFrame::new(bytes, LittleEndian);
                table.set_address_size(address_size);
                table.set_vendor(vendor);
                job.run(&table, remembered)
            }
        }
    }

    /// Puts the common entry at `offset` at the start of the bytes, and gives its size.
    fn load_common(&mut self, blocks: &mut Blocks, section: Section, offset: u64) -> Option<u64> {
        let place = (section.source.number, section.extent.file_offset.checked_add(offset)?);
        if self.common.is_none_or(|(loaded, _)| loaded != place) {
            self.common = None;
            let Entry::Common { size } = section.entry(blocks, offset)? else { return None };
            self.bytes.resize(size as usize, 0);
            blocks.read(section.source, section.extent, offset, &mut self.bytes)?;
            drop_flags(&mut self.bytes);
            self.common = Some((place, size));
        }
        self.common.map(|(_, size)| size)
    }
}

/// gimli refuses a common entry that marks the use of pointer authentication's B key or of tagged
/// stacks. Neither mark has data or matters here.
fn drop_flags(common: &mut [u8]) {
    let Some(rest) = common.get_mut(9..) else { return };
    let flag =
        |rest: &[u8]| rest.iter().take_while(|&&it| it != 0).position(|it| b"BG".contains(it));
    while let Some(at) = flag(rest) {
        // It moves to the end, as an instruction that does nothing.
        rest[at] = 0;
        rest[at..].rotate_left(1);
    }
}

struct Job {
    arch: Arch,
    bases: BaseAddresses,
    offset: usize,
    wanted: Option<u64>,
}

impl Job {
    fn run<'a, Table: UnwindSection<Bytes<'a>>>(
        &self,
        table: &Table,
        remembered: &mut Vec<Row>,
    ) -> Option<Function> {
        let entry: FrameDescriptionEntry<Bytes> =
            table.fde_from_offset(&self.bases, self.offset.into(), Table::cie_from_offset).ok()?;
        let range = entry.initial_address()..entry.end_address();
        let mut found = None;
        if let Some(wanted) = self.wanted.filter(|it| range.contains(it)) {
            let program_counter = Machine::of(self.arch).program_counter;
            let mut depends_on_address = false;
            let mut evaluate = |expression: UnwindExpression<usize>| {
                reduce(expression.get(table).ok()?, entry.cie().encoding(), |register| {
                    depends_on_address |= register == program_counter;
                    (register == program_counter).then_some(wanted as i64)
                })
            };
            let mut rows = Rows::new(self.arch, entry.cie(), remembered);
            rows.run(entry.cie().instructions(table, &self.bases), 0, u64::MAX, &mut evaluate)?;
            let program = entry.instructions(table, &self.bases);
            let row = rows.run(program, range.start, wanted, &mut evaluate)?;
            let stretch = if depends_on_address {
                wanted..wanted + 1
            } else {
                row.start..row.end.min(range.end)
            };
            found = Some(Found { rule: rows.rule(), stretch });
        }
        Some(Function { range, is_signal_trampoline: entry.is_signal_trampoline(), found })
    }
}
