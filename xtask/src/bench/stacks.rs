//! Stacks that the workstation finishes, and reading perf's captures.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result};
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::skip;
use boardperf_testbed::usage::Usage;

use super::record::programs::{self, Program};
use super::{Bench, Table, Target, Unit};

pub fn run(bench: &Bench) -> Result<()> {
    let [python, compiler, _] = programs::all(bench)?;
    finish_on_host(bench, &python)?;
    import(bench, &python)?;
    import(bench, &compiler)
}

/// Runs a copy of the program without its tables. The sysroot has the original.
fn finish_on_host(bench: &Bench, program: &Program) -> Result<()> {
    let (original, arguments) = program.command.split_first().context("no command")?;
    let bare = bench.workstation.path("without-tables");
    let mut objcopy = Command::new(skip::program("objcopy", "binutils")?);
    objcopy.args(["-R", ".eh_frame", "-R", ".eh_frame_hdr", original]).arg(&bare).read()?;
    let in_sysroot = bench.workstation.path("sysroot").join(bare.strip_prefix("/")?);
    fs::create_dir_all(in_sysroot.parent().context("no folder")?)?;
    fs::copy(original, in_sysroot)?;

    let record = "record -e cpu-clock -F 999";
    Usage::of(bench.boardperf(&format!("{record} --")).arg(&bare).args(arguments))?;
    Usage::of(
        bench.perf(&format!("{record} -z --call-graph dwarf --"))?.arg(&bare).args(arguments),
    )?;
    let stacks = bench.workstation.folded("--no-inline --sysroot sysroot");
    let cut = stacks.filter(|frames| frames[1].starts_with("[cut")).samples();
    let per_sample = |file: &str| -> Result<f64> {
        let samples = bench.workstation.folded(&format!("--no-inline -i {file}")).samples();
        Ok(fs::metadata(bench.workstation.path(file))?.len() as f64 / samples as f64)
    };

    let table =
        Table::part(&format!("{} without tables: {} samples", program.name, stacks.samples()));
    let (ours, perf) = (per_sample("boardperf.data")?, ("perf -z", per_sample("perf.data")?));
    table.compare("Bytes per sample, in the file", Unit::BYTES, ours, perf, Target::Times(2.0));
    let cut = cut as f64 / stacks.samples() as f64;
    table.alone("Stacks that stay cut", Unit::PERCENT, cut, Target::AtMost(0.01));
    Ok(())
}

fn import(bench: &Bench, program: &Program) -> Result<()> {
    let table = Table::part(&format!("Reading a perf.data of {}", program.name));
    let read = |flags: &str| -> Result<f64> {
        let record = format!("record -e cpu-clock -F 2999 -m 8M --call-graph {flags} --");
        Usage::of(bench.perf(&record)?.args(&program.command))?;
        let mut report = bench.boardperf("report --stdio --no-inline -i perf.data");
        Ok(Usage::best_of(3, &mut report)?.wall_seconds)
    };
    for (what, flags) in [("8 KiB stacks", "dwarf"), ("32 KiB stacks", "dwarf,32768")] {
        let ours = read(flags)?;
        let mut samply = bench.samply("import --save-only -o samply.json perf.data")?;
        let samply = ("samply import", Usage::best_of(3, &mut samply)?.wall_seconds);
        table.compare(what, Unit::SECONDS, ours, samply, Target::Times(2.0));
    }
    // samply finds no samples in such a file.
    let ours = read("dwarf -z")?;
    let perf = Usage::of(&mut bench.perf("report --stdio --no-inline -g none")?)?.wall_seconds;
    table.compare("zstd", Unit::SECONDS, ours, ("perf", perf), Target::Times(2.0));
    Ok(())
}
