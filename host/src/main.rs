//! The `boardperf` command.

mod commands;
mod diagnostics;
mod reading;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    commands::Cli::parse().run().unwrap_or_else(|error| diagnostics::fail(&error))
}
