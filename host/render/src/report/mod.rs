//! The text report, in the form of `perf report --stdio`.

mod calls;
mod columns;
mod graph;
mod header;

use std::cmp::Reverse;
use std::io::{self, Write};

use boardperf_profile::{CodeFilter, Entry, Owner, Profile, Summary, Weight};

pub use calls::write_call_times;
pub use columns::SortKey;
use columns::{Key, Keys};
pub use graph::{CallGraph, Order};
pub use header::{write_header, write_warnings};

use crate::table::{Align, Table};

#[derive(Debug, Clone, Default)]
pub struct Options {
    pub sort: Vec<SortKey>,
    pub children: bool,
    pub show_samples: bool,
    pub show_period: bool,
    pub graph: Option<CallGraph>,
    pub percent_limit: f64,
    /// Shares are of the samples that passed the filters, not of all.
    pub relative: bool,
    /// Keeps the table to about this many rows.
    pub max_rows: Option<usize>,
    pub separator: Option<String>,
    pub quiet: bool,
}

/// One event's section. With children, only the frames that pass `filter` make entries.
pub fn write(
    out: &mut impl Write,
    profile: &Profile,
    summary: &Summary,
    filter: &CodeFilter,
    options: &Options,
) -> io::Result<()> {
    let Summary { tree, names, tally, .. } = summary;
    let whole = if options.relative { tree.total() } else { tally.unfiltered };
    let keys = Keys::new(profile, summary, &options.sort);
    let by_line = options.sort.iter().any(|key| key.needs_lines()) || !filter.lines.is_empty();
    let owner = if by_line { Owner::Inlined } else { Owner::Outer };
    let filtering = options.children && !filter.is_empty();
    let mut entries = tree.flat(names, owner, |task, frame| {
        (!filtering || filter.passes(profile, names, frame)).then(|| keys.of(task, frame))
    });

    let rank = |entry: &Entry<Key>| if options.children { entry.total } else { entry.own };
    entries.retain(|entry| {
        rank(entry).samples > 0 && rank(entry).share_of(whole) * 100.0 >= options.percent_limit
    });
    // Of two with the same total, the one with less self time is the caller, and comes first.
    entries.sort_by_key(|entry| (Reverse(rank(entry)), entry.own));
    let hidden = options.max_rows.map_or(0, |rows| keep_hottest(&mut entries, rows));

    let mut table = Table::new(titles(options), options.separator.clone());
    for entry in &entries {
        table.push(numbers(entry, whole, options).chain(keys.cells(&entry.key)));
    }
    if !options.quiet {
        header::write_event(out, profile, summary, whole)?;
        table.write_titles(out)?;
    }
    for (row, entry) in entries.iter().enumerate() {
        table.write_row(out, row)?;
        if let Some(graph) = &options.graph {
            graph.write(out, summary, entry, options.children, whole)?;
        }
    }
    if hidden > 0 && !options.quiet {
        writeln!(out, "#\n# {hidden} smaller entries are left out; --percent-limit 0 shows all")?;
    }
    Ok(())
}

/// Half the rows go to the most self time, which long chains of callers would crowd out.
fn keep_hottest(entries: &mut Vec<Entry<Key>>, rows: usize) -> usize {
    let mut by_own: Vec<_> = (0..entries.len()).filter(|&i| entries[i].own.samples > 0).collect();
    by_own.sort_by_key(|&index| Reverse(entries[index].own));
    by_own.truncate(rows / 2);
    let (all, mut others, mut index) = (entries.len(), rows - by_own.len(), 0);
    entries.retain(|_| {
        let is_hot = by_own.contains(&index);
        let kept = is_hot || others > 0;
        others -= usize::from(kept && !is_hot);
        index += 1;
        kept
    });
    all - entries.len()
}

fn titles(options: &Options) -> impl Iterator<Item = (&'static str, Align)> {
    let numbers = [
        options.children.then_some(("Children", Align::Right(8))),
        Some((if options.children { "Self" } else { "Overhead" }, Align::Right(8))),
        options.show_samples.then_some(("Samples", Align::Right(12))),
        options.show_period.then_some(("Period", Align::Right(12))),
    ];
    numbers.into_iter().flatten().chain(options.sort.iter().map(|key| (key.title(), Align::Left)))
}

fn numbers(entry: &Entry<Key>, whole: Weight, options: &Options) -> impl Iterator<Item = String> {
    let percent = |weight: Weight| format!("{:.2}%", weight.share_of(whole) * 100.0);
    let cells = [
        options.children.then(|| percent(entry.total)),
        Some(percent(entry.own)),
        options.show_samples.then(|| entry.own.samples.to_string()),
        options.show_period.then(|| entry.own.period.to_string()),
    ];
    cells.into_iter().flatten()
}
