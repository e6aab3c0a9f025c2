//! The project's own chores: `cargo xtask --help` lists them.

mod agent;
mod bench;
mod board;
mod cargo;
mod demo;
mod dist;
mod install_test;
mod setup;
mod test;

use std::process::ExitCode;

use clap::Parser;

/// Builds, tests, benchmarks and packages boardperf. Each task installs what it needs.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Profile a sample program on the virtual board, and leave a report and a flame graph
    Demo,
    /// Build static agents and leave them beside the host binary
    Agent(agent::Args),
    /// Boot a virtual i.MX8 board, to use by hand
    Board(board::Args),
    /// Check formatting and lints, and run every test, with the agents as they ship
    Test,
    /// Try each way of installing boardperf; this takes several full builds
    TestInstall(install_test::Args),
    /// Run end-to-end tests with a quickly built agent
    E2e(test::Args),
    /// Run the tests of bad links, crashes and long runs at full size; this takes over half an hour
    Soak(test::Soak),
    /// Measure boardperf beside perf and samply
    Bench(bench::Args),
    /// Leave a release, with its agents inside, as an archive and a .deb in target/dist
    Dist,
    #[command(hide = true)]
    Probe(bench::probe::Args),
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Agent(args) => agent::run(args),
        Task::Board(args) => board::run(args),
        Task::Test => test::everything(),
        Task::E2e(args) => test::end_to_end(args),
        Task::Soak(args) => test::soak(args),
        Task::Bench(args) => bench::run(args),
        Task::Demo => demo::run(),
        Task::Probe(args) => bench::probe::run(args),
        Task::Dist => dist::run().map(drop),
        Task::TestInstall(args) => install_test::run(args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
