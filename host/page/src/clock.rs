//! The page's time: ticks from its start, which fit 32 bits however long the capture is.

use boardperf_profile::{Profile, Selection};
use boardperf_wire::Nanoseconds;
use serde::Serialize;

/// Finer times would cost bytes for each sample, and no pixel would show them.
const FINEST_TICK: Nanoseconds = 1000;

#[derive(Clone, Copy, Serialize)]
pub struct Clock {
    start: Nanoseconds,
    tick: Nanoseconds,
    /// In ticks. Every sample is before it.
    length: u32,
    /// From the start of the capture, which is earlier than the page's under `--time`.
    offset: Nanoseconds,
}

impl Clock {
    pub fn new(profile: &Profile, selection: &Selection) -> Self {
        let span = profile.span();
        let chosen = selection.times.as_ref().map_or(&[][..], |times| times.ranges());
        let start =
            chosen.first().map_or(span.start, |first| first.start.clamp(span.start, span.end));
        let end = chosen.last().map_or(span.end, |last| last.end.clamp(start, span.end));
        let tick = (end - start).div_ceil(i32::MAX as u64).max(FINEST_TICK);
        Self { start, tick, length: ((end - start) / tick) as u32 + 1, offset: start - span.start }
    }

    pub fn has(self, time: Nanoseconds) -> bool {
        time >= self.start && self.ticks(time) < self.length
    }

    /// A time outside the page gives its nearer end.
    pub fn ticks(self, time: Nanoseconds) -> u32 {
        (time.saturating_sub(self.start) / self.tick).min(self.length.into()) as u32
    }
}
