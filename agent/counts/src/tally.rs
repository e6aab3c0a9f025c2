//! Scales the words of an interval and adds them up.

use std::collections::HashMap;

use boardperf_wire::{CpuTime, FormatError, Interval, Nanoseconds};

use crate::{Count, Layout, Partition, Slot};

/// A slot and its presence clocks are read one after another, so they never agree exactly. A
/// group that ran for this much of the task's presence did not wait for a counter.
const WHOLE_PRESENCE: f64 = 0.99;

/// The counts of one interval, or the sum of several.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Tally {
    pub elapsed: Nanoseconds,
    /// Known only once the command has ended.
    pub command_cpu: Option<CpuTime>,
    pub parts: Vec<Part>,
}

/// One CPU, core or thread, or everything.
#[derive(Debug, Clone, PartialEq)]
pub struct Part {
    pub label: String,
    pub cpus: usize,
    /// For each of the layout's counters; `None` where it is not open on this part.
    pub(crate) counts: Vec<Option<Count>>,
}

impl Tally {
    pub(crate) fn new(
        layout: &Layout,
        partition: &Partition,
        interval: &Interval,
    ) -> Result<Self, FormatError> {
        let mut rest = interval.words.as_slice();
        let readings: Option<Vec<&[u64]>> =
            layout.slots.iter().map(|slot| rest.split_off(..slot.words())).collect();
        let readings =
            readings.ok_or(FormatError::Inconsistent("an interval lacks some counters"))?;
        let empty = |(label, cpus): &(String, usize)| Part {
            label: label.clone(),
            cpus: *cpus,
            counts: vec![None; layout.counters.len()],
        };
        let mut parts: Vec<_> = partition.parts.iter().map(empty).collect();
        for ((slot, words), part) in layout.slots.iter().zip(&readings).zip(&partition.part_of) {
            let Some(part) = *part else { continue };
            let due = due(slot, words, &readings);
            for (&counter, &raw) in slot.members.iter().zip(&words[Slot::TIME_WORDS..]) {
                add(&mut parts[part].counts[counter], Count::new(raw, due, words[1]));
            }
        }
        Ok(Self { elapsed: interval.end.saturating_sub(interval.start), command_cpu: None, parts })
    }

    /// Adds another interval or run of the same events. Threads may have come and gone.
    pub fn add(&mut self, other: &Self) {
        self.elapsed = self.elapsed.saturating_add(other.elapsed);
        if let Some(more) = other.command_cpu {
            let sum = self.command_cpu.get_or_insert_default();
            sum.user = sum.user.saturating_add(more.user);
            sum.kernel = sum.kernel.saturating_add(more.kernel);
        }
        let mut unmatched: HashMap<_, _> =
            other.parts.iter().map(|part| (&part.label, part)).collect();
        for part in &mut self.parts {
            let more = unmatched.remove(&part.label).into_iter().flat_map(|more| &more.counts);
            for (sum, more) in part.counts.iter_mut().zip(more) {
                more.iter().for_each(|&more| add(sum, more));
            }
        }
        let new = other.parts.iter().filter(|part| unmatched.contains_key(&part.label));
        self.parts.extend(new.cloned());
    }

    /// The mean, if this is the sum of so many runs.
    pub(crate) fn per_run(mut self, runs: u64) -> Self {
        self.elapsed /= runs;
        self.command_cpu = self
            .command_cpu
            .map(|sum| CpuTime { user: sum.user / runs, kernel: sum.kernel / runs });
        let counts = self.parts.iter_mut().flat_map(|part| &mut part.counts).flatten();
        counts.for_each(|count| *count = count.per_run(runs));
        self
    }
}

fn add(sum: &mut Option<Count>, more: Count) {
    *sum = Some(sum.unwrap_or_default() + more);
}

/// How long a slot should have run. Time on another type of core is not time spent waiting.
fn due(slot: &Slot, words: &[u64], readings: &[&[u64]]) -> Nanoseconds {
    let (enabled, running) = (words[0], words[1]);
    if slot.presence.is_empty() {
        return enabled;
    }
    // As shares, because older kernels keep a time of their own for software events.
    let share = |&clock: &usize| readings[clock][1] as f64 / readings[clock][0].max(1) as f64;
    let present = enabled as f64 * slot.presence.iter().map(share).sum::<f64>().min(1.0);
    if running as f64 >= present * WHOLE_PRESENCE { running } else { present.round() as u64 }
}
