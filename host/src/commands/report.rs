//! `boardperf report`: where the time went, as a table.

use std::io::Write;
use std::process::ExitCode;

use boardperf_profile::{Profile, Query, Reach, Summary};
use boardperf_render::report::{self, CallGraph, Order, SortKey};
use boardperf_wire::Problem;

use crate::browser::{Browser, Choices};
use crate::page::{self, CodeArgs};
use crate::reading::{self, FilterArgs, InputArgs, Progress};
use crate::{diagnostics, terminal};

/// What a report's own comments and the prompt take of a screen.
const ROWS_AROUND_TABLE: usize = 15;

#[derive(clap::Args)]
pub struct Args {
    /// Print the report as text, as in a pipe [default on a terminal: browse it]
    #[arg(long)]
    stdio: bool,
    /// Write the report as a page, named after the capture, and open it in a browser
    #[arg(long, conflicts_with_all = ["stdio", "header_only"])]
    open: bool,
    /// What makes an entry: comm, pid, tid, cpu, dso, symbol, srcline, srcfile
    #[arg(short, long, value_name = "KEY,...", value_delimiter = ',')]
    #[arg(default_value = "comm,dso,symbol")]
    sort: Vec<SortKey>,
    /// Show and sort by each entry's time with all that it calls [default with stacks]
    #[arg(long, overrides_with = "no_children")]
    children: bool,
    /// Show and sort by self time only
    #[arg(long)]
    no_children: bool,
    /// Draw call graphs: any of graph|fractal|none, caller|callee, and the least percentage shown
    #[arg(short = 'g', long, value_name = "OPTION,...", num_args = 0..=1)]
    #[arg(default_missing_value = "graph")]
    call_graph: Option<CallGraph>,
    /// Show who calls this function
    #[arg(long, value_name = "FUNCTION", conflicts_with_all = ["callees", "symbols"])]
    callers: Option<String>,
    /// Show what this function calls
    #[arg(long, value_name = "FUNCTION", conflicts_with_all = ["no_children", "symbols"])]
    callees: Option<String>,
    /// Show each entry's own number of samples
    #[arg(short = 'n', long)]
    show_nr_samples: bool,
    /// Show each entry's own sum of periods
    #[arg(long)]
    show_total_period: bool,
    /// Leave out entries under this percentage [default: what fits the terminal; all in a pipe]
    #[arg(long, value_name = "PERCENT", value_parser = reading::percentage)]
    percent_limit: Option<f64>,
    /// Whether 100% is all samples, or those that pass the filters
    #[arg(long, value_parser = ["absolute", "relative"], default_value = "absolute")]
    percentage: String,
    /// Separate columns with this, and do not pad them
    #[arg(short = 't', long, value_name = "TEXT")]
    #[arg(value_parser = clap::builder::NonEmptyStringValueParser::new())]
    field_separator: Option<String>,
    /// Show the facts of the board and the run
    #[arg(long)]
    header: bool,
    /// Show those facts and nothing else
    #[arg(long)]
    header_only: bool,
    /// Print the entries alone
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    code: CodeArgs,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let profile = args.input.open()?;
    if args.header_only {
        reading::stdout(|out| report::write_header(out, &profile))?;
    } else {
        let query = args.filter.query(&profile, &args.input.names)?;
        if args.open {
            let path = page::path_for(&args.input.input);
            let events = args.filter.events_if_any(&profile)?;
            page::write(&path, &profile, &query, &events, &args.code, None)?;
            page::open(&path)?;
        } else if terminal::is_interactive() && !args.wants_text() && !profile.samples.is_empty() {
            browse(&args, &profile, query)?;
        } else {
            print(&args, &profile, query)?;
        }
    }
    // The system frees millions of nodes faster than we can.
    std::mem::forget(profile);
    Ok(ExitCode::SUCCESS)
}

