//! What the scheduler did: who waited, for how long, and what ran meanwhile.

mod latency;
mod occupancy;
mod off_cpu;

use boardperf_wire::{Leaving, Nanoseconds, ScheduleBatch, ScheduledThread, Step};
use foldhash::HashMap;

pub use latency::{Delays, ThreadLatency};
pub use occupancy::Occupant;
pub(crate) use off_cpu::add_waits;

use crate::TimeRanges;

/// Empty unless the capture was made with `--off-cpu` or by `sched`.
#[derive(Default)]
pub struct Schedule {
    /// By the kernel's ID, each under its last name.
    pub threads: HashMap<u32, ScheduledThread>,
    pub interrupts: HashMap<u32, String>,
    /// Each with its time and CPU. Time never goes back.
    pub steps: Vec<(Nanoseconds, u32, Step)>,
    lost: u64,
    has_gaps: bool,
}

/// A thread's time off the CPU: `start..ready` asleep or blocked, then `ready..end` runnable.
/// Between one wait and the thread's next, it ran.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Wait {
    pub tid: u32,
    pub start: Nanoseconds,
    pub ready: Nanoseconds,
    pub end: Nanoseconds,
    /// `None` for a thread first seen as it was woken.
    pub departure: Option<Departure>,
    /// If its wake-up was seen: the waker, or `None` for an interrupt.
    pub woken_by: Option<Option<u32>>,
    /// `None` if the capture ended first.
    pub resumed_on: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Departure {
    pub why: Leaving,
    pub cpu: u32,
    /// When the thread had last got a CPU; 0 if that was not seen.
    pub ran_from: Nanoseconds,
}

/// What is known of a thread at some step.
#[derive(Default)]
struct State {
    wait: Option<Wait>,
    ran_from: Nanoseconds,
    /// A wake-up can come while its thread is still on the way to sleep.
    early_wake: Option<Option<u32>>,
}

impl Schedule {
    pub(crate) fn add(&mut self, batch: ScheduleBatch) {
        for stated in batch.threads {
            // After a new epoch, a thread is at first stated without its process.
            let known = self.threads.get(&stated.thread.tid);
            if stated.thread.pid != 0 || known.is_none() {
                self.threads.insert(stated.thread.tid, stated);
            }
        }
        self.interrupts.extend(batch.interrupts);
        let (mut time, mut latest) = (0u64, self.steps.last().map_or(0, |step| step.0));
        self.steps.extend(batch.steps.into_iter().map(|(since, cpu, step)| {
            time = time.wrapping_add_signed(since);
            latest = latest.max(time);
            self.has_gaps |= matches!(step, Step::Lost(_) | Step::CameOnline);
            if let Step::Lost(count) = step {
                self.lost = self.lost.saturating_add(count);
            }
            (latest, cpu, step)
        }));
    }

    /// The same again, as frames hold it.
    pub fn batches(&self) -> impl Iterator<Item = ScheduleBatch> {
        let threads = Vec::from_iter(self.threads.values().cloned());
        let names = threads.chunks(1 << 12).map(|some| ScheduleBatch {
            threads: some.to_vec(),
            interrupts: self.interrupts.clone().into_iter().collect(),
            steps: Vec::new(),
        });
        let steps = self.steps.chunks(1 << 15).map(|some| {
            let mut last = 0;
            let since = |&(time, cpu, step)| {
                ((time - std::mem::replace(&mut last, time)) as i64, cpu, step)
            };
            ScheduleBatch { steps: some.iter().map(since).collect(), ..ScheduleBatch::default() }
        });
        Vec::from_iter(names).into_iter().chain(steps)
    }

    pub fn lost(&self) -> u64 {
        self.lost
    }

    /// The times in which some CPU's steps are missing.
    pub fn gaps(&self) -> TimeRanges {
        if !self.has_gaps {
            return TimeRanges::from_iter([]);
        }
        let mut last_on_cpu = HashMap::default();
        let gaps = self.steps.iter().filter_map(|&(time, cpu, step)| {
            let since = last_on_cpu.insert(cpu, time).unwrap_or(0);
            let since = match step {
                Step::Lost(_) => since,
                Step::CameOnline => since.max(time.saturating_sub(Step::MAX_UNSEEN)),
                _ => return None,
            };
            Some(since..time.saturating_add(1))
        });
        gaps.collect()
    }

    /// Passes on the waits of every thread, in the order of their ends. One that touches a gap is
    /// left out, since the thread may have run in it.
    pub fn for_each_wait(&self, capture_end: Nanoseconds, mut take: impl FnMut(Wait)) {
        let mut states: HashMap<u32, State> = HashMap::default();
        let gaps = self.gaps();
        let mut end_wait = |wait: Wait| {
            if !gaps.overlaps(wait.start..wait.end) {
                take(wait);
            }
        };
        for &(time, cpu, step) in &self.steps {
            let begun = |tid, departure, woken_by| Wait {
                tid,
                start: time,
                ready: time,
                end: time,
                departure,
                woken_by,
                resumed_on: None,
            };
            match step {
                Step::Switch { from, why, to } => {
                    let State { wait, ran_from, early_wake } = states.entry(from).or_default();
                    let departure = Some(Departure { why, cpu, ran_from: *ran_from });
                    *early_wake = early_wake.filter(|_| why != Leaving::Preempted);
                    *wait =
                        (from != 0 && why != Leaving::Exits).then(|| begun(from, departure, None));
                    if why == Leaving::Exits {
                        states.remove(&from);
                    }
                    let state = std::mem::replace(
                        states.entry(to).or_default(),
                        State { ran_from: time, ..State::default() },
                    );
                    if let Some(wait) = state.wait {
                        end_wait(wait.ended(time, Some(cpu), state.early_wake));
                    }
                }
                Step::Wake { thread, waker } => {
                    let state = states.entry(thread).or_default();
                    match &mut state.wait {
                        Some(wait) if wait.is_runnable() => {}
                        Some(wait) => (wait.ready, wait.woken_by) = (time, Some(waker)),
                        None if state.ran_from > 0 => state.early_wake = Some(waker),
                        None => state.wait = Some(begun(thread, None, Some(waker))),
                    }
                }
                _ => {}
            }
        }
        let end = capture_end.max(self.steps.last().map_or(0, |step| step.0));
        let open = states.into_values().filter_map(|state| state.wait);
        open.for_each(|wait| end_wait(wait.ended(end, None, None)));
    }

    pub fn is_followed(&self, tid: u32) -> bool {
        self.threads.get(&tid).is_some_and(|thread| thread.followed)
    }

    /// `comm:tid`, not escaped.
    pub fn thread_name(&self, tid: u32) -> String {
        match self.threads.get(&tid) {
            _ if tid == 0 => "idle".into(),
            known => format!("{}:{tid}", known.map_or("", |known| &known.thread.comm)),
        }
    }
}

impl Wait {
    pub fn was_preempted(&self) -> bool {
        self.departure.is_some_and(|departure| departure.why == Leaving::Preempted)
    }

    /// Whether it is known when the thread could have run again.
    pub fn is_runnable(&self) -> bool {
        self.woken_by.is_some() || self.was_preempted()
    }

    fn ended(
        self,
        end: Nanoseconds,
        resumed_on: Option<u32>,
        early_wake: Option<Option<u32>>,
    ) -> Self {
        let wait = Self { end, resumed_on, woken_by: self.woken_by.or(early_wake), ..self };
        if wait.is_runnable() { wait } else { Self { ready: end, ..wait } }
    }
}
