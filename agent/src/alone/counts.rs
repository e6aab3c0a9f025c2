//! `stat` on the board: a line for each event and metric.

use std::fmt::Write;

use boardperf_counts::{Feed, Sheet, Split, Tally, Value};
use boardperf_wire::{Frame, Message, Outcome, Problem, printable};

use super::options::Options;
use super::{Results, Text, say};

pub struct Counts {
    text: Text,
    feed: Feed,
    sum: Tally,
    separator: Option<String>,
    by_interval: bool,
}

/// One event or metric.
struct Line<'a> {
    value: Value,
    unit: &'a str,
    name: &'a str,
    /// How long it was counted, in nanoseconds. A metric has no time of its own.
    running: Option<u64>,
    coverage: f64,
}

impl Counts {
    pub fn new(text: Text, options: &Options) -> Self {
        let (separator, by_interval) = (options.separator.clone(), options.interval.is_some());
        Self { text, feed: Feed::new(Split::Whole), sum: Tally::default(), separator, by_interval }
    }

    fn table(&self, tally: &Tally) -> String {
        let mut text = String::new();
        for sheet in Sheet::all(self.feed.layout(), tally) {
            for row in sheet.events() {
                let (running, coverage) = (Some(row.count.running), row.count.coverage());
                let (value, unit, name) = (row.value, &row.event.unit, &row.name());
                self.write(&Line { value, unit, name, running, coverage }, &mut text);
            }
            for row in sheet.metrics() {
                let indent = if self.separator.is_some() { 0 } else { 2 * row.metric.depth };
                let name = &format!("{:indent$}{}", "", row.name());
                let (value, unit, coverage) = (row.value, &row.metric.unit, row.coverage);
                self.write(&Line { value, unit, name, running: None, coverage }, &mut text);
            }
        }
        text
    }

    /// With a separator, perf's first columns: value, unit, name, time counted and its share.
    fn write(&self, line: &Line, text: &mut String) {
        let decimals = if line.running.is_some() && line.unit.is_empty() { 0 } else { 2 };
        let value = match line.value {
            Value::Number(number) => format!("{number:.decimals$}"),
            Value::NotCounted => "<not counted>".to_owned(),
            Value::NotSupported => "<not supported>".to_owned(),
        };
        let (unit, name, share) =
            (printable(line.unit), printable(line.name), line.coverage * 100.0);
        let seconds = self.sum.elapsed as f64 / 1e9;
        if let Some(separator) = &self.separator {
            let running = line.running.map(|time| time.to_string()).unwrap_or_default();
            let time = format!("{seconds:.9}");
            let cells = [&time, &value, &*unit, &name, &running, &format!("{share:.2}")];
            let _ = writeln!(text, "{}", cells[usize::from(!self.by_interval)..].join(separator));
            return;
        }
        if self.by_interval {
            let _ = write!(text, "{seconds:10.3}");
        }
        let _ = write!(text, "{value:>16} {unit:5} {name}");
        if line.value.number().is_some() && share < 99.995 {
            let _ = write!(text, "  (counted {share:.2}% of the time)");
        }
        text.push('\n');
    }

    /// Why some will not be counted, and which formulas no vendor stands behind.
    fn explain(&self) {
        let layout = self.feed.layout();
        let shown = layout.events.iter().filter(|event| !event.hidden);
        shown.filter_map(|event| event.unsupported.as_ref()).for_each(|why| say("note", why));
        for metric in layout.sections.iter().flat_map(|section| &section.metrics) {
            if let Some(remark) =
                metric.formula.as_ref().err().map(String::as_str).or(metric.origin.caveat())
            {
                say("note", &Problem::new(format!("{}: {remark}", metric.name)));
            }
        }
    }
}

impl Results for Counts {
    fn take(&mut self, message: Message, _: &[Frame]) -> Result<(), Problem> {
        let Message::Counts(counts) = message else { return Ok(()) };
        for tally in self.feed.take(&counts).map_err(|error| Problem::new(error.to_string()))? {
            self.sum.add(&tally);
            if self.by_interval {
                self.text.write(&self.table(&tally))?;
            }
        }
        if self.separator.is_none() && matches!(counts, boardperf_wire::Counts::Layout(_)) {
            self.explain();
        }
        Ok(())
    }

    fn finish(&mut self, outcome: &Outcome) -> Result<(), Problem> {
        if self.by_interval {
            return Ok(());
        }
        self.sum.command_cpu = outcome.command_cpu;
        let mut text = self.table(&self.sum);
        if self.separator.is_none() {
            let _ = writeln!(text, "{:16.6} seconds time elapsed", self.sum.elapsed as f64 / 1e9);
        }
        self.text.write(&text)
    }
}
