//! The table for people: perf's columns, then the metrics and their trees.

use std::io::{self, Write};

use boardperf_counts::{MetricRow, Part, Split, Suggestion, Tally, Value};
use boardperf_wire::printable;

use super::lines::{self, EventLine, Lines, Moment, Style};
use super::records::metric_decimals;

const NAME_WIDTH: usize = 32;
const FIGURE_WIDTH: usize = 35;

pub fn title(out: &mut impl Write, subject: &str, runs: Option<u64>) -> io::Result<()> {
    let runs = runs.map(|runs| format!(" ({runs} run{})", if runs == 1 { "" } else { "s" }));
    let (subject, runs) = (printable(subject), runs.unwrap_or_default());
    writeln!(out, "\n Performance counter stats for {subject}{runs}:\n")
}

pub fn column_titles(out: &mut impl Write, split: Split) -> io::Result<()> {
    let part = match split {
        Split::Whole => "",
        Split::Cpu => "CPU     ",
        Split::Core => "core           cpus ",
        Split::Thread => "                comm-tid ",
    };
    writeln!(out, "#           time {part}{:>18} unit events", "counts")
}

pub fn body(out: &mut impl Write, style: &Style, lines: &Lines) -> io::Result<()> {
    let in_interval = matches!(lines.moment, Moment::Interval(_));
    // A stream of metrics is hard enough to follow without their operands.
    let events = || lines.events.iter().filter(|line| !(in_interval && line.is_operand));
    let width = events().map(|line| event_name(line).chars().count()).fold(NAME_WIDTH, usize::max);
    for line in events() {
        writeln!(
            out,
            "{}{}",
            prefix(style, lines.moment, line.part),
            event(line, width).trim_end()
        )?;
    }
    let same_block = |(a, one): &(&Part, MetricRow), (b, other): &(&Part, MetricRow)| {
        std::ptr::eq(*a, *b) && std::ptr::eq(one.section, other.section)
    };
    for block in lines.metrics.chunk_by(same_block) {
        let (part, first) = &block[0];
        let (prefix, rows) = (prefix(style, lines.moment, part), block.iter().map(|(_, row)| row));
        if !in_interval {
            writeln!(out)?;
            if let Some(heading) = heading(first) {
                writeln!(out, " {}:", printable(&heading))?;
            }
        }
        let explained = !in_interval && style.split == Split::Whole;
        for line in metrics(&rows.collect::<Vec<_>>(), in_interval, explained) {
            writeln!(out, "{prefix}{}", printable(line.trim_end()))?;
        }
    }
    Ok(())
}

fn prefix(style: &Style, moment: Moment, part: &Part) -> String {
    let time = match moment {
        Moment::Interval(time) => format!("{:>16} ", lines::seconds(time)),
        Moment::Summary | Moment::Whole => String::new(),
    };
    match style.split {
        Split::Whole => time,
        Split::Cpu => format!("{time}CPU{:<5}", part.label),
        Split::Core => format!("{time}{:<14} {:>4} ", part.label, part.cpus),
        Split::Thread => format!("{time}{:>24} ", thread_label(&part.label)),
    }
}

/// The kernel's workers have long names, which perf cuts too.
fn thread_label(label: &str) -> String {
    let (name, tid) = label.rsplit_once('-').unwrap_or((label, ""));
    format!("{:.16}-{tid}", printable(name))
}

fn event_name(line: &EventLine) -> String {
    let indent = if line.row.core_type.is_some() { "  " } else { "" };
    format!("{indent}{}", printable(&line.row.name()))
}

fn event(line: &EventLine, width: usize) -> String {
    let row = &line.row;
    let figure = line.derived.map_or(String::new(), |it| {
        let (value, decimals) = (it.value, it.decimals);
        match (it.is_percentage, decimals) {
            (true, _) => format!("# {value:7.decimals$}% {}", it.unit),
            (false, 2) => format!("# {value:7.2}  {}", it.unit),
            (false, _) => format!("# {value:8.decimals$} {}", it.unit),
        }
    });
    let error = line.error.filter(|_| row.value.number().is_some());
    format!(
        "{:>18} {:<4} {:width$} {figure:FIGURE_WIDTH$}{}{}",
        number(row.value, lines::decimals(row)),
        printable(&row.event.unit),
        event_name(line),
        error.map_or(String::new(), |error| format!("  ( +-{error:6.2}% )")),
        coverage(row.count.coverage()),
    )
}

