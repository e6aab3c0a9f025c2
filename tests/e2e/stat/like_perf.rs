//! The same counts and the same columns as the perf that is installed.

use std::process::Command;

use boardperf_testbed::board::{Options, ROOT};
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Fixture, need, skip};

use super::{Rows, assert_near, install_job, native_job};
use crate::record::profilable_workstation;

#[test]
fn counts_on_this_machine_agree() {
    let (workstation, job) = (need!(profilable_workstation()), need!(native_job()));
    let args = format!("stat -j -e page-faults:u,minor-faults:u -- {job} 20000 0");
    let mut perf = Command::new(need!(skip::program("perf", "linux-perf")));
    let theirs = Rows::of(perf.args(args.split(' ')));
    let ours = Rows::of(&mut workstation.boardperf(&args));
    for event in ["page-faults:u", "minor-faults:u"] {
        assert_near(ours.count(event), theirs.count(event), 0.02);
        assert_near(ours.count(event), 20000.0, 0.02);
    }
}

/// This board's time follows its instructions, so a busy host cannot move any of these. QEMU
/// counts both CPUs' instructions on each, so the job runs while no other test does.
#[test]
fn counts_on_the_board_agree() {
    let fixture = need!(Fixture::alone(Options::TWO_CLUSTERS));
    let job = need!(install_job(&fixture));
    let events = [
        "task-clock",
        "page-faults",
        "armv8_cortex_a72/cpu_cycles/",
        "armv8_cortex_a72/inst_retired/",
    ];
    let args = format!("stat -j -e {} -- taskset 2 {job} 2000 100", events.join(","));
    let theirs = Rows::of(&mut fixture.board.ssh(ROOT, &format!("perf {args}")));
    let ours = Rows::of(&mut fixture.remote(&args));
    for event in events {
        assert_near(ours.count(event), theirs.count(event), 0.02);
    }
}

/// With each run of digits as `0`, and rates without their prefix. Digits after a point stay, as
/// `#`, and so does the width of a time stamp.
fn shape(output: &str) -> Vec<String> {
    let line = |line: &str| {
        let (mut shape, mut decimals) = (String::new(), false);
        for letter in line.chars() {
            decimals = letter == '.' || decimals && letter.is_ascii_digit();
            match letter {
                '0'..='9' if decimals => shape.push('#'),
                '0'..='9' if shape.ends_with('0') => {}
                '0'..='9' => shape.push('0'),
                _ => shape.push(letter),
            }
        }
        ["K/sec", "M/sec"].iter().fold(shape, |shape, rate| shape.replace(rate, "/sec"))
    };
    output.lines().map(line).collect()
}

#[test]
fn csv_and_json_have_the_same_shape_in_every_mode() {
    let fixture = need!(Fixture::shared());
    let mut runs = Vec::new();
    for format in ["-x,", "-j"] {
        for mode in ["", "-r 2", "-a -A", "-a --per-core", "-C 1 -I 200 --interval-count 1"] {
            let command = if mode.contains("-I") { "" } else { "-- sleep 0.02" };
            runs.push(format!("stat {format} -e cpu-clock,cs,branches {mode} {command}"));
        }
    }
    let script = runs.iter().map(|args| format!("perf {args} 2>&1; echo ---\n"));
    let theirs = fixture.sh(&script.collect::<String>());
    for (args, theirs) in runs.iter().zip(theirs.split("---\n")) {
        let ours = fixture.remote(args).succeed();
        assert_eq!(shape(&ours.stderr), shape(theirs), "{args}");
        assert_eq!(ours.stdout, "");
    }
}

#[test]
fn the_default_set_is_the_same() {
    let fixture = need!(Fixture::shared());
    for args in ["stat -j -- true", "stat -j -a -ddd -- true"] {
        let names = |rows: Rows| Vec::from_iter(rows.0.iter().map(|row| row["event"].clone()));
        let theirs = Rows::of(&mut fixture.board.ssh(ROOT, &format!("perf {args}")));
        assert_eq!(names(Rows::of(&mut fixture.remote(args))), names(theirs));
    }
}
