//! Finds the entry of the function that holds an address.

use crate::blocks::{Blocks, Source};
use crate::cfi::{Compiler, Entry, Section};
use crate::elf::{Extent, Headers};

/// The most functions that are indexed in memory, at 8 bytes each. The host finishes the rest.
pub(crate) const MAX_INDEXED: usize = 1 << 19;

pub(crate) enum Index {
    /// The linker's sorted table in `.eh_frame_hdr`, searched where it lies.
    Linked {
        header: Extent,
        count: u64,
        /// The start of every [`STRIDE`]th function, or 0 until it is read. So a search touches one block.
        signposts: Vec<u32>,
    },
    /// Made by reading the section once: link addresses from `base`, and offsets of entries.
    Built { base: u64, entries: Vec<(u32, u32)>, is_damaged: bool },
}

/// Version 1, a 4-byte relative pointer, a 4-byte count, and pairs of 4-byte offsets from the
/// header: what bfd, gold, lld and mold all write.
const HEADER_FORMAT: u32 = u32::from_le_bytes([1, 0x1b, 0x03, 0x3b]);
const HEADER_BYTES: u64 = 12;
const STRIDE: u64 = 64;
/// Over ten times the functions of a browser.
const MAX_LINKED: u64 = 1 << 24;

/// The tables contradict themselves.
pub(crate) struct Damaged;

impl Index {
    /// The linker's index, and the `.eh_frame` that it leads to.
    pub fn linked(blocks: &mut Blocks, source: Source, elf: &Headers) -> Option<(Self, Extent)> {
        let header = elf.eh_frame_hdr?;
        let [format, pointer, count] = [0, 4, 8].map(|at| blocks.word(source, header, at));
        let count = u64::from(count?);
        if format? != HEADER_FORMAT
            || !(1..=MAX_LINKED).contains(&count)
            || HEADER_BYTES + count * 8 > header.size
        {
            return None;
        }
        let frames = elf.extent_from(relative(header.link_address + 4, pointer?))?;
        let signposts = vec![0; count.div_ceil(STRIDE) as usize];
        Some((Self::Linked { header, count, signposts }, frames))
    }

    pub fn build(
        blocks: &mut Blocks,
        compiler: &mut Compiler,
        section: Section,
        elf: &Headers,
    ) -> Self {
        let code = elf.segments.iter().filter(|segment| segment.executable);
        let base = code.map(|segment| segment.link_address).min().unwrap_or(0);
        let (mut entries, mut offset, mut is_damaged) = (Vec::new(), 0, false);
        while offset < section.extent.size.min(u32::MAX.into()) && entries.len() < MAX_INDEXED {
            offset += match section.entry(blocks, offset) {
                Some(Entry::Common { size }) => size,
                Some(Entry::Function { size, .. }) => {
                    let function = compiler.function(blocks, section, offset, None);
                    is_damaged |= function.is_none();
                    // Linkers leave the entries of discarded functions behind, at address 0.
                    if let Some(function) = function
                        && function.range.start != 0
                        && !function.range.is_empty()
                        && let Ok(start) = function.range.start.wrapping_sub(base).try_into()
                    {
                        entries.push((start, offset as u32));
                    }
                    size
                }
                Some(Entry::End) => break,
                None => {
                    is_damaged = true;
                    break;
                }
            };
        }
        entries.sort_unstable();
        entries.shrink_to_fit();
        Self::Built { base, entries, is_damaged }
    }

    pub fn entries_in_memory(&self) -> usize {
        match self {
            Self::Linked { .. } => 0,
            Self::Built { entries, .. } => entries.len(),
        }
    }

    pub fn is_damaged(&self) -> bool {
        matches!(self, Self::Built { is_damaged: true, .. })
    }

    /// The offset in `section` of the last entry that starts at or before `address`.
    pub fn find(
        &mut self,
        blocks: &mut Blocks,
        section: Section,
        address: u64,
    ) -> Result<Option<u64>, Damaged> {
        match *self {
            Self::Built { base, ref entries, .. } => {
                let after = entries.partition_point(|it| base + u64::from(it.0) <= address);
                Ok(after.checked_sub(1).map(|found| entries[found].1.into()))
            }
            Self::Linked { header, count, ref mut signposts } => {
                let target = |word| relative(header.link_address, word);
                let stretch = last_at_or_before(signposts.len() as u64, address, |stretch| {
                    let signpost = &mut signposts[stretch as usize];
                    if *signpost == 0 {
                        let at = HEADER_BYTES + stretch * STRIDE * 8;
                        *signpost = blocks.word(section.source, header, at).ok_or(Damaged)?;
                    }
                    Ok(target(*signpost))
                });
                let Some(first) = stretch?.map(|stretch| stretch * STRIDE) else { return Ok(None) };
                // One copy waits for memory once, and a search in place at every step.
                let rows =
                    &mut [[0; 4]; 2 * STRIDE as usize][..2 * STRIDE.min(count - first) as usize];
                let at = HEADER_BYTES + first * 8;
                blocks.read(section.source, header, at, rows.as_flattened_mut()).ok_or(Damaged)?;
                let (rows, _) = rows.as_chunks();
                let after = rows
                    .partition_point(|[start, _]| target(u32::from_le_bytes(*start)) <= address);
                let [_, entry] = rows[..after].last().ok_or(Damaged)?;
                let entry = target(u32::from_le_bytes(*entry));
                Ok(Some(entry.checked_sub(section.extent.link_address).ok_or(Damaged)?))
            }
        }
    }
}

/// Searches a sorted table whose rows have to be read.
pub(crate) fn last_at_or_before(
    count: u64,
    address: u64,
    mut start_of: impl FnMut(u64) -> Result<u64, Damaged>,
) -> Result<Option<u64>, Damaged> {
    let (mut low, mut high) = (0, count);
    while low < high {
        let middle = low.midpoint(high);
        if start_of(middle)? <= address { low = middle + 1 } else { high = middle }
    }
    Ok(low.checked_sub(1))
}

fn relative(base: u64, distance: u32) -> u64 {
    base.wrapping_add_signed((distance as i32).into())
}
