//! Two saved runs of `stat -j`, ours or perf's, by event and metric.

use std::io::{self, Write};

use boardperf_profile::Interner;
use boardperf_wire::Problem;
use serde_json::Value;

use super::{RUN_TO_RUN, Verdict, deviations_needed, relative_change};
use crate::table::{Align, Table};

/// A run's events, added up over its CPUs, threads and intervals, and its metrics, averaged.
#[derive(Default)]
pub struct Run {
    names: Interner<(String, Kind)>,
    values: Vec<Figure>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Event,
    Metric,
}

#[derive(Clone, Copy, Default)]
struct Figure {
    sum: f64,
    /// 0 if it was never counted.
    rows: u32,
    /// Of the mean of repeated runs.
    variance: Option<f64>,
}

impl Run {
    /// Lines that are not JSON objects, such as the command's own output, are passed over.
    pub fn parse(text: &str, name: &str) -> Result<Self, Problem> {
        let mut run = Self::default();
        for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
            if !line.trim_start().starts_with('{') {
                continue;
            }
            let row: Value = serde_json::from_str(line).map_err(|error| {
                Problem::new(format!("line {number} of {name} is not valid JSON: {error}"))
                    .help("save the run again with `boardperf stat -j -o FILE`")
            })?;
            if let Some(event) = row["event"].as_str() {
                run.add(
                    event,
                    Kind::Event,
                    figure(&row["counter-value"]),
                    figure(&row["variance"]),
                );
            }
            // An event's rate says nothing that its count does not, and its unit changes with size.
            let is_metric = |unit: &&str| !["", "(null)"].contains(unit) && !unit.ends_with("/sec");
            if let Some(metric) = row["metric-unit"].as_str().filter(is_metric) {
                run.add(metric.trim(), Kind::Metric, figure(&row["metric-value"]), None);
            }
        }
        if run.values.is_empty() {
            return Err(Problem::new(format!(
                "{name} is neither a capture nor a saved `stat` run"
            ))
            .help("make one with `boardperf record`, or with `boardperf stat -j -o FILE`"));
        }
        Ok(run)
    }

    fn add(&mut self, name: &str, kind: Kind, value: Option<f64>, percent_error: Option<f64>) {
        let index = self.names.intern((name.into(), kind)) as usize;
        self.values.resize(self.names.len(), Figure::default());
        let (figure, Some(value)) = (&mut self.values[index], value) else { return };
        figure.sum += value;
        figure.rows += 1;
        if let Some(percent) = percent_error {
            *figure.variance.get_or_insert(0.0) += (value * percent / 100.0).powi(2);
        }
    }
}

/// perf writes some numbers as strings, and `<not counted>` in their place.
fn figure(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.parse().ok()).filter(|value| value.is_finite())
}

pub struct Comparison(Vec<Change>);

struct Change {
    name: String,
    kind: Kind,
    values: [Option<f64>; 2],
    /// For an event that both runs counted.
    verdict: Option<Verdict>,
}

impl Comparison {
    /// Of one event, or of everything.
    pub fn new(runs: &[Run; 2], event: Option<&str>) -> Self {
        let (mut names, mut pairs) = (Interner::default(), Vec::<[Figure; 2]>::new());
        for (side, run) in runs.iter().enumerate() {
            let figures = run.names.iter().zip(&run.values);
            for (name, &figure) in figures.filter(|(name, _)| event.is_none_or(|e| e == name.0)) {
                let index = names.intern(name.clone()) as usize;
                pairs.resize(names.len(), Default::default());
                pairs[index][side] = figure;
            }
        }
        let limit = deviations_needed(pairs.len());
        let change = |((name, kind), pair): ((String, _), [Figure; 2])| {
            // Repeats in a row share their machine's mood, so they understate how time varies.
            let is_time = ["clock", "cycles", "time"].iter().any(|word| name.contains(word));
            let drift = if is_time { RUN_TO_RUN } else { 0.0 };
            let values = pair.map(|Figure { sum, rows, .. }| {
                (rows > 0).then(|| if kind == Kind::Metric { sum / f64::from(rows) } else { sum })
            });
            let verdict = values[0].zip(values[1]).filter(|_| kind == Kind::Event).map(|(a, b)| {
                match pair[0].variance.zip(pair[1].variance) {
                    Some((first, second)) => {
                        Verdict::of(b - a, (first + second + (a * drift).powi(2)).sqrt(), limit)
                    }
                    None => Verdict::Untested,
                }
            });
            Change { name, kind, values, verdict }
        };
        Self(names.into_values().into_iter().zip(pairs).map(change).collect())
    }

    pub fn has_common_event(&self) -> bool {
        self.0.iter().any(|change| change.verdict.is_some())
    }

    /// The events that grew by more than this percentage, unless repeats show it to be noise.
    pub fn regressions(&self, percent: f64) -> Vec<String> {
        let grown = self.0.iter().filter_map(|Change { name, values, verdict, .. }| {
            let (before, after) = values[0].zip(values[1])?;
            // A lone count of a few switches or faults varies by its root at the least.
            let counts = match verdict.as_ref()? {
                Verdict::Untested if before.fract() == 0.0 && after.fract() == 0.0 => {
                    after - before > 3.0 * (before + after).sqrt()
                }
                verdict => matches!(verdict, Verdict::More | Verdict::Untested),
            };
            (counts && after > before * (1.0 + percent / 100.0))
                .then(|| format!("{name}: {}", relative_change(before, after)))
        });
        grown.collect()
    }

    pub fn write(&self, out: &mut impl Write, separator: Option<String>) -> io::Result<()> {
        let numbers = ["Baseline", "New", "Change"].map(|title| (title, Align::Right(8)));
        let words = ["Verdict", "Event or metric"].map(|title| (title, Align::Left));
        let mut table = Table::new(numbers.into_iter().chain(words), separator);
        for Change { name, kind, values, verdict } in &self.0 {
            let is_whole = |value: &f64| value.fract() == 0.0 && *kind == Kind::Event;
            let decimals = if values.iter().flatten().all(is_whole) { 0 } else { 3 };
            let [before, after] = values
                .map(|value| value.map_or("not counted".into(), |v| format!("{v:.decimals$}")));
            let change = values[0].zip(values[1]).map(|(a, b)| relative_change(a, b));
            let verdict = verdict.map_or("", Verdict::word).into();
            table.push(
                [before, after, change.unwrap_or_default(), verdict, name.clone()].into_iter(),
            );
        }
        table.write_titles(out)?;
        (0..self.0.len()).try_for_each(|row| table.write_row(out, row))?;
        if self.0.iter().any(|change| change.verdict == Some(Verdict::Untested)) {
            writeln!(out, "#\n# To tell noise from change, repeat both runs with `stat -r 10`")?;
        }
        Ok(())
    }
}
