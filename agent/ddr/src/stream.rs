//! One master's traffic in one direction, or one total, and what kind of visit suits it.

use crate::history::{History, Visit};
use crate::rhythm::Rhythm;
use crate::{Count, Estimate, Probe, Seconds};

/// After this many empty visits in a row a master goes back to being tested among the idle.
const EMPTY_VISITS_TO_IDLE: u32 = 6;
/// Relative changes from visit to visit: above the first the rhythm may be wrong, above the second
/// the traffic varies more slowly than any rhythm explains.
const UNSETTLED: f64 = 0.04;
const ERRATIC: f64 = 0.2;
const ON_OR_OFF: f64 = 0.5;
/// A master below this share of the traffic is not worth listening to.
const NEGLIGIBLE: f64 = 0.001;
const FIRST_PATIENCE: Seconds = 1.0;
const LONGEST_PATIENCE: Seconds = 30.0;
/// Of a master at 30 Hz that is busy a quarter of the time.
const ASSUMED_RIPPLE: Seconds = 0.007;

#[derive(Debug)]
pub struct Stream {
    pub probe: Probe,
    /// The index in [`Plan::masters`](crate::Plan::masters).
    pub master: Option<usize>,
    pub state: State,
    pub history: History,
    pub rhythm: Option<Rhythm>,
    /// The same master's stream in the other direction.
    pub twin: Option<usize>,
    /// A visit has counted something since it woke. A test's few milliseconds are no proof.
    pub is_confirmed: bool,
    /// A test has counted something, and no visit has followed yet.
    awaits_visit: bool,
    /// When it last had the counter to itself.
    pub visited_at: Seconds,
    /// The rate at the last visit that had the filter to itself.
    pub rate: f64,
    /// The relative changes of `rate`, the latest first.
    changes: [f64; 12],

    empty_visits: u32,
    listened_at: Seconds,
    patience: Seconds,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum State {
    /// Has a counter of its own.
    Constant,
    /// Gets visits.
    Active,
    /// Is tested along with others.
    Idle,
}

impl Stream {
    pub fn new(probe: Probe, master: Option<usize>, state: State) -> Self {
        Self {
            probe,
            master,
            state,
            history: History::default(),
            rhythm: None,
            twin: None,
            is_confirmed: false,
            awaits_visit: false,
            visited_at: f64::MIN,
            rate: 0.0,
            changes: [0.0; 12],

            empty_visits: 0,
            listened_at: f64::MIN,
            patience: FIRST_PATIENCE / 2.0,
        }
    }

    pub fn estimate(&self, start: Seconds, end: Seconds) -> Option<Estimate> {
        let ripple = match self.state {
            State::Constant => 0.0,
            _ => self.rhythm.map_or(ASSUMED_RIPPLE, |rhythm| rhythm.ripple),
        };
        let mut estimate =
            self.history.estimate(start, end, ripple).filter(|_| !self.awaits_visit)?;
        if self.state == State::Idle && estimate.rate == 0.0 {
            estimate.variance = 0.0;
        }
        if self.is_erratic() {
            // Such errors are far from normal: a whole burst is either seen or missed.
            estimate.variance *= 3.0;
        }
        Some(estimate)
    }

    /// Starts the visits. Unless a test `was_hit`, one empty visit ends them.
    pub fn wake(&mut self, was_hit: bool) {
        (self.state, self.awaits_visit, self.is_confirmed) = (State::Active, was_hit, false);
        self.empty_visits = if was_hit { 0 } else { EMPTY_VISITS_TO_IDLE - 1 };
    }

    /// Notes what was counted from `start` to `end`.
    pub fn record(&mut self, start: Seconds, end: Seconds, count: Count) {
        let Some(visit) = Visit::new(start, end, count) else { return };
        if visit.rate > 0.0 {
            self.empty_visits = 0;
        }
        self.history.push(visit);
    }

    /// Notes a visit that had the counter to itself. Only those tell how the traffic varies: what
    /// the kernel's rotation counts also varies with its beat against the frames.
    pub fn visited(&mut self, start: Seconds, end: Seconds, count: Count) {
        let Some(rate) = count.rate() else { return };
        self.record(start, end, count);
        let larger = rate.max(self.rate);
        let is_first = std::mem::replace(&mut self.visited_at, end) == f64::MIN;
        self.changes.rotate_right(1);
        self.changes[0] =
            if larger > 0.0 && !is_first { (rate - self.rate).abs() / larger } else { 0.0 };
        self.rate = rate;
        self.is_confirmed |= rate > 0.0;
        if std::mem::take(&mut self.awaits_visit) && rate == 0.0 {
            self.suspect();
        }
        self.empty_visits += u32::from(rate == 0.0);
        if self.empty_visits >= EMPTY_VISITS_TO_IDLE && self.master.is_some() {
            self.state = State::Idle;
        }
    }

    pub fn beat(&self) -> Option<Seconds> {
        self.rhythm?.beat
    }

    pub fn is_negligible(&self, all: &[Self]) -> bool {
        let masters: f64 = all.iter().filter(|it| it.master.is_some()).map(|it| it.rate).sum();
        self.master.is_some() && self.rate > 0.0 && self.rate < NEGLIGIBLE * masters
    }

    /// Treats the stream as erratic for a few visits, unless it is known to keep a beat.
    pub fn suspect(&mut self) {
        if self.beat().is_none() {
            self.changes[..2].fill(1.0);
        }
    }

    pub fn learn(&mut self, rhythm: Rhythm, now: Seconds) {
        let was_recent = now - self.listened_at < 4.0 * self.patience;
        self.patience = if was_recent { 2.0 * self.patience } else { FIRST_PATIENCE };
        self.patience = self.patience.min(LONGEST_PATIENCE);
        // A busy board can blur one trace, so a beat is dropped only if it has stopped helping.
        let beat = rhythm.beat.or(self.beat().filter(|_| !rhythm.is_even() && !self.is_erratic()));
        (self.rhythm, self.listened_at) = (Some(Rhythm { beat, ..rhythm }), now);
    }

    /// Whether the next visit should learn the rhythm. Listening costs thirty wake-ups, so it is
    /// done ever more seldom where it does not help.
    pub fn wants_listening(&self, now: Seconds) -> bool {
        self.rhythm.is_none()
            || self.restlessness(4) > UNSETTLED && now - self.listened_at > self.patience
    }

    pub fn is_even(&self) -> bool {
        self.rhythm.is_some_and(|rhythm| rhythm.is_even()) && self.restlessness(4) <= UNSETTLED
    }

    pub fn has_just_stepped(&self) -> bool {
        self.changes[0] > ERRATIC && !self.is_erratic()
    }

    pub fn is_erratic(&self) -> bool {
        // Traffic that comes and goes can look the same several times in a row, by chance.
        self.restlessness(4) > ERRATIC || self.restlessness(self.changes.len()) > ON_OR_OFF
    }

    /// The second largest of the last few changes, which a single step to a new level does not move.
    fn restlessness(&self, last: usize) -> f64 {
        let mut changes = self.changes;
        changes[..last].sort_by(|a, b| b.total_cmp(a));
        changes[1]
    }
}
