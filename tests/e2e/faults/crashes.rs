//! The agent, the host or the board dies in mid-run.

use std::process::Command;
use std::time::Duration;
use std::{fs, thread};

use boardperf_testbed::board::{self, Options, VirtualBoard};
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Fixture, Workstation, need};

use super::{EACH_FAULT, Served, faults, pause, size, wait_until};

#[test]
fn a_kill_at_any_moment_leaves_a_capture_and_nothing_else() {
    let mut random = fastrand::Rng::with_seed(8);
    // The shell's child stands for all that a command starts.
    let script = format!("{} & wait", need!(faults(60_000, 500)).join(" "));
    let mut boards = Vec::new();
    for round in 0..size(4, 100) {
        let served = need!(Served::start());
        let mut record = served.record(&format!("{EACH_FAULT} --reconnect 5 -- sh -c"));
        let record = record.arg(&script).start();
        wait_until("the recording starts", || served.workstation.path("boardperf.data").exists());
        thread::sleep(Duration::from_millis(random.u64(..600)));
        if round % 2 == 0 {
            drop(record);
        } else {
            Command::new("sh").args(["-c", &format!("kill -9 {}", served.agent())]).succeed();
            record.finish().assert_refused(&["the agent ended unexpectedly"]);
        }
        let report = served.workstation.boardperf("report --stdio").succeed();
        assert!(format!("{report}").contains("cut short"), "{report}");
        boards.push(served);
    }
    boards.iter().for_each(Served::assert_nothing_left);
}

#[test]
fn a_panic_of_the_board_leaves_a_capture_with_kernel_names() {
    let _turn = need!(Fixture::shared());
    let (board, workstation) =
        (need!(VirtualBoard::boot(Options::IMX8MP)), need!(Workstation::new()));
    let port = need!(board.access.take_port());
    let mut record = workstation.boardperf(&format!(
        "record --target {} --port {} --reconnect 8 -F 99 -- sh -c",
        board::ROOT,
        port.number
    ));
    record.arg(
        "echo running; while :; do dd if=/dev/zero of=/dev/null count=500 2>&-; sleep 0.2; done",
    );
    let mut record = record.env("BOARDPERF_SSH", board.access.ssh_command_line()).start();
    record.wait_for("running");
    wait_until("the capture has kernel names", || {
        pause(1);
        workstation.boardperf("script").finish().stdout.contains("el0_svc")
    });
    let _panic = board.access.ssh(board::ROOT, "echo c >/proc/sysrq-trigger").start();
    record.finish().assert_refused(&["has not answered", "lost power"]);

    fs::remove_dir_all(workstation.path(".cache")).unwrap();
    let stacks = workstation.folded("");
    let in_call = stacks.filter(|frames| frames.iter().any(|name| name.starts_with("el0_svc")));
    assert!(in_call.samples() > 0, "{stacks}");
    let report = workstation.boardperf("report --stdio").succeed();
    assert!(format!("{report}").contains("has not answered"), "{report}");
}

#[test]
fn a_full_disk_leaves_the_capture_up_to_that_point() {
    let served = need!(Served::start());
    let record = served.record("-e page-faults:u -c 1 --");
    let mut limited = Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 64; exec \"$@\"", "sh"]);
    limited.arg(record.get_program()).args(record.get_args()).args(need!(faults(200_000, 8000)));
    limited.envs(record.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let outcome = limited.current_dir(served.workstation.path("")).finish();
    outcome.assert_refused(&["boardperf.data"]);
    assert!(served.workstation.folded("").samples() > 1000, "{outcome}");
    served.assert_nothing_left();
}
