//! Each way to say whose samples are wanted.

use std::process::Stdio;

use anyhow::Result;
use boardperf_testbed::board::{self, Options};
use boardperf_testbed::process::{CommandExt, Running};
use boardperf_testbed::{Compiler, Fixture, Workload, need};

use super::{BRIEF, assert_recorded_split, install_split, report, sysroot_flag};

/// `two_threads.c`, running on the board until this is dropped.
struct TwoThreads {
    pid: String,
    second_tid: String,
    _login: Running,
}

impl TwoThreads {
    fn start(fixture: &Fixture, prelude: &str) -> Result<Self> {
        let program =
            fixture.install(&Workload::build("two_threads.c", Compiler::Arm64, &[])?.path)?;
        let script = format!("{prelude} exec {program}");
        let mut login = fixture.board.ssh(board::ROOT, &script).stdin(Stdio::piped()).start();
        let said = login.wait_for("ready");
        let ids: Vec<_> = said.split(' ').collect();
        Ok(Self { pid: ids[0].into(), second_tid: ids[2].into(), _login: login })
    }
}

/// Records for a second. Returns whether each of the two threads was seen, and anything else.
#[track_caller]
fn seen(fixture: &Fixture, target: &str) -> [bool; 3] {
    // The command only sets the length, and gives a bystander to leave out.
    let mut record = fixture.remote(&format!("record -F 499 {target} -- sh -c"));
    record.arg("sleep 0.7; for i in $(seq 3000); do :; done").succeed();
    let stacks = fixture.workstation.folded("");
    let of = |comm: &str| stacks.filter(|frames| frames[0] == comm);
    let (first, second) = (of("first"), of("second"));
    for (thread, function) in [(&first, "first_loop"), (&second, "second_loop")] {
        // They were mapped before the recording began.
        assert!(thread.samples() == 0 || thread.share(&[function]) > 0.9, "{target}: {thread}");
    }
    let others = stacks.samples() - first.samples() - second.samples();
    [first.samples() > 0, second.samples() > 0, others > 0]
}

#[test]
fn processes_threads_cpus_cgroups_and_the_whole_system() {
    let fixture = need!(Fixture::alone(Options::IMX8MP));
    let enter = "mkdir -p /sys/fs/cgroup/camera; echo $$ >/sys/fs/cgroup/camera/cgroup.procs;";
    let program = need!(TwoThreads::start(&fixture, enter));
    assert_eq!(seen(&fixture, &format!("-p {}", program.pid)), [true, true, false]);
    assert_eq!(seen(&fixture, &format!("-t {}", program.second_tid)), [false, true, false]);
    // Nothing on this board has set its cgroups up, as systemd would.
    let untouched = fixture.sh("cat /sys/fs/cgroup/cgroup.subtree_control").trim().is_empty();
    if untouched {
        fixture.remote("record -G camera -- true").finish().assert_refused(&["echo +pids"]);
        fixture.sh("echo +pids >/sys/fs/cgroup/cgroup.subtree_control");
    }
    assert_eq!(seen(&fixture, "-G camera"), [true, true, false]);
    assert_eq!(seen(&fixture, "-C 0")[..2], [true, false]);
    assert_eq!(seen(&fixture, "-a"), [true, true, true]);

    let on_second_cpu = report(&fixture.workstation, "--cpu 1 --sort comm --quiet");
    assert!(
        on_second_cpu.contains("second") && !on_second_cpu.contains("first"),
        "{on_second_cpu}"
    );

    // A command's capture holds no bystander, though root samples whole CPUs for it.
    let split = need!(install_split(&fixture));
    fixture.remote(&format!("record -- {split} {BRIEF}")).succeed();
    let stacks = fixture.workstation.folded("");
    assert_eq!(stacks.filter(|frames| frames[0] != "split").samples(), 0, "{stacks}");
}

#[test]
fn recording_a_process_ends_when_it_does() {
    let fixture = need!(Fixture::shared());
    let pid = fixture.sh("sleep 600 >/dev/null 2>&1 & echo $!");
    let mut record = fixture.remote(&format!("record -p {pid}")).start();
    while !fixture.workstation.path("boardperf.data").exists() && record.is_running() {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    fixture.sh(&format!("kill {pid}"));
    record.succeed();
}

#[test]
fn children_are_included_unless_told_otherwise() {
    let fixture = need!(Fixture::shared());
    let script = format!("{} {BRIEF}; true", need!(install_split(&fixture)));
    fixture.remote("record -- sh -c").arg(&script).succeed();
    assert_recorded_split(&fixture.workstation);
    fixture.remote("record --no-inherit -- sh -c").arg(&script).succeed();
    assert_eq!(fixture.workstation.folded("").through(&["leaf"]).samples(), 0);
}

#[test]
fn a_user_gets_their_own_programs_user_time_labelled_so() {
    let fixture = need!(Fixture::shared());
    let split = need!(install_split(&fixture));
    fixture.remote(&format!("record --target {} -- {split} {BRIEF}", board::USER)).succeed();
    assert_recorded_split(&fixture.workstation);
    let table = report(&fixture.workstation, "");
    assert!(table.contains("'cycles:u'"), "{table}");
    // An overflow interrupt may arrive just after an entry to the kernel. Such samples get no name.
    let mut kernel_rows = table.lines().filter(|row| row.contains("[k]"));
    assert!(kernel_rows.all(|row| row.contains("[k] [kernel")), "{table}");
}

#[test]
fn several_events_by_period_are_kept_apart() {
    let fixture = need!(Fixture::shared());
    let events = "page-faults/period=100/,cpu-clock/period=2000000/";
    let script =
        "memory = bytearray(8 << 20)\nfor page in range(0, 8 << 20, 4096): memory[page] = 1";
    fixture
        .remote(&format!("record {} -e {events} -- python3 -c", sysroot_flag(&fixture)))
        .arg(script)
        .succeed();
    for (event, period) in [("page-faults", 100), ("cpu-clock", 2_000_000)] {
        let [samples, periods] = ["samples", "period"].map(|weight| {
            fixture.workstation.folded(&format!("-e {event} --weight {weight}")).samples()
        });
        assert!(samples >= 5, "{event}: {samples}");
        assert_eq!(periods, samples * period, "{event}");
    }
}

#[test]
fn processes_shorter_than_a_period_are_not_missed() {
    let fixture = need!(Fixture::shared());
    // Each lives for about ten milliseconds, and the period is fifty. The clock ends the loop, so
    // that a fast machine has as many periods as a slow one.
    let split = need!(install_split(&fixture));
    let script = format!("sleep 4 & while kill -0 $! 2>&-; do {split} 15; done");
    let record = |login: &str| {
        let mut record =
            fixture.remote(&format!("record --target {login} -e cpu-clock -F 20 -- sh -c"));
        record.arg(&script).succeed();
        fixture.workstation.folded("")
    };
    let stacks = record(board::ROOT);
    assert!(stacks.filter(|frames| frames[0] == "split").samples() >= 10, "{stacks}");

    // A user may only follow tasks, which misses them; the report must own up to that.
    record(board::USER);
    let table = report(&fixture.workstation, "");
    assert!(table.contains("CPU time consumed"), "{table}");
}
