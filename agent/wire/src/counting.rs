//! Counting events without sampling them.

use serde::{Deserialize, Serialize};

use crate::Nanoseconds;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counting {
    /// Each in perf's syntax. With neither events nor metrics: perf's default set.
    pub events: Vec<String>,
    /// Each for the tracepoints of one item of `events`.
    pub filters: Vec<(u32, String)>,
    /// Metrics and groups of them.
    pub metrics: Vec<String>,
    /// How many `-d` were given; each adds cache events.
    pub detail: u8,
    /// Without one, the counters are read only at the end.
    pub interval: Option<Nanoseconds>,
    /// Count a task apart on each CPU.
    pub per_cpu: bool,
    /// Count the whole system as its threads, and name them.
    pub per_thread: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Counts {
    /// Comes once in each job, before the intervals: an encoded `boardperf_counts::Layout`.
    Layout(#[serde(with = "serde_bytes")] Vec<u8>),
    /// Short intervals travel several at a time, so that the link wakes the board less often.
    Intervals(Vec<Interval>),
}

/// What the counters gained between two readings.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Interval {
    pub start: Nanoseconds,
    pub end: Nanoseconds,
    /// For each slot of the layout: time enabled, time running, and each member's count.
    pub words: Vec<u64>,
}
