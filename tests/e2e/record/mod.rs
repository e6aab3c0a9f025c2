//! `record`, and `report` and `export` on what it leaves.

mod bad_input;
mod command;
mod kernels;
mod link;
mod stacks;
mod targets;

use std::fs;
use std::process::Command;

use anyhow::Result;
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::skip::Missing;
use boardperf_testbed::{Compiler, Fixture, Workload, Workstation};

/// About a quarter of a second on the virtual board.
const BRIEF: &str = "600";

/// `split.c` on the board, with its symbols.
fn install_split(fixture: &Fixture) -> Result<String> {
    fixture.install(&Workload::build("split.c", Compiler::Arm64, &[])?.path)
}

/// Spares a test of a large program the fetching of it from the board.
fn sysroot_flag(fixture: &Fixture) -> String {
    format!("--sysroot {}", fixture.board.sysroot().display())
}

/// Checks that the capture holds samples of `split` with whole stacks and names.
#[track_caller]
fn assert_recorded_split(workstation: &Workstation) {
    let stacks = workstation.folded("");
    let in_leaf = stacks.through(&["leaf"]);
    assert!(in_leaf.samples() >= 20, "{stacks}");
    assert!(in_leaf.share(&["main"]) >= 0.99, "{stacks}");
}

/// Everything that `report --stdio` writes, warnings included.
#[track_caller]
fn report(workstation: &Workstation, args: &str) -> String {
    let outcome = workstation.boardperf(&format!("report --stdio {args}")).succeed();
    outcome.stdout + &outcome.stderr
}

/// A workstation whose kernel lets this user profile their own programs.
pub fn profilable_workstation() -> Result<Workstation> {
    let level = fs::read_to_string("/proc/sys/kernel/perf_event_paranoid")
        .map_err(|_| Missing("this kernel has no perf events".into()))?;
    if level.trim().parse::<i32>()? > 2 && Command::new("id").arg("-u").read()?.trim() != "0" {
        return Err(Missing(format!("kernel.perf_event_paranoid is {}", level.trim())).into());
    }
    Workstation::new()
}

/// Checks that this test's agent is gone, or soon goes, and any process with `marker` in its
/// command line too. The agent is known by its port.
#[track_caller]
fn assert_nothing_left(fixture: &Fixture, marker: &str) {
    let left = fixture.sh(&format!(
        "for try in $(seq 100); do
            left=$(ps -o args | grep -v grep | grep -e 'link quic {}' -e '{marker}') || break
            sleep 0.2
         done; echo -n \"$left\"",
        fixture.port()
    ));
    assert_eq!(left, "", "processes are left on the board");
}
