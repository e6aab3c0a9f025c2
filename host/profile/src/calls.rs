//! How long the calls of a probed function took.

use boardperf_wire::{LossCause, Nanoseconds, Probe};
use foldhash::HashMap;

use crate::{Delays, Profile, Selection, TimeRanges};

/// The agent tells of its losses once for each block, and so up to this long after the first.
const LOSS_REACH: Nanoseconds = 250_000_000;

impl Profile {
    /// If `entry` is the event of a probe's entry: the time to each return, in the same thread.
    /// A call around which samples were lost is left out, since its return may be another's.
    pub fn call_times(&self, entry: u32, selection: &Selection) -> Option<Delays> {
        let returns = format!("{}{}", self.events[entry as usize].name, Probe::RETURN);
        let returns = self.events.iter().position(|event| event.name == returns)? as u32;
        let losses = self.losses.iter().filter(|loss| loss.cause != LossCause::TaskRecords);
        let doubtful: TimeRanges = losses
            .map(|loss| loss.time.saturating_sub(LOSS_REACH)..loss.time.saturating_add(LOSS_REACH))
            .collect();
        let mut open: HashMap<u32, Vec<_>> = HashMap::default();
        let mut times = Vec::new();
        for sample in self.samples.in_time_order() {
            let thread = self.thread(sample.thread);
            if sample.event == entry {
                open.entry(thread.tid).or_default().push(sample);
            } else if sample.event == returns
                && let Some(call) = open.get_mut(&thread.tid).and_then(Vec::pop)
                && selection.has_thread(thread)
                && selection.has_time_and_cpu(&call)
                && !doubtful.overlaps(call.time..sample.time)
            {
                times.push(sample.time - call.time);
            }
        }
        Some(Delays::new(times))
    }
}
