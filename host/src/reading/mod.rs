//! What every command that reads a capture shares: its flags, opening it, and where output goes.

mod filter;
mod output;
mod perf_data;
mod progress;
mod traffic;

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::Context;
use boardperf_profile::capture::Reader;
use boardperf_profile::{Builder, Profile, Query, Summary, Timeline};
use boardperf_symbols::Search;
use boardperf_wire::Problem;

pub use filter::{FilterArgs, nothing_chosen, one_event};
pub use output::{holds_capture, stdout, write_to};
pub use progress::Progress;
pub use traffic::Threshold;

use crate::diagnostics;

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub struct InputArgs {
    /// The capture or perf.data to read; `-` is standard input
    #[arg(short, long, value_name = "FILE", default_value = "boardperf.data")]
    pub input: PathBuf,
    #[command(flatten)]
    pub names: NameArgs,
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Names")]
pub struct NameArgs {
    /// A folder laid out like the board's root, with its programs or their debug files [repeatable]
    #[arg(long, value_name = "DIR", visible_alias = "symfs")]
    pub sysroot: Vec<PathBuf>,
    /// A folder of any layout with unstripped programs or debug files, or one such file, like
    /// vmlinux [repeatable]
    #[arg(long, value_name = "DIR", alias = "vmlinux")]
    pub debug_dir: Vec<PathBuf>,
    /// For a perf.data: a copy of the board's /proc/kallsyms
    #[arg(long, value_name = "FILE")]
    pub kallsyms: Option<PathBuf>,
    /// Do not show inlined functions
    #[arg(long, overrides_with = "inline")]
    pub no_inline: bool,
    #[arg(long, hide = true)]
    inline: bool,
}

impl InputArgs {
    pub fn open(&self) -> anyhow::Result<Profile> {
        self.names.open(&self.input)
    }
}

impl NameArgs {
    pub fn search(&self) -> anyhow::Result<Search> {
        Search::new(self.sysroot.clone(), self.debug_dir.clone())
    }

    /// Reads as much of the capture as is sound, and warns if that is not all.
    pub fn open(&self, path: &Path) -> anyhow::Result<Profile> {
        let name = path.display().to_string();
        let (mut input, size) = open_input(path)?;
        if input.fill_buf().is_ok_and(boardperf_perfdata::is_perf_data) {
            return perf_data::open(self, path, input);
        }
        let mut builder = Builder::new(self.search()?);
        let progress = Progress::new("reading", size);
        let damage = Reader::new(input, &name)?.feed(&mut builder, |bytes| progress.set(bytes));
        drop(progress);

        let profile = builder.finish();
        match damage {
            Some(damage) => diagnostics::warn(&damage.problem(&name)),
            None if profile.ended.is_none() => diagnostics::warn(
                &Problem::new(format!(
                    "{name} is cut short: it does not reach the recording's end"
                ))
                .note("the recording is still going on, or was stopped by force"),
            ),
            None => {}
        }
        Ok(profile)
    }
}

/// The input, and its size if it is a regular file.
pub fn open_input(path: &Path) -> anyhow::Result<(Box<dyn BufRead>, Option<u64>)> {
    if path == "-" {
        return Ok((Box::new(io::stdin().lock()), None));
    }
    if path.is_dir() {
        Err(Problem::new(format!("{} is a folder", path.display())).help("name a capture file"))?;
    }
    let file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Err(Problem::new(format!("{} does not exist", path.display()))
                .help("make a capture with `boardperf record`, or name one with -i"))?
        }
        opened => opened.with_context(|| format!("cannot open {}", path.display()))?,
    };
    let size = file.metadata().ok().filter(|file| file.is_file()).map(|file| file.len());
    Ok((Box::new(BufReader::with_capacity(64 << 10, file)), size))
}

/// The warnings about a summary, without the agent's notes: `record` and `report` show those.
pub fn doubts<'a>(profile: &Profile, summary: &'a Summary) -> impl Iterator<Item = &'a Problem> {
    summary.quality.warnings.iter().filter(|warning| !profile.notes.contains(warning))
}

/// The query's samples one by one, with a warning if there are none.
pub fn timeline<'a>(profile: &'a Profile, query: &'a Query, events: &[u32]) -> Timeline<'a> {
    let timeline = Progress::during("finding names", || query.timeline(profile, events));
    if timeline.is_empty() && !events.is_empty() {
        diagnostics::warn(&nothing_chosen(profile));
    }
    timeline
}

/// Reads a flag's value such as `2.5` or `2.5%`.
pub fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_suffix('%').parse().ok();
    number
        .filter(|number| (0.0..f64::INFINITY).contains(number))
        .ok_or("write a number such as 2.5")
}
