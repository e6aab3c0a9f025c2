//! Compares a tool's figures with the traffic that was modelled in the same intervals.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use boardperf_testbed::board::{Ddr, Direction, Master};

/// One master's bytes per second in one direction and interval, as a tool printed it.
pub struct Figure {
    /// `None` is the total.
    pub master: Option<u16>,
    pub direction: Direction,
    pub arrival: Instant,
    /// Of the interval's end, in seconds on the tool's own clock.
    pub time: f64,
    pub length: f64,
    pub rate: f64,
    pub uncertainty: f64,
}

/// Each master and direction that has traffic.
pub struct Score(Vec<Stream>);

struct Stream {
    master: Option<u16>,
    /// For each interval.
    outcomes: Vec<Outcome>,
}

struct Outcome {
    truth: f64,
    error: f64,
    uncertainty: f64,
}

impl Score {
    pub fn new(mut figures: Vec<Figure>, traffic: &[Master], model: &Ddr) -> Result<Self> {
        figures.retain(|figure| figure.length > 0.5);
        let origin = origin(&figures, model).context("the tool printed no interval")?;
        let mut intervals: Vec<_> = figures.iter().map(|it| (it.time, it.length)).collect();
        intervals.dedup();

        let masters = traffic.iter().map(|master| Some(master.axi_id)).chain([None]);
        let streams = masters.flat_map(|it| [(it, Direction::Read), (it, Direction::Write)]);
        let stream = |(master, direction)| {
            // A master that is not shown is taken to have been called idle.
            let outcome = |&(time, length): &(f64, f64)| {
                let truth = truth(model, master, direction, origin, time, length);
                let shown = figures
                    .iter()
                    .find(|it| (it.master, it.direction, it.time) == (master, direction, time));
                let (rate, uncertainty) = shown.map_or((0.0, 0.0), |it| (it.rate, it.uncertainty));
                Outcome { truth, error: rate - truth, uncertainty }
            };
            Stream { master, outcomes: intervals.iter().map(outcome).collect() }
        };
        Ok(Self(streams.map(stream).filter(|stream| stream.mean(|it| it.truth) > 0.0).collect()))
    }

    pub fn worst_rms_error(&self, wanted: impl Fn(Option<u16>) -> bool) -> f64 {
        let error = |stream: &Stream| {
            stream.mean(|it| it.error.powi(2)).sqrt() / stream.mean(|it| it.truth)
        };
        self.0.iter().filter(|stream| wanted(stream.master)).map(error).fold(0.0, f64::max)
    }

    pub fn worst_mean_error(&self) -> f64 {
        let error = |stream: &Stream| stream.mean(|it| it.error).abs() / stream.mean(|it| it.truth);
        self.0.iter().map(error).fold(0.0, f64::max)
    }

    /// For each figure, whether its uncertainty covers the truth.
    pub fn covered(&self) -> impl Iterator<Item = bool> {
        self.0.iter().flat_map(|stream| &stream.outcomes).map(|it| it.error.abs() <= it.uncertainty)
    }
}

impl Stream {
    fn mean(&self, value: impl Fn(&Outcome) -> f64) -> f64 {
        self.outcomes.iter().map(value).sum::<f64>() / self.outcomes.len() as f64
    }
}

/// When the tool's clock began. That is a little before the quickest of its lines suggests; just
/// how much is the one unknown, and is chosen to suit the tool's totals best.
fn origin(figures: &[Figure], model: &Ddr) -> Option<Instant> {
    let latest = figures.iter().map(|it| it.arrival - Duration::from_secs_f64(it.time)).min()?;
    let misfit = |origin: &Instant| -> f64 {
        let totals = figures.iter().filter(|figure| figure.master.is_none());
        totals
            .map(|it| {
                (it.rate - truth(model, None, it.direction, *origin, it.time, it.length)).powi(2)
            })
            .sum()
    };
    let candidates = (0..1000).map(|step| latest - step * Duration::from_micros(50));
    candidates.min_by(|a, b| misfit(a).total_cmp(&misfit(b)))
}

fn truth(
    model: &Ddr,
    master: Option<u16>,
    direction: Direction,
    origin: Instant,
    time: f64,
    length: f64,
) -> f64 {
    let end = origin + Duration::from_secs_f64(time);
    model.bytes(master, direction, end - Duration::from_secs_f64(length)..end) / length
}
