//! The agent, the host or the board dies in mid-run.

use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use boardperf_testbed::board::{self, Options, VirtualBoard};
use boardperf_testbed::process::{CommandExt, wrapped};
use boardperf_testbed::{Compiler, Fixture, Workload, Workstation, need};

use super::{EACH_FAULT, Served, faults, pause, size, wait_until};

#[test]
fn a_kill_at_any_moment_leaves_a_capture_and_nothing_else() {
    let mut random = fastrand::Rng::with_seed(8);
    // The shell's child stands for all that a command starts.
    let script = format!("#!/bin/sh\n{} & wait", need!(faults(60_000, 500)).join(" "));
    let mut boards = Vec::new();
    for round in 0..size(4, 100) {
        let served = need!(Served::start());
        fs::write(served.workstation.path("script"), &script).unwrap();
        let record =
            served.record(&format!("{EACH_FAULT} --reconnect 5 --upload -- ./script")).start();
        wait_until("the recording starts", || served.workstation.path("boardperf.data").exists());
        thread::sleep(Duration::from_millis(random.u64(..600)));
        if round % 2 == 0 {
            drop(record);
        } else {
            Command::new("sh").args(["-c", &format!("kill -9 {}", served.agents()[0])]).succeed();
            record.finish().assert_refused(&["the agent ended unexpectedly"]);
        }
        let report = served.workstation.boardperf("report --stdio").succeed();
        assert!(format!("{report}").contains("cut short"), "{report}");
        boards.push(served);
    }
    boards.iter().for_each(Served::assert_nothing_left);
}

#[test]
fn an_agent_killed_under_ssh_leaves_no_uploaded_program() {
    let fixture = need!(Fixture::shared());
    fs::write(fixture.workstation.path("script"), "#!/bin/sh\necho $0; read line; kill -9 $PPID")
        .unwrap();
    let mut record = fixture.remote("record --upload -- ./script").stdin(Stdio::piped()).start();
    let uploaded = record.wait_for("/script\n");
    let exists = || fixture.sh(&format!("ls {} 2>&- || true", uploaded.trim())) == uploaded;
    assert!(exists());
    drop(record.child.stdin.take());
    record.finish().assert_refused(&["the agent ended unexpectedly"]);
    wait_until("the program is gone", || !exists());
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Death {
    PanicAndRestart,
    PowerCut,
    Panic,
}

fn kill_the_board(death: Death, moment_ms: u64) -> anyhow::Result<()> {
    let program = Workload::build("faults.c", Compiler::Arm64, &[])?;
    let restarts = death == Death::PanicAndRestart;
    let board = VirtualBoard::boot(Options { restarts, ..Options::IMX8MP })?;
    let (workstation, port) = (Workstation::new()?, board.access.take_port()?);
    board.access.upload(&program.path, "/opt/faults")?;
    let mut record = workstation.boardperf(&format!(
        "record --target {} --port {} --reconnect {} {EACH_FAULT} -- sh -c",
        board::ROOT,
        port.number,
        if restarts { 150 } else { 5 }
    ));
    // A fault each millisecond.
    let count = if death == Death::PowerCut { 1 << 30 } else { 1000 + moment_ms };
    record.arg(format!(
        "echo ready; ls; read line; /opt/faults {count} 1000; echo c >/proc/sysrq-trigger"
    ));
    record.env("BOARDPERF_SSH", board.access.ssh_command_line());
    let mut record = record.stdin(Stdio::piped()).start();
    record.wait_for("ready");
    wait_until("the capture has kernel names", || {
        pause(1);
        workstation.boardperf("script").finish().stdout.contains("el0_svc")
    });
    drop(record.child.stdin.take());
    if death == Death::PowerCut {
        record.wait_for("running");
        thread::sleep(Duration::from_millis(moment_ms));
        drop(board);
    }
    let cause = if restarts { "the board restarted" } else { "has not answered" };
    let outcome = record.finish();
    outcome.assert_refused(&[cause, "lost power"]);

    fs::remove_dir_all(workstation.path(".cache"))?;
    let stacks = workstation.folded(&format!("--debug-dir {}", program.folder().display()));
    let in_call = stacks.filter(|frames| frames.iter().any(|name| name.starts_with("el0_svc")));
    assert!(in_call.samples() > 0, "{stacks}");
    let report = workstation.boardperf("report --stdio").succeed();
    assert!(format!("{report}").contains(cause), "{report}");
    if death != Death::PowerCut {
        let cost_ms = count - stacks.through(&["touch"]).samples();
        println!("{death:?}: the last {cost_ms} of {count} ms are missing");
        // Only the long form has a quiet machine.
        assert!(cost_ms <= size(count, 350), "{outcome}\n{report}");
    }
    Ok(())
}

#[test]
fn a_board_that_dies_leaves_a_capture_with_kernel_names() {
    let _turn = need!(Fixture::alone(Options::IMX8MP));
    let mut random = fastrand::Rng::with_seed(8);
    let deaths = [Death::PanicAndRestart, Death::PowerCut, Death::Panic].into_iter().cycle();
    for death in deaths.take(size(2, 33) as usize) {
        need!(kill_the_board(death, random.u64(..1000)));
    }
}

#[test]
fn a_full_disk_leaves_the_capture_up_to_that_point() {
    let served = need!(Served::start());
    let record = served.record("-e page-faults:u -c 1 --");
    let mut limited =
        wrapped(&["sh", "-c", "trap '' XFSZ; ulimit -f 64; exec \"$@\"", "sh"], &record);
    let outcome = limited.args(need!(faults(200_000, 8000))).finish();
    outcome.assert_refused(&["boardperf.data"]);
    assert!(served.workstation.folded("").samples() > 1000, "{outcome}");
    served.assert_nothing_left();
}
