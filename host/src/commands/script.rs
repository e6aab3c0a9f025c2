//! `boardperf script`: every sample as text.

use std::process::ExitCode;

use boardperf_profile::Reach;
use boardperf_render::report;
use boardperf_render::script::{self, Field, Fields};

use crate::reading::{self, FilterArgs, InputArgs};

#[derive(clap::Args)]
pub struct Args {
    /// What to print, of comm, pid, tid, cpu, time, period, event, ip, sym, symoff, dso and
    /// srcline; +FIELD and -FIELD change the usual ones
    #[arg(short = 'F', long, value_name = "FIELD,...", allow_hyphen_values = true)]
    fields: Option<Fields>,
    /// Print one line for each sample, without its stack
    #[arg(short = 'G', long)]
    hide_call_graph: bool,
    /// Print at most this many frames of a stack
    #[arg(long, value_name = "FRAMES")]
    max_stack: Option<usize>,
    /// Print times to the nanosecond
    #[arg(long)]
    ns: bool,
    /// Show the facts of the board and the run
    #[arg(long)]
    header: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    filter: FilterArgs,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let profile = args.input.open()?;
    let fields = args.fields.unwrap_or_default();
    let mut query = args.filter.query(&profile, &args.input.names)?;
    query.reach = Reach::SampledInstruction;
    query.wanted.lines = fields.has(Field::SourceLine);
    let events = args.filter.events(&profile)?;
    let timeline = reading::timeline(&profile, &query, &events);
    let options = script::Options {
        stacks: !args.hide_call_graph,
        max_stack: args.max_stack.unwrap_or(usize::MAX),
        nanoseconds: args.ns,
        fields,
    };
    reading::stdout(|out| {
        if args.header {
            report::write_header(out, &profile)?;
        }
        script::write(out, &timeline, options)
    })?;
    Ok(ExitCode::SUCCESS)
}
