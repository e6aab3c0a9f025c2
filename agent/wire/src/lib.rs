//! What the agent and the host say to each other, and what a capture stores. No I/O.
//!
//! postcard is not self-describing, and every [`Frame`] of a released format must open in later
//! releases. So a type that a frame can reach never changes: its enum gains a variant at the end.

mod archive;
pub mod block;
mod board;
mod counting;
mod cpus;
mod doctor;
mod frame;
mod job;
mod memory;
mod module;
mod packing;
mod problem;
mod samples;
mod schedule;
mod series;
mod session;
mod syscalls;
mod text;
mod tracepoint;

pub use archive::*;
pub use board::*;
pub use counting::*;
pub use cpus::{format_cpu_list, parse_cpu_list};
pub use doctor::*;
pub use frame::*;
pub use job::*;
pub use memory::*;
pub use module::*;
pub use packing::PackedSamples;
pub use problem::Problem;
pub use samples::*;
pub use schedule::*;
pub use series::*;
pub use session::*;
pub use syscalls::*;
pub use text::printable;
pub use tracepoint::*;

/// A time on the board's `CLOCK_MONOTONIC`, or a length of time.
pub type Nanoseconds = u64;

/// Bytes that do not follow the format.
#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    #[error("{what} is larger than the limit of {limit} bytes")]
    TooLarge { what: &'static str, limit: usize },
    #[error("the compressed data is damaged")]
    Compression,
    #[error("a frame cannot be decoded: {0}")]
    Decoding(#[from] postcard::DeserializerError<postcard::UnexpectedEnd, !>),
    #[error("a frame cannot be encoded: {0}")]
    Encoding(#[from] postcard::SerializerError<!, !>),
    #[error("{0}")]
    Inconsistent(&'static str),
}
