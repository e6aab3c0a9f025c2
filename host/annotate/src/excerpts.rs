//! The source lines that a listing shows.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use boardperf_wire::{Excerpt, Listing, Problem};
use foldhash::HashMap;

use crate::source::{self, SourceFinder};

/// How many lines are shown on each side of one that has code.
const CONTEXT_LINES: u32 = 2;

/// The lines that have code, by the file's position in the listing's texts.
pub type UsedLines = BTreeMap<u32, BTreeSet<u32>>;
/// The files read so far, as many functions share a header.
pub type SourceTexts = HashMap<PathBuf, Option<Vec<String>>>;

pub fn add(
    listing: &mut Listing,
    used: &UsedLines,
    sources: &SourceFinder,
    own_debug_file: Option<&Path>,
    texts: &mut SourceTexts,
) {
    let changed = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    let built = own_debug_file.and_then(changed);
    let mut missing = Vec::new();
    for (&file, numbers) in used {
        let name = &listing.texts[file as usize];
        let found = sources.find(name, own_debug_file.is_some());
        let text = found.clone().and_then(|path| {
            texts.entry(path).or_insert_with_key(|path| source::read_lines(path)).as_ref()
        });
        let Some((path, text)) = found.zip(text) else {
            missing.push(name.as_str());
            continue;
        };
        // A copy elsewhere than where it was compiled has the time of its copying.
        let is_newer =
            path == Path::new(name) && built.is_some_and(|built| changed(&path) > Some(built));
        if is_newer || numbers.last().is_some_and(|&last| last as usize > text.len()) {
            let message = format!(
                "{} has changed since the build, so its lines may not match",
                path.display()
            );
            listing
                .notes
                .push(Problem::new(message).help("name the source as it was with --source-map"));
        }
        let around = |&line: &u32| {
            line.saturating_sub(CONTEXT_LINES).max(1)..=line.saturating_add(CONTEXT_LINES)
        };
        let shown: BTreeSet<u32> = numbers.iter().flat_map(around).collect();
        let lines =
            shown.into_iter().filter_map(|line| Some((line, text.get(line as usize - 1)?.clone())));
        listing.excerpts.push(Excerpt { file, lines: lines.collect() });
    }
    if let [first, others @ ..] = &missing[..] {
        let message = match others.len() {
            0 => format!("the source file {first} was not found"),
            count => format!("the source file {first} and {count} more were not found"),
        };
        listing.notes.push(
            Problem::new(message)
                .help("say where it is with --source-map BUILD_FOLDER=FOLDER_HERE"),
        );
    }
}
