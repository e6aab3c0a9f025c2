//! `cargo xtask test`, which is all of CI, and `cargo xtask e2e`, a short cut for daily work.

use std::io::{self, BufRead, BufReader};
use std::process::Command;
use std::thread;

use anyhow::{Result, ensure};
use boardperf_testbed::board::{Kernel, VirtualBoard};
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::skip;

use crate::agent::{self, Arch, Profile};
use crate::cargo::cargo;
use crate::setup::{self, apt};

#[derive(clap::Args)]
pub struct Args {
    /// Also build the agent for the 32-bit board
    #[arg(long)]
    armv7: bool,
    /// For the test runner: parts of test names, --nocapture and so on
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    filters: Vec<String>,
}

#[derive(clap::Args)]
pub struct Soak {
    /// For the test runner: parts of test names, --test-threads and so on
    #[arg(trailing_var_arg = true, allow_hyphen_values = true, default_value = "faults::")]
    filters: Vec<String>,
}

/// Tests that run side by side take each other's CPU time, and show in each other's samples.
const ONE_AT_A_TIME: [(&str, &str); 1] = [("RUST_TEST_THREADS", "1")];

pub fn everything() -> Result<()> {
    cargo().args(["fmt", "--all", "--check"]).run()?;
    apt::install(setup::BOARD_PACKAGES)?;
    apt::install_available(setup::TEST_PACKAGES)?;
    let downloads = thread::spawn(|| {
        [Kernel::Arm64, Kernel::Armhf].into_iter().try_for_each(VirtualBoard::prepare)
    });
    cargo().args(["clippy", "--workspace", "--all-targets", "--", "--deny", "warnings"]).run()?;
    cargo().args(["build", "--workspace", "--all-targets"]).run()?;
    agent::build(&[Arch::Aarch64, Arch::Armv7], Profile::Shipped)?;
    downloads.join().expect("making an image does not panic")?;
    run_tests(cargo().args(["test", "--workspace", "--no-fail-fast"]).envs(ONE_AT_A_TIME))
}

pub fn end_to_end(args: Args) -> Result<()> {
    let arches: &[_] = if args.armv7 { &[Arch::Aarch64, Arch::Armv7] } else { &[Arch::Aarch64] };
    run_tests(prepare_end_to_end(arches)?.args(args.filters))
}

pub fn soak(args: Soak) -> Result<()> {
    let mut test = prepare_end_to_end(&[Arch::Aarch64])?;
    run_tests(test.env("BOARDPERF_SOAK", "1").arg("--show-output").args(args.filters))
}

/// Builds what the tests drive, and gives the command that runs them.
fn prepare_end_to_end(arches: &[Arch]) -> Result<Command> {
    agent::build(arches, Profile::Quick)?;
    cargo().args(["build", "--package", "boardperf", "--package", "boardperf-agent"]).run()?;
    let mut test = cargo();
    test.args(["test", "--package", "boardperf-testbed", "--test", "e2e", "--"])
        .envs(ONE_AT_A_TIME);
    Ok(test)
}

/// Passes the runner's output on, and ends with totals in which a skip is not a pass.
fn run_tests(command: &mut Command) -> Result<()> {
    let (output, input) = io::pipe()?;
    let mut child = command.stdout(input.try_clone()?).stderr(input).spawn()?;
    // The pipe ends only when our own copies of its input are closed.
    command.stdout(io::stdout()).stderr(io::stderr());
    let mut tally = Tally::default();
    for line in BufReader::new(output).split(b'\n') {
        println!("{}", tally.count(&String::from_utf8_lossy(&line?)));
    }
    let status = child.wait()?;
    if !status.success() {
        tally.panics.iter().for_each(|line| println!("{line}"));
    }
    for (test, reason) in &tally.skipped {
        println!("skipped {test}: {reason}");
    }
    let skipped = tally.skipped.len();
    let passed = tally.passed.saturating_sub(skipped);
    println!(
        "total: {passed} passed, {} failed, {} skipped",
        tally.failed,
        skipped + tally.ignored
    );
    ensure!(status.success(), "some tests failed");
    Ok(())
}

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
    ignored: usize,
    /// Each test's name and reason. The runner counts them as passed.
    skipped: Vec<(String, String)>,
    /// With one test at a time, a skip's line comes between the test's name and its `ok`.
    awaits_verdict: bool,
    /// The start of each failure, to show again where a long log ends.
    panics: Vec<String>,
    lines_to_keep: usize,
}

impl Tally {
    /// Takes note of one line of the runner's, and returns it as it should be shown.
    fn count(&mut self, line: &str) -> String {
        if line.starts_with("thread '") && line.contains(" panicked at ") {
            self.lines_to_keep = 10;
        } else if line.starts_with("stack backtrace:") || line.starts_with("note: run with ") {
            self.lines_to_keep = 0;
        }
        if self.lines_to_keep > 0 {
            self.lines_to_keep -= 1;
            self.panics.push(line.to_owned());
        }
        let skip = line.split_once(skip::MARK).and_then(|(_, rest)| rest.split_once(": "));
        if let Some((test, reason)) = skip {
            self.skipped.push((test.to_owned(), reason.to_owned()));
            self.awaits_verdict = line.starts_with("test ");
        } else if std::mem::take(&mut self.awaits_verdict) && line == "ok" {
            return "skipped".into();
        } else if let Some(totals) = line.strip_prefix("test result: ") {
            let words: Vec<_> = totals.split([' ', ';']).collect();
            let before = |label| {
                let pair = words.windows(2).find(|pair| pair[1] == label);
                pair.and_then(|pair| pair[0].parse::<usize>().ok()).unwrap_or(0)
            };
            self.passed += before("passed");
            self.failed += before("failed");
            self.ignored += before("ignored");
        } else if self.skipped.iter().any(|(test, _)| line == format!("test {test} ... ok")) {
            return line.replace("... ok", "... skipped");
        }
        line.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_skip_is_not_shown_as_a_pass() {
        let mut tally = Tally::default();
        tally.count(&format!("{}ddr::bursts: perf is not installed", skip::MARK));
        assert_eq!(tally.count("test ddr::bursts ... ok"), "test ddr::bursts ... skipped");
        assert_eq!(tally.count("test ddr::bytes ... ok"), "test ddr::bytes ... ok");
        tally.count(&format!("test ddr::peak ... {}ddr::peak: no board", skip::MARK));
        assert_eq!(["ok", "ok"].map(|line| tally.count(line)), ["skipped", "ok"]);
        tally.count("test result: FAILED. 3 passed; 1 failed; 0 ignored; 0 measured");
        assert_eq!((tally.passed, tally.failed, tally.skipped.len()), (3, 1, 2));
    }

    #[test]
    fn the_start_of_a_failure_is_kept() {
        let mut tally = Tally::default();
        let failure = ["thread 'ddr::peak' (7) panicked at ddr.rs:1:1:", "too high"];
        for line in [&["running 1 test"][..], &failure, &["stack backtrace:", "0: main"]].concat() {
            tally.count(line);
        }
        assert_eq!(tally.panics, failure);
    }
}