fn heading(row: &MetricRow) -> Option<String> {
    let pmus = &row.section.pmus;
    let scope = row.pmu.map(str::to_owned).or((pmus.len() > 1).then(|| pmus.join(" + ")));
    match (&row.section.title, scope) {
        (Some(title), Some(scope)) => Some(format!("{title}, on {scope}")),
        (title, scope) => title.clone().or(scope),
    }
}

/// `qualified` is for lines that stand under no heading.
fn metrics(rows: &[&MetricRow], qualified: bool, explained: bool) -> Vec<String> {
    let depths: Vec<_> = rows.iter().map(|row| row.metric.depth).collect();
    let name = |(index, row): (usize, &&MetricRow)| {
        branches(&depths, index) + &if qualified { row.name() } else { row.metric.name.clone() }
    };
    let names: Vec<_> = rows.iter().enumerate().map(name).collect();
    let name_width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let unit_width = rows.iter().map(|row| row.metric.unit.chars().count()).fold(4, usize::max);
    let line = |(row, name): (&&MetricRow, &String)| {
        let value = number(row.value, row.value.number().map_or(0, metric_decimals));
        let (unit, coverage) = (&row.metric.unit, coverage(row.coverage));
        let line = format!("{value:>18} {unit:unit_width$} {name:name_width$}{coverage}");
        match &row.metric.description {
            description if explained && !description.is_empty() => {
                format!("{line}  # {description}")
            }
            _ => line,
        }
    };
    rows.iter().zip(&names).map(line).collect()
}

/// The tree's lines to the left of one row.
fn branches(depths: &[usize], row: usize) -> String {
    let goes_on = |level| depths[row + 1..].iter().find(|&&depth| depth <= level) == Some(&level);
    let piece = |level| match (level == depths[row], goes_on(level)) {
        (true, true) => "├─ ",
        (true, false) => "└─ ",
        (false, true) => "│  ",
        (false, false) => "   ",
    };
    (1..=depths[row].min(depths.len())).map(piece).collect()
}

fn coverage(share: f64) -> String {
    if share < 0.99995 { format!("  ({:5.2}%)", 100.0 * share) } else { String::new() }
}

/// With commas between the thousands.
fn number(value: Value, decimals: usize) -> String {
    let mut text = lines::value_text(value, decimals);
    if value.number().is_some() {
        let first_digit = usize::from(text.starts_with('-'));
        let point = text.find('.').unwrap_or(text.len());
        for at in (first_digit + 1..point).rev().filter(|at| (point - at).is_multiple_of(3)) {
            text.insert(at, ',');
        }
    }
    text
}

/// `error` is that of the mean of repeated runs, as a share of it.
pub fn times(out: &mut impl Write, tally: &Tally, error: Option<f64>, cpu: bool) -> io::Result<()> {
    let elapsed = tally.elapsed as f64 / 1e9;
    match error {
        None => writeln!(out, "\n{:>18} seconds time elapsed\n", lines::seconds(tally.elapsed))?,
        Some(error) => writeln!(
            out,
            "\n{elapsed:18.6} +- {:.6} seconds time elapsed  ( +-{:6.2}% )\n",
            elapsed * error,
            100.0 * error
        )?,
    }
    if let Some(time) = tally.command_cpu.filter(|_| cpu) {
        writeln!(out, "{:>18} seconds user", lines::seconds(time.user))?;
        writeln!(out, "{:>18} seconds sys\n", lines::seconds(time.kernel))?;
    }
    Ok(())
}

pub fn suggestions(out: &mut impl Write, suggestions: &[Suggestion]) -> io::Result<()> {
    for Suggestion { finding, test } in suggestions {
        writeln!(out, " {finding}\n   To find out: boardperf {test}")?;
    }
    if !suggestions.is_empty() {
        writeln!(out)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_branch_goes_on_only_to_a_later_sibling() {
        let depths = [0, 1, 2, 2, 1, 2, 0, 1];
        let drawn: Vec<_> = (0..depths.len()).map(|row| branches(&depths, row)).collect();
        assert_eq!(drawn, ["", "├─ ", "│  ├─ ", "│  └─ ", "└─ ", "   └─ ", "", "└─ "]);
    }

    #[test]
    fn thousands_are_set_apart() {
        for (value, text) in [(999.0, "999.0"), (-123456.0, "-123,456.0"), (1e6, "1,000,000.0")] {
            assert_eq!(number(Value::Number(value), 1), text);
        }
    }
}
