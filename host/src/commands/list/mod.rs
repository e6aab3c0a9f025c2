//! `boardperf list`

mod json;
mod search;
mod text;

use std::io::Write;
use std::process::ExitCode;

use anyhow::{Result, bail};
use boardperf_tables::{Catalog, Listing, NoKernel, board_names, table_names};
use boardperf_wire::{BoardChoice, Message, Request};

use crate::link::{Session, TargetArgs};
use crate::reading::stdout;

#[derive(clap::Args)]
#[command(after_help = "\
With --table, or with --board and no --target, no board is needed.

Examples:
  boardperf list --target evk stall
  boardperf list --table cortex-a55 metric
  boardperf list --board imx8mp-evk master
  boardperf list -e '{cycles,l1d_cache_refill}:u'")]
pub struct Args {
    /// Show what matches all of these: text or wildcards, or a kind (event, hw, sw, metric,
    /// metricgroup, master)
    #[arg(value_name = "WORD")]
    words: Vec<String>,

    /// Show one table, such as cortex-a53 or imx8mp_ddr
    #[arg(long, value_name = "NAME")]
    table: Option<String>,

    /// Show what these events are opened as
    #[arg(short, long, value_name = "EVENTS")]
    event: Vec<String>,

    /// Leave out what the board cannot count
    #[arg(long)]
    supported: bool,

    /// Name the shipped tables
    #[arg(long, conflicts_with_all = ["table", "event", "boards"])]
    tables: bool,

    /// Name the shipped boards and SoCs
    #[arg(long, conflicts_with_all = ["table", "event"])]
    boards: bool,

    /// Write one JSON object a line
    #[arg(short, long)]
    json: bool,

    #[command(flatten)]
    target: TargetArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    if args.tables || args.boards {
        return list_files(&args);
    }
    let mut listing = fetch(&args)?;
    if args.table.is_some() && args.event.is_empty() {
        listing.parts.retain(|part| part.table.is_some());
    }
    search::narrow(&mut listing, &args.words, args.supported)?;
    stdout(|out| if args.json { json::write(&listing, out) } else { text::write(&listing, out) })?;
    Ok(ExitCode::SUCCESS)
}

fn fetch(args: &Args) -> Result<Listing> {
    let events = (!args.event.is_empty()).then(|| args.event.join(","));
    // A remembered target must not turn a look at a board file into a connection, nor a
    // remembered board do the opposite.
    let is_typed = |flag: &str| {
        std::env::args_os().any(|arg| arg.as_encoded_bytes().starts_with(flag.as_bytes()))
    };
    if args.table.is_some() || (is_typed("--board") && !is_typed("--target")) {
        let catalog = Catalog::offline(&args.target.board_choice()?, args.table.as_deref())?;
        return Ok(match events {
            Some(events) => catalog.listing_of(&events, &NoKernel)?,
            None => catalog.listing(&NoKernel)?,
        });
    }
    let mut session = Session::connect(&args.target)?;
    session.send(Request::List { board: session.board_choice.clone(), events });
    match session.receive()? {
        Message::Listing(bytes) => Ok(postcard::from_bytes_exact(&bytes)?),
        _ => bail!("the agent answered with something other than a list"),
    }
}

fn list_files(args: &Args) -> Result<ExitCode> {
    let mut rows = Vec::new();
    if args.tables {
        let catalog = Catalog::offline(&BoardChoice::Recognised, None)?;
        for name in table_names() {
            rows.push((name, catalog.table(name)?.description.clone()));
        }
    } else {
        for name in board_names() {
            let catalog = Catalog::offline(&BoardChoice::Named(name.to_owned()), None)?;
            rows.extend(catalog.board().map(|board| (name, board.description.clone())));
        }
    }
    rows.retain(|(name, about)| {
        args.words.iter().all(|word| search::mentions(word, [*name, about]))
    });
    let width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    stdout(|out| {
        rows.iter().try_for_each(|(name, about)| match args.json {
            true => writeln!(out, "{}", serde_json::json!({"name": name, "description": about})),
            false => writeln!(out, "{name:width$}  {about}"),
        })
    })?;
    Ok(ExitCode::SUCCESS)
}
