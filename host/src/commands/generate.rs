//! `boardperf generate`: shell completions and man pages, from the same definition as `--help`.

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::CommandFactory;
use clap_complete::Shell;

use super::Cli;
use crate::reading;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    what: What,
}

#[derive(clap::Subcommand)]
enum What {
    /// Print a shell's completion script
    Completions { shell: Shell },
    /// Write a man page for each command
    Man {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    match args.what {
        What::Completions { shell } => {
            // clap_complete panics if a write fails, as into a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "boardperf", &mut script);
            reading::stdout(|out| std::io::Write::write_all(out, &script))?;
        }
        What::Man { folder } => fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(Cli::command(), &folder))
            .with_context(|| format!("cannot write man pages to {}", folder.display()))?,
    }
    Ok(ExitCode::SUCCESS)
}
