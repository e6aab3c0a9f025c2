//! Waits for locks, from the samples that begin and end them.

use std::collections::HashMap;

use boardperf_wire::{
    CONTENTION_EVENTS, FUTEX_EVENTS, HARMLESS_MISMATCH, LossCause, Nanoseconds, NodeId, Sample,
    ThreadId, TraceFormat,
};

use crate::Profile;

/// A loss is told with the time of the first in its block, and only after it is over.
const LOSS_REACH: Nanoseconds = 300_000_000;
/// Among the flags of `contention_begin`.
const MUTEX: u64 = 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lock {
    /// Whose address it is; `None` is the kernel's.
    pub pid: Option<u32>,
    pub address: u64,
}

#[derive(Debug, Clone, Copy)]
pub struct LockWait {
    pub lock: Lock,
    pub kind: &'static str,
    pub thread: ThreadId,
    pub stack: NodeId,
    pub start: Nanoseconds,
    pub length: Nanoseconds,
}

#[derive(Default)]
pub struct LockWaits {
    pub waits: Vec<LockWait>,
    pub lost_events: u64,
    /// Waits that were too near a loss to be believed.
    pub doubtful: u64,
    /// Waits whose end was not seen.
    pub unfinished: u64,
}

/// A thread, its CPU if it is an idle thread (they share an ID), and the address of a kernel lock
/// (an interrupt may wait for another).
type Waiter = (u32, Option<u32>, Option<u64>);

impl Profile {
    /// `None` if locks were not recorded.
    pub fn lock_waits(&self) -> Option<LockWaits> {
        let points = self.tracepoints.iter().filter_map(|point| {
            let name = self.events.get(point.event as usize)?.name.as_str();
            let is_ours = FUTEX_EVENTS.contains(&name) || CONTENTION_EVENTS.contains(&name);
            is_ours.then(|| (point.event, name, TraceFormat::parse(&point.format)))
        });
        let points: Vec<_> = points.collect();
        points.first()?;

        let mut found = LockWaits::default();
        let mut open = HashMap::<Waiter, LockWait>::new();
        for row in self.samples.rows_in_time_order() {
            let (sample, raw) = (self.samples.get(row), self.payloads.get(row));
            let Some((_, name, format)) = points.iter().find(|it| it.0 == sample.event) else {
                continue;
            };
            let number = |field| Some(format.field(field)?.integer(raw)? as u64);
            let (thread, in_kernel) = (self.thread(sample.thread), number("lock_addr"));
            let waiter = (thread.tid, (thread.tid == 0).then_some(sample.cpu), in_kernel);
            let begun = if *name == FUTEX_EVENTS[0] {
                let arguments = format.field("args").and_then(|field| field.items(raw));
                arguments.map(|[address, operation]| {
                    begin(&sample, Lock { pid: Some(thread.pid), address }, futex_kind(operation))
                })
            } else if *name == CONTENTION_EVENTS[0] {
                in_kernel.zip(number("flags")).map(|(address, flags)| {
                    begin(&sample, Lock { pid: None, address }, kernel_kind(flags))
                })
            } else {
                let ended = open.remove(&waiter);
                found
                    .waits
                    .extend(ended.map(|it| LockWait { length: sample.time - it.start, ..it }));
                None
            };
            // A kernel mutex begins anew whenever it turns from spinning to sleeping, or back.
            let goes_on = open.get(&waiter).is_some_and(|wait| wait.kind == kernel_kind(MUTEX));
            if let Some(wait) = begun.filter(|_| !goes_on) {
                found.unfinished += u64::from(open.insert(waiter, wait).is_some());
            }
        }
        found.unfinished += open.len() as u64;
        self.leave_out_doubtful(&mut found);
        Some(found)
    }

    fn leave_out_doubtful(&self, found: &mut LockWaits) {
        let mut times = Vec::new();
        for loss in self.losses.iter().filter(|loss| loss.cause != LossCause::TaskRecords) {
            found.lost_events = found.lost_events.saturating_add(loss.count);
            times.push(loss.time);
        }
        times.sort_unstable();
        let all = found.waits.len();
        found.waits.retain(|wait| {
            let next = times.partition_point(|time| time.saturating_add(LOSS_REACH) < wait.start);
            let clear = |time: &u64| time.saturating_sub(LOSS_REACH) > wait.start + wait.length;
            wait.length <= HARMLESS_MISMATCH || times.get(next).is_none_or(clear)
        });
        found.doubtful = (all - found.waits.len()) as u64;
    }
}

fn begin(sample: &Sample, lock: Lock, kind: &'static str) -> LockWait {
    let &Sample { thread, stack, time, .. } = sample;
    LockWait { lock, kind, thread, stack, start: time, length: 0 }
}

fn futex_kind(operation: u64) -> &'static str {
    match operation & 0x7f {
        6 | 13 => "futex:PI",
        _ => "futex",
    }
}

/// By the bits for spinning (1), reading (2), writing (4), real time (8) and per-CPU (16), with
/// the names that `perf lock contention` uses.
fn kernel_kind(flags: u64) -> &'static str {
    match flags {
        _ if flags & MUTEX != 0 => "mutex",
        0 => "semaphore",
        1 => "spinlock",
        2 => "rwsem:R",
        3 => "rwlock:R",
        4 => "rwsem:W",
        5 => "rwlock:W",
        8 => "rt-mutex",
        10 => "rwlock-rt:R",
        12 => "rwlock-rt:W",
        18 => "pcpu-sem:R",
        20 => "pcpu-sem:W",
        _ => "unknown",
    }
}
