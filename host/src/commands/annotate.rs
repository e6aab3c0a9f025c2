//! `boardperf annotate`: where in a function the time went.

use std::io::Write;
use std::process::ExitCode;

use boardperf_annotate::{Annotator, Sampled, SourceMap, text};
use boardperf_profile::{Profile, Query, Reach, Split};
use boardperf_wire::Problem;

use crate::reading::{self, FilterArgs, InputArgs, Progress};

/// How many functions are shown when the user names none and sets no limit.
const DEFAULT_FUNCTIONS: usize = 5;

#[derive(clap::Args)]
pub struct Args {
    /// The function, as `report` names it [default: the five hottest]
    function: Option<String>,
    /// Show every function with at least this percentage of the samples
    #[arg(long, value_name = "PERCENT", value_parser = reading::percentage)]
    percent_limit: Option<f64>,
    /// Show the cold parts of long functions too
    #[arg(long)]
    full: bool,
    /// Show numbers of samples in place of percentages
    #[arg(short = 'n', long)]
    show_nr_samples: bool,
    /// Leave out the source
    #[arg(long)]
    no_source: bool,
    /// Leave out the instructions
    #[arg(long, conflicts_with = "no_source")]
    no_asm: bool,
    /// Accepted as in perf; the output is always text
    #[arg(long, hide = true)]
    stdio: bool,
    #[command(flatten)]
    sources: SourceArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    filter: FilterArgs,
}

/// The flag of every command that shows source.
#[derive(clap::Args)]
pub struct SourceArgs {
    /// Where source that was built under FROM lies here; a bare folder is searched by the paths'
    /// endings [repeatable]
    #[arg(long, value_name = "FROM=TO")]
    source_map: Vec<SourceMap>,
}

impl SourceArgs {
    pub fn annotator(&self, profile: &Profile) -> Annotator {
        Annotator::new(profile.symbolizer.search(), self.source_map.clone())
    }
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let profile = args.input.open()?;
    let event = reading::one_event(&profile, &args.filter.events(&profile)?);
    let mut query = args.filter.query(&profile, &args.input.names)?;
    query.code.functions.extend(args.function.clone());
    let is_named = !query.code.functions.is_empty();
    query.reach = Reach::SampledInstruction;
    query.wanted.inlines &= is_named;

    let (mut functions, all) =
        Progress::during("finding names", || sampled(&profile, &query, event));
    if functions.is_empty() {
        let wanted = std::mem::take(&mut query.code.functions);
        let others = if is_named { sampled(&profile, &query, event).0 } else { Vec::new() };
        functions = in_any_namespace(&profile, others, &wanted)?;
    }
    let shown = match args.percent_limit {
        Some(limit) => functions.partition_point(|one| one.weight.share_of(all) * 100.0 >= limit),
        None if is_named => functions.len(),
        None => functions.len().min(DEFAULT_FUNCTIONS),
    };
    let annotator =
        if args.no_source { Annotator::without_source() } else { args.sources.annotator(&profile) };
    let options = text::Options {
        source: !args.no_source,
        instructions: !args.no_asm,
        full: args.full,
        samples: args.show_nr_samples,
    };
    let event = &profile.events[event as usize].name;
    reading::stdout(|out| {
        for function in &functions[..shown] {
            text::write(out, &annotator.annotate(&profile, function), all, event, options)?;
        }
        match functions.len() - shown {
            0 => Ok(()),
            more => {
                writeln!(out, "# Functions not shown: {more}. Name one, or set --percent-limit.")
            }
        }
    })?;
    Ok(ExitCode::SUCCESS)
}

/// The chosen functions, and the weight of all samples.
fn sampled(
    profile: &Profile,
    query: &Query,
    event: u32,
) -> (Vec<Sampled>, boardperf_profile::Weight) {
    let summary = query.summary(profile, event, Split::NONE);
    let stacks = summary.tally.rows.iter().map(|row| (row.stack, row.weight));
    (Sampled::all(profile, &summary.names, stacks), summary.tally.unfiltered)
}

/// Those of `functions` that `names` give without their namespace or class. There must be one.
fn in_any_namespace(
    profile: &Profile,
    mut functions: Vec<Sampled>,
    names: &[String],
) -> Result<Vec<Sampled>, Problem> {
    let tails = Vec::from_iter(names.iter().map(|name| format!("::{name}")));
    let is_named = |function: &mut Sampled| tails.iter().any(|tail| function.name.ends_with(tail));
    let named = Vec::from_iter(functions.extract_if(.., is_named));
    match names.last() {
        _ if !named.is_empty() => Ok(named),
        Some(wanted) if !functions.is_empty() => Err(not_sampled(wanted, &functions)),
        _ => Err(reading::nothing_chosen(profile)),
    }
}

fn not_sampled(wanted: &str, functions: &[Sampled]) -> Problem {
    let lower = wanted.to_lowercase();
    let (similar, others): (Vec<_>, Vec<_>) = functions
        .iter()
        .map(|function| &*function.name)
        .partition(|name| name.to_lowercase().contains(&lower));
    let (kind, names) =
        if similar.is_empty() { ("the hottest", others) } else { ("similar", similar) };
    Problem::new(format!("no sample fell in the code of `{wanted}` itself")).help(format!(
        "{kind} functions with samples are: {}",
        names[..names.len().min(5)].join(", ")
    ))
}
