//! The capture file: the agent's blocks as it sent them, numbered and checksummed.
//!
//! ```text
//! file    = magic[8] version:u32 record*
//! record  = number:u64 length:u32 checksum:u32 block[length]
//! ```
//! Integers are little-endian. Nothing refers forward, so a file opens up to any cut.

mod kallsyms;
mod kernel_names;
mod writer;

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub use kallsyms::{Kallsyms, alias_rank};
pub use kernel_names::KernelNames;
pub use writer::{Writer, cannot_write};

pub const MAGIC: [u8; 8] = *b"BRDPERF\n";
pub const VERSION: u32 = 1;

pub const FILE_HEADER_BYTES: usize = 12;
pub const RECORD_HEADER_BYTES: usize = 16;

fn file_header() -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes()].concat()
}

/// The checksum covers the number and the length too, so a block cannot pass in another's place.
pub fn record_header(number: u64, block: &[u8]) -> [u8; RECORD_HEADER_BYTES] {
    let mut header = [0; RECORD_HEADER_BYTES];
    header[..8].copy_from_slice(&number.to_le_bytes());
    header[8..12].copy_from_slice(&(block.len() as u32).to_le_bytes());
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(&header[..12]);
    checksum.update(block);
    header[12..].copy_from_slice(&checksum.finalize().to_le_bytes());
    header
}

/// Ours or perf's.
pub fn holds_capture(path: &Path) -> bool {
    let mut start = [0; 8];
    // Opening a pipe would wait for a writer.
    if !path.is_file() {
        return false;
    }
    let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
    read.is_ok() && [MAGIC, *b"PERFILE2"].contains(&start)
}
