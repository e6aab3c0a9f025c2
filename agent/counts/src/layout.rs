//! What the agent opened, which gives meaning to the words of each interval.

use boardperf_tables::{EventKind, Section};
use boardperf_wire::{FormatError, Problem};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    pub events: Vec<CountedEvent>,
    pub counters: Vec<Counter>,
    pub slots: Vec<Slot>,
    pub sections: Vec<Section>,
    /// Where each group of the metrics' plan starts in `events`. They follow the other events.
    pub metric_groups: Vec<usize>,
    /// Empty unless the slots are bound to CPUs.
    pub cpus: Vec<CpuPlace>,
    /// As `name-tid`; empty unless the user asked for threads.
    pub threads: Vec<String>,
    /// Whole CPUs are counted, so the clocks go on while they idle and the cycles do not.
    pub includes_idle: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CountedEvent {
    /// With `:u` where privileges limit it to user space.
    pub name: String,
    pub kind: EventKind,
    pub scale: f64,
    pub unit: String,
    /// The `exclude_*` bits in effect. A ratio makes sense only where they are equal.
    pub excluded: u64,
    /// It counts for the whole system, whichever tasks and CPUs were chosen.
    pub uncore: bool,
    /// Why it cannot be counted at all.
    pub unsupported: Option<Problem>,
    /// It has no row of its own: a second copy that a metric needs in its group, or an event of
    /// the default set that few cores have.
    pub hidden: bool,
}

/// One event on one PMU.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counter {
    pub event: usize,
    pub pmu: String,
    /// The PMU serves one of several types of core.
    pub core_type: bool,
}

/// One group that the kernel schedules, on one CPU or task.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slot {
    /// Into [`Layout::counters`].
    pub members: Vec<usize>,
    pub cpu: Option<u32>,
    /// Into [`Layout::threads`].
    pub thread: Option<usize>,
    /// For a task's group that only some CPUs can run: the slots, without members, that time the
    /// task on those CPUs. The kernel's own times cannot tell being elsewhere from waiting.
    pub presence: Vec<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct CpuPlace {
    pub cpu: u32,
    pub socket: u32,
    pub die: u32,
    /// The firmware's number, which may start again in each cluster.
    pub core: u32,
    /// The lowest CPU on the same core.
    pub first_sibling: u32,
}

impl Layout {
    pub fn encode(&self) -> Result<Vec<u8>, FormatError> {
        Ok(postcard::to_vec(self)?)
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, FormatError> {
        let layout: Self = postcard::from_bytes_exact(bytes)?;
        let slot_fits = |slot: &Slot| {
            slot.members.iter().all(|&counter| counter < layout.counters.len())
                && slot.presence.iter().all(|&clock| clock < layout.slots.len())
        };
        let fits = layout.slots.iter().all(slot_fits)
            && layout.counters.iter().all(|counter| counter.event < layout.events.len());
        if !fits {
            return Err(FormatError::Inconsistent("a counter refers to one that does not exist"));
        }
        Ok(layout)
    }

    /// Whether the event is there only because a metric needs it.
    pub fn is_operand(&self, event: usize) -> bool {
        self.metric_groups.first().is_some_and(|&first| event >= first)
    }

    /// With their places in [`Self::counters`].
    pub fn counters_of(&self, event: usize) -> impl Iterator<Item = (usize, &Counter)> {
        self.counters.iter().enumerate().filter(move |(_, counter)| counter.event == event)
    }
}

impl Slot {
    /// Time enabled and time running come before the counts.
    pub const TIME_WORDS: usize = 2;

    /// How many of an interval's words are this slot's.
    pub fn words(&self) -> usize {
        Self::TIME_WORDS + self.members.len()
    }
}
