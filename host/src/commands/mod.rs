//! The command line: one module per subcommand.

mod annotate;
mod archive;
mod ddr;
mod diff;
mod doctor;
mod explain;
mod export;
mod generate;
mod key;
mod list;
mod lock;
mod record;
mod report;
mod sched;
mod script;
mod stat;
mod top;
mod trace;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

pub use annotate::SourceArgs;

/// Profile an embedded Linux board from the workstation
#[derive(Parser)]
#[command(name = "boardperf", version, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Sample a command, running processes or a whole board, with stacks
    Record(record::Args),
    /// Count events, and work out metrics from them
    Stat(stat::Args),
    /// Show who is using the memory bus
    Ddr(ddr::Args),
    /// Show where a capture's time went
    Report(report::Args),
    /// Watch the hottest functions live, with their callers and instructions
    Top(top::Args),
    /// Show the source and instructions of hot functions, with each one's share
    Annotate(annotate::Args),
    /// Write a capture as a flame graph, or in another tool's format
    Export(export::Args),
    /// Print each sample of a capture, as `perf script` does
    Script(script::Args),
    /// Say why frames have no name or stacks are cut, and what to do about it
    Explain(explain::Args),
    /// Pack a capture with its names, code and source, so that it opens anywhere
    Archive(archive::Args),
    /// Compare two captures, or two saved `stat` runs
    Diff(diff::Args),
    /// Show how long threads wait for a CPU, and what they wait behind
    Sched(sched::Args),
    /// Show system calls as they happen, or sum them up
    Trace(trace::Args),
    /// Show which locks threads wait for, and where
    Lock(lock::Args),
    /// Test what a board can do, and name the fix for what it cannot
    Doctor(doctor::Args),
    /// Show the events, metrics and bus masters of a board
    List(list::Args),
    /// Write shell completions or man pages
    Generate(generate::Args),
    /// Print the public key that a board without ssh must list to let you in
    Key,
}

impl Cli {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self.command {
            Command::Key => key::run(),
            Command::Record(args) => record::run(args),
            Command::Stat(args) => stat::run(args),
            Command::Ddr(args) => ddr::run(args),
            Command::Report(args) => report::run(args),
            Command::Top(args) => top::run(args),
            Command::Annotate(args) => annotate::run(args),
            Command::Archive(args) => archive::run(args),
            Command::Explain(args) => explain::run(args),
            Command::Export(args) => export::run(args),
            Command::Generate(args) => generate::run(args),
            Command::List(args) => list::run(args),
            Command::Diff(args) => diff::run(args),
            Command::Doctor(args) => doctor::run(args),
            Command::Trace(args) => trace::run(args),
            Command::Lock(args) => lock::run(args),
            Command::Sched(args) => sched::run(args),
            Command::Script(args) => script::run(args),
        }
    }
}
