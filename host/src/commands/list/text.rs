//! A listing for people: a line to an entry, so that grep works, and a block to a kind.

use std::io::{self, Write};
use std::mem::discriminant;

use boardperf_tables::{Detail, Entry, Listing, Part};
use boardperf_wire::printable;

/// A longer name or encoding pushes only its own line to the right.
const WIDEST_COLUMN: usize = 44;

pub fn write(listing: &Listing, out: &mut impl Write) -> io::Result<()> {
    let mut gap = "";
    if let Some(board) = &listing.board {
        writeln!(out, "Board: {}", printable(board))?;
        gap = "\n";
    }
    for part in &listing.parts {
        for block in
            part.entries.chunk_by(|a, b| discriminant(&a.detail) == discriminant(&b.detail))
        {
            writeln!(out, "{gap}{}", printable(&heading(part, &block[0].detail)))?;
            gap = "\n";
            if let Some(absence) = &part.absence {
                writeln!(
                    out,
                    "  Not supported: {}. `boardperf doctor` says why.",
                    printable(absence)
                )?;
            }
            write_block(part, block, out)?;
        }
    }
    Ok(())
}

fn heading(part: &Part, detail: &Detail) -> String {
    let kind = match detail {
        Detail::Tracepoint => return part.title.clone(),
        Detail::Event { .. } if part.table.is_none() && !part.title.is_empty() => {
            return part.title.clone();
        }
        Detail::Event { .. } => "Events",
        Detail::Metric { .. } => "Metrics",
        Detail::Group { .. } => "Metric groups",
        Detail::Master { .. } => "Bus masters",
    };
    match &part.table {
        Some(table) => format!("{kind} of {} (table {table}: {})", part.pmu, part.title),
        None => format!("{kind} of {}", part.pmu),
    }
}

fn write_block(part: &Part, block: &[Entry], out: &mut impl Write) -> io::Result<()> {
    let rows: Vec<_> = block
        .iter()
        .map(|entry| cells(part, entry).map(|cell| printable(&cell).into_owned()))
        .collect();
    let width = |column: usize| {
        let lengths = rows.iter().map(|row| row[column].chars().count());
        lengths.filter(|&length| length <= WIDEST_COLUMN).max().unwrap_or(0)
    };
    let (names, middle) = (width(0), width(1));
    for (entry, [name, second, description]) in block.iter().zip(&rows) {
        let second = if middle == 0 && second.is_empty() {
            String::new()
        } else {
            format!("{second:middle$}  ")
        };
        writeln!(out, "{}", format!("  {name:names$}  {second}{description}").trim_end())?;
        if let Detail::Metric { formula, scale, .. } = &entry.detail {
            let scaled =
                if *scale == 1.0 { formula.clone() } else { format!("({formula}) * {scale}") };
            writeln!(out, "      = {}", printable(scaled.trim()))?;
        }
    }
    Ok(())
}

/// The name, the encoding or unit, and the description with its remarks.
fn cells(part: &Part, entry: &Entry) -> [String; 3] {
    let mut name = entry.name.clone();
    let mut words = vec![entry.description.clone()];
    let second = match &entry.detail {
        Detail::Event { alias, terms, flags, attributes, .. } => {
            name.extend(alias.iter().flat_map(|alias| [" or ", alias]));
            words.extend(flags.iter().map(|flag| format!("[{}]", flag.meaning())));
            words.extend(attributes.iter().map(|(field, value)| format!("{field}={value}")));
            terms.clone()
        }
        Detail::Metric { unit, origin, .. } => {
            words.extend(origin.caveat().map(|caveat| format!("[{caveat}]")));
            unit.clone()
        }
        Detail::Group { members } => {
            words[0].extend((!entry.description.is_empty()).then_some(':'));
            words.push(members.join(", "));
            String::new()
        }
        Detail::Master { filter } => filter.clone(),
        Detail::Tracepoint => String::new(),
    };
    words.extend(entry.missing.as_ref().map(|why| match part.absence {
        Some(_) => "[not supported]".to_owned(),
        None => format!("[not supported: {why}]"),
    }));
    words.retain(|word| !word.is_empty());
    [name, second, words.join(" ")]
}
