//! The `boardperf` command.

mod bandwidth;
mod collect;
mod commands;
mod diagnostics;
mod link;
mod page;
mod prometheus;
mod reading;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    #[cfg(target_os = "linux")]
    if std::env::args_os().nth(1).is_some_and(|first| first == link::LOCAL_AGENT) {
        return boardperf_agent::main(std::env::args_os().skip(2));
    }
    commands::Cli::parse().run().unwrap_or_else(|error| diagnostics::fail(&error))
}
