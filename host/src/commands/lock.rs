//! `boardperf lock`: which locks threads wait for, and where.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use boardperf_render::locks::Ranking;
use boardperf_wire::{Pairing, Problem};

use super::record;
use crate::diagnostics;
use crate::reading::{self, NameArgs};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Show this capture, and record nothing
    #[arg(short, long, value_name = "FILE", conflicts_with = "command")]
    input: Option<PathBuf>,
    /// Write one JSON object a line, for every lock and stack
    #[arg(short, long)]
    json: bool,
    /// Show this many locks, and this many stacks
    #[arg(short = 'E', long, value_name = "COUNT", default_value_t = 10)]
    entries: usize,
    /// A folder of any layout with unstripped programs or debug files [repeatable]
    #[arg(long, value_name = "DIR")]
    debug_dir: Vec<PathBuf>,
    #[command(flatten)]
    record: record::Args,
}

pub fn run(mut args: Args) -> anyhow::Result<ExitCode> {
    let mut names = NameArgs::default();
    (names.sysroot, names.debug_dir) = (args.record.sysroot.clone(), args.debug_dir);
    names.search()?;
    let show = |capture: &Path| show(capture, &names, args.json, args.entries);
    if let Some(input) = &args.input {
        return show(input).map(|()| ExitCode::SUCCESS);
    }
    let capture = args.record.store.output.clone();
    args.record.pairing = Some(Pairing::Locks);
    let status = record::run(args.record)?;
    show(&capture).map(|()| status)
}

fn show(capture: &Path, names: &NameArgs, json: bool, entries: usize) -> anyhow::Result<()> {
    let profile = names.open(capture)?;
    let waits = profile.lock_waits().ok_or_else(|| {
        Problem::new(format!("{} holds nothing of locks", capture.display()))
            .help("record with `boardperf lock`")
    })?;
    if let lost @ 1.. = waits.lost_events {
        let message = format!(
            "{lost} events were lost; {} long waits near them are left out",
            waits.doubtful
        );
        let help =
            "record with larger rings (-m 32M) or less of each stack (--call-graph auto,4096)";
        diagnostics::warn(&Problem::new(message).help(help));
    }
    let ranking = Ranking::new(&profile, &waits);
    reading::stdout(|out| if json { ranking.write_json(out) } else { ranking.write(out, entries) })
}
