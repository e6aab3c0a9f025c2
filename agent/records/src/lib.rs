//! Turns the kernel's perf records into frames, for the agent and for `perf.data` alike. No I/O.
//!
//! A [`Layout`] parses records. A [`Recorder`] takes them in time order, follows processes and
//! their mappings, unwinds and interns each stack, and hands out frames.

mod address_space;
mod batch;
mod fields;
mod layout;
mod modules;
mod proc_maps;
mod record;
mod recorder;
mod stacks;
mod tail;
mod tasks;
mod tree;

pub use boardperf_unwind::register_mask;
pub use fields::Fields;
pub use layout::{Layout, Malformed, record_size, sample_type};
pub use modules::{Files, KernelLayout, KernelModule, OpenFile};
pub use proc_maps::executable_maps;
pub use record::{FileKey, Mmap, Record, Sample, Task, UserState};
pub use recorder::{CallGraph, Config, Recorder, Ring};
pub use tail::{Finisher, Outer};
pub use tasks::Scope;
