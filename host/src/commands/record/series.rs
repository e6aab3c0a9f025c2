//! What `record` stores beside the samples: DDR bandwidth, metrics, clocks and temperatures.

use std::collections::HashMap;

use anyhow::Result;
use boardperf_counts::{Feed, MetricRow, Sheet, Split};
use boardperf_wire::{
    Counting, Counts, Frame, Measurement, Problem, Reading, Readings, Series, SeriesId, SeriesKind,
};
use clap::value_parser;

use crate::commands::ddr::{LONGEST_INTERVAL_MS, TrafficArgs};

/// Shorter than a frame, so that a threshold can tell the bursts from the pauses.
const DDR_INTERVAL_MS: u32 = 10;
/// Long enough for the kernel to give each group of events its turn.
const METRIC_INTERVAL_MS: u32 = 100;
/// Beyond the IDs that the agent gives its own series.
const FIRST_METRIC_ID: u32 = 1 << 31;

#[derive(clap::Args)]
#[command(next_help_heading = "Beside the samples")]
pub struct SeriesArgs {
    /// Store DDR bandwidth, in total and per bus master
    #[arg(long)]
    ddr: bool,

    #[command(flatten)]
    traffic: TrafficArgs,

    /// Store these metrics and groups of them, such as ipc or cache
    #[arg(short = 'M', long, value_name = "METRIC,...")]
    metrics: Vec<String>,

    /// The interval of both [default: 10 for --ddr, 100 for -M]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..=LONGEST_INTERVAL_MS))]
    interval: Option<u32>,
}

impl SeriesArgs {
    pub fn measurements(&self) -> Vec<Measurement> {
        let mut measurements = Vec::new();
        let interval = u64::from(self.interval.unwrap_or(METRIC_INTERVAL_MS)) * 1_000_000;
        if self.ddr || !self.traffic.masters.is_empty() || self.traffic.peak.is_some() {
            let settings = self.traffic.settings(self.interval.unwrap_or(DDR_INTERVAL_MS), false);
            measurements.push(Measurement::Ddr(settings));
        }
        if !self.metrics.is_empty() {
            let (metrics, interval) = (self.metrics.clone(), Some(interval));
            measurements.push(Measurement::Counting(Counting {
                filters: Vec::new(),
                metrics,
                interval,
                ..Counting::default()
            }));
        }
        measurements.extend((!measurements.is_empty()).then_some(Measurement::Sensors(interval)));
        measurements
    }
}

/// Turns counts, which no capture stores, into the series of their metrics.
pub struct MetricRecorder {
    feed: Feed,
    ids: HashMap<String, SeriesId>,
}

impl MetricRecorder {
    pub fn new() -> Self {
        Self { feed: Feed::new(Split::Whole), ids: HashMap::new() }
    }

    pub fn frames(&mut self, counts: &Counts) -> Result<Vec<Frame>> {
        let tallies = self.feed.take(counts)?;
        let Counts::Intervals(intervals) = counts else { return Ok(Vec::new()) };
        let mut frames = Vec::new();
        for (interval, tally) in intervals.iter().zip(&tallies) {
            let rows = Sheet::all(self.feed.layout(), tally).flat_map(|sheet| sheet.metrics());
            let reading = |row: MetricRow| {
                let id = SeriesId(FIRST_METRIC_ID + self.ids.len() as u32);
                let series = *self.ids.entry(row.name()).or_insert_with(|| {
                    frames.extend(introduce(id, &row));
                    id
                });
                let value = row.value.number();
                // Nothing is known of the time without a counter.
                let uncertainty = value.unwrap_or(0.0).abs() * (1.0 - row.coverage);
                Reading {
                    series,
                    value,
                    coverage: row.coverage as f32,
                    uncertainty: uncertainty as f32,
                    implausible: false,
                }
            };
            let readings = rows.map(reading).collect();
            frames.push(Frame::Readings(Readings {
                start: interval.start,
                end: interval.end,
                readings,
            }));
        }
        Ok(frames)
    }
}

fn introduce(id: SeriesId, row: &MetricRow) -> impl Iterator<Item = Frame> {
    let (name, unit) = (row.name(), row.metric.unit.clone());
    let refusal = (row.value == boardperf_counts::Value::NotSupported).then(|| {
        let problem = Problem::new(format!("this board cannot count the metric {name}"));
        Frame::Note(problem.help("`boardperf stat -M` with that name says why"))
    });
    let series =
        Series { id, kind: SeriesKind::Metric, name, unit, peak: None, members: Vec::new() };
    refusal.into_iter().chain([Frame::Series(series)])
}
