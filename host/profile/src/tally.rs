//! The first step of every summary: choose samples, and add up those that share a stack.

use std::ops::AddAssign;

use boardperf_wire::{NodeId, Rate, Sample, Thread};

use crate::{Interner, Profile, TimeRanges};

/// Which samples a view is about. An empty list does not filter.
#[derive(Debug, Clone, Default)]
pub struct Selection {
    pub times: Option<TimeRanges>,
    pub cpus: Vec<u32>,
    pub comms: Vec<String>,
    pub pids: Vec<u32>,
    pub tids: Vec<u32>,
    /// A tally adds this event's periods to its own event's: waiting time to CPU time.
    pub with_event: Option<u32>,
}

/// What keeps samples apart, besides their stacks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Split {
    pub comm: bool,
    pub pid: bool,
    pub tid: bool,
    pub cpu: bool,
}

/// Who ran. Only the fields that the [`Split`] asks for are set.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Task {
    pub comm: Option<String>,
    pub pid: Option<u32>,
    pub tid: Option<u32>,
    pub cpu: Option<u32>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Weight {
    /// The sum of the samples' periods: events, or nanoseconds. Shares are taken of this.
    pub period: u64,
    pub samples: u64,
}

/// The samples of one event, by task and stack.
pub struct Tally {
    pub event: u32,
    pub split: Split,
    pub tasks: Vec<Task>,
    pub rows: Vec<Row>,
    /// Every sample at the chosen times and CPUs, whatever its thread: what perf calls 100%.
    pub unfiltered: Weight,
    /// Every sample of the event outside the idle task, chosen or not.
    pub(crate) busy: Weight,
}

#[derive(Debug, Clone, Copy)]
pub struct Row {
    /// An index into [`Tally::tasks`].
    pub task: u32,
    pub stack: NodeId,
    pub weight: Weight,
}

impl Selection {
    pub fn has_thread(&self, thread: &Thread) -> bool {
        allows(&self.comms, &thread.comm)
            && allows(&self.pids, &thread.pid)
            && allows(&self.tids, &thread.tid)
    }

    #[inline]
    pub fn has_time_and_cpu(&self, sample: &Sample) -> bool {
        allows(&self.cpus, &sample.cpu)
            && self.times.as_ref().is_none_or(|times| times.contains(sample.time))
    }
}

#[inline]
pub(crate) fn allows<T: PartialEq>(list: &[T], value: &T) -> bool {
    list.is_empty() || list.contains(value)
}

impl Split {
    pub const NONE: Self = Self { comm: false, pid: false, tid: false, cpu: false };
    pub const COMM: Self = Self { comm: true, ..Self::NONE };
    pub const THREAD: Self = Self { comm: true, pid: true, tid: true, cpu: false };

    fn task(self, thread: &Thread) -> Task {
        Task {
            comm: self.comm.then(|| thread.comm.clone()),
            pid: self.pid.then_some(thread.pid),
            tid: self.tid.then_some(thread.tid),
            cpu: None,
        }
    }
}

impl Task {
    /// As perf's stack collapser writes it: `comm`, or `comm-pid/tid`.
    pub fn name(&self) -> String {
        let ids: Vec<_> = self.pid.iter().chain(&self.tid).map(u32::to_string).collect();
        let ids = (!ids.is_empty()).then(|| ids.join("/"));
        let parts = [self.comm.clone(), ids, self.cpu.map(|cpu| format!("cpu{cpu}"))];
        parts.into_iter().flatten().collect::<Vec<_>>().join("-")
    }
}

impl Weight {
    /// 0 to 1; 0 of nothing.
    pub fn share_of(self, whole: Self) -> f64 {
        if whole.period == 0 { 0.0 } else { self.period as f64 / whole.period as f64 }
    }
}

impl AddAssign for Weight {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.period = self.period.saturating_add(other.period);
        self.samples = self.samples.saturating_add(other.samples);
    }
}

impl std::iter::Sum for Weight {
    fn sum<I: Iterator<Item = Self>>(weights: I) -> Self {
        let mut sum = Self::default();
        weights.for_each(|weight| sum += weight);
        sum
    }
}

impl Tally {
    pub fn new(profile: &Profile, event: u32, selection: &Selection, split: Split) -> Self {
        let mut tasks = Interner::default();
        let task_of_thread: Vec<_> = (profile.threads.iter())
            .map(|thread| selection.has_thread(thread).then(|| tasks.intern(split.task(thread))))
            .collect();
        let mut on_cpus = Interner::default();
        let mut rows = Rows::new(profile.nodes.len());
        let is_busy: Vec<_> = profile.threads.iter().map(|thread| thread.tid != 0).collect();
        let (mut unfiltered, mut busy) = <(Weight, Weight)>::default();
        // To be added to time, a sample of cycles stands for one interval of its rate.
        let interval = profile.events.get(event as usize).and_then(|own| match own.rate {
            Rate::Frequency(hertz @ 1..) if !own.is_clock => {
                selection.with_event.map(|_| 1_000_000_000 / hertz)
            }
            _ => None,
        });
        for sample in profile.samples.iter() {
            let period = interval.filter(|_| sample.event == event).unwrap_or(sample.period);
            let weight = Weight { period, samples: 1 };
            let is_wanted = sample.event == event || Some(sample.event) == selection.with_event;
            if sample.event == event && is_busy[sample.thread.0 as usize] {
                busy += weight;
            }
            if !is_wanted || !selection.has_time_and_cpu(&sample) {
                continue;
            }
            unfiltered += weight;
            if let Some(task) = task_of_thread[sample.thread.0 as usize] {
                let task = if split.cpu { on_cpus.intern((task, sample.cpu)) } else { task };
                rows.find(task, sample.stack).weight += weight;
            }
        }
        let on_cpu = |&(task, cpu)| Task { cpu: Some(cpu), ..tasks[task as usize].clone() };
        let tasks =
            if split.cpu { on_cpus.iter().map(on_cpu).collect() } else { tasks.into_values() };
        Self { event, split, tasks, rows: rows.rows, unfiltered, busy }
    }

    pub fn total(&self) -> Weight {
        self.rows.iter().map(|row| row.weight).sum()
    }
}

/// Most stacks belong to one task, so a table by stack finds most rows without hashing.
struct Rows {
    rows: Vec<Row>,
    first_of_stack: Vec<u32>,
    others: foldhash::HashMap<(u32, NodeId), u32>,
}

impl Rows {
    const NONE: u32 = u32::MAX;

    fn new(stacks: usize) -> Self {
        Self { rows: Vec::new(), first_of_stack: vec![Self::NONE; stacks], others: <_>::default() }
    }

    #[inline]
    fn find(&mut self, task: u32, stack: NodeId) -> &mut Row {
        let mut slot = &mut self.first_of_stack[stack.0 as usize];
        if self.rows.get(*slot as usize).is_some_and(|row| row.task != task) {
            slot = self.others.entry((task, stack)).or_insert(Self::NONE);
        }
        if *slot == Self::NONE {
            *slot = self.rows.len() as u32;
            self.rows.push(Row { task, stack, weight: Weight::default() });
        }
        &mut self.rows[*slot as usize]
    }
}
