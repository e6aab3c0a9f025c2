//! `boardperf top`: the hottest functions of the last few seconds, live.

mod live;

use std::io::Write;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use boardperf_profile::{Builder, CodeFilter, Query, Reach, Selection, Split, Wanted};
use boardperf_render::report::{self, SortKey};
use boardperf_wire::{Frame, Measurement, printable};
use ratatui::crossterm::event::KeyCode;

use super::record::{self, SamplingArgs};
use crate::browser::{Browser, Choices, Handled, Privilege, Status};
use crate::collect::Collector;
use crate::link::{self, RunArgs, ScopeArgs, Session, Streams, TargetArgs, seconds};
use crate::page::CodeArgs;
use crate::reading::{self, NameArgs};
use crate::terminal::{self, Screen};
use live::Live;

/// The first picture comes after this long, whatever the interval.
const FIRST_REFRESH: Duration = Duration::from_millis(400);

#[derive(clap::Args)]
pub struct Args {
    /// Print a table at each refresh, as happens when the output is not a terminal
    #[arg(long)]
    stdio: bool,
    /// The time between refreshes
    #[arg(short = 'd', long, value_name = "SECONDS", default_value = "1", value_parser = seconds)]
    refresh: Duration,
    /// How far back the samples in view reach [default: 5, or the time between refreshes]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    window: Option<Duration>,
    /// The rows of each printed table
    #[arg(short = 'E', long, value_name = "ROWS", default_value_t = 20)]
    entries: usize,
    /// Sort by each function's time with all that it calls
    #[arg(long)]
    children: bool,
    /// Start with the kernel's functions hidden
    #[arg(short = 'K', long, conflicts_with_all = ["hide_user_symbols", "stdio"])]
    hide_kernel_symbols: bool,
    /// Start with the programs' functions hidden
    #[arg(short = 'U', long, conflicts_with = "stdio")]
    hide_user_symbols: bool,
    /// Only threads with these names
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    comms: Vec<String>,
    /// Only code in these programs and libraries, by file name or path
    #[arg(long, value_name = "FILE,...", value_delimiter = ',')]
    dsos: Vec<String>,

    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    scope: ScopeArgs,
    #[command(flatten)]
    sampling: SamplingArgs,
    #[command(flatten)]
    names: NameArgs,
    #[command(flatten)]
    code: CodeArgs,
    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let collector = Collector::new(args.names.search()?, args.run.local_program())?;
    let mut builder = Builder::new(args.names.search()?);
    let mut session = Session::connect(&args.target)?;
    builder.add(Frame::Origin(record::origin(&args.target, &session)))?;
    let measurements = vec![Measurement::Sampling(args.sampling.settings())];
    let job = session.plan(&args.scope, &args.run, measurements, Streams::Captured)?;
    session.start(&job)?;
    let window = args.window.unwrap_or(args.refresh.max(Duration::from_secs(5)));
    let mut live = Live::new(session, collector, builder, window)?;

    if terminal::is_interactive() && !args.stdio {
        browse(&args, &mut live)?;
        live.stop();
        while live.outcome.is_none() {
            live.step()?;
        }
        if args.run.duration.is_some() {
            print(&args, &mut live)?;
        }
    } else {
        print_tables(&args, &mut live)?;
    }
    // The screen had no place for the command's own output.
    std::io::stderr().write_all(&live.output)?;
    Ok(live.outcome.as_ref().map_or(ExitCode::SUCCESS, link::exit_code))
}

/// Until the user quits, or `--duration` is over. The picture outlasts a command that ends.
fn browse(args: &Args, live: &mut Live) -> Result<()> {
    let hidden = (args.hide_kernel_symbols.then_some(Privilege::Kernel))
        .or(args.hide_user_symbols.then_some(Privilege::User));
    let choices = Choices { by_total: args.children, hidden, ..Choices::default() };
    let profile = live.profile();
    let events = (0..profile.events.len() as u32).collect();
    let mut browser =
        Browser::new(profile, args.query(), events, choices, args.code.annotator(profile));
    let mut screen = Screen::open()?;
    let mut due = Instant::now() + FIRST_REFRESH.min(args.refresh);
    let mut drawn: Option<Instant> = None;
    while !args.is_over(live) {
        live.step()?;
        if Instant::now() >= due {
            live.slide();
            browser.refresh(live.profile());
            (due, drawn) = (Instant::now() + args.refresh, None);
        }
        while let Some(key) = screen.key(Duration::ZERO)? {
            drawn = None;
            match (browser.key(live.profile(), key), key.code) {
                (Handled::Quit, _) => return Ok(()),
                (Handled::No, KeyCode::Char(' ')) => live.toggle_pause(),
                _ => {}
            }
        }
        // Now and then even without a change, in case the terminal has another size.
        if drawn.is_none_or(|drawn| drawn.elapsed() > Duration::from_millis(200)) {
            let output = String::from_utf8_lossy(&live.output);
            let fetching = live.fetching().map(|name| format!("fetching {name} for its names"));
            let remark = fetching.as_deref().or(output.lines().next_back()).unwrap_or_default();
            let status = Status { title: &live.title(), keys: &[("Space", "pause")], remark };
            screen.draw(|frame| browser.draw(frame, live.profile(), &status))?;
            drawn = Some(Instant::now());
        }
    }
    Ok(())
}

fn print_tables(args: &Args, live: &mut Live) -> Result<()> {
    let mut due = Instant::now() + args.refresh;
    while !live.has_ended() {
        live.step()?;
        std::io::stderr().write_all(&std::mem::take(&mut live.output))?;
        if live.outcome.is_none() && Instant::now() >= due {
            print(args, live)?;
            due = Instant::now() + args.refresh;
        }
    }
    print(args, live)
}

fn print(args: &Args, live: &mut Live) -> Result<()> {
    live.slide();
    let (profile, mut query) = (live.profile(), args.query());
    query.reach = if args.children { Reach::AnyFrame } else { Reach::SampledInstruction };
    query.wanted.inlines &= args.children;
    let options = report::Options {
        sort: vec![SortKey::Comm, SortKey::Dso, SortKey::Symbol],
        children: args.children,
        max_rows: Some(args.entries),
        ..report::Options::default()
    };
    reading::stdout(|out| {
        for event in 0..profile.events.len() as u32 {
            let summary = query.summary(profile, event, Split::COMM);
            writeln!(out, "# {}", printable(&live.title()))?;
            report::write_warnings(out, &summary.quality.warnings)?;
            report::write(out, profile, &summary, &query.code, &options)?;
            writeln!(out)?;
        }
        Ok(())
    })
}

impl Args {
    fn query(&self) -> Query {
        Query {
            selection: Selection { comms: self.comms.clone(), ..Selection::default() },
            code: CodeFilter { modules: self.dsos.clone(), ..CodeFilter::default() },
            wanted: Wanted { inlines: !self.names.no_inline, lines: false },
            ..Query::default()
        }
    }

    /// Whether the screen should close by itself.
    fn is_over(&self, live: &Live) -> bool {
        let RunArgs { duration, command, .. } = &self.run;
        live.has_ended() && (duration.is_some() || command.is_empty() || live.was_interrupted())
    }
}
