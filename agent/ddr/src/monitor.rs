//! Runs the schedule against the counters, and cuts time into intervals.

use std::collections::VecDeque;

use crate::report::Reporter;
use crate::rhythm::GRAIN;
use crate::schedule::{Schedule, Turn, TurnKind};
use crate::surge::Surge;
use crate::{Count, Counters, Doubt, Interval, Plan, Probe, Seconds};

/// The constant counters are read at a wake-up if the first has passed, and get a wake-up of their
/// own if the second has. At 16 GB/s a 32-bit byte counter is full after 268 ms.
const POLL: std::ops::RangeInclusive<Seconds> = 0.06..=0.19;
/// A rate over a shorter time than this is mostly the error of timing it.
const SHORTEST_READING: Seconds = 0.002;
/// Enough for a few masters. The search for more goes on in the first interval.
const LONGEST_SURVEY: Seconds = 0.7;
/// The longest that an interval waits for a search: the first one, and later ones.
const FIRST_PATIENCE: Seconds = 3.0;
const PATIENCE: Seconds = 0.3;
/// The least time between two checks of an interval before it is reported.
const CHECK_PAUSE: Seconds = 0.4;
/// A visit may end off its beat by this share of its length.
const LARGEST_OVERRUN: f64 = 0.025;
/// A probe that is alone and yet has a counter for less than this share of the time has a rival.
const UNRIVALLED: f64 = 0.8;

/// After [`Monitor::start`], call [`Monitor::step`] at each [`Monitor::deadline`], and
/// [`Monitor::finish`] at the end.
#[derive(Debug)]
pub struct Monitor {
    plan: Plan,
    schedule: Schedule,
    reporter: Reporter,
    /// One for each constant probe.
    surges: Vec<Surge>,
    turn: Option<Running>,
    /// How long after its deadline a turn typically ends.
    lateness: Seconds,
    origin: Seconds,
    polled: Seconds,
    /// The ends of the last reported interval and of those that are over but held back.
    boundaries: VecDeque<Seconds>,
    next_boundary: Seconds,
    /// When an interval was last checked for traffic that the tests have missed.
    checked: Seconds,
    rivalled_turns: u32,
}

#[derive(Debug)]
struct Running {
    turn: Turn,
    start: Seconds,
    deadline: Seconds,
}

impl Monitor {
    /// Takes a moment to find the masters that are busy already, so that the first interval is as
    /// good as the others. The constant counters must be counting.
    pub fn survey<C: Counters>(
        plan: Plan,
        counters: &mut C,
        mut sleep_until: impl FnMut(&mut C, Seconds),
    ) -> Result<Self, C::Error> {
        let now = counters.now();
        let mut monitor = Self {
            schedule: Schedule::new(&plan, now),
            reporter: Reporter::new(plan.clone()),
            surges: plan.constant.iter().map(|_| Surge::default()).collect(),
            turn: None,
            lateness: 0.0,
            origin: now,
            polled: now,
            boundaries: VecDeque::new(),
            next_boundary: now,
            checked: f64::MIN,
            rivalled_turns: 0,
            plan,
        };
        while monitor.schedule.is_searching() && counters.now() - now < LONGEST_SURVEY {
            monitor.start_turn(counters)?;
            while let Some(running) = &monitor.turn {
                sleep_until(counters, running.deadline);
                if !monitor.prolong(counters)? {
                    monitor.end_turn(counters)?;
                }
            }
        }
        Ok(monitor)
    }

    /// Begins the first interval.
    pub fn start<C: Counters>(&mut self, counters: &mut C) -> Result<(), C::Error> {
        self.schedule.revisit();
        self.start_turn(counters)?;
        counters.poll()?;
        self.origin = counters.now();
        (self.polled, self.next_boundary) = (self.origin, self.origin + self.plan.interval);
        self.boundaries.push_back(self.origin);
        Ok(())
    }

    pub fn deadline(&self) -> Seconds {
        let turn = self.turn.as_ref().map_or(f64::MAX, |running| running.deadline);
        let poll = self.polled + POLL.end();
        turn.min(if poll + SHORTEST_READING < self.next_boundary {
            poll
        } else {
            self.next_boundary
        })
    }

    /// Does what is due, and returns the intervals that are complete.
    pub fn step<C: Counters>(&mut self, counters: &mut C) -> Result<Vec<Interval>, C::Error> {
        if self.turn.as_ref().is_some_and(|running| counters.now() >= running.deadline)
            && !self.prolong(counters)?
        {
            self.end_turn(counters)?;
            self.start_turn(counters)?;
        }

        let now = counters.now();
        if now >= self.next_boundary {
            self.poll(counters)?;
            self.boundaries.push_back(self.polled);
            // After a late wake-up, skip a boundary rather than leave a sliver.
            let passed = ((self.polled - self.origin) / self.plan.interval).round();
            self.next_boundary = self.origin + (passed + 1.0) * self.plan.interval;
        } else if now - self.polled >= *POLL.start() && now + SHORTEST_READING < self.next_boundary
        {
            self.poll(counters)?;
        }

        let now = counters.now();
        self.check_next_interval(now);
        let patience = match self.is_searching() {
            false => 0.0,
            true if self.boundaries.front() == Some(&self.origin) => FIRST_PATIENCE,
            true => PATIENCE,
        };
        Ok(self.report(now - patience.max(self.plan.hindsight)))
    }

