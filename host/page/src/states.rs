//! What each followed thread was doing, as the times at which that changed.

use std::collections::BTreeMap;
use std::ops::Range;

use boardperf_profile::{Profile, Schedule, Selection};
use boardperf_wire::{Leaving, Nanoseconds, Step};
use foldhash::HashMap;
use serde::Serialize;

use crate::clock::Clock;
use crate::columns::{Blobs, Column, Stored};
use crate::text;

/// In the order of `STATES` in `web/timeline/states.js`.
#[derive(Clone, Copy)]
enum State {
    Running,
    Runnable,
    Blocked,
    Sleeping,
    /// Before the thread was seen, after it exited, and where events were lost.
    Unknown,
}

#[derive(Serialize)]
pub struct States {
    threads: Vec<Thread>,
    /// Ticks since the thread's change before. A thread's last change is to `Unknown`.
    step: Stored,
    state: Stored,
}

#[derive(Serialize)]
struct Thread {
    name: String,
    tid: u32,
    /// Its changes, which follow those of the thread before it.
    rows: Range<usize>,
}

impl States {
    pub fn new(profile: &Profile, selection: &Selection, clock: Clock, blobs: &mut Blobs) -> Self {
        let schedule = &profile.schedule;
        let mut stretches: BTreeMap<u32, Vec<(u32, u32, State)>> = (schedule.threads.iter())
            .filter(|(_, it)| it.followed && selection.has_thread(&it.thread))
            .map(|(&tid, _)| (tid, Vec::new()))
            .collect();
        stretches.remove(&0);
        each_stretch(schedule, profile.span().end, |tid, times, state| {
            let (start, end) = (clock.ticks(times.start), clock.ticks(times.end));
            if let Some(own) = stretches.get_mut(&tid).filter(|_| start < end) {
                own.push((start, end, state));
            }
        });

        let (mut steps, mut states) = (Column::default(), Column::default());
        let (mut threads, mut row) = (Vec::new(), 0);
        for (tid, mut own) in stretches.into_iter().filter(|(_, own)| !own.is_empty()) {
            own.sort_by_key(|&(start, ..)| start);
            let (first, mut last) = (row, 0);
            let mut change = |time: u32, state: State| {
                steps.push(time - std::mem::replace(&mut last, time));
                states.push(state as u32);
                row += 1;
            };
            for (at, &(start, end, state)) in own.iter().enumerate() {
                change(start, state);
                if own.get(at + 1).is_none_or(|&(next, ..)| end < next) {
                    change(end, State::Unknown);
                }
            }
            let name = text(&schedule.threads[&tid].thread.comm);
            threads.push(Thread { name, tid, rows: first..row });
        }
        Self { threads, step: steps.store(blobs), state: states.store(blobs) }
    }
}

/// Visits the times for which a thread's state is certain.
fn each_stretch(
    schedule: &Schedule,
    end: Nanoseconds,
    mut visit: impl FnMut(u32, Range<Nanoseconds>, State),
) {
    let Some(&(first_step, ..)) = schedule.steps.first() else { return };
    schedule.for_each_wait(end, |wait| {
        let blocks = wait.departure.is_some_and(|left| left.why == Leaving::Blocks);
        let asleep = if blocks { State::Blocked } else { State::Sleeping };
        visit(wait.tid, wait.start..wait.ready, asleep);
        visit(wait.tid, wait.ready..wait.end, State::Runnable);
    });
    let gaps = schedule.gaps();
    let mut ran = |tid, times: Range<Nanoseconds>| {
        if !gaps.overlaps(times.clone()) {
            visit(tid, times, State::Running);
        }
    };
    let mut on_cpu = HashMap::default();
    for &(time, cpu, step) in &schedule.steps {
        let Step::Switch { from, to, .. } = step else { continue };
        let (tid, since) = on_cpu.insert(cpu, (to, time)).unwrap_or((from, first_step));
        if tid == from {
            ran(tid, since..time);
        }
    }
    on_cpu.into_values().for_each(|(tid, since)| ran(tid, since..end));
}
