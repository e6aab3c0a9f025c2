//! The recent past of each master.

use std::collections::VecDeque;

use crate::commands::ddr::traffic::{Figure, Line, Master, Snapshot};

/// How many intervals the chart spans.
pub const SPAN: usize = 60;
/// Numbers that change faster than this many seconds cannot be read.
const STEADYING: f64 = 0.5;

#[derive(Clone)]
pub struct History {
    /// In seconds.
    pub interval: f64,
    pub time: f64,
    tracks: Vec<Track>,
}

#[derive(Clone)]
pub struct Track {
    master: Master,
    /// The latest last.
    pub points: VecDeque<Point>,
}

#[derive(Clone, Copy)]
pub struct Point {
    pub start: f64,
    pub end: f64,
    pub read: Figure,
    pub write: Figure,
    pub both: Figure,
}

/// Chooses reads, writes or both.
pub type Pick = fn(&Point) -> Figure;

/// A track, and its figures as of now.
pub type Ranked<'a> = (&'a Track, Line);

impl History {
    pub fn new(interval: f64) -> Self {
        Self { interval, time: 0.0, tracks: Vec::new() }
    }

    pub fn push(&mut self, snapshot: &Snapshot) {
        self.time = snapshot.time;
        let kept = SPAN.max(self.steadying());
        for Line { master, read, write, both } in snapshot.lines.iter().cloned() {
            let index = self.tracks.iter().position(|track| track.master == master);
            let index = index.unwrap_or_else(|| {
                self.tracks.push(Track { master, points: VecDeque::new() });
                self.tracks.len() - 1
            });
            let points = &mut self.tracks[index].points;
            points.push_back(Point {
                start: snapshot.time - snapshot.length,
                end: snapshot.time,
                read,
                write,
                both,
            });
            points.drain(..points.len().saturating_sub(kept));
        }
    }

    pub fn ranked(&self) -> Vec<Ranked<'_>> {
        let mut ranked: Vec<_> =
            self.tracks.iter().map(|track| (track, track.now(self.steadying()))).collect();
        ranked.sort_by_key(|(_, line)| line.master.rank(line.both.rate));
        ranked
    }

    fn steadying(&self) -> usize {
        (STEADYING / self.interval).ceil() as usize
    }
}

impl Track {
    /// The mean of the last few points.
    fn now(&self, count: usize) -> Line {
        let mean = |pick: Pick| {
            let counted =
                self.points.iter().rev().take(count).map(pick).filter(|it| it.rate.is_some());
            let share = 1.0 / counted.clone().count() as f64;
            counted.fold(Figure::default(), |sum, it| Figure {
                rate: it.rate.map(|rate| sum.rate.unwrap_or(0.0) + share * rate),
                uncertainty: sum.uncertainty + share * it.uncertainty,
                coverage: sum.coverage + share * it.coverage,
                implausible: sum.implausible || it.implausible,
            })
        };
        let (read, write, both) = (mean(|it| it.read), mean(|it| it.write), mean(|it| it.both));
        Line { master: self.master.clone(), read, write, both }
    }
}
