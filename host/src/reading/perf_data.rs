//! Opens a capture that Linux perf made.

use std::fs;
use std::io::{self, BufRead};
use std::path::Path;
use std::time::UNIX_EPOCH;

use anyhow::Context;
use boardperf_perfdata::{Options, import};
use boardperf_profile::{Builder, Profile};
use boardperf_symbols::{Search, map_file};

use super::{NameArgs, Progress};
use crate::diagnostics;

/// `input` reads `path`, which may be a pipe.
pub fn open(names: &NameArgs, path: &Path, mut input: impl BufRead) -> anyhow::Result<Profile> {
    let name = &path.display().to_string();
    let cannot_read = || format!("cannot read {name}");
    // Records are sorted and unwound where they lie, so a pipe goes through a file.
    let mut spooled = None;
    let file = if path != "-" && path.is_file() {
        path
    } else {
        let file = spooled.insert(tempfile::NamedTempFile::new().context("no temporary file")?);
        io::copy(&mut input, file)
            .with_context(|| format!("cannot copy {name} to a temporary file"))?;
        file.path()
    };
    let bytes = map_file(file).with_context(cannot_read)?;
    let written = fs::metadata(file).and_then(|file| file.modified()).with_context(cannot_read)?;
    let kallsyms = names.kallsyms.as_ref().map(|path| {
        fs::read(path).with_context(|| format!("cannot read --kallsyms {}", path.display()))
    });

    let search = &Search { trust_paths: true, ..names.search()? };
    let options = Options {
        name,
        search,
        kallsyms: kallsyms.transpose()?,
        unix_seconds: written.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs(),
    };
    let mut builder = Builder::new(search.clone());
    let progress = Progress::new("reading", Some(bytes.len() as u64));
    let damage =
        import(&bytes, options, &mut |frame| builder.add(frame), &mut |at| progress.set(at))?;
    drop(progress);
    damage.iter().for_each(diagnostics::warn);
    Ok(builder.finish())
}
