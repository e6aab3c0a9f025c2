//! Measures every profiler in the same way, from between it and the program: the profiler starts
//! `xtask probe`, which runs the program and then looks at its own parent.
//!
//! What a profiler does before and after the program is left out. That favours perf, which is slow
//! to start and reads its whole recording again at the end.

use std::ffi::OsString;
use std::os::unix::process::parent_id;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{fs, process, thread};

use anyhow::{Context, Result};
use boardperf_testbed::usage::{self, Usage};

#[derive(clap::Args)]
pub struct Args {
    /// Takes one reading after each run
    output: PathBuf,
    runs: usize,
    #[arg(required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
}

#[derive(Clone, Copy)]
pub struct Reading {
    pub program_seconds: f64,
    /// The profiler's, in all its threads, while the program ran and a moment after.
    pub cpu_seconds: f64,
    /// Peak resident memory, rings aside.
    pub memory_bytes: f64,
    pub ring_bytes: f64,
}

pub fn run(args: Args) -> Result<()> {
    let mut readings = Vec::new();
    for _ in 0..args.runs {
        let before = usage::cpu_seconds_of(parent_id())?;
        let program = Usage::of(Command::new(&args.command[0]).args(&args.command[1..]))?;
        // The profiler may not have read the last samples yet.
        thread::sleep(Duration::from_millis(300));
        let cpu_seconds = usage::cpu_seconds_of(parent_id())? - before;
        let read = |file| fs::read_to_string(format!("/proc/{}/{file}", parent_id()));
        let (status, smaps) = (read("status")?, read("smaps")?);
        let memory = bytes(&status, "VmHWM:") - ring_bytes(&smaps, "Rss:");
        readings.push([program.wall_seconds, cpu_seconds, memory, ring_bytes(&smaps, "Size:")]);
    }
    Ok(fs::write(args.output, serde_json::to_vec(&readings)?)?)
}

/// Has `profiler`, a command line that ends where its subject's begins, run the probe.
pub fn measure(
    profiler: &mut Command,
    command: &[String],
    runs: usize,
    folder: &Path,
) -> Result<Vec<Reading>> {
    let output = folder.join("readings.json");
    // This path holds even if a build replaces xtask meanwhile.
    profiler
        .arg(format!("/proc/{}/exe", process::id()))
        .arg("probe")
        .arg(&output)
        .arg(runs.to_string());
    Usage::of(profiler.arg("--").args(command))?;
    let readings: Vec<[f64; 4]> =
        serde_json::from_slice(&fs::read(&output).context("no readings")?)?;
    fs::remove_file(output)?;
    let reading = |[program_seconds, cpu_seconds, memory_bytes, ring_bytes]: [f64; 4]| Reading {
        program_seconds,
        cpu_seconds,
        memory_bytes,
        ring_bytes,
    };
    Ok(readings.into_iter().map(reading).collect())
}

/// One field of `smaps`, added up over the mappings of perf events.
fn ring_bytes(smaps: &str, field: &str) -> f64 {
    smaps.split("[perf_event]\n").skip(1).map(|mapping| bytes(mapping, field)).sum()
}

/// The first line such as `Rss:  12 kB`.
fn bytes(text: &str, field: &str) -> f64 {
    let value = text.lines().find_map(|line| line.strip_prefix(field)?.split_whitespace().next());
    value.and_then(|kib| kib.parse::<f64>().ok()).map_or(f64::NAN, |kib| kib * 1024.0)
}
