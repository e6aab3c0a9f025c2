//! The capture file, and the profile model that every view reads.
//!
//! ```text
//! frames -> Builder -> Profile -> Query -> Summary: Tally -> Names -> CallTree -> Entry, Branch
//!                                       -> Timeline
//! ```
//! Each step shrinks the data, so only the first two take time in step with the samples.

mod branch;
mod builder;
mod calls;
pub mod capture;
mod code_filter;
mod finish;
mod flat;
mod interner;
mod locks;
mod model;
mod names;
mod payloads;
mod quality;
mod query;
mod samples;
mod schedule;
mod sketch;
mod tally;
mod time;
mod tree;

pub use branch::Branch;
pub use builder::Builder;
pub use code_filter::{CodeFilter, LineFilter, Reach};
pub use flat::{Entry, Owner};
pub use interner::Interner;
pub use locks::{Lock, LockWait, LockWaits};
pub use model::{Point, Profile, Track, cut_marker, short_name};
pub use names::{Function, FunctionId, LineId, Names, SourceFrame, Wanted};
pub use payloads::PayloadTable;
pub use quality::{CpuCoverage, Quality};
pub use query::{Query, Summary, Timeline};
pub use samples::SampleTable;
pub use schedule::{Delays, Departure, Occupant, Schedule, ThreadLatency, Wait};
pub use sketch::Sketch;
pub use tally::{Row, Selection, Split, Tally, Task, Weight};
pub use time::TimeRanges;
pub use tree::{CallTree, Grain, Label, TreeId, TreeNode};
