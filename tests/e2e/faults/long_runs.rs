//! What a night's run meets: storms of processes, overflowing rings, CPUs that come and go.

use std::process::Stdio;

use boardperf_testbed::board::Options;
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Compiler, Fixture, Workload, need, tracefs};

use super::{
    EACH_FAULT, Served, assert_whole, faults, kept_and_lost, own_memory_in_kb, pause, size,
};

#[test]
fn kept_and_lost_add_up_when_the_ring_overflows() {
    const COUNT: u64 = 50_000;
    /// The loader's and the C library's own.
    const OTHER_FAULTS: u64 = 200;
    let served = need!(Served::start());
    let mut record = served.record("-e page-faults:u -c 1 -m 128K --");
    let outcome = record.args(need!(faults(COUNT, 1 << 30))).succeed();
    let [kept, lost] = kept_and_lost(&outcome);
    assert!(lost > 0 && (COUNT..COUNT + OTHER_FAULTS).contains(&(kept + lost)), "{outcome}");
    assert_eq!(served.workstation.folded("").samples(), kept);
}

/// One session samples the clock at ten times the usual rate, and another an event whose number
/// is known.
#[test]
fn in_a_storm_of_processes_memory_stays_flat_and_every_event_is_accounted_for() {
    need!(tracefs::require());
    let storm = need!(Workload::build("storm.c", Compiler::Native, &[]));
    let (served, seconds) = (need!(Served::start()), size(3, 1800));
    let mark = fastrand::u32(1 << 23..1 << 30);
    let clock = served.record("-a -e cpu-clock -F 9990 -o clock.data -- sh -c");
    let calls =
        served.record(&format!("-a -g -e syscalls:sys_enter_getsid --filter pid=={mark} --"));
    let commands = [
        (clock, ["echo running; cat".into()].to_vec()),
        (calls, [storm.path.into_os_string(), mark.to_string().into()].to_vec()),
    ];
    let mut runs = commands.map(|(mut record, args)| {
        let mut run = record.args(args).stdin(Stdio::piped()).start();
        run.wait_for("running");
        run
    });
    let sides = Vec::from_iter(runs.iter().map(|run| run.child.id()).chain(served.agents()));
    let [early, middle, late] = [(); 3].map(|()| {
        pause(seconds / 3);
        Vec::from_iter(sides.iter().map(|&pid| own_memory_in_kb(pid)))
    });
    runs.iter_mut().for_each(|run| drop(run.child.stdin.take()));
    let [clock, calls] = runs.map(|run| run.succeed());
    println!("hosts and agents: {early:?}, {middle:?}, {late:?} kB\n{clock}\n{calls}");
    // In a short run, tables are still filling up to their budgets.
    let leeway_kb = size(32 << 10, 2 << 10);
    assert!(late.iter().zip(early).all(|(late, early)| *late < early + leeway_kb));
    assert!(kept_and_lost(&clock)[0] > 0);
    let [kept, lost] = kept_and_lost(&calls);
    assert_eq!(Some((kept + lost).to_string().as_str()), calls.stdout.lines().last());
}

#[test]
fn a_board_that_sleeps_in_mid_run_loses_no_sample() {
    let fixture = need!(Fixture::alone(Options::IMX8MP));
    let program = need!(Workload::build("faults.c", Compiler::Arm64, &[]));
    let program = need!(fixture.install(&program.path));
    let script = format!(
        "{program} 100 200; echo +{} >/sys/class/rtc/rtc0/wakealarm && echo mem >/sys/power/state &&
         {program} 23 200",
        size(6, 30)
    );
    let mut record = fixture.remote(&format!("record {EACH_FAULT} -- sh -c"));
    assert_whole(&fixture.workstation, &record.arg(script).finish(), 123);
}

#[test]
fn a_cpu_that_goes_offline_is_sampled_again_when_it_is_back() {
    let fixture = need!(Fixture::alone(Options::IMX8MP));
    let program = need!(Workload::build("faults.c", Compiler::Arm64, &[]));
    let program = need!(fixture.install(&program.path));
    let online = "/sys/devices/system/cpu/cpu1/online";
    let script = format!(
        "taskset 2 {program} 100 9999; echo 0 >{online}; {program} 20 9999; echo 1 >{online}
         read line; taskset 2 {program} 3 9999"
    );
    let mut record = fixture.remote("record -e page-faults:u -c 1 -m 4M -- sh -c");
    let mut record = record.arg(script).stdin(Stdio::piped()).start();
    record.wait_for("CPU 1 came online");
    drop(record.child.stdin.take());
    let outcome = record.succeed();
    assert_eq!(fixture.workstation.folded("").through(&["touch"]).samples(), 123, "{outcome}");
}

#[test]
fn a_thread_that_ran_unseen_on_a_returning_cpu_shows_no_long_wait() {
    let fixture = need!(Fixture::alone(Options::IMX8MP));
    let online = "/sys/devices/system/cpu/cpu1/online";
    // The shell is moved off CPU 0, which is seen, and runs on CPU 1, which at first is not.
    let script = format!(
        "taskset -p 1 $$; echo 0 >{online}; echo 1 >{online}; taskset -p 2 $$; read line
         for nap in 1 2 3 4 5 6 7 8; do sleep 0.01; done"
    );
    let mut sched = fixture.remote("sched -- sh -c").arg(script).stdin(Stdio::piped()).start();
    sched.wait_for("CPU 1 came online");
    drop(sched.child.stdin.take());
    sched.succeed();
    let json = fixture.local("sched latency --json").succeed().stdout;
    let rows = json.lines().map(|line| line.parse::<serde_json::Value>().unwrap());
    let (naps, others): (Vec<_>, Vec<_>) = rows.partition(|row| row["comm"] == "sleep");
    assert_eq!(naps.len(), 8, "{json}");
    // The unseen time is a second at the least.
    assert!(
        others.iter().all(|row| row["delays"]["worst_ns"].as_u64() < Some(900_000_000)),
        "{json}"
    );
}
