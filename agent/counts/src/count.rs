//! A count, with the time that it covers.

use std::ops::Add;

use boardperf_wire::Nanoseconds;

/// Counts add up over CPUs, threads, types of core, intervals and runs.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Count {
    /// The sum of the readings, each scaled to its own due time.
    scaled: f64,
    /// How long the counter would have run if it had never waited for the hardware.
    pub due: Nanoseconds,
    pub running: Nanoseconds,
    /// The part of `due` from readings that ran at all.
    represented: Nanoseconds,
}

impl Count {
    pub fn new(raw: u64, due: Nanoseconds, running: Nanoseconds) -> Self {
        let due = due.max(running);
        if running == 0 {
            return Self { due, ..Self::default() };
        }
        let scaled = raw as f64 * (due as f64 / running as f64);
        Self { scaled, due, running, represented: due }
    }

    /// `None` is "not counted". Readings that never ran are taken to be like the others.
    pub fn value(self) -> Option<f64> {
        (self.represented > 0).then(|| self.scaled * (self.due as f64 / self.represented as f64))
    }

    /// The share of its due time that was counted, 0 to 1.
    pub fn coverage(self) -> f64 {
        if self.due == 0 { 1.0 } else { self.running as f64 / self.due as f64 }
    }

    /// The tasks did not run where this counts, so nothing happened and nothing was missed.
    pub fn is_idle(self) -> bool {
        self.due == 0
    }

    /// The mean, if this is the sum of so many runs.
    pub(crate) fn per_run(self, runs: u64) -> Self {
        Self {
            scaled: self.scaled / runs as f64,
            due: self.due.div_ceil(runs),
            running: self.running.div_ceil(runs),
            represented: self.represented.div_ceil(runs),
        }
    }
}

impl Add for Count {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            scaled: self.scaled + other.scaled,
            due: self.due.saturating_add(other.due),
            running: self.running.saturating_add(other.running),
            represented: self.represented.saturating_add(other.represented),
        }
    }
}
