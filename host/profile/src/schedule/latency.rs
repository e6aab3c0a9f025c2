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
    ran_in_worst: HashMap<Occupant, Nanoseconds>,
}

impl Sums {
    fn add(&mut self, wait: Wait, cpu: u32, occupancy: &mut Occupancy) {
        let latency = &mut self.latency;
        latency.migrations += u64::from(wait.departure.is_some_and(|left| left.cpu != cpu));
        if !wait.is_runnable() {
            return;
        }
        let delay = wait.end - wait.ready;
        latency.delays.0.push(delay);
        if let Some(waker) = wait.woken_by {
            latency.wake_ups.0.push(delay);
            *self.wakers.entry(waker).or_default() += 1;
        }
        let turns = occupancy.during(cpu, wait.ready..wait.end);
        if latency.worst.is_none_or(|worst| delay > worst.end - worst.ready) {
            latency.worst = Some(wait);
            self.ran_in_worst.clear();
            add_up(&mut self.ran_in_worst, turns.clone());
        }
        add_up(&mut self.ran_instead, turns);
    }

    fn finish(mut self, tid: u32) -> ThreadLatency {
        self.latency.delays.0.sort_unstable();
        self.latency.wake_ups.0.sort_unstable();
        ThreadLatency {
            tid,
            wakers: ranked(self.wakers),
            ran_instead: ranked(self.ran_instead),
            ran_in_worst: ranked(self.ran_in_worst),
            ..self.latency
        }
    }
}

impl Schedule {
    /// Of the followed threads, worst first. Only what happened at times that pass counts.
    pub fn latencies(&self, passes: impl Fn(Nanoseconds) -> bool) -> Vec<ThreadLatency> {
        let mut occupancy = Occupancy::new(self);
        let followed = self.threads.iter().filter(|(_, thread)| thread.followed);
        let mut threads: HashMap<u32, Sums> =
            followed.map(|(&tid, _)| (tid, Sums::default())).collect();
        self.count_turns(&mut threads, &passes);
        self.for_each_wait(0, |wait| {
            if let (Some(sums), Some(cpu)) = (threads.get_mut(&wait.tid), wait.resumed_on)
                && passes(wait.end)
            {
                sums.add(wait, cpu, &mut occupancy);
            }
        });
        let mut latencies: Vec<_> =
            threads.into_iter().map(|(tid, sums)| sums.finish(tid)).collect();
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
                Step::Lost(_) | Step::CameOnline => _ = turns.insert(cpu, None),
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

fn add_up(sums: &mut HashMap<Occupant, u64>, turns: impl Iterator<Item = (Occupant, u64)>) {
    turns.for_each(|(occupant, time)| *sums.entry(occupant).or_default() += time);
}

fn ranked<K: Hash + Ord + Copy>(amounts: HashMap<K, u64>) -> Vec<(K, u64)> {
    let mut ranked = Vec::from_iter(amounts.into_iter().filter(|&(_, amount)| amount > 0));
    ranked.sort_unstable_by_key(|&(key, amount)| (Reverse(amount), key));
    ranked
}
