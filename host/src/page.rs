//! The HTML page, as `export --format html` writes it and `report --open` shows it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use boardperf_annotate::Annotator;
use boardperf_page::Page;
use boardperf_profile::{Profile, Query};
use boardperf_wire::Problem;

use crate::commands::SourceArgs;
use crate::{diagnostics, reading};

#[derive(clap::Args)]
#[command(next_help_heading = "Source")]
pub struct CodeArgs {
    #[command(flatten)]
    sources: SourceArgs,
    /// Show instructions and line numbers without the source's text, as for a page that you share
    #[arg(long)]
    no_source: bool,
}

impl CodeArgs {
    pub fn annotator(&self, profile: &Profile) -> Annotator {
        if self.no_source { Annotator::without_source() } else { self.sources.annotator(profile) }
    }
}

pub fn write(
    path: &Path,
    profile: &Profile,
    query: &Query,
    events: &[u32],
    code: &CodeArgs,
    title: Option<&str>,
) -> Result<()> {
    let timeline = &reading::timeline(profile, query, events);
    let page =
        Page { timeline, selection: &query.selection, annotator: &code.annotator(profile), title };
    reading::write_to(path, |out| page.write(out))
}

/// In the working folder, as a sandboxed browser can read neither temporary nor hidden ones.
pub fn path_for(capture: &Path) -> PathBuf {
    let name = capture.file_name().filter(|name| *name != "-");
    let mut name = name.unwrap_or("boardperf.data".as_ref()).to_owned();
    name.push(".html");
    name.into()
}

pub fn open(path: &Path) -> Result<()> {
    diagnostics::say("boardperf", &format!("opening {}", path.display()));
    opener::open_browser(std::path::absolute(path)?).map_err(|error| {
        let problem =
            Problem::new("cannot start a browser").note(format!("{:#}", anyhow::Error::new(error)));
        problem
            .help(format!("open {} yourself, or name a browser in BROWSER", path.display()))
            .into()
    })
}
