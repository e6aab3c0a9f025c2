//! What the host asks the agent to measure.

use serde::{Deserialize, Serialize};

use crate::{DdrSettings, LoadPattern, Nanoseconds, Rate};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub board: BoardChoice,
    pub scope: Scope,
    /// Measuring ends when it exits. It is the subject only under [`Tasks::Command`].
    pub command: Option<Command>,
    pub delay: Nanoseconds,
    /// Counted from the end of the delay.
    pub duration: Option<Nanoseconds>,
    pub measurements: Vec<Measurement>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Measurement {
    Sampling(Sampling),
    Counting(crate::Counting),
    Ddr(DdrSettings),
    /// Clock rates, temperatures and throttling, at about this interval.
    Sensors(Nanoseconds),
    MemoryLoad(LoadPattern),
    /// What applications write to `trace_marker`.
    Marks,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scope {
    pub tasks: Tasks,
    /// `None` is every online CPU.
    pub cpus: Option<Vec<u32>>,
    /// Include the threads and processes that the tasks start.
    pub inherit: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tasks {
    Command,
    Processes(Vec<u32>),
    Threads(Vec<u32>),
    /// A path below the root of the cgroup file system.
    Cgroup(String),
    All,
}

/// Arguments, names and values are bytes, as they are for `execve`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command {
    pub program: Program,
    pub arguments: Vec<Vec<u8>>,
    pub environment: Vec<(Vec<u8>, Vec<u8>)>,
    pub directory: Option<Vec<u8>>,
    pub stdio: Stdio,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Program {
    /// A path, or a name to look up in `PATH`.
    Installed(Vec<u8>),
    /// The file that the last upload made.
    Uploaded,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stdio {
    /// The agent runs on the host's machine and has the host's own streams to pass on.
    Inherited,
    /// The streams travel as messages. An output that is a terminal on the host is one on the
    /// board too, so that the program buffers and colours as it would if run directly.
    Relayed { stdout: Option<TerminalSize>, stderr: Option<TerminalSize> },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct TerminalSize {
    pub rows: u16,
    pub columns: u16,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sampling {
    /// Each in perf's syntax. With none: cycles where they can be sampled, else cpu-clock.
    pub events: Vec<String>,
    /// Each for the tracepoints of one item of `events`.
    pub filters: Vec<(u32, String)>,
    /// Tracepoints have stacks too, which costs several times as much.
    pub tracepoint_stacks: bool,
    pub scheduling: Option<Scheduling>,
    pub pairing: Option<crate::Pairing>,
    pub probes: Vec<Probe>,
    pub rate: Rate,
    pub call_graph: CallGraph,
    /// How much of the user stack the kernel copies for the unwinder.
    pub stack_bytes: u32,
    /// The size of each CPU's sample ring; by default it follows from the rate.
    pub ring_size: Option<RingSize>,
    /// Begin an epoch at least this often, and announce it with [`crate::Message::Epoch`].
    pub epoch: Option<Nanoseconds>,
}

impl Sampling {
    /// Not 1000, which would beat with timers.
    pub const HERTZ: u64 = 999;
    /// 24 KiB of a program's own frames, and room for those of the C library below them.
    pub const STACK_BYTES: u32 = 26 << 10;
}

impl Default for Sampling {
    fn default() -> Self {
        Self {
            filters: Vec::new(),
            tracepoint_stacks: false,
            scheduling: None,
            pairing: None,
            probes: Vec::new(),
            events: Vec::new(),
            rate: Rate::Frequency(Self::HERTZ),
            call_graph: CallGraph::Auto,
            stack_bytes: Self::STACK_BYTES,
            ring_size: None,
            epoch: None,
        }
    }
}

/// A function whose every entry and return is a sample.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Probe {
    pub function: String,
    pub place: ProbePlace,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum ProbePlace {
    Kernel,
    /// The offset holds only for that build of the file.
    File {
        path: String,
        offset: u64,
        identity: crate::Identity,
    },
}

impl Probe {
    /// Ends the name of the event of a return, as in perf.
    pub const RETURN: &str = "__return";

    /// Of the entry and of the return.
    pub fn event_names(&self) -> [String; 2] {
        ["", Self::RETURN].map(|ending| format!("probe:{}{ending}", self.function))
    }
}

/// Why the scheduler is followed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scheduling {
    /// With the stacks that threads wait in.
    OffCpu,
    /// With interrupts, and with no event sampled unless one is named.
    Latency,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum CallGraph {
    /// Unwind tables, then frame pointers where the tables give out.
    Auto,
    /// Unwind tables alone.
    Dwarf,
    FramePointers,
    None,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum RingSize {
    Pages(u64),
    Bytes(u64),
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum BoardChoice {
    #[default]
    Recognised,
    Named(String),
    /// The user's files as name and text, the board's own first.
    Files(Vec<(String, String)>),
}
