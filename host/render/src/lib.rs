//! A profile as text, as a flame graph, and in other tools' formats. Each writes to any `Write`.
//!
//! Names come from a board and may hold anything, so each format escapes them in its own way.

pub mod diff;
mod facts;
pub mod firefox;
pub mod flame;
pub mod folded;
pub mod locks;
pub mod perfetto;
pub mod pprof;
pub mod report;
pub mod sched;
pub mod script;
pub mod syscalls;
mod table;

use boardperf_profile::Weight;

pub use facts::facts;

/// What a picture or a folded stack counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Samples,
    Period,
    /// Periods that are nanoseconds, in thousands.
    Microseconds,
}

impl Measure {
    pub fn of(self, weight: Weight) -> u64 {
        match self {
            Self::Samples => weight.samples,
            Self::Period => weight.period,
            Self::Microseconds => weight.period.saturating_add(500) / 1000,
        }
    }
}
