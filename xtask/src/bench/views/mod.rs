//! Each view at 10 thousand and at 5 million samples.
//!
//! Both tools record the same program, and each large input repeats a recording of 50 thousand
//! samples along the time axis. perf records frame pointers: with copies of the stack, its large
//! file would take 40 GB and its reports far longer.

mod page;
mod repeat;

use anyhow::Result;
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::usage::Usage;
use boardperf_testbed::{Compiler, Workload};

use super::{Bench, Table, Target, Unit};

/// Ours, and perf's for the same result.
const REPORTS: [(&str, &str); 3] = [
    ("report --stdio", "report --stdio -g none"),
    ("report --stdio --no-children", "report --stdio --no-children -g none"),
    ("report --stdio -g", "report --stdio"),
];
const OTHERS: [&str; 6] = [
    "export --format folded -o -",
    "export --format svg -o -",
    "export --format html -o -",
    "export --format pprof -o -",
    "export --format firefox -o -",
    "export --format perfetto -o -",
];

pub fn run(bench: &Bench) -> Result<()> {
    let maze = Workload::build("maze.c", Compiler::Native, &["-fno-omit-frame-pointer"])?;
    let record = |seconds: &str| -> Result<()> {
        bench.boardperf("record -e cpu-clock -F 10000 --").arg(&maze.path).arg(seconds).read()?;
        let mut perf = bench.perf("record -e cpu-clock -F 10000 -g -o perf.data --")?;
        perf.arg(&maze.path).arg(seconds).read().map(drop)
    };
    record("1")?;
    views(bench, &Table::part("Views of 10 thousand samples"), false)?;

    record(bench.size("5", "1"))?;
    let samples = bench.size(5_000_000, 50_000);
    repeat::capture(&bench.workstation.path("boardperf.data"), samples)?;
    repeat::perf_data(&bench.workstation.path("perf.data"), samples)?;
    views(bench, &Table::part(bench.size("Views of 5 million samples", "Views, larger")), true)
}

fn views(bench: &Bench, table: &Table, is_large: bool) -> Result<()> {
    let runs = if is_large { 1 } else { bench.size(5, 1) };
    let ours = |args: &str, runs| Usage::best_of(runs, &mut bench.boardperf(args));
    // perf looks up the inlined calls of each frame anew, which takes minutes on the large input.
    let names = if is_large { "--no-inline" } else { "--inline" };
    let script = ("script", "script");
    let compared = REPORTS.into_iter().chain([script]).take(if is_large { 1 } else { 4 });
    for (view, perfs) in compared.clone() {
        let perf = Usage::best_of(runs.min(2), &mut bench.perf(&format!("{perfs} {names}"))?)?;
        let ours = ours(&format!("{view} {names}"), runs.max(3))?;
        let faster = if view == "script" { Target::None } else { Target::Times(10.0) };
        let what = format!("`{view} {names}`");
        table.compare(&what, Unit::SECONDS, ours.wall_seconds, ("perf", perf.wall_seconds), faster);
        if is_large {
            let (what, perf) = (format!("{what}, memory"), ("perf", perf.peak_bytes));
            table.compare(&what, Unit::BYTES, ours.peak_bytes, perf, Target::Times(4.0));
        }
    }
    let rest = REPORTS.into_iter().chain([script]).skip(compared.count()).map(|(view, _)| view);
    for view in rest.chain(OTHERS).chain(["diff boardperf.data boardperf.data"]) {
        let (usage, what) = (ours(view, runs)?, format!("`{}`", view.trim_end_matches(" -o -")));
        table.alone(&what, Unit::SECONDS, usage.wall_seconds, Target::None);
        if is_large {
            table.alone(&format!("{what}, memory"), Unit::BYTES, usage.peak_bytes, Target::None);
        }
    }
    page::run(bench, table)
}
