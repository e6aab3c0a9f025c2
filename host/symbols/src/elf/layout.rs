//! From the offsets in a capture to the addresses that a file states.

use anyhow::Context;
use object::{Object, ObjectSection, ObjectSegment, ObjectSymbol};

use super::is_code;

pub enum Layout {
    Segments(Vec<Segment>),
    /// Offsets count from this address.
    From(u64),
}

pub struct Segment {
    offset: u64,
    address: u64,
    size: u64,
}

impl Layout {
    pub fn of_program(file: &object::File) -> Self {
        let segments = file.segments().map(|segment| {
            let (offset, size) = segment.file_range();
            Segment { offset, address: segment.address(), size }
        });
        Self::Segments(segments.collect())
    }

    /// `objcopy --only-keep-debug` keeps each segment's address and size and loses its offset.
    /// Linkers put a segment at the first free offset that agrees with its address modulo its
    /// alignment, so the offsets can be worked out again. `eu-strip` keeps them as they were.
    pub fn of_debug_file(file: &object::File) -> Self {
        if file.segments().all(|segment| segment.file_range().1 > 0 || segment.size() == 0)
            && file.segments().any(|s| s.permissions().executable() && s.file_range().1 == s.size())
        {
            return Self::of_program(file);
        }
        let mut free = 0u64;
        let segments = file.segments().map(|segment| {
            let (address, size) = (segment.address(), segment.size());
            let offset = free.wrapping_add(address.wrapping_sub(free) % segment.align().max(1));
            free = offset.wrapping_add(size);
            Segment { offset, address, size }
        });
        Self::Segments(segments.collect())
    }

    pub fn of_kernel(file: &object::File) -> anyhow::Result<Self> {
        let start = file.symbol_by_name("_stext").context("no _stext among its symbols")?;
        Ok(Self::From(start.address()))
    }

    pub fn address(&self, offset: u64) -> Option<u64> {
        match self {
            Self::From(base) => Some(base.wrapping_add(offset)),
            Self::Segments(segments) => segments.iter().find_map(|segment| {
                let within = offset.checked_sub(segment.offset).filter(|&n| n < segment.size)?;
                segment.address.checked_add(within)
            }),
        }
    }
}

/// What to add to the symbols of each section, by section index. A kernel module is not linked,
/// so its code is placed as the kernel's loader does it: in order, start-up code last.
pub fn section_bases(file: &object::File) -> Vec<u64> {
    let mut bases = vec![0; file.sections().count() + 1];
    if file.kind() != object::ObjectKind::Relocatable {
        return bases;
    }
    let mut code: Vec<_> = file.sections().filter(is_code).collect();
    code.sort_by_key(|section| section.name().is_ok_and(|name| name.starts_with(".init")));
    let mut free = UNLINKED_BASE;
    for section in code {
        let base = free.checked_next_multiple_of(section.align().max(1)).unwrap_or(free);
        bases[section.index().0] = base;
        free = base.saturating_add(section.size());
    }
    bases
}

/// Where an unlinked file's code starts. Not 0, which in DWARF marks code that was discarded.
pub const UNLINKED_BASE: u64 = 1 << 24;
