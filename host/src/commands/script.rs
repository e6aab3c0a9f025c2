//! `boardperf script`: every sample as text.

use std::process::ExitCode;

use boardperf_profile::Reach;
use boardperf_render::{report, script};

use crate::reading::{self, FilterArgs, InputArgs};

#[derive(clap::Args)]
pub struct Args {
    /// Print more with each sample: +pid, +srcline
    #[arg(short = 'F', long, value_name = "+FIELD,...", value_delimiter = ',')]
    #[arg(value_parser = ["+pid", "+srcline"], hide_possible_values = true)]
    fields: Vec<String>,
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
    let has_field = |name| args.fields.iter().any(|field| field == name);
    let mut query = args.filter.query(&profile, &args.input.names)?;
    query.reach = Reach::SampledInstruction;
    query.wanted.lines = has_field("+srcline");
    let events = args.filter.events(&profile)?;
    let timeline = reading::timeline(&profile, &query, &events);
    let options = script::Options {
        stacks: !args.hide_call_graph,
        max_stack: args.max_stack.unwrap_or(usize::MAX),
        nanoseconds: args.ns,
        pids: has_field("+pid"),
        lines: query.wanted.lines,
    };
    reading::stdout(|out| {
        if args.header {
            report::write_header(out, &profile)?;
        }
        script::write(out, &timeline, options)
    })?;
    Ok(ExitCode::SUCCESS)
}
