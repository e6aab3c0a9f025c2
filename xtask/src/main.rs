//! The project's own chores: `cargo xtask --help` lists them.

mod agent;
mod cargo;
mod dist;
mod setup;

use std::process::ExitCode;

use clap::Parser;

/// Builds, tests, benchmarks and packages boardperf. Each task installs what it needs.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build static agents and leave them beside the host binary
    Agent(agent::Args),
    /// Leave a release build of boardperf and all its agents in target/dist
    Dist,
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Agent(args) => agent::run(args),
        Task::Dist => dist::run(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
