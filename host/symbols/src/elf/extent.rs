//! The bounds of functions that have no symbol, from the unwind table that stripping leaves.

use std::ops::Range;

use gimli::{BaseAddresses, EhFrame, EhFrameHdr, EndianSlice, RunTimeEndian, UnwindSection};
use object::{Object, ObjectSection};

type Slice<'a> = EndianSlice<'a, RunTimeEndian>;

pub struct FunctionExtents<'a> {
    bases: BaseAddresses,
    entries: EhFrame<Slice<'a>>,
    index: Index<'a>,
}

enum Index<'a> {
    Header(gimli::ParsedEhFrameHdr<Slice<'a>>),
    /// Static programs are often linked without `.eh_frame_hdr`.
    Sorted(Vec<Range<u64>>),
}

impl<'a> FunctionExtents<'a> {
    pub fn new(file: &object::File<'a>) -> Option<Self> {
        let (endian, address_size) = (super::endian(file), if file.is_64() { 8 } else { 4 });
        let section = file.section_by_name(".eh_frame")?;
        let mut bases = BaseAddresses::default().set_eh_frame(section.address());
        let mut entries = EhFrame::new(section.data().ok()?, endian);
        entries.set_address_size(address_size);
        let index = match file.section_by_name(".eh_frame_hdr") {
            Some(header) => {
                bases = bases.set_eh_frame_hdr(header.address());
                let header = EhFrameHdr::new(header.data().ok()?, endian);
                Index::Header(header.parse(&bases, address_size).ok()?)
            }
            None => Index::Sorted(sorted_extents(&entries, &bases)),
        };
        Some(Self { bases, entries, index })
    }

    pub fn containing(&self, address: u64) -> Option<Range<u64>> {
        match &self.index {
            Index::Header(header) => {
                let (table, cie) = (header.table()?, EhFrame::cie_from_offset);
                let entry = table.fde_for_address(&self.entries, &self.bases, address, cie).ok()?;
                Some(entry.initial_address()..entry.end_address())
            }
            Index::Sorted(extents) => {
                let before = &extents[..extents.partition_point(|extent| extent.start <= address)];
                before.last().filter(|extent| extent.contains(&address)).cloned()
            }
        }
    }
}

fn sorted_extents(entries: &EhFrame<Slice>, bases: &BaseAddresses) -> Vec<Range<u64>> {
    let mut extents = Vec::new();
    let mut entries = entries.entries(bases);
    while let Ok(Some(entry)) = entries.next() {
        if let gimli::CieOrFde::Fde(partial) = entry
            && let Ok(entry) = partial.parse(EhFrame::cie_from_offset)
        {
            extents.push(entry.initial_address()..entry.end_address());
        }
    }
    extents.sort_unstable_by_key(|extent| extent.start);
    extents
}
