//! The capture file: the agent's blocks as it sent them, numbered and checksummed.
//!
//! ```text
//! file    = magic[8] version:u32 record*
//! record  = number:u64 length:u32 checksum:u32 block[length]
//! ```
//! Integers are little-endian. Nothing refers forward, so a file opens up to any cut.

mod load;
mod reader;
mod writer;

pub use reader::{Damage, DamageKind, Reader};
pub use writer::{Writer, cannot_write};

pub const MAGIC: [u8; 8] = *b"BRDPERF\n";
pub const VERSION: u32 = 1;

const FILE_HEADER_BYTES: usize = 12;
const RECORD_HEADER_BYTES: usize = 16;

fn file_header() -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes()].concat()
}

/// The checksum covers the number and the length too, so a block cannot pass in another's place.
fn record_header(number: u64, block: &[u8]) -> [u8; RECORD_HEADER_BYTES] {
    let mut header = [0; RECORD_HEADER_BYTES];
    header[..8].copy_from_slice(&number.to_le_bytes());
    header[8..12].copy_from_slice(&(block.len() as u32).to_le_bytes());
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(&header[..12]);
    checksum.update(block);
    header[12..].copy_from_slice(&checksum.finalize().to_le_bytes());
    header
}
