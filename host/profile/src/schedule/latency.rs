//! For each thread: how long it took to get a CPU once it could run, and why.

use std::cmp::Reverse;
use std::hash::Hash;

use boardperf_wire::{Nanoseconds, Step};
use foldhash::HashMap;

use super::occupancy::Occupancy;
use super::{Occupant, Schedule, Wait};

#[derive(Debug, Default)]
pub struct ThreadLatency {
    pub tid: u32,
    /// With the interrupts that fell in it.
    pub runtime: Nanoseconds,
    /// After wake-ups and after preemptions, as `perf sched latency` counts.
    pub delays: Delays,
    pub wake_ups: Delays,
    pub worst: Option<Wait>,
    pub voluntary_switches: u64,
    pub forced_switches: u64,
    pub migrations: u64,
    /// How often each woke it, most first. `None` is an interrupt.
    pub wakers: Vec<(Option<u32>, u64)>,
    /// What had the CPU that it was waiting for, longest first: in all, and in the worst delay.
    pub ran_instead: Vec<(Occupant, Nanoseconds)>,
    pub ran_in_worst: Vec<(Occupant, Nanoseconds)>,
}

/// Sorted.
#[derive(Debug, Default)]
pub struct Delays(Vec<Nanoseconds>);

impl Delays {
    pub(crate) fn new(mut times: Vec<Nanoseconds>) -> Self {
        times.sort_unstable();
        Self(times)
    }

    pub fn sorted(&self) -> &[Nanoseconds] {
        &self.0
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn mean(&self) -> Option<Nanoseconds> {
        self.0.iter().copied().fold(0, u64::saturating_add).checked_div(self.0.len() as u64)
    }

    /// The least that this percentage of them does not exceed; 100 is the worst.
    pub fn percentile(&self, percent: usize) -> Option<Nanoseconds> {
        self.0.get((self.0.len() * percent).div_ceil(100).checked_sub(1)?).copied()
    }
}

#[derive(Default)]
struct Sums {
    latency: ThreadLatency,
    wakers: HashMap<Option<u32>, u64>,
    ran_instead: HashMap<Occupant, Nanoseconds>,
}

impl Schedule {
    /// Of the followed threads, worst first. Only what happened at times that pass counts.
    pub fn latencies(&self, passes: impl Fn(Nanoseconds) -> bool) -> Vec<ThreadLatency> {
        let occupancy = Occupancy::new(self);
        let followed = self.threads.iter().filter(|(_, thread)| thread.followed);
        let mut threads: HashMap<u32, Sums> =
            followed.map(|(&tid, _)| (tid, Sums::default())).collect();
        self.count_turns(&mut threads, &passes);
        for wait in self.waits(0).into_iter().filter(|wait| passes(wait.end)) {
            let (Some(sums), Some(cpu)) = (threads.get_mut(&wait.tid), wait.resumed_on) else {
                continue;
            };
            let latency = &mut sums.latency;
            latency.migrations += u64::from(wait.departure.is_some_and(|left| left.cpu != cpu));
            if !wait.is_runnable() {
                continue;
            }
            let delay = wait.end - wait.ready;
            latency.delays.0.push(delay);
            if latency.worst.is_none_or(|worst| delay > worst.end - worst.ready) {
                latency.worst = Some(wait);
            }
            if let Some(waker) = wait.woken_by {
                latency.wake_ups.0.push(delay);
                *sums.wakers.entry(waker).or_default() += 1;
            }
            for (occupant, time) in occupancy.during(cpu, wait.ready..wait.end) {
                *sums.ran_instead.entry(occupant).or_default() += time;
            }
        }
        let finish = |(tid, Sums { mut latency, wakers, ran_instead })| {
            latency.delays.0.sort_unstable();
            latency.wake_ups.0.sort_unstable();
            let mut in_worst = HashMap::default();
            if let Some(Wait { resumed_on: Some(cpu), ready, end, .. }) = latency.worst {
                occupancy
                    .during(cpu, ready..end)
                    .for_each(|(who, time)| *in_worst.entry(who).or_default() += time);
            }
            let (wakers, ran_instead, ran_in_worst) =
                (ranked(wakers), ranked(ran_instead), ranked(in_worst));
            ThreadLatency { tid, wakers, ran_instead, ran_in_worst, ..latency }
        };
        let mut latencies: Vec<_> = threads.into_iter().map(finish).collect();
        latencies.retain(|it| it.runtime > 0 || it.delays.count() > 0);
        latencies.sort_by_key(|it| (Reverse(it.delays.percentile(100)), it.tid));
        latencies
    }

    fn count_turns(&self, threads: &mut HashMap<u32, Sums>, passes: &impl Fn(Nanoseconds) -> bool) {
        use boardperf_wire::Leaving::Preempted;
        let (Some(first), Some(last)) = (self.steps.first(), self.steps.last()) else { return };
        // Who has had each CPU, and since when; `None` after a gap.
        let mut turns: HashMap<u32, Option<(u32, Nanoseconds)>> = HashMap::default();
        for &(time, cpu, step) in &self.steps {
            match step {
                Step::Switch { from, why, to } => {
                    let turn = turns.insert(cpu, Some((to, time))).unwrap_or(Some((from, first.0)));
                    let Some(sums) = threads.get_mut(&from).filter(|_| passes(time)) else {
                        continue;
                    };
                    let ran = turn.filter(|turn| turn.0 == from).map_or(0, |turn| time - turn.1);
                    sums.latency.runtime = sums.latency.runtime.saturating_add(ran);
                    sums.latency.forced_switches += u64::from(why == Preempted);
                    sums.latency.voluntary_switches += u64::from(why != Preempted);
                }
                Step::Lost(_) => _ = turns.insert(cpu, None),
                _ => {}
            }
        }
        for (tid, since) in turns.into_values().flatten().filter(|_| passes(last.0)) {
            if let Some(Sums { latency, .. }) = threads.get_mut(&tid) {
                latency.runtime = latency.runtime.saturating_add(last.0 - since);
            }
        }
    }
}

fn ranked<K: Hash + Ord + Copy>(amounts: HashMap<K, u64>) -> Vec<(K, u64)> {
    let mut ranked = Vec::from_iter(amounts.into_iter().filter(|&(_, amount)| amount > 0));
    ranked.sort_unstable_by_key(|&(key, amount)| (Reverse(amount), key));
    ranked
}
