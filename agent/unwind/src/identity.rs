//! Tells one build of a file from another.

use boardperf_wire::{Arch, Identity};
use xxhash_rust::xxh3::xxh3_128;

use crate::elf::{ElfError, Headers, Sections, Segment};
use crate::file::ReadAt;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Identified {
    pub identity: Identity,
    /// `None` for an instruction set that cannot be unwound.
    pub arch: Option<Arch>,
    pub segments: Vec<Segment>,
}

/// Reads the build ID of a program or library, or else digests its code.
pub fn identify(file: &dyn ReadAt) -> Result<Identified, ElfError> {
    let mut headers = Headers::read(file)?;
    let in_section = || Sections::read(file, headers.arch?).build_id(file);
    let identity = match headers.build_id.take().or_else(in_section) {
        Some(id) => Identity::BuildId(id),
        None => digest(file, &headers)?,
    };
    Ok(Identified { identity, arch: headers.arch, segments: headers.segments })
}

// Captures hold these digests, so what goes into one can never change.
const PIECES: u64 = 16;
const PIECE_BYTES: u64 = 16 << 10;
const MAX_SEGMENTS: usize = 4;

/// Covers all of a small segment, and evenly spread pieces of a large one: the agent does this
/// between samples. Code that grows or shrinks anywhere shifts every piece after it.
fn digest(file: &dyn ReadAt, headers: &Headers) -> Result<Identity, ElfError> {
    let mut parts = Vec::new();
    let mut buffer = vec![0; PIECE_BYTES as usize];
    for segment in headers.segments.iter().filter(|it| it.executable).take(MAX_SEGMENTS) {
        parts.extend(segment.link_address.to_le_bytes());
        parts.extend(segment.file_size.to_le_bytes());
        let end = segment.file_offset + segment.file_size;
        let start = segment.file_offset.max(headers.header_size).min(end);
        let stride = (end - start).div_ceil(PIECES).max(PIECE_BYTES);
        for offset in (0..PIECES).map(|piece| start + piece * stride).take_while(|&at| at < end) {
            let piece = &mut buffer[..PIECE_BYTES.min(end - offset) as usize];
            if file.read_at(offset, piece) < piece.len() {
                return Err(ElfError::Malformed);
            }
            parts.extend(xxh3_128(piece).to_le_bytes());
        }
    }
    if parts.is_empty() {
        return Ok(Identity::Unknown);
    }
    Ok(Identity::Content(xxh3_128(&parts).to_le_bytes()))
}
