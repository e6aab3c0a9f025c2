//! `top`, here and on the virtual board.

use std::process::Command;

use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Compiler, Fixture, Terminal, Workload, Workstation, need};

#[test]
fn a_boards_program_is_named_opened_and_annotated_live() {
    let fixture = need!(Fixture::shared());
    let program = need!(Workload::build("split.c", Compiler::Arm64, &[]));
    // Only the board has this copy, so the names must be fetched while the screen is up.
    let path = need!(fixture.install(&program.path));
    let top = fixture.remote(&format!("top -d 0.2 -F 200 -e cpu-clock:u -- {path} 100000000"));
    let terminal = need!(Terminal::start(&top));
    terminal.wait_for("+ leaf");
    terminal.press("/ leaf Enter Enter");
    terminal
        .wait_until("both callers", |screen| screen.contains("heavy") && screen.contains("light"));
    terminal.press("Space a");
    let screen = terminal.wait_for("madd");
    assert!(screen.contains("before the pause") && screen.contains("in leaf of"), "{screen}");
    let copies = || fixture.sh(&format!("ls -l /proc/[0-9]*/exe 2>&1 | grep -F {path} | wc -l"));
    assert_eq!(copies().trim(), "1");
    terminal.press("q");
    terminal.wait_for("[exit 0]");
    assert_eq!(copies().trim(), "0");
}

#[test]
fn old_samples_leave_the_window_and_the_picture_outlasts_the_command() {
    let workstation = need!(Workstation::new());
    let program = need!(Workload::build("split.c", Compiler::Native, &[]));
    let script = format!(
        "{} 1000000000 & until [ -e stop ]; do sleep 0.1; done; kill $!; \
        until [ -e leave ]; do sleep 0.1; done; printf 'done\\033[2J'; exit 3",
        program.path.display()
    );
    let mut top = workstation.boardperf("top -d 0.1 --window 0.5 -e cpu-clock:u -- sh -c");
    let terminal = need!(Terminal::start(top.arg(script)));
    terminal.wait_for("+ leaf");
    std::fs::write(workstation.path("stop"), "").unwrap();
    terminal.wait_until("no leaf", |screen| {
        screen.contains("the last 0.5 s") && !screen.contains("+ leaf")
    });
    std::fs::write(workstation.path("leave"), "").unwrap();
    terminal.wait_for("ended with status 3");
    terminal.wait_for(r"done\u{1b}[2J");
    terminal.press("q");
    terminal.wait_for("[exit 3]");
}

#[test]
fn in_a_pipe_tables_are_printed() {
    let workstation = need!(Workstation::new());
    let program = need!(Workload::build("split.c", Compiler::Native, &[]));
    let mut top = workstation.boardperf("top -d 0.2 -E 1 -e cpu-clock:u --duration 1 --");
    let tables = top.arg(&program.path).arg("1000000000").succeed().stdout;
    let last = tables.lines().rfind(|line| line.contains('%') && !line.starts_with('#'));
    assert!(last.is_some_and(|line| line.ends_with("leaf")), "{tables}");
    assert!(tables.matches("# Samples:").count() >= 2, "{tables}");
}

#[test]
fn closing_the_terminal_ends_top_and_its_command() {
    let workstation = need!(Workstation::new());
    // The command ignores the hang-up, and its grandparent is `top`.
    let script = "trap '' HUP; echo pids $$ $(cut -d' ' -f4 /proc/$PPID/stat) end; sleep 600";
    let terminal =
        need!(Terminal::start(workstation.boardperf("top -e cpu-clock:u -- sh -c").arg(script)));
    let screen = terminal.wait_for(" end");
    let pids: Vec<_> = screen.split_once("pids ").unwrap().1.split(' ').take(2).collect();
    drop(terminal);
    for pid in pids {
        let is_running =
            format!("grep -qs 'State:.[RSD]' /proc/{}/status", pid.parse::<u32>().unwrap());
        Command::new("sh")
            .args(["-c", &format!("while {is_running}; do sleep 0.05; done")])
            .succeed();
    }
}
