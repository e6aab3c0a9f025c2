//! Summing up system calls, on a program that makes a million.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result};
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Compiler, Workload, tracefs};

use super::{Bench, Table, Target, Unit};

pub fn run(bench: &Bench) -> Result<()> {
    tracefs::require()?;
    let calls = Workload::build("calls.c", Compiler::Native, &[])?;
    let rounds = bench.size(1_000_000, 100_000);
    let summary = bench.workstation.path("summary.txt");
    // The seconds that the calls took and the share that the summary lacks, in the median run.
    let measure = |mut command: Command| -> Result<(f64, f64)> {
        let mut command =
            tracefs::mounted_for(command.arg(&calls.path).arg("count").arg(rounds.to_string()));
        let runs = (0..bench.size(5, 1)).map(|_| {
            let output = command.current_dir(bench.workstation.path("")).read()?;
            let microseconds = number_after(&output, "elapsed").context("no time was printed")?;
            let counted =
                number_after(&fs::read_to_string(&summary).unwrap_or_default(), "getppid");
            Ok((microseconds / 1e6, 1.0 - counted.unwrap_or(0.0) / f64::from(rounds)))
        });
        let mut runs = runs.collect::<Result<Vec<_>>>()?;
        runs.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(runs[runs.len() / 2])
    };
    let (alone, _) = measure(Command::new("env"))?;
    let ours = measure(bench.boardperf("trace -s -o summary.txt --"))?;
    let perf = measure(bench.perf("trace -s -o summary.txt --")?)?;

    let table = Table::part(&format!("`trace -s`, on {rounds} system calls"));
    let slowdown = |seconds: f64| seconds / alone - 1.0;
    let peer = ("perf", slowdown(perf.0));
    table.compare("Slowdown", Unit::PERCENT, slowdown(ours.0), peer, Target::Times(1.0));
    table.alone("Calls not counted", Unit::PERCENT, ours.1, Target::AtMost(perf.1.max(0.0)));
    table.alone("Calls not counted by perf", Unit::PERCENT, perf.1, Target::None);
    Ok(())
}

/// The second word of the first line that begins with `word`.
fn number_after(text: &str, word: &str) -> Option<f64> {
    let mut lines = text.lines().map(str::split_whitespace);
    lines
        .find_map(|mut words| words.next().filter(|first| *first == word).and(words.next()))?
        .parse()
        .ok()
}
