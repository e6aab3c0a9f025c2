//! Learns a master's frame time from about a tenth of a second of finely spaced readings.

use crate::{Count, Seconds};

/// The time between two readings.
pub const GRAIN: Seconds = 0.004;
/// Every frame time up to 50 ms has a multiple in this range.
const BEATS: std::ops::RangeInclusive<Seconds> = 0.026..=0.052;
/// What happened between readings further apart than this is not known.
const WIDEST_GAP: Seconds = 0.008;
const BEAT_STEP: Seconds = 0.000_05;
const FEWEST_WINDOWS: usize = 12;
const LONG_ENOUGH: Seconds = 0.12;
/// A master that has not wavered for this long does not burst at 25 Hz or more.
const LONG_ENOUGH_IF_EVEN: Seconds = 0.042;
/// A lead or lag below this is the noise of taking the readings.
const EVEN: Seconds = 0.000_3;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rhythm {
    /// A whole number of frames, if the traffic repeats.
    pub beat: Option<Seconds>,
    /// How far the traffic typically runs ahead of or behind its average rate.
    pub ripple: Seconds,
}

impl Rhythm {
    pub fn is_even(&self) -> bool {
        self.ripple < EVEN
    }
}

/// The amount counted so far, against time.
#[derive(Debug)]
pub struct Trace(Vec<(Seconds, f64)>);

impl Trace {
    pub fn new() -> Self {
        Self(vec![(0.0, 0.0)])
    }

    pub fn push(&mut self, count: Count) {
        if count.enabled > self.last().0 {
            self.0.push((count.enabled, count.amount));
        }
    }

    pub fn is_complete(&self) -> bool {
        let (length, _) = self.last();
        let seen: Seconds =
            self.0.array_windows().map(|[a, b]| b.0 - a.0).filter(|gap| *gap <= WIDEST_GAP).sum();
        seen >= LONG_ENOUGH
            || length >= 2.0 * LONG_ENOUGH
            || seen >= LONG_ENOUGH_IF_EVEN && self.ripple() < EVEN
    }

    /// The rhythm and the mean rate, unless nothing was counted.
    pub fn analyse(&self) -> Option<(Rhythm, f64)> {
        let (length, amount) = self.last();
        if amount <= 0.0 {
            return None;
        }
        let ripple = self.ripple();
        let beat = if ripple < EVEN { None } else { self.beat(ripple * amount / length) };
        let rate =
            beat.and_then(|beat| Some(self.windows(beat)?.0 / beat)).unwrap_or(amount / length);
        Some((Rhythm { beat, ripple }, rate))
    }

    /// The window whose count depends least on where it starts. For traffic that does not repeat,
    /// both ends of any window stray from the average by `swing`.
    fn beat(&self, swing: f64) -> Option<Seconds> {
        let candidates = (0..).map(|step| BEATS.start() + f64::from(step) * BEAT_STEP);
        let (beat, deviation) = candidates
            .take_while(|beat| BEATS.contains(beat) && 2.0 * beat <= self.last().0)
            .filter_map(|beat| Some((beat, self.windows(beat)?.1)))
            .min_by(|a, b| a.1.total_cmp(&b.1))?;
        (deviation < 0.6 * swing).then_some(beat)
    }

    /// The mean and standard deviation of the amount in a window that slides along the trace.
    fn windows(&self, width: Seconds) -> Option<(f64, f64)> {
        let (length, _) = self.last();
        let starting = self.0.iter().filter(|(time, _)| time + width <= length);
        let ending = self.0.iter().filter(|(time, _)| *time >= width);
        let amounts = (starting
            .filter_map(|(time, amount)| Some(self.amount_at(time + width)? - amount)))
        .chain(ending.filter_map(|(time, amount)| Some(amount - self.amount_at(time - width)?)));
        (amounts.clone().count() >= FEWEST_WINDOWS).then(|| mean_and_deviation(amounts))
    }

    fn ripple(&self) -> Seconds {
        let (length, total) = self.last();
        if total <= 0.0 {
            return 0.0;
        }
        mean_and_deviation(self.0.iter().map(|(time, amount)| amount / total * length - time)).1
    }

    fn amount_at(&self, time: Seconds) -> Option<f64> {
        let next = self.0.partition_point(|point| point.0 < time).clamp(1, self.0.len() - 1);
        let ((from, low), (to, high)) = (self.0[next - 1], self.0[next]);
        (to - from <= WIDEST_GAP || low == high)
            .then(|| low + (high - low) * (time - from) / (to - from))
    }

    fn last(&self) -> (Seconds, f64) {
        self.0[self.0.len() - 1]
    }
}

fn mean_and_deviation(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let (count, sum, squares) = values.fold((0.0, 0.0, 0.0), |(count, sum, squares), value| {
        (count + 1.0, sum + value, squares + value * value)
    });
    let mean: f64 = sum / count;
    (mean, (squares / count - mean * mean).max(0.0).sqrt())
}
