//! The command line: one module per subcommand.

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Profile an embedded Linux board from the workstation
#[derive(Parser)]
#[command(name = "boardperf", version, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {}

impl Cli {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self.command {}
    }
}