    /// Returns the remaining intervals. The last one is shorter than the others.
    pub fn finish<C: Counters>(mut self, counters: &mut C) -> Result<Vec<Interval>, C::Error> {
        // A turn cut short would hold a part of a frame.
        if self.turn.take().is_some() {
            counters.stop()?;
        }
        let rest = counters.now() - self.boundaries.back().copied().unwrap_or(self.origin);
        let is_only_interval = self.boundaries.back() == Some(&self.origin);
        if rest >= 2.0 * SHORTEST_READING || is_only_interval {
            if counters.now() - self.polled >= SHORTEST_READING || self.polled == self.origin {
                self.poll(counters)?;
            }
            self.boundaries.push_back(self.polled);
        }
        Ok(self.report(f64::MAX))
    }

    fn start_turn<C: Counters>(&mut self, counters: &mut C) -> Result<(), C::Error> {
        if let Some(turn) = self.schedule.next(counters.now()) {
            counters.start(&turn.probes)?;
            let start = counters.now();
            let deadline = start + turn.length
                - if matches!(turn.kind, TurnKind::Visit(..)) { self.lateness } else { 0.0 };
            self.turn = Some(Running { turn, start, deadline });
        }
        Ok(())
    }

    /// Whether the turn, whose deadline has come, goes on to a new one.
    fn prolong<C: Counters>(&mut self, counters: &mut C) -> Result<bool, C::Error> {
        let Some(Running { turn, start, deadline }) = &mut self.turn else { return Ok(false) };
        match &mut turn.kind {
            TurnKind::Listen(_, trace) if !trace.is_complete() => {
                trace.push(counters.peek()?);
                *deadline = counters.now() + GRAIN;
            }
            TurnKind::Visit(_, Some(beat)) => {
                // After a late wake-up, the end of the next beat is as good as the one that was missed.
                let beats = (counters.now() - *start) / *beat;
                let length = beats.ceil() * *beat;
                if (beats - beats.round()).abs() < LARGEST_OVERRUN * beats || length > *POLL.end() {
                    return Ok(false);
                }
                (turn.length, *deadline) = (length, *start + length - self.lateness);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn end_turn<C: Counters>(&mut self, counters: &mut C) -> Result<(), C::Error> {
        let Some(Running { turn, start, .. }) = self.turn.take() else { return Ok(()) };
        let counts = counters.stop()?;
        if let [count] = counts[..] {
            self.rivalled_turns = if is_rivalled(count) { self.rivalled_turns + 1 } else { 0 };
            if matches!(turn.kind, TurnKind::Visit(..)) {
                // Small steps find the median, which a rare long delay does not move.
                self.lateness += (count.enabled - turn.length).clamp(-0.000_2, 0.000_2) / 2.0;
                self.lateness = self.lateness.clamp(0.0, GRAIN);
            }
        }
        self.schedule.finish(turn, start, counters.now(), &counts);
        Ok(())
    }

    fn poll<C: Counters>(&mut self, counters: &mut C) -> Result<(), C::Error> {
        let counts = counters.poll()?;
        let now = counters.now();
        for ((&probe, surge), count) in self.plan.constant.iter().zip(&mut self.surges).zip(counts)
        {
            let streams = self.schedule.streams.iter_mut().filter(|stream| stream.probe == probe);
            streams.for_each(|stream| stream.record(self.polled, now, count));
            if let Probe::Total(direction) = probe
                && surge.push(count)
            {
                self.schedule.surged(direction, now);
            }
        }
        self.polled = now;
        Ok(())
    }

    fn is_searching(&self) -> bool {
        self.schedule.is_searching() || self.turn.as_ref().is_some_and(|it| it.turn.is_urgent)
    }

    /// Traffic that nothing explains gets one more search before it is reported as such.
    fn check_next_interval(&mut self, now: Seconds) {
        if let (Some(&start), Some(&end)) = (self.boundaries.front(), self.boundaries.get(1))
            && self.checked < end
            && self.checked + CHECK_PAUSE < now
            && !self.is_searching()
        {
            self.checked = now;
            // After a long first search no master has been tested twice, and one may have slipped through.
            let was_held = start == self.origin && now > end + *POLL.start();
            let unexplained = self.reporter.foresee(&self.schedule.streams, start, end);
            for &direction in if was_held { &self.plan.directions } else { &unexplained } {
                self.schedule.surged(direction, now);
            }
        }
    }

    fn report(&mut self, until: Seconds) -> Vec<Interval> {
        let mut intervals = Vec::new();
        while let (Some(&start), Some(&end)) = (self.boundaries.front(), self.boundaries.get(1))
            && end <= until
        {
            self.boundaries.pop_front();
            let mut interval = self.reporter.report(&self.schedule.streams, start, end);
            if self.rivalled_turns >= 2 {
                interval.doubt(Doubt::Rival);
            }
            for direction in self.reporter.unbalanced() {
                self.schedule.unbalanced(direction, self.polled);
            }
            intervals.push(interval);
            self.schedule.streams.iter_mut().for_each(|stream| stream.history.forget_before(end));
        }
        intervals
    }
}

fn is_rivalled(count: Count) -> bool {
    count.coverage() < UNRIVALLED
}
