//! Following the scheduler, on a program that does little but switch.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result};
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::usage::Usage;
use boardperf_testbed::{Compiler, Workload, tracefs};

use super::{Bench, Table, Target, Unit};

pub fn run(bench: &Bench) -> Result<()> {
    tracefs::require()?;
    let waits = Workload::build("waits.c", Compiler::Native, &[])?;
    let rounds = bench.size("200000", "20000");
    // The seconds that the rounds took, at best.
    let seconds = |mut command: Command| -> Result<f64> {
        let mut command = tracefs::mounted_for(command.arg(&waits.path).args(["chatter", rounds]));
        let runs = (0..bench.size(3, 1)).map(|_| {
            let output = command.current_dir(bench.workstation.path("")).read()?;
            let line = output.lines().find_map(|line| line.strip_prefix("elapsed "));
            Ok(line.context("the workload printed no time")?.parse::<f64>()? / 1e6)
        });
        Ok(runs.collect::<Result<Vec<_>>>()?.into_iter().fold(f64::MAX, f64::min))
    };
    let alone = seconds(Command::new("env"))?;
    let off_cpu = seconds(bench.boardperf("record -q --off-cpu --"))? / alone - 1.0;
    let ours = seconds(bench.boardperf("sched record -q --"))? / alone - 1.0;
    let perf = seconds(bench.perf("sched record -q -o perf.data --")?)? / alone - 1.0;

    let switches = 2.0 * rounds.parse::<f64>()? / alone;
    let table = Table::part(&format!("The scheduler, at {switches:.0} switches a second"));
    table.compare("Slowdown, `sched`", Unit::PERCENT, ours, ("perf", perf), Target::Times(1.0));
    table.alone("Slowdown, `record --off-cpu`", Unit::PERCENT, off_cpu, Target::None);

    let report = bench.boardperf("sched latency").read()?;
    let lost = report.lines().find_map(|line| line.strip_prefix("# Lost events: "));
    let lost = lost.context("no count of lost events")?.parse::<f64>()? / (switches * alone);
    table.alone("Events lost, for each switch", Unit::PERCENT, lost, Target::AtMost(0.0));

    let size = |name| fs::metadata(bench.workstation.path(name)).map(|file| file.len() as f64);
    let perf = ("perf", size("perf.data")?);
    table.compare("Capture", Unit::BYTES, size("boardperf.data")?, perf, Target::Times(5.0));
    let ours = Usage::best_of(3, &mut bench.boardperf("sched latency"))?.wall_seconds;
    let perf = ("perf", Usage::best_of(2, &mut bench.perf("sched latency")?)?.wall_seconds);
    table.compare("`sched latency`", Unit::SECONDS, ours, perf, Target::Times(2.0));
    Ok(())
}
