//! The part of boardperf that runs on the board: everything that touches the kernel.
//!
//! A [`session`] takes requests from the host. Each job opens its instruments, which run on
//! threads of their own and put frames in the outbox.

mod access;
mod alone;
mod command;
mod counting;
mod ddr;
mod doctor;
mod entry;
mod events;
mod fetch;
mod identity;
mod instrument;
mod job;
mod listing;
pub mod local;
mod outbox;
mod procfs;
mod sampling;
mod sensors;
mod series;
mod serve;
mod session;
mod stop;
mod sys;
mod target;
mod tracing;
mod upload;

pub use entry::main;
pub use sys::Heap;
