//! `boardperf diff`: two captures, or two saved `stat` runs, side by side.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use boardperf_profile::{Profile, Split, Summary};
use boardperf_render::diff::{Comparison, Options, Side, stat};
use boardperf_render::flame::Flame;
use boardperf_wire::Problem;

use crate::diagnostics;
use crate::reading::{self, FilterArgs, NameArgs, Progress};

/// Apart from 1, which is any error, and 2, which is a mistake on the command line.
const THRESHOLD_PASSED: u8 = 3;
const MAX_STAT_BYTES: u64 = 256 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// The earlier capture, or saved `stat -j` run
    #[arg(default_value = "boardperf.data.old")]
    baseline: PathBuf,
    /// The later one
    #[arg(default_value = "boardperf.data")]
    new: PathBuf,
    /// Exit with status 3 if a function or the run grew, beyond noise, by more than this percentage
    /// of the run; for `stat` runs, if an event grew by more than this percentage
    #[arg(long, value_name = "PERCENT", value_parser = reading::percentage)]
    threshold: Option<f64>,
    /// Both runs did the same work: compare functions by cost, and not by share
    #[arg(long)]
    absolute: bool,
    /// Compare each function with all that it calls
    #[arg(long)]
    children: bool,
    /// Also list small functions that differ only by noise
    #[arg(long)]
    all: bool,
    /// Also write a differential flame graph; with `-`, write only that, to standard output
    #[arg(long, short_alias = 'o', value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Separate columns with this, and do not pad them
    #[arg(short = 't', long, value_name = "TEXT")]
    #[arg(value_parser = clap::builder::NonEmptyStringValueParser::new())]
    field_separator: Option<String>,
    #[command(flatten)]
    names: NameArgs,
    #[command(flatten)]
    filter: FilterArgs,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let paths = [&args.baseline, &args.new];
    let is_capture = paths.map(|path| !path.is_file() || reading::holds_capture(path));
    let (written, grown) = match is_capture {
        [true, true] => args.captures()?,
        [false, false] => args.stat_runs()?,
        [baseline_is_capture, _] => {
            paths.iter().try_for_each(|path| reading::open_input(path).map(drop))?;
            read_stat_run(paths[usize::from(baseline_is_capture)])?;
            Err(Problem::new("a capture cannot be compared with a `stat` run")
                .help("give two captures, or two runs saved with `stat -j`"))?
        }
    };
    // A reader that went away, as `head` does, must not turn a failure into a pass.
    let Some(threshold) = args.threshold.filter(|_| !grown.is_empty()) else {
        return written.map(|()| ExitCode::SUCCESS);
    };
    let message = format!("the growth is over the threshold of {threshold}%");
    let _ = diagnostics::fail(&Problem { notes: grown, ..Problem::new(message) }.into());
    Ok(ExitCode::from(THRESHOLD_PASSED))
}

/// How writing went, and what grew past the threshold.
type Outcome = (anyhow::Result<()>, Vec<String>);

impl Args {
    fn captures(&self) -> anyhow::Result<Outcome> {
        let profiles = [self.names.open(&self.baseline)?, self.names.open(&self.new)?];
        let names = [&self.baseline, &self.new].map(|path| path.display().to_string());
        let events = self.common_event(&profiles)?;
        let summary = |side: usize| self.summary(&profiles[side], events[side], &names[side]);
        let summaries = [summary(0)?, summary(1)?];
        let sides =
            [0, 1].map(|i| Side { name: &names[i], profile: &profiles[i], summary: &summaries[i] });
        let options = Options { children: self.children, absolute: self.absolute };
        let comparison = Comparison::new(sides, options);
        if let Some(path) = &self.svg {
            reading::write_to(path, |out| Flame::differential(&comparison).write(out))?;
        }
        let written = match &self.svg {
            Some(path) if path == "-" => Ok(()),
            _ => reading::stdout(|out| {
                comparison.write(out, self.all, self.field_separator.as_deref())
            }),
        };
        Ok((written, comparison.regressions(self.threshold.unwrap_or(f64::INFINITY))))
    }

    fn common_event(&self, [old, new]: &[Profile; 2]) -> anyhow::Result<[u32; 2]> {
        let in_old = |event: u32| {
            let name = &new.events[event as usize].name;
            old.events.iter().position(|other| other.name == *name).map(|index| index as u32)
        };
        let mut events = self.filter.events(new)?;
        events.retain(|&event| in_old(event).is_some());
        let chosen = (!events.is_empty()).then(|| reading::one_event(new, &events));
        chosen.and_then(|event| Some([in_old(event)?, event])).ok_or_else(|| {
            let list = |profile: &Profile| {
                profile.events.iter().map(|event| &*event.name).collect::<Vec<_>>().join(", ")
            };
            Problem::new("the captures have no such event in common")
                .note(format!("the baseline has {}; the new one has {}", list(old), list(new)))
                .help("record both with the same -e, as the same user")
                .into()
        })
    }

    fn summary(&self, profile: &Profile, event: u32, name: &str) -> anyhow::Result<Summary> {
        let query = self.filter.query(profile, &self.names)?;
        let summary =
            Progress::during("finding names", || query.summary(profile, event, Split::NONE));
        if summary.tally.rows.is_empty() {
            return Err(reading::nothing_chosen(profile)).context(format!("cannot compare {name}"));
        }
        for warning in reading::doubts(profile, &summary) {
            let message = format!("{name}: {}", warning.message);
            diagnostics::warn(&Problem { message, ..warning.clone() });
        }
        if summary.quality.named_frames.is_some_and(|named| named < 0.5) {
            let message = format!("{name}: {}", summary.quality.summary());
            let help = "unnamed code is compared by module; give each build with --debug-dir";
            diagnostics::warn(&Problem::new(message).help(help));
        }
        Ok(summary)
    }

    fn stat_runs(&self) -> anyhow::Result<Outcome> {
        let runs = [read_stat_run(&self.baseline)?, read_stat_run(&self.new)?];
        if self.svg.is_some() {
            Err(Problem::new("a `stat` run has no stacks to draw").help("leave out --svg"))?;
        }
        let comparison = stat::Comparison::new(&runs, self.filter.event.as_deref());
        if !comparison.has_common_event() {
            Err(Problem::new("no such event was counted in both runs")
                .help("run `stat` with the same -e both times"))?;
        }
        let written = reading::stdout(|out| comparison.write(out, self.field_separator.clone()));
        Ok((written, comparison.regressions(self.threshold.unwrap_or(f64::INFINITY))))
    }
}

fn read_stat_run(path: &Path) -> anyhow::Result<stat::Run> {
    let (name, (input, size)) = (path.display().to_string(), reading::open_input(path)?);
    if size > Some(MAX_STAT_BYTES) {
        anyhow::bail!("{name} is no capture, and is over the 256 MiB limit for a `stat` run");
    }
    let mut bytes = Vec::new();
    input.take(MAX_STAT_BYTES).read_to_end(&mut bytes).context(format!("cannot read {name}"))?;
    Ok(stat::Run::parse(&String::from_utf8_lossy(&bytes), &name)?)
}
