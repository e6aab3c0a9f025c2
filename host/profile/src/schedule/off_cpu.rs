//! Turns waits into samples, so that every view shows waiting time as it shows CPU time.
//!
//! A sample's period is the wait's length, and its stack is the one that the thread left with,
//! topped by a frame that tells sleeping from waiting for a CPU.

use boardperf_wire::{
    Caller, Frame, Identity, Leaving, Location, LocationId, Module, ModuleId, ModuleKind, Node,
    NodeId, Problem, Sample, StackEnd, Symbol, Symbols, ThreadId,
};
use foldhash::HashMap;

use super::Wait;
use crate::Profile;

const MARKERS: [&str; 4] = ["[sleeping]", "[blocked]", "[runnable]", "[stack not sampled]"];

/// `stacks` are the samples taken as threads left their CPUs.
pub(crate) fn add_waits(profile: &mut Profile, event: u32, mut stacks: Vec<Sample>) {
    let (mut waits, end) = (Vec::new(), profile.ended.as_ref().map_or(0, |ended| ended.time));
    profile.schedule.for_each_wait(end, |wait| {
        if wait.departure.is_some() && profile.schedule.is_followed(wait.tid) {
            waits.push(wait);
        }
    });
    let tid_of = |sample: &Sample| profile.thread(sample.thread).tid;
    stacks.sort_by_key(|sample| (tid_of(sample), sample.time));
    let by_thread = stacks.chunk_by(|a, b| tid_of(a) == tid_of(b));
    let by_thread: HashMap<_, _> = by_thread.map(|own| (tid_of(&own[0]), own)).collect();
    let own_stack = |wait: &Wait| {
        let own = by_thread.get(&wait.tid)?;
        let last = &own[own.partition_point(|sample| sample.time < wait.end).checked_sub(1)?];
        (last.time >= wait.departure?.ran_from).then_some((last.thread, last.stack))
    };
    let found: Vec<_> = waits.iter().map(own_stack).collect();

    // A wait without a stack takes, in turn, those of its thread's waits of like kind and length.
    let class =
        |wait: &Wait| (wait.tid, wait.was_preempted(), (wait.end - wait.start).max(1).ilog2() / 2);
    let mut alike: HashMap<_, (Vec<_>, usize)> = HashMap::default();
    for (wait, stack) in waits.iter().zip(&found) {
        alike.entry(class(wait)).or_default().0.extend(*stack);
    }
    let [sleeping, blocked, runnable, unsampled] = markers(profile);
    let mut samples = Vec::new();
    for (wait, stack) in waits.iter().zip(found) {
        let stack = stack.or_else(|| {
            let (stacks, next) = alike.get_mut(&class(wait))?;
            *next += 1;
            stacks.get(next.checked_rem(stacks.len())?).copied()
        });
        let (thread, stack) = stack.unwrap_or_else(|| {
            let thread = profile.schedule.threads[&wait.tid].thread.clone();
            let node = Node { caller: Caller::None(StackEnd::NotRecorded), location: unsampled };
            (ThreadId(profile.threads.intern(thread)), NodeId(profile.nodes.intern(node)))
        });
        let Some(left) = wait.departure else { continue };
        let asleep = if left.why == Leaving::Blocks { blocked } else { sleeping };
        for (location, time, until) in
            [(asleep, wait.start, wait.ready), (runnable, wait.ready, wait.end)]
        {
            if until > time {
                let stack =
                    NodeId(profile.nodes.intern(Node { caller: Caller::Node(stack), location }));
                samples.push(Sample {
                    time,
                    thread,
                    cpu: left.cpu,
                    event,
                    period: until - time,
                    stack,
                });
            }
        }
    }
    profile.samples.extend(&samples);
    if let lost @ 1.. = profile.schedule.lost() {
        let message =
            format!("{lost} scheduler events were lost; the waits around them are left out");
        profile.notes.push(Problem::new(message).help("record with larger rings, as with -m 16M"));
    }
}

fn markers(profile: &mut Profile) -> [LocationId; MARKERS.len()] {
    let kind = ModuleKind::Anonymous { pid: 0 };
    let module = Module { kind, path: "[scheduler]".into(), identity: Identity::Unknown };
    let symbol = |(offset, name): (u64, &str)| Symbol { offset, size: 1, name: name.into() };
    let symbols = (0..).zip(MARKERS).map(symbol).collect();
    profile.symbolizer.learn(&Frame::Symbols(Symbols { module: module.clone(), symbols }));
    let module = ModuleId(profile.modules.intern(module));
    std::array::from_fn(|at| {
        LocationId(profile.locations.intern(Location { module, offset: at as u64 }))
    })
}