fn browse(args: &Args, profile: &Profile, query: Query) -> anyhow::Result<()> {
    let choices = Choices { by_total: args.children(profile), idle: true, ..Choices::default() };
    let (events, annotator) = (args.filter.events(profile)?, args.code.annotator(profile));
    let browser = Progress::during("finding names", || {
        Browser::new(profile, query, events, choices, annotator)
    });
    let board = profile.board.as_ref().map(|board| format!(", from {}", board.hostname));
    Ok(browser
        .run(profile, &format!("{}{}", args.input.input.display(), board.unwrap_or_default()))?)
}

fn print(args: &Args, profile: &Profile, mut query: Query) -> anyhow::Result<()> {
    let events = args.filter.events(profile)?;
    let options = args.options(profile, events.len());
    query.code.functions.extend(args.callers.iter().chain(&args.callees).cloned());
    query.reach = if options.children { Reach::AnyFrame } else { Reach::SampledInstruction };
    query.wanted.lines =
        options.sort.iter().any(|key| key.needs_lines()) || !query.code.lines.is_empty();
    // Self time goes to the outer function, so a plain table of it needs no debug information.
    query.wanted.inlines &= options.children || options.graph.is_some() || !query.code.is_empty();

    let split = SortKey::split(&options.sort);
    let mut summaries: Vec<Summary> = Progress::during("finding names", || {
        events.iter().map(|&event| query.summary(profile, event, split)).collect()
    });
    let mut warnings: Vec<Problem> = Vec::new();
    for warning in summaries.iter_mut().flat_map(|summary| summary.quality.warnings.drain(..)) {
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
    if summaries.iter().all(|summary| summary.tally.rows.is_empty()) {
        diagnostics::warn(&reading::nothing_chosen(profile));
    }
    if args.quiet {
        warnings.iter().for_each(diagnostics::warn);
    }
    reading::stdout(|out| {
        if args.header {
            report::write_header(out, profile)?;
        }
        if !args.quiet {
            writeln!(out, "# Total Lost Samples: {}", summaries[0].quality.lost_samples)?;
            report::write_warnings(out, &warnings)?;
            writeln!(out, "#")?;
        }
        summaries.iter().try_for_each(|summary| {
            let event = summary.tally.event;
            if let Some(times) = profile.call_times(event, &query.selection).filter(|_| !args.quiet)
            {
                report::write_call_times(out, &profile.events[event as usize].name, &times)?;
            }
            report::write(out, profile, summary, &query.code, &options)?;
            writeln!(out)
        })
    })
}

impl Args {
    /// Whether a flag asks for something that only the text has.
    fn wants_text(&self) -> bool {
        let texts = [&self.callers, &self.callees, &self.field_separator];
        [self.stdio, self.show_nr_samples, self.show_total_period, self.header, self.quiet]
            .contains(&true)
            || texts.iter().any(|text| text.is_some())
            || self.call_graph.is_some()
            || self.percent_limit.is_some()
            || self.percentage != "absolute"
            || self.sort != [SortKey::Comm, SortKey::Dso, SortKey::Symbol]
    }

    fn children(&self, profile: &Profile) -> bool {
        !self.no_children && (self.children || profile.has_stacks())
    }

    fn options(&self, profile: &Profile, sections: usize) -> report::Options {
        let order = match (&self.callers, &self.callees) {
            (Some(_), _) => Some(Order::Callee),
            (_, Some(_)) => Some(Order::Caller),
            _ => None,
        };
        let graph = match order {
            Some(_) => Some(CallGraph { order, ..self.call_graph.unwrap_or_default() }),
            None => self.call_graph.filter(|graph| graph.shown),
        };
        let screen = terminal_size::terminal_size_of(std::io::stdout());
        let rows = screen.map(|(_, height)| usize::from(height.0) / sections);
        report::Options {
            sort: self.sort.clone(),
            children: self.children(profile),
            show_samples: self.show_nr_samples,
            show_period: self.show_total_period,
            graph,
            percent_limit: self.percent_limit.unwrap_or(0.0),
            relative: self.percentage == "relative",
            max_rows: (rows.filter(|_| self.percent_limit.is_none()))
                .map(|rows| rows.saturating_sub(ROWS_AROUND_TABLE).max(10)),
            separator: self.field_separator.clone(),
            quiet: self.quiet,
        }
    }
}
