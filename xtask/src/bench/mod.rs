//! `cargo xtask bench`: boardperf beside its peers, in one run, as a Markdown table.
//!
//! A section is a module with a `run`, and a line in [`SECTIONS`].

mod commands;
mod ddr;
mod debug_info;
mod loopback;
mod record;
mod scheduler;
mod stacks;
mod start_up;
mod stat;
mod syscalls;
mod table;
mod views;

use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use boardperf_testbed::skip::{self, Missing};
use boardperf_testbed::{Workstation, paths};
use clap::builder::PossibleValuesParser;

use crate::cargo;
use crate::setup::{self, apt, conda};
pub use record::probe;
use table::{Table, Target, Unit};

type Section = (&'static str, fn(&Bench) -> Result<()>);

const SECTIONS: &[Section] = &[
    // One a line, in the order of docs/performance.md.
    ("record", record::run),
    ("start-up", start_up::run),
    ("commands", commands::run),
    ("stat", stat::run),
    ("stacks", stacks::run),
    ("views", views::run),
    ("scheduler", scheduler::run),
    ("syscalls", syscalls::run),
    ("debug-info", debug_info::run),
    ("ddr", ddr::run),
];

#[derive(clap::Args)]
pub struct Args {
    /// [default: all]
    #[arg(value_parser = PossibleValuesParser::new(SECTIONS.iter().map(|(name, _)| name)))]
    sections: Vec<String>,
    /// Small inputs and few repeats: shows that the benchmark works, but gives no good figures
    #[arg(long)]
    short: bool,
}

pub fn run(args: Args) -> Result<()> {
    apt::install_available(setup::BENCH_PACKAGES)?;
    let program = cargo::build_release_host()?;
    let mut failed = Vec::new();
    Table::print_head();
    for &(name, section) in SECTIONS {
        if !args.sections.is_empty() && !args.sections.iter().any(|wanted| wanted == name) {
            continue;
        }
        let start = Instant::now();
        let workstation = Workstation::with_program(program.clone())?;
        match section(&Bench { workstation, short: args.short }) {
            Ok(()) => eprintln!("({name} took {:.0?})", start.elapsed()),
            Err(error) if error.is::<Missing>() => eprintln!("Skipped {name}: {error}"),
            Err(error) => {
                eprintln!("error: {name}: {error:#}");
                failed.push(name);
            }
        }
    }
    ensure!(failed.is_empty(), "these sections did not finish: {}", failed.join(", "));
    Ok(())
}

/// What each section gets. A [`Missing`] error from it skips the section.
pub struct Bench {
    /// An empty working folder and cache, with the release build.
    pub workstation: Workstation,
    short: bool,
}

impl Bench {
    /// `full`, or `short` under `--short`.
    pub fn size<T>(&self, full: T, short: T) -> T {
        if self.short { short } else { full }
    }

    /// The release build of `boardperf`, with the words of `args`.
    pub fn boardperf(&self, args: &str) -> Command {
        self.workstation.boardperf(args)
    }

    /// Debian's perf, with the words of `args`.
    pub fn perf(&self, args: &str) -> Result<Command> {
        let mut perf = self.peer(skip::program("perf", "linux-perf")?, args);
        perf.env("PERF_BUILDID_DIR", self.workstation.path(".debug"));
        Ok(perf)
    }

    /// samply, from `PATH` or else from conda-forge, with the words of `args`.
    pub fn samply(&self, args: &str) -> Result<Command> {
        let fetch = || conda::fetch("samply", "0.13.1", "bin/samply");
        let samply = paths::which("samply").map_or_else(fetch, Ok);
        let missing = |error| Missing(format!("no samply (`cargo install samply`): {error:#}"));
        Ok(self.peer(samply.map_err(missing)?, args))
    }

    fn peer(&self, program: PathBuf, args: &str) -> Command {
        let mut command = Command::new(program);
        command.args(args.split_whitespace()).current_dir(self.workstation.path(""));
        command.env_remove("DEBUGINFOD_URLS");
        command
    }
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures.get(figures.len() / 2).copied().unwrap_or(f64::NAN)
}
