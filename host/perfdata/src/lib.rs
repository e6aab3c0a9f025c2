//! Reads a `perf.data` as the frames that the agent would have sent for the same records.
//!
//! The file is borrowed whole, and a sample's stack is unwound where it lies: of the kilobytes that
//! perf stores for each, only the few words that hold return addresses are ever read.

mod event;
mod files;
mod header;
mod import;
mod kernel;
mod names;
mod sorter;
mod stream;

pub use import::{Options, import};

/// Whether a file that begins with these bytes is one of perf's.
pub fn is_perf_data(start: &[u8]) -> bool {
    start.starts_with(header::MAGIC) || start.starts_with(header::SWAPPED_MAGIC)
}

/// Why reading stopped early.
#[derive(Debug, thiserror::Error)]
enum Damage {
    #[error("it ends inside a record")]
    Cut,
    #[error("a record has an impossible size")]
    Size,
    #[error("its compressed data is damaged")]
    Compression,
    #[error(transparent)]
    Record(#[from] boardperf_records::Malformed),
    #[error(transparent)]
    Frame(#[from] boardperf_wire::FormatError),
}
