//! `boardperf export`: a capture as a picture, or for another tool.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use boardperf_profile::{Profile, Query, Split, Summary};
use boardperf_render::flame::Flame;
use boardperf_render::{Measure, firefox, folded, perfetto, pprof};
use boardperf_wire::{Problem, printable};
use clap::ValueEnum;

use crate::diagnostics;
use crate::page::{self, CodeArgs};
use crate::reading::{self, FilterArgs, InputArgs, Progress};

#[derive(clap::Args)]
pub struct Args {
    /// What to write [default: by the ending of -o]
    #[arg(short, long, ignore_case = true, required_unless_present = "output")]
    format: Option<Format>,
    /// The file to write; `-` is standard output [default: standard output for folded stacks and
    /// in a pipe, else a file named for the format]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// What folded stacks and flame graphs count [default: samples if folded, else period]
    #[arg(long, ignore_case = true)]
    weight: Option<Weight>,
    /// Keep threads apart in folded stacks and flame graphs, as comm-pid/tid
    #[arg(long)]
    per_thread: bool,
    /// The title of a flame graph or a page
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    code: CodeArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// One line for each stack: comm;root;...;leaf SAMPLES
    Folded,
    /// A flame graph that zooms and searches in a browser
    Svg,
    /// A page with a timeline, a flame graph, tables and source, which works offline
    Html,
    /// For `go tool pprof`
    Pprof,
    /// For profiler.firefox.com
    Firefox,
    /// For ui.perfetto.dev
    Perfetto,
}

#[derive(Clone, Copy, ValueEnum)]
enum Weight {
    Samples,
    Period,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (format, path) = args.destination()?;
    let profile = args.input.open()?;
    let mut query = args.filter.query(&profile, &args.input.names)?;
    let events = match format {
        Format::Html => args.filter.events_if_any(&profile)?,
        _ => args.filter.events(&profile)?,
    };
    match format {
        Format::Folded => {
            let summary = args.summary(&profile, &query, &events);
            let is_time = args.filter.wall || profile.off_cpu_event() == Some(summary.tally.event);
            let measure =
                args.measure(if is_time { Measure::Microseconds } else { Measure::Samples });
            reading::write_to(path, |out| folded::write(out, &summary, measure))?;
        }
        Format::Svg => {
            let summary = args.summary(&profile, &query, &events);
            let mut flame = Flame::new(&profile, &summary, args.measure(Measure::Period));
            flame.title = args.title.clone().unwrap_or(flame.title);
            reading::write_to(path, |out| flame.write(out))?;
        }
        Format::Html => {
            page::write(path, &profile, &query, &events, &args.code, args.title.as_deref())?
        }
        Format::Pprof => {
            query.wanted.lines = true;
            let timeline = reading::timeline(&profile, &query, &events);
            reading::write_to(path, |out| pprof::write(out, &timeline))?;
        }
        Format::Firefox => {
            let event = reading::one_event(&profile, &events);
            let timeline = reading::timeline(&profile, &query, &[event]);
            reading::write_to(path, |out| firefox::write(out, &timeline))?;
        }
        Format::Perfetto => {
            let timeline = reading::timeline(&profile, &query, &events);
            reading::write_to(path, |out| perfetto::write(out, &timeline))?;
        }
    }
    if path != "-" && io::stderr().is_terminal() {
        eprintln!("wrote {}", printable(&path.to_string_lossy()));
    }
    Ok(ExitCode::SUCCESS)
}

impl Format {
    /// The usual name of such a file. Its ending stands for the format.
    fn file_name(self) -> &'static Path {
        Path::new(match self {
            Self::Folded => "stacks.folded",
            Self::Svg => "flame.svg",
            Self::Html => "profile.html",
            Self::Pprof => "profile.pprof",
            Self::Firefox => "profile.json",
            Self::Perfetto => "profile.pftrace",
        })
    }
}

impl Args {
    fn destination(&self) -> Result<(Format, &Path), Problem> {
        let ending = |path: &Path| path.extension().map(|ending| ending.to_ascii_lowercase());
        let by_ending = Format::value_variants().iter().copied().find(|format| {
            self.output.as_deref().is_some_and(|path| ending(path) == ending(format.file_name()))
        });
        let format = self.format.or(by_ending).ok_or_else(|| {
            Problem::new("the name given to -o does not tell the format").help("add --format")
        })?;
        let to_file = format != Format::Folded && io::stdout().is_terminal();
        let usual = if to_file { format.file_name() } else { Path::new("-") };
        Ok((format, self.output.as_deref().unwrap_or(usual)))
    }

    fn measure(&self, usual: Measure) -> Measure {
        self.weight.map_or(usual, |weight| match weight {
            Weight::Samples => Measure::Samples,
            Weight::Period => Measure::Period,
        })
    }

    /// For the formats that hold one event.
    fn summary(&self, profile: &Profile, query: &Query, events: &[u32]) -> Summary {
        let event = reading::one_event(profile, events);
        let split = if self.per_thread { Split::THREAD } else { Split::COMM };
        let summary = Progress::during("finding names", || query.summary(profile, event, split));
        reading::doubts(profile, &summary).for_each(diagnostics::warn);
        if summary.tally.rows.is_empty() {
            diagnostics::warn(&reading::nothing_chosen(profile));
        }
        summary
    }
}
