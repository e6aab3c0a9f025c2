//! The flags of `stat`.

use std::path::PathBuf;

use boardperf_counts::Split;
use boardperf_wire::{Counting, Problem, Tasks};
use clap::{ArgAction, value_parser};

use super::lines::Format;
use crate::event_filters::EventFilters;
use crate::link::{RunArgs, ScopeArgs, TargetArgs};
use crate::prometheus;

#[derive(clap::Args)]
#[command(mut_arg("no_inherit", |flag| flag.short('i')))]
#[command(mut_arg("prometheus", |flag| flag.conflicts_with_all(["repeat", "interval_count", "field_separator", "json_output", "output"])))]
pub struct Args {
    #[command(flatten)]
    filters: EventFilters,

    /// Events, as `boardperf list` names them [default: perf's set]
    #[arg(short, long, value_name = "EVENT,...")]
    event: Vec<String>,

    /// Metrics and groups of them, such as ipc, cache or topdown
    #[arg(short = 'M', long, value_name = "METRIC,...")]
    metrics: Vec<String>,

    /// The same as -M topdown
    #[arg(long)]
    topdown: bool,

    /// Add data caches; twice, instruction cache and TLBs; three times, prefetches
    #[arg(short, long, action = ArgAction::Count)]
    detailed: u8,

    /// Run the command this often, and print means with their error; 0 is until Ctrl-C
    #[arg(short, long, value_name = "N", conflicts_with = "interval_print")]
    pub repeat: Option<u32>,

    /// Print the counts of each interval
    #[arg(short = 'I', long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    pub interval_print: Option<u32>,

    /// Stop after this many intervals
    #[arg(long, value_name = "N", requires = "interval_print")]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    pub interval_count: Option<u64>,

    /// After the intervals, print their sum
    #[arg(long, requires = "interval_print")]
    pub summary: bool,

    /// A row for each CPU
    #[arg(short = 'A', long, group = "split")]
    no_aggr: bool,

    /// A row for each core, with its hardware threads added up
    #[arg(long, group = "split")]
    per_core: bool,

    /// A row for each thread, with -p, -t or -a
    #[arg(long, group = "split", conflicts_with = "cgroup")]
    per_thread: bool,

    /// Write perf's CSV columns, with this between them
    #[arg(short = 'x', long, value_name = "SEPARATOR", allow_hyphen_values = true)]
    #[arg(value_parser = clap::builder::NonEmptyStringValueParser::new())]
    field_separator: Option<String>,

    /// Write perf's JSON, one object a line
    #[arg(short, long, alias = "json", conflicts_with = "field_separator")]
    json_output: bool,

    /// Write the counts here; - is standard output [default: standard error]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Add to the output file
    #[arg(long, requires = "output")]
    pub append: bool,

    #[command(flatten)]
    pub export: prometheus::Args,

    /// Show what each event asks of the kernel
    #[arg(short, long, action = ArgAction::Count)]
    pub verbose: u8,

    #[command(flatten)]
    pub target: TargetArgs,
    #[command(flatten)]
    pub scope: ScopeArgs,
    #[command(flatten)]
    pub run: RunArgs,
}

impl Args {
    pub fn check(&self) -> Result<(), Problem> {
        if self.per_thread && self.tasks() == Tasks::Command {
            let problem = Problem::new("--per-thread needs threads that are already running");
            return Err(problem.help("start the program, then name it with -p; or add -a"));
        }
        if self.repeat.is_some() && self.run.command.is_empty() && self.run.duration.is_none() {
            let problem = Problem::new("--repeat needs runs that end");
            return Err(problem.help("give a command, or --duration"));
        }
        Ok(())
    }

    pub fn settings(&self) -> Counting {
        let topdown = self.topdown.then(|| "topdown".to_owned());
        Counting {
            events: self.event.clone(),
            filters: self.filters.0.clone(),
            metrics: self.metrics.iter().cloned().chain(topdown).collect(),
            detail: self.detailed,
            interval: self.interval_print.map(|milliseconds| u64::from(milliseconds) * 1_000_000),
            per_cpu: self.no_aggr || self.per_core,
            per_thread: self.per_thread,
        }
    }

    pub fn counts_default_set(&self) -> bool {
        self.event.is_empty() && self.metrics.is_empty() && !self.topdown
    }

    pub fn tasks(&self) -> Tasks {
        self.scope.scope(!self.run.command.is_empty()).tasks
    }

    pub fn split(&self) -> Split {
        match (self.no_aggr, self.per_core, self.per_thread) {
            (true, ..) => Split::Cpu,
            (_, true, _) => Split::Core,
            (.., true) => Split::Thread,
            _ => Split::Whole,
        }
    }

    pub fn format(&self) -> Format {
        match self.field_separator.as_deref() {
            Some("\\t") => Format::Csv("\t".into()),
            Some(separator) => Format::Csv(separator.into()),
            None if self.json_output => Format::Json,
            None => Format::Text,
        }
    }
}
