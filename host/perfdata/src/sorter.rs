//! Puts records in time order.
//!
//! perf empties one CPU's ring after another, and marks the end of each round. Whatever it writes
//! two rounds later happened after everything in this one:
//!
//! ```text
//! round 1   cpu0 1 4 5     cpu1 2 3 7
//! round 2   cpu0 6 9       cpu1 8 11       now all up to 7 are known
//! ```

use boardperf_wire::Nanoseconds;

use crate::stream::Raw;

#[derive(Default)]
pub(crate) struct Sorter<'a> {
    waiting: Vec<Waiting<'a>>,
    held_bytes: usize,
    latest: Nanoseconds,
    latest_of_last_round: Nanoseconds,
}

pub(crate) struct Waiting<'a> {
    pub time: Nanoseconds,
    /// An index into the header's events.
    pub event: usize,
    pub record: Raw<'a>,
}

/// Rounds are a few megabytes. Without them, order holds within this much.
const MAX_HELD_BYTES: usize = 1 << 30;

impl<'a> Sorter<'a> {
    pub fn push(&mut self, waiting: Waiting<'a>) {
        self.latest = self.latest.max(waiting.time);
        self.held_bytes += waiting.held_bytes();
        self.waiting.push(waiting);
    }

    pub fn is_full(&self) -> bool {
        self.held_bytes > MAX_HELD_BYTES
    }

    /// The records that nothing still to come can precede. With `is_last`, that is all of them.
    pub fn end_round(&mut self, is_last: bool) -> impl Iterator<Item = Waiting<'a>> {
        self.waiting.sort_by_key(|waiting| waiting.time);
        let known = std::mem::replace(&mut self.latest_of_last_round, self.latest);
        let mut ready = self.waiting.partition_point(|waiting| is_last || waiting.time <= known);
        if self.is_full() {
            ready = ready.max(self.waiting.len() / 2);
        }
        self.waiting.drain(..ready).inspect(|waiting| self.held_bytes -= waiting.held_bytes())
    }
}

impl Waiting<'_> {
    fn held_bytes(&self) -> usize {
        size_of::<Self>() + if let Raw::Expanded(_, range) = &self.record { range.len() } else { 0 }
    }
}
