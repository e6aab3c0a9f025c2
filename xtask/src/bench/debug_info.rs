//! Reports with inlines on a C++ program that has 500 MB of debug information.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::usage::Usage;
use boardperf_testbed::{Compiler, Workload};

use super::{Bench, Table, Target, Unit};

/// Every tenth unit runs, so the samples are spread over the whole file.
const STRIDE: &str = "10";

pub fn run(bench: &Bench) -> Result<()> {
    let program = link(bench, bench.size(510e6, 30e6))?;
    let seconds = bench.size("3", "1");
    let workload = [program.as_os_str(), seconds.as_ref(), STRIDE.as_ref()];
    bench.boardperf("record -F 999 -e cpu-clock --").args(workload).read()?;
    bench
        .perf("record -F 999 -e cpu-clock --call-graph dwarf --no-buildid-cache -o perf.data --")?
        .args(workload)
        .read()?;

    let mut report = bench.boardperf("report --stdio -g");
    let cold = bench.workstation.path("cold");
    let mut firsts = Vec::new();
    for run in 0..bench.size(3, 1) {
        firsts.push(Usage::of(report.env("BOARDPERF_CACHE_DIR", cold.join(run.to_string())))?);
    }
    firsts.sort_by(|a, b| a.wall_seconds.total_cmp(&b.wall_seconds));
    let (first, second) = (firsts[0], Usage::best_of(3, &mut report)?);
    let perf = Usage::of(&mut bench.perf("report --stdio --inline")?)?;

    let size = fs::metadata(&program)?.len() / 1_000_000;
    let table = Table::part(&format!("Reports with inlines on a program of {size} MB"));
    let peer = ("perf", perf.wall_seconds);
    table.compare("First report", Unit::SECONDS, first.wall_seconds, peer, Target::Times(10.0));
    table.alone("Second report", Unit::SECONDS, second.wall_seconds, Target::AtMost(0.2));
    Ok(())
}

/// Links one object file as many times as it takes to reach `debug_bytes`.
fn link(bench: &Bench, debug_bytes: f64) -> Result<PathBuf> {
    let unit = Workload::build("large_unit.cpp", Compiler::Native, &["-c"])?.path;
    let main = Workload::build("large_unit.cpp", Compiler::Native, &["-c", "-DMAIN"])?.path;
    let program = bench.workstation.path("large");
    let size_with = |copies: usize| -> Result<f64> {
        let mut linker = Compiler::Native.gnu_tool("g++", "g++")?;
        // GNU ld is several times slower at this size.
        linker.args(["-fuse-ld=gold", "-Wl,--build-id", "-o"]).arg(&program).arg(&main);
        linker.args(std::iter::repeat_n(&unit, copies)).read()?;
        let sections =
            Compiler::Native.gnu_tool("size", "binutils")?.arg("-A").arg(&program).read()?;
        let debug = sections.lines().filter(|line| line.starts_with(".debug_"));
        Ok(debug.filter_map(|line| line.split_whitespace().nth(1)?.parse::<f64>().ok()).sum())
    };
    let per_copy = size_with(2)? - size_with(1)?;
    size_with((debug_bytes / per_copy).ceil() as usize)?;
    Ok(program)
}
