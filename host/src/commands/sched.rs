//! `boardperf sched`: how long threads wait for a CPU, and what they wait behind.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use boardperf_profile::TimeRanges;
use boardperf_render::sched;
use boardperf_wire::{Problem, Scheduling};

use super::record;
use crate::diagnostics;
use crate::reading::{self, NameArgs};

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
#[group(skip)]
pub struct Args {
    #[command(subcommand)]
    step: Option<Step>,
    /// Show this capture, and record nothing
    #[arg(short, long, value_name = "FILE")]
    input: Option<PathBuf>,
    #[command(flatten)]
    view: ViewArgs,
    #[command(flatten)]
    record: record::Args,
}

#[derive(clap::Subcommand)]
enum Step {
    /// Only record
    Record(Box<record::Args>),
    /// Only show a capture, made by `sched` or by `record --off-cpu`
    Latency {
        #[arg(short, long, value_name = "FILE", default_value = "boardperf.data")]
        input: PathBuf,
        #[command(flatten)]
        view: ViewArgs,
    },
}

#[derive(clap::Args)]
struct ViewArgs {
    /// Write one JSON object a line
    #[arg(short, long)]
    json: bool,
    /// Only these times, written as for `report`
    #[arg(long, value_name = "RANGES")]
    time: Option<String>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let record = |mut args: record::Args| {
        args.scheduling = Some(Scheduling::Latency);
        record::run(args)
    };
    match (args.step, args.input) {
        (Some(Step::Record(args)), _) => record(*args),
        (Some(Step::Latency { input, view }), _) => view.show(&input).map(|()| ExitCode::SUCCESS),
        (None, Some(input)) => args.view.show(&input).map(|()| ExitCode::SUCCESS),
        (None, None) => {
            let capture = args.record.store.output.clone();
            let status = record(args.record)?;
            args.view.show(&capture).map(|()| status)
        }
    }
}

impl ViewArgs {
    fn show(&self, capture: &Path) -> anyhow::Result<()> {
        let profile = NameArgs::default().open(capture)?;
        let schedule = &profile.schedule;
        if schedule.steps.is_empty() {
            Err(Problem::new(format!("{} holds nothing of the scheduler", capture.display()))
                .help("record with `boardperf sched`, or with `boardperf record --off-cpu`"))?;
        }
        if let lost @ 1.. = schedule.lost() {
            let message = format!("{lost} events were lost; the delays around them are left out");
            diagnostics::warn(
                &Problem::new(message).help("record with larger rings, as with -m 16M"),
            );
        }
        let times = self.time.as_ref().map(|text| TimeRanges::parse(text, &profile.span()));
        let times = times.transpose()?;
        let threads = schedule.latencies(|time| times.as_ref().is_none_or(|it| it.contains(time)));
        reading::stdout(|out| match self.json {
            true => sched::write_json(out, schedule, &threads),
            false => sched::write(out, schedule, &threads),
        })
    }
}
