//! The `boardperf` command.

mod bandwidth;
mod browser;
mod collect;
mod commands;
mod diagnostics;
mod event_filters;
mod link;
mod page;
mod project;
mod prometheus;
mod reading;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

fn main() -> ExitCode {
    #[cfg(target_os = "linux")]
    if std::env::args_os().nth(1).is_some_and(|first| first == link::LOCAL_AGENT) {
        return boardperf_agent::main(std::env::args_os().skip(2));
    }
    run().unwrap_or_else(|error| diagnostics::fail(&error))
}

fn run() -> anyhow::Result<ExitCode> {
    let matches = project::Project::find()?.apply(commands::Cli::command()).get_matches();
    commands::Cli::from_arg_matches(&matches)?.run()
}
