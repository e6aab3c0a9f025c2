//! The frames of a capture.

use serde::{Deserialize, Serialize};

use crate::{
    Board, Image, Listing, Mappings, Mark, Module, Nanoseconds, PackedSamples, Payloads, Places,
    Problem, Readings, ScheduleBatch, Series, Symbols, TablesInUse, Thread, Tracepoint,
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Frame {
    Origin(Origin),
    Board(Board),
    Tables(TablesInUse),
    Events(Vec<SampledEvent>),
    /// Measuring began at this time.
    Started(Nanoseconds),
    /// Modules, threads, locations, nodes and mappings are forgotten, and numbered from 0 again.
    Epoch,
    Module(Module),
    Thread(Thread),
    Mappings(Mappings),
    Samples(PackedSamples),
    Symbols(Symbols),
    Image(Image),
    Lost(Loss),
    /// Something that a reader of the results must know.
    Note(Problem),
    Series(Series),
    Readings(Readings),
    /// The last frame from the agent. A capture without one was cut short.
    Ended(Ending),
    Places(Places),
    Listing(Listing),
    Tracepoint(Tracepoint),
    Payloads(Payloads),
    Schedule(ScheduleBatch),
    /// The samples of this event are the stacks with which threads left their CPUs. A reader
    /// replaces them with one sample for each wait in the schedule.
    BlockedStacks {
        event: u32,
    },
    Marks(Vec<Mark>),
}

impl Frame {
    /// False for what belongs to one epoch or one moment, which a flight recorder may drop.
    pub fn holds_for_whole_run(&self) -> bool {
        use Frame::*;
        match self {
            Origin(_)
            | Board(_)
            | Tables(_)
            | Events(_)
            | Symbols(_)
            | Image(_)
            | Note(_)
            | Series(_)
            | Places(_)
            | Listing(_)
            | Tracepoint(_)
            | BlockedStacks { .. } => true,
            Started(_) | Epoch | Module(_) | Thread(_) | Mappings(_) | Samples(_) | Lost(_)
            | Readings(_) | Ended(_) | Payloads(_) | Schedule(_) | Marks(_) => false,
        }
    }
}

/// How the capture came to be, as the host saw it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    pub tool_version: String,
    pub command_line: Vec<String>,
    /// `None` where the host profiled itself, the one case in which its own files give names.
    pub target: Option<String>,
    /// `quic`, `ssh` or `local`.
    pub transport: String,
    /// By the host's clock; the board's may be decades off.
    pub unix_seconds: u64,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SampledEvent {
    /// As perf would print it, with the modifiers that took effect: `cycles:u`.
    pub name: String,
    pub rate: Rate,
    /// Periods are nanoseconds of CPU time.
    pub is_clock: bool,
}

impl SampledEvent {
    /// The name, as in perf, of the event whose samples are waits, and whose periods their lengths.
    pub const OFF_CPU: &str = "offcpu-time";
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rate {
    /// Samples per second of running time.
    Frequency(u64),
    /// Events per sample.
    Period(u64),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Loss {
    pub time: Nanoseconds,
    pub cause: LossCause,
    pub count: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum LossCause {
    /// Samples that found their ring full.
    RingFull,
    /// Samples that the agent dropped because the link was behind.
    LinkBehind,
    /// Mapping, name, fork or exit records that found their ring full.
    TaskRecords,
    /// Times that the kernel paused an event for firing too often.
    Throttled,
}

impl LossCause {
    /// Whether what it counts are samples.
    pub fn is_of_samples(self) -> bool {
        matches!(self, Self::RingFull | Self::LinkBehind)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    pub time: Nanoseconds,
    /// What the profiled tasks consumed by the scheduler's account, to compare with the samples.
    pub consumed: Option<CpuTime>,
    pub agent_cpu: Nanoseconds,
    /// The agent's peak resident memory, rings aside.
    pub agent_memory_bytes: u64,
    pub ring_bytes: u64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CpuTime {
    pub user: Nanoseconds,
    pub kernel: Nanoseconds,
}
