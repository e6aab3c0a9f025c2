//! What the scheduler did on every CPU, and the marks that applications left.

use serde::{Deserialize, Serialize};

use crate::{Nanoseconds, Thread};

/// A stretch of the scheduler's work. Threads are given by the kernel's IDs; 0 is the idle task.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScheduleBatch {
    /// Those that are new in this epoch, or have changed.
    pub threads: Vec<ScheduledThread>,
    /// The numbers and names of interrupts, likewise.
    pub interrupts: Vec<(u32, String)>,
    /// Each with its CPU, and its time less that of the one before, or of 0 for the first.
    pub steps: Vec<(i64, u32, Step)>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScheduledThread {
    /// Its `pid` is 0 until it has been seen to run.
    pub thread: Thread,
    /// It is among the tasks that the user asked about.
    pub followed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Step {
    Switch {
        from: u32,
        why: Leaving,
        to: u32,
    },
    /// Without a waker, an interrupt did it.
    Wake {
        thread: u32,
        waker: Option<u32>,
    },
    InterruptBegins(u32),
    SoftInterruptBegins(u32),
    /// The innermost interrupt of either kind.
    InterruptEnds,
    /// This many steps since the CPU's last one are missing.
    Lost(u64),
    /// The CPU is followed from here on. It may have run unseen for [`Step::MAX_UNSEEN`].
    CameOnline,
}

impl Step {
    pub const MAX_UNSEEN: Nanoseconds = 3_000_000_000;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Leaving {
    /// It could have gone on running.
    Preempted,
    Sleeps,
    /// Uninterruptibly, as for a disk or a driver.
    Blocks,
    Exits,
}

/// What an application wrote to `trace_marker`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    pub time: Nanoseconds,
    pub tid: u32,
    pub text: String,
}
