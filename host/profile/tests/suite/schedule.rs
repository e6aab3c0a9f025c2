//! Waits and latencies from a schedule written by hand. Times are in microseconds.

use boardperf_profile::{Occupant, Owner, Profile, Query, Sketch, Split};
use boardperf_wire::Leaving::{Preempted, Sleeps};
use boardperf_wire::{Frame, Leaving, ScheduleBatch, ScheduledThread, Step, Thread};

/// The sketch's samples start here.
const ORIGIN: u64 = 1_000_000_000;
const APP: u32 = 100;
const HOG: u32 = 7;

fn switch(from: u32, why: Leaving, to: u32) -> Step {
    Step::Switch { from, why, to }
}

fn wake(waker: Option<u32>) -> Step {
    Step::Wake { thread: APP, waker }
}

/// Each step with its time and CPU. Only `APP` is followed.
fn schedule(steps: &[(i64, u32, Step)]) -> Frame {
    let thread = |tid| ScheduledThread {
        thread: Thread { pid: tid, tid, comm: "app".into() },
        followed: tid == APP,
    };
    let mut last = -(ORIGIN as i64);
    let since =
        |&(time, cpu, step)| (time * 1000 - std::mem::replace(&mut last, time * 1000), cpu, step);
    let (threads, steps) = (vec![thread(APP), thread(HOG)], steps.iter().map(since).collect());
    Frame::Schedule(ScheduleBatch { threads, interrupts: vec![(30, "eth0".into())], steps })
}

fn profile(steps: &[(i64, u32, Step)]) -> Profile {
    Sketch::default().profile([schedule(steps)]).unwrap()
}

#[test]
fn a_delay_is_put_down_to_what_had_the_cpu() {
    let profile = profile(&[
        (0, 0, switch(APP, Sleeps, 0)),
        (10, 1, switch(0, Preempted, HOG)),
        (100, 1, wake(Some(HOG))),
        (120, 1, Step::InterruptBegins(30)),
        (150, 1, Step::InterruptEnds),
        (200, 1, switch(HOG, Preempted, APP)),
        (300, 1, switch(APP, Preempted, HOG)),
        (320, 1, switch(HOG, Sleeps, APP)),
    ]);
    let [app] = &profile.schedule.latencies(|_| true)[..] else { panic!() };
    assert_eq!((app.delays.count(), app.delays.mean()), (2, Some(60_000)));
    assert_eq!((app.wake_ups.count(), app.wake_ups.percentile(99)), (1, Some(100_000)));
    assert_eq!((app.voluntary_switches, app.forced_switches, app.migrations), (1, 1, 1));
    assert_eq!((app.runtime, &app.wakers[..]), (100_000, &[(Some(HOG), 1)][..]));
    assert_eq!(
        app.ran_in_worst,
        [(Occupant::Thread(HOG), 70_000), (Occupant::Interrupt(30), 30_000)]
    );
}

#[test]
fn lost_events_never_become_a_long_wait() {
    // CPU 1 ran the thread and put it to sleep again, but says so only after CPU 0 has gone on.
    let profile = profile(&[
        (0, 0, switch(APP, Sleeps, 0)),
        (5, 1, wake(None)),
        (9000, 0, switch(0, Preempted, APP)),
        (9100, 1, Step::Lost(2)),
        (9200, 0, switch(APP, Preempted, HOG)),
        (9230, 0, switch(HOG, Sleeps, APP)),
    ]);
    let delays = &profile.schedule.latencies(|_| true)[0].delays;
    assert_eq!((delays.count(), delays.percentile(100)), (1, Some(30_000)));
}

#[test]
fn a_wait_without_a_stack_borrows_one_only_from_its_like() {
    // The one stack is taken at time 0, as the first of three naps begins. Then comes a long one.
    let mut steps = Vec::new();
    for (start, length) in [(0, 100), (200, 100), (400, 100), (600, 50_000)] {
        steps.push((start, 0, switch(APP, Sleeps, 0)));
        steps.push((start + length - 10, 0, wake(None)));
        steps.push((start + length, 0, switch(0, Preempted, APP)));
    }
    let mut frames = Sketch::default().add(1, &["nap"]).frames();
    frames.insert(1, Frame::BlockedStacks { event: 0 });
    let profile = Sketch::default().profile(frames.into_iter().chain([schedule(&steps)])).unwrap();
    let summary = Query::default().summary(&profile, 0, Split::NONE);
    let name = |function| summary.names.function(function).name.to_string();
    let entries = summary.tree.flat(&summary.names, Owner::Outer, |_, it| Some(name(it.function)));
    let total = |name: &str| entries.iter().find(|it| it.key == name).unwrap().total.period / 1000;
    let names = ["nap", "[stack not sampled]", "[runnable]", "[sleeping]"];
    assert_eq!(names.map(total), [300, 50_000, 40, 50_260]);
}
