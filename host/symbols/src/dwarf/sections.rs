//! The DWARF sections that names and lines need: borrowed from the file, or expanded once.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;
use std::thread;

use anyhow::Context;
use gimli::{RunTimeEndian, SectionId};
use object::{Object, ObjectSection, ObjectSymbol, RelocationKind, RelocationTarget};

use super::Reader;
use crate::elf::{self, Elf, layout};

/// Locations of variables and macros, which are often the largest, are not among them.
const NEEDED: [SectionId; 10] = [
    SectionId::DebugInfo,
    SectionId::DebugStr,
    SectionId::DebugLine,
    SectionId::DebugAbbrev,
    SectionId::DebugAddr,
    SectionId::DebugAranges,
    SectionId::DebugLineStr,
    SectionId::DebugRanges,
    SectionId::DebugRngLists,
    SectionId::DebugStrOffsets,
];

/// A package's index is checked against every section that it lists, needed or not.
const ALSO_IN_PACKAGES: [SectionId; 7] = [
    SectionId::DebugCuIndex,
    SectionId::DebugTuIndex,
    SectionId::DebugLoc,
    SectionId::DebugLocLists,
    SectionId::DebugMacinfo,
    SectionId::DebugMacro,
    SectionId::DebugTypes,
];

pub struct Sections {
    elf: Arc<Elf>,
    endian: RunTimeEndian,
    stored: Vec<(SectionId, Stored)>,
}

enum Stored {
    InFile(Range<usize>),
    Expanded(Vec<u8>),
}

impl Sections {
    pub fn load(elf: Arc<Elf>) -> anyhow::Result<Self> {
        Self::load_as(elf, &NEEDED, |id| Some(id.name()))
    }

    /// The sections of a `.dwo` or `.dwp` file.
    pub fn load_split(elf: Arc<Elf>) -> anyhow::Result<Self> {
        Self::load_as(elf, &[&NEEDED[..], &ALSO_IN_PACKAGES].concat(), SectionId::dwo_name)
    }

    fn load_as(
        elf: Arc<Elf>,
        ids: &[SectionId],
        name: fn(SectionId) -> Option<&'static str>,
    ) -> anyhow::Result<Self> {
        let file = elf.parse()?;
        let load = |ids: &[SectionId]| -> anyhow::Result<Vec<_>> {
            ids.iter().map(|&id| Ok((id, read(&elf, &file, name(id).unwrap_or("-"))?))).collect()
        };
        // `.debug_info` is about half of the bytes. A plain thread, as callers hold a lock.
        let (info, others) = ids.split_at(1);
        let (info, others) = thread::scope(|scope| {
            let others = scope.spawn(|| load(others));
            (load(info), others.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        let (stored, endian) = (info?.into_iter().chain(others?).collect(), elf::endian(&file));
        drop(file);
        Ok(Self { elf, endian, stored })
    }

    pub fn get(&self, id: SectionId) -> Reader<'_> {
        let bytes = match self.stored.iter().find(|stored| stored.0 == id).map(|stored| &stored.1) {
            Some(Stored::InFile(range)) => &self.elf.bytes()[range.clone()],
            Some(Stored::Expanded(bytes)) => bytes,
            None => &[][..],
        };
        Reader::new(bytes, self.endian)
    }

    pub fn dwarf(&self) -> gimli::Dwarf<Reader<'_>> {
        let Ok(dwarf) = gimli::Dwarf::load(|id| Ok::<_, !>(self.get(id)));
        dwarf
    }
}

fn read(elf: &Elf, file: &object::File, name: &str) -> anyhow::Result<Stored> {
    let mut bytes = elf::section_data(file, name)?;
    if file.kind() == object::ObjectKind::Relocatable
        && let Some(section) = file.section_by_name(name)
    {
        relocate(file, &section, &mut bytes).with_context(|| format!("relocations of {name}"))?;
    }
    Ok(match bytes {
        Cow::Borrowed(bytes @ [_, ..]) => {
            let start = bytes.as_ptr().addr() - elf.bytes().as_ptr().addr();
            Stored::InFile(start..start + bytes.len())
        }
        bytes => Stored::Expanded(bytes.into_owned()),
    })
}

/// A kernel module is not linked, so its DWARF has blanks for every address and offset.
fn relocate(
    file: &object::File,
    section: &object::Section,
    bytes: &mut Cow<[u8]>,
) -> anyhow::Result<()> {
    let bases = layout::section_bases(file);
    for (offset, relocation) in section.relocations() {
        let (RelocationKind::Absolute, RelocationTarget::Symbol(symbol), width @ (4 | 8)) =
            (relocation.kind(), relocation.target(), usize::from(relocation.size() / 8))
        else {
            continue;
        };
        let symbol = file.symbol_by_index(symbol)?;
        let base = symbol.section_index().and_then(|index| bases.get(index.0)).unwrap_or(&0);
        let blank =
            bytes.to_mut().get_mut(usize::try_from(offset)?..).and_then(|b| b.get_mut(..width));
        let blank = blank.context("one lies outside the section")?;
        let mut implicit = [0; 8];
        if relocation.has_implicit_addend() {
            implicit[..width].copy_from_slice(blank);
        }
        let terms = [symbol.address(), relocation.addend() as u64, u64::from_le_bytes(implicit)];
        let value = terms.into_iter().fold(*base, u64::wrapping_add);
        blank.copy_from_slice(&value.to_le_bytes()[..width]);
    }
    Ok(())
}
