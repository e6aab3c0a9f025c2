//! What a night's run meets: storms of processes, overflowing rings, CPUs that come and go.

use anyhow::Result;
use boardperf_testbed::board::Options;
use boardperf_testbed::process::{CommandExt, Outcome};
use boardperf_testbed::skip::Missing;
use boardperf_testbed::{Compiler, Fixture, Workload, need};

use super::{Served, faults, pause, proc_file, size};

/// From the last line: the samples that were kept, and those that were lost.
fn kept_and_lost(outcome: &Outcome) -> [u64; 2] {
    let line = outcome.stderr.lines().last().unwrap().replace(',', "");
    let mut numbers = line.split(' ').filter_map(|word| word.parse().ok());
    [(); 2].map(|()| numbers.next().unwrap_or_else(|| panic!("{outcome}")))
}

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

fn own_memory_in_kb(pid: u32) -> u64 {
    let status = proc_file(pid, "status");
    let field = status.lines().find_map(|line| line.strip_prefix("RssAnon:"));
    field.and_then(|it| it.split_whitespace().next()?.parse().ok()).expect("the process runs")
}

fn as_root() -> Result<()> {
    let is_root = std::process::Command::new("id").arg("-u").read()?.trim() == "0";
    if is_root {
        Ok(())
    } else {
        Err(Missing("only root may sample the whole system".into()).into())
    }
}

#[test]
fn memory_stays_flat_in_a_storm_of_processes() {
    const LEEWAY_KB: u64 = 32 << 10;
    need!(as_root());
    let (served, seconds) = (need!(Served::start()), size(3, 1800));
    let mut record = served.record("-a -F 9990 -- sh -c");
    let mut record = record.arg("echo running; while [ ! -e calm ]; do /bin/true; done").start();
    record.wait_for("running");
    let sides = [record.child.id(), served.agent()];
    pause(seconds / 3);
    let early = sides.map(own_memory_in_kb);
    pause(seconds - seconds / 3);
    let late = sides.map(own_memory_in_kb);
    std::fs::write(served.workstation.path("calm"), "").unwrap();
    let outcome = record.succeed();
    println!("host and agent: {early:?} kB, then {late:?} kB\n{}", outcome.stderr);
    assert!(late.iter().zip(early).all(|(late, early)| *late < early + LEEWAY_KB));
    assert!(kept_and_lost(&outcome)[0] > 0, "{outcome}");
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
    let mut record = record.arg(script).stdin(std::process::Stdio::piped()).start();
    record.wait_for("CPU 1 came online");
    drop(record.child.stdin.take());
    let outcome = record.succeed();
    assert_eq!(fixture.workstation.folded("").through(&["touch"]).samples(), 123, "{outcome}");
}
