//! CSV and JSON, as perf writes them.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, Write};

use boardperf_counts::{Part, Split};
use boardperf_wire::printable;

use super::lines::{self, EventLine, Lines, Moment, Style};

/// An event with the figure beside it, or a metric for which no event had room.
struct Record<'a> {
    part: &'a Part,
    event: Option<&'a EventLine<'a>>,
    figure: Option<Figure>,
}

struct Figure {
    value: f64,
    decimals: usize,
    unit: Cow<'static, str>,
}

/// Each metric goes beside its first event, or on a line of its own after it.
fn records<'a>(lines: &'a Lines) -> Vec<Record<'a>> {
    let mut figures = HashMap::<_, Vec<_>>::new();
    for (order, (part, row)) in lines.metrics.iter().enumerate() {
        let Some(value) = row.value.number() else { continue };
        let unit = format!("{}  {}", row.metric.unit, row.name()).trim_start().to_owned();
        let figure = Figure { value, decimals: metric_decimals(value), unit: unit.into() };
        figures.entry((&part.label, row.event)).or_default().push((order, *part, figure));
    }
    let alone = |(_, part, figure)| Record { part, event: None, figure: Some(figure) };
    let mut records = Vec::with_capacity(lines.events.len());
    for line in &lines.events {
        let own = figures.remove(&(&line.part.label, Some(line.row.id.event)));
        let mut own = own.into_iter().flatten();
        let derived = line.derived.map(|it| Figure {
            value: it.value,
            decimals: it.decimals,
            unit: it.unit.into(),
        });
        let figure = derived.or_else(|| own.next().map(|(.., figure)| figure));
        records.push(Record { part: line.part, event: Some(line), figure });
        records.extend(own.map(alone));
    }
    let mut rest: Vec<_> = figures.into_values().flatten().collect();
    rest.sort_by_key(|&(order, ..)| order);
    records.extend(rest.into_iter().map(alone));
    records
}

/// Enough for three significant digits down to 0.001.
pub fn metric_decimals(value: f64) -> usize {
    match value.abs() {
        10.0.. | 0.0 => 1,
        1.0.. => 2,
        0.1.. => 3,
        0.01.. => 4,
        _ => 5,
    }
}

pub fn csv(out: &mut impl Write, style: &Style, lines: &Lines, gap: &str) -> io::Result<()> {
    let time = match lines.moment {
        Moment::Interval(time) => format!("{:>16}{gap}", lines::seconds(time)),
        Moment::Summary => format!("{:>16}{gap}", "summary"),
        Moment::Whole => String::new(),
    };
    let repeated = lines.events.iter().any(|line| line.error.is_some());
    for Record { part, event, figure } in records(lines) {
        write!(out, "{time}")?;
        match style.split {
            Split::Whole => {}
            Split::Cpu => write!(out, "CPU{}{gap}", part.label)?,
            Split::Core => write!(out, "{}{gap}{}{gap}", part.label, part.cpus)?,
            Split::Thread => write!(out, "{}{gap}", cell(&part.label, gap))?,
        }
        if let Some(EventLine { row, error, .. }) = event {
            let value = lines::value_text(row.value, lines::decimals(row));
            let (unit, name) = (cell(&row.event.unit, gap), cell(&row.name(), gap));
            write!(out, "{value}{gap}{unit}{gap}{name}{gap}")?;
            if let Some(cgroup) = &style.cgroup {
                write!(out, "{}{gap}", cell(cgroup, gap))?;
            }
            if let Some(error) = error {
                write!(out, "{error:.2}%{gap}")?;
            }
            write!(out, "{}{gap}{:.2}{gap}", row.count.running, 100.0 * row.count.coverage())?;
        } else {
            let empty = 5 + usize::from(style.cgroup.is_some()) + usize::from(repeated);
            write!(out, "{}", gap.repeat(empty))?;
        }
        match figure {
            Some(Figure { value, decimals, unit }) => {
                let unit = if let Cow::Owned(unit) = unit { cell(&unit, gap).into() } else { unit };
                writeln!(out, "{value:.decimals$}{gap}{unit}")?;
            }
            None => writeln!(out, "{gap}")?,
        }
    }
    Ok(())
}

/// A name stays one cell, and a spreadsheet does not take it for a formula.
fn cell(text: &str, gap: &str) -> String {
    let guard = if text.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    let text = printable(text);
    if text.contains(gap) || text.contains('"') {
        return format!("\"{guard}{}\"", text.replace('"', "\"\""));
    }
    format!("{guard}{text}")
}

pub fn json(out: &mut impl Write, style: &Style, lines: &Lines) -> io::Result<()> {
    for Record { part, event, figure } in records(lines) {
        write!(out, "{{")?;
        if let Moment::Interval(time) = lines.moment {
            write!(out, "\"interval\" : {}, ", lines::seconds(time))?;
        }
        match style.split {
            Split::Whole => {}
            Split::Cpu => string(out, "cpu", &part.label)?,
            Split::Thread => string(out, "thread", &part.label)?,
            Split::Core => {
                string(out, "core", &part.label)?;
                write!(out, "\"aggregate-number\" : {}, ", part.cpus)?;
            }
        }
        if let Some(EventLine { row, error, .. }) = event {
            string(out, "counter-value", &lines::value_text(row.value, 6))?;
            string(out, "unit", &row.event.unit)?;
            string(out, "event", &row.name())?;
            if let Some(cgroup) = &style.cgroup {
                string(out, "cgroup", cgroup)?;
            }
            if let Some(error) = error {
                write!(out, "\"variance\" : {error:.2}, ")?;
            }
            let (running, percent) = (row.count.running, 100.0 * row.count.coverage());
            write!(out, "\"event-runtime\" : {running}, \"pcnt-running\" : {percent:.2}, ")?;
        }
        let (value, unit) = figure.map_or((0.0, "".into()), |figure| (figure.value, figure.unit));
        write!(out, "\"metric-value\" : {value:.6}, \"metric-unit\" : ")?;
        serde_json::to_writer(&mut *out, &unit)?;
        writeln!(out, "}}")?;
    }
    Ok(())
}

fn string(out: &mut impl Write, key: &str, text: &str) -> io::Result<()> {
    write!(out, "\"{key}\" : ")?;
    serde_json::to_writer(&mut *out, text)?;
    write!(out, ", ")
}
