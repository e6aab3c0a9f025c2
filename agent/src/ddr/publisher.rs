//! Turns the monitor's intervals into frames.

use std::collections::HashMap;

use boardperf_ddr::{Direction, Doubt, Estimate, Interval, Plan, Subject, Whole};
use boardperf_wire::{Frame, Problem, Reading, Readings, Series, SeriesId, SeriesKind};

use super::{Controller, Selection, nanoseconds};
use crate::series;

pub struct Publisher {
    directions: Vec<Direction>,
    lines: Vec<Line>,
    clock: Option<SeriesId>,
    peak: Option<f64>,
    /// Why the driver may count nothing.
    silence: Option<String>,
    explained: Vec<Doubt>,
}

/// The total, a master, a group or the rest.
struct Line {
    name: String,
    unit: &'static str,
    parts: Vec<Subject>,
    members: Vec<String>,
    is_shown_while_idle: bool,
    /// One for each direction, once the line is shown.
    series: Vec<SeriesId>,
}

impl Publisher {
    pub fn new(controller: &Controller, selection: Selection, plan: &Plan) -> Self {
        let in_bytes = controller.bytes_per_filtered_count().is_some();
        let unit = if in_bytes { Series::BYTES_PER_SECOND } else { Series::BURSTS_PER_SECOND };
        let line = |name: &str, subject| Line {
            name: name.into(),
            unit,
            parts: vec![subject],
            members: Vec::new(),
            is_shown_while_idle: true,
            series: Vec::new(),
        };
        let mut lines =
            vec![Line { unit: Series::BYTES_PER_SECOND, ..line(Series::TOTAL, Subject::Total) }];
        lines.extend(selection.rows.into_iter().map(|row| Line {
            parts: row.parts.into_iter().map(Subject::Master).collect(),
            members: row.members,
            is_shown_while_idle: selection.is_explicit,
            ..line(&row.name, Subject::Total)
        }));
        lines.extend(
            (plan.whole != Whole::Unknown).then(|| line(Series::UNEXPLAINED, Subject::Other)),
        );
        let (directions, silence) = (plan.directions.clone(), controller.ddr.silence.clone());
        Self { directions, lines, clock: None, peak: plan.peak, silence, explained: Vec::new() }
    }

    pub fn publish(&mut self, interval: &Interval, frames: &mut Vec<Frame>) {
        let estimates: HashMap<_, _, foldhash::fast::RandomState> = interval
            .rows
            .iter()
            .filter_map(|row| Some(((row.subject, row.direction), row.estimate?)))
            .collect();
        let mut readings = Vec::new();
        for line in &mut self.lines {
            let sum = |direction: &Direction| {
                let parts =
                    line.parts.iter().map(|part| estimates.get(&(*part, *direction)).copied());
                Some(Estimate::sum(&parts.collect::<Option<Vec<_>>>()?))
            };
            let sums: Vec<_> = self.directions.iter().map(sum).collect();
            let is_busy = sums.iter().flatten().any(|sum| sum.rate > 0.0);
            if line.series.is_empty() && (is_busy || line.is_shown_while_idle) {
                for direction in &self.directions {
                    let mut series = series::new(kind(*direction), &line.name, line.unit);
                    series.peak = self.peak.filter(|_| line.unit == Series::BYTES_PER_SECOND);
                    series.members = line.members.clone();
                    line.series.push(series.id);
                    frames.push(Frame::Series(series));
                }
            }
            readings.extend(line.series.iter().zip(sums).map(|(id, sum)| reading(*id, sum)));
        }
        if let Some(clock) = interval.clock {
            let id = *self.clock.get_or_insert_with(|| {
                let series = series::new(SeriesKind::DdrFrequency, "controller", "Hz");
                frames.push(Frame::Series(series.clone()));
                series.id
            });
            readings.push(reading(id, Some(clock)));
        }
        for doubt in &interval.doubts {
            if !self.explained.contains(doubt) {
                self.explained.push(*doubt);
                frames.push(Frame::Note(self.explain(*doubt)));
            }
        }
        let (start, end) = (nanoseconds(interval.start), nanoseconds(interval.end));
        frames.push(Frame::Readings(Readings { start, end, readings }));
    }

    fn explain(&self, doubt: Doubt) -> Problem {
        match doubt {
            Doubt::Rival => Problem::new("another program is using the DDR PMU")
                .note("the masters get less time on the filter, so their coverage falls and their uncertainty grows")
                .help("end it: it is most likely a `perf stat`"),
            Doubt::Spoiled => Problem::new("a DDR counter filled up or ran backwards; those figures are flagged")
                .help("end any other user of the DDR PMU, and any real-time task that holds up the agent"),
            Doubt::SlowClock => Problem::new("the memory controller counted fewer cycles than carried data")
                .note("its clock rate is flagged; bandwidth does not depend on it"),
            Doubt::AbovePeak => Problem::new("more DDR traffic was counted than the peak allows; those figures are flagged")
                .help("check --peak, and `peak_bytes_per_s` and `bus_bits` in the board file"),
            Doubt::MastersAboveTotal => Problem::new("the bus masters add up to more than the total; their figures are flagged")
                .help("check `bus_bits` and the masters' IDs in the board file"),
            Doubt::Silence => Problem::new("the DDR PMU counts no traffic at all, which cannot be right")
                .note(self.silence.clone().unwrap_or_default()),
        }
    }
}

fn kind(direction: Direction) -> SeriesKind {
    match direction {
        Direction::Read => SeriesKind::DdrRead,
        Direction::Write => SeriesKind::DdrWrite,
        Direction::Both => SeriesKind::DdrReadWrite,
    }
}

fn reading(series: SeriesId, estimate: Option<Estimate>) -> Reading {
    let known = estimate.unwrap_or_default();
    Reading {
        series,
        value: estimate.map(|estimate| estimate.rate.round()),
        coverage: known.coverage as f32,
        uncertainty: known.uncertainty().round() as f32,
        implausible: known.implausible,
    }
}
