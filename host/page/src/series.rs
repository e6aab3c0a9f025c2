//! What shares the samples' time axis: bandwidth, metrics, and the times when samples were lost.

use boardperf_profile::{Point, Profile, Track};
use boardperf_wire::SeriesKind;
use serde::Serialize;

use crate::clock::Clock;
use crate::columns::{Blobs, Stored};
use crate::text;

#[derive(Serialize)]
pub struct Series {
    kind: SeriesKind,
    name: String,
    title: String,
    unit: String,
    peak: Option<f64>,
    members: Vec<String>,
    /// The intervals that were counted, in time order.
    start: Stored,
    end: Stored,
    implausible: Stored,
    /// These three hold the bits of floats.
    value: Stored,
    coverage: Stored,
    uncertainty: Stored,
}

#[derive(Serialize)]
pub struct Loss {
    time: u32,
    count: u64,
}

pub fn series(profile: &Profile, clock: Clock, blobs: &mut Blobs) -> Vec<Series> {
    profile.tracks.iter().map(|track| Series::new(track, clock, blobs)).collect()
}

pub fn losses(profile: &Profile, clock: Clock) -> Vec<Loss> {
    (profile.losses.iter())
        .filter(|loss| loss.cause.is_of_samples())
        .map(|loss| Loss { time: clock.ticks(loss.time), count: loss.count })
        .collect()
}

impl Series {
    fn new(track: &Track, clock: Clock, blobs: &mut Blobs) -> Self {
        let is_shown = |point: &&Point| {
            point.reading.value.is_some() && clock.ticks(point.start) < clock.ticks(point.end)
        };
        let mut points: Vec<_> = track.points.iter().filter(is_shown).collect();
        points.sort_by_key(|point| point.start);
        let mut column =
            |of: &dyn Fn(&Point) -> u32| blobs.column(points.iter().map(|point| of(point)));
        Self {
            kind: track.series.kind,
            name: text(&track.series.name),
            title: text(&track.title()),
            unit: text(&track.series.unit),
            peak: track.series.peak,
            members: track.series.members.iter().map(|name| text(name)).collect(),
            start: column(&|point| clock.ticks(point.start)),
            end: column(&|point| clock.ticks(point.end)),
            implausible: column(&|point| point.reading.implausible.into()),
            value: column(&|point| (point.reading.value.unwrap_or_default() as f32).to_bits()),
            coverage: column(&|point| point.reading.coverage.to_bits()),
            uncertainty: column(&|point| point.reading.uncertainty.to_bits()),
        }
    }
}
