//! System calls and waits for locks: what to follow, and what the agent tells of calls.

use serde::{Deserialize, Serialize};

use crate::{Nanoseconds, Thread};

/// The agent picks the tracepoints for these itself.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pairing {
    /// Paired on the board, and sent as [`crate::Message::Syscalls`].
    Syscalls {
        /// Each call is told, and not only the totals.
        live: bool,
        choice: SyscallChoice,
    },
    /// Sampled, as the events in [`FUTEX_EVENTS`] and [`CONTENTION_EVENTS`].
    Locks,
}

/// The start and the end of a futex call, with the fields of `raw_syscalls`. Only calls that may
/// wait have a start.
pub const FUTEX_EVENTS: [&str; 2] = ["lock:futex_begin", "lock:futex_end"];
/// The start and the end of a wait for a kernel lock, since Linux 5.19.
pub const CONTENTION_EVENTS: [&str; 2] = ["lock:contention_begin", "lock:contention_end"];

/// Near a loss, a call or a wait may be the start of one and the end of another. Up to this length
/// that does no harm.
pub const HARMLESS_MISMATCH: Nanoseconds = 1_000_000;

/// A number means one call to a 32-bit task and another to a 64-bit one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Syscall {
    pub is_32_bit: bool,
    pub number: i32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum SyscallChoice {
    Only(Vec<Syscall>),
    Except(Vec<Syscall>),
}

impl SyscallChoice {
    pub fn includes(&self, call: Syscall) -> bool {
        match self {
            Self::Only(calls) => calls.contains(&call),
            Self::Except(calls) => !calls.contains(&call),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum SyscallNews {
    /// Comes before a thread's first call, and again when its name changes.
    Thread(Thread),
    Call(TracedCall),
    /// To be added to the totals so far.
    Totals {
        tid: u32,
        call: Syscall,
        totals: SyscallTotals,
    },
    /// Entries and exits that were not seen.
    Lost(u64),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct TracedCall {
    pub tid: u32,
    pub call: Syscall,
    /// Of the entry, or of the exit if only that was seen.
    pub time: Nanoseconds,
    /// `None` if the entry was not seen.
    pub arguments: Option<[u64; 6]>,
    /// `None` if the exit was not seen.
    pub result: Option<i64>,
    /// `None` unless both were.
    pub duration: Option<Nanoseconds>,
}

impl TracedCall {
    pub fn errno(&self) -> Option<u16> {
        self.result.filter(|result| (-4095..0).contains(result)).map(|result| -result as u16)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct SyscallTotals {
    /// Entries.
    pub calls: u64,
    pub errors: u64,
    /// The calls whose exit was seen too. The rest is of these alone.
    pub timed: u64,
    pub time: Nanoseconds,
    pub shortest: Nanoseconds,
    pub longest: Nanoseconds,
    pub squares: f64,
}

impl SyscallTotals {
    pub fn of(call: &TracedCall) -> Self {
        let time = call.duration.unwrap_or(0);
        Self {
            calls: 1,
            errors: call.errno().is_some().into(),
            timed: call.duration.is_some().into(),
            time,
            shortest: time,
            longest: time,
            squares: (time as f64).powi(2),
        }
    }

    pub fn add(&mut self, more: &Self) {
        if self.timed == 0 || (more.timed > 0 && more.shortest < self.shortest) {
            self.shortest = more.shortest;
        }
        self.longest = self.longest.max(more.longest);
        self.calls = self.calls.saturating_add(more.calls);
        self.errors = self.errors.saturating_add(more.errors);
        self.timed = self.timed.saturating_add(more.timed);
        self.time = self.time.saturating_add(more.time);
        self.squares += more.squares;
    }
}
