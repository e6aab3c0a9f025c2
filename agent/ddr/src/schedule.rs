//! Decides who has the filter next, and for how long.
//!
//! ```text
//! |  npu read  |test|lcdif|  npu write  |test|a53 r|a53 w|test|  npu read  | ...
//!  <- 3 beats ->  '- three masks over idle masters, rotated by the kernel
//! ```

use std::collections::VecDeque;

use crate::lookout::{Lookout, Mask};
use crate::rhythm::{GRAIN, Trace};
use crate::round::Round;
use crate::stream::{State, Stream};
use crate::{Count, Direction, Filter, Plan, Probe, Seconds, Whole};

/// A stream that had a visit this recently gets none for the sake of its twin.
const FOLLOW_UP_PAUSE: Seconds = 0.3;
/// A mask with less than this share of its due has not been tested.
const LEAST_FAIR: f64 = 0.7;
const SHORTEST_VISIT: Seconds = 0.025;
/// A 32-bit byte counter is full after twice this at 16 GB/s.
const LONGEST_VISIT: Seconds = 0.125;
/// Whole frames at 30 and 60 Hz, and thrice that at 50 Hz too.
const ASSUMED_BEAT: Seconds = 0.1 / 3.0;

#[derive(Debug)]
pub struct Turn {
    pub kind: TurnKind,
    pub probes: Vec<Probe>,
    pub length: Seconds,
    /// The turn is a step towards naming new traffic.
    pub is_urgent: bool,
}

#[derive(Debug)]
pub enum TurnKind {
    /// One stream has the counter, for a whole number of its beats if it has any.
    Visit(usize, Option<Seconds>),
    /// These streams share the counter.
    Share(Vec<usize>),
    /// Read the counter finely, until the trace is complete.
    Listen(usize, Trace),
    /// These masks share the counter.
    Test(Vec<Mask>),
}

#[derive(Debug)]
pub struct Schedule {
    pub streams: Vec<Stream>,
    lookout: Lookout,
    /// Streams that were just found.
    newcomers: VecDeque<usize>,
    /// Busy streams that may have caused a surge, the busiest first. They wait for the tests.
    suspects: VecDeque<usize>,
    round: Round,
    rotation: Option<Seconds>,

    random: fastrand::Rng,
}

impl Schedule {
    pub fn new(plan: &Plan, now: Seconds) -> Self {
        let mut streams = Vec::new();
        let mut add = |probe, master: Option<usize>| {
            let state = match (plan.constant.contains(&probe), master) {
                (true, _) => State::Constant,
                (false, None) => State::Active,
                (false, Some(_)) => State::Idle,
            };
            streams.push(Stream::new(probe, master, state));
        };
        let unfiltered = plan.constant.iter().filter(|probe| !matches!(probe, Probe::Filtered(..)));
        unfiltered.for_each(|probe| add(*probe, None));
        plan.shared_totals.iter().for_each(|direction| add(Probe::Total(*direction), None));
        for &direction in &plan.directions {
            if plan.whole == Whole::AnyId {
                add(Probe::Filtered(Filter::ANY_ID, direction), None);
            }
            for (master, filter) in plan.masters.iter().enumerate() {
                add(Probe::Filtered(*filter, direction), Some(master));
            }
        }

        for index in 0..streams.len() {
            let master = streams[index].master;
            streams[index].twin = (0..streams.len())
                .find(|&it| it != index && master.is_some() && streams[it].master == master);
        }

        Self {
            lookout: Lookout::new(plan, &streams, now),
            newcomers: (0..streams.len()).filter(|i| streams[*i].state == State::Active).collect(),
            streams,
            suspects: VecDeque::new(),
            round: Round::new(plan),
            rotation: plan.rotation,

            random: fastrand::Rng::with_seed(plan.seed),
        }
    }

    /// A total has changed, because a master has woken or a busy one has changed its pace.
    pub fn surged(&mut self, direction: Direction, now: Seconds) {
        self.lookout.surged(direction, &self.streams, now);
        for (index, stream) in self.streams.iter().enumerate() {
            let is_suspect =
                stream.state == State::Active && stream.probe.direction() == Some(direction);
            if is_suspect && !self.suspects.contains(&index) {
                self.suspects.push_back(index);
            }
        }
        let rate = |index: &usize| self.streams[*index].rate;
        self.suspects.make_contiguous().sort_by(|a, b| rate(b).total_cmp(&rate(a)));
    }

    /// The masters do not add up to the total. One that works only a few times a second may have
    /// slipped through the tests, or have seemed even because each visit fell in the same phase.
    pub fn unbalanced(&mut self, direction: Direction, now: Seconds) {
        if self.lookout.stake_out(direction, now) {
            self.round.abandon();
            let streams = self.streams.iter_mut().filter(|stream| stream.state == State::Active);
            streams
                .filter(|stream| stream.probe.direction() == Some(direction))
                .for_each(Stream::suspect);
        }
    }

    /// Keeps a search that is still going on from crowding the known masters out of an interval.
    pub fn revisit(&mut self) {
        if self.is_searching() {
            let known = |it: &usize| {
                self.streams[*it].state == State::Active && self.streams[*it].is_confirmed
            };
            self.newcomers.extend((0..self.streams.len()).filter(known));
        }
    }

    /// Whether there is traffic that is about to get a name.
    pub fn is_searching(&self) -> bool {
        !self.newcomers.is_empty() || !self.suspects.is_empty() || self.lookout.is_urgent()
    }

    /// `None` if every stream has a counter of its own.
    pub fn next(&mut self, now: Seconds) -> Option<Turn> {
        let is_testing = self.lookout.is_urgent();
        let urgent = self
            .newcomers
            .pop_front()
            .or_else(|| if is_testing { None } else { self.suspects.pop_front() });
        if let Some(stream) = urgent {
            return Some(Turn { is_urgent: true, ..self.visit(vec![stream], ASSUMED_BEAT, now) });
        }
        if self.lookout.is_due(now)
            && let Some(test) = self.lookout.test(&self.streams, now, &mut self.random)
        {
            return Some(test);
        }
        let next =
            self.round.next(&self.streams, 1.0 - self.lookout.share_of_time(), &mut self.random);
        self.lookout.is_short_of_time = self.round.is_shared;
        match next {
            Some((streams, length)) => Some(self.visit(streams, length, now)),
            None => {
                let test = self.lookout.test(&self.streams, now, &mut self.random)?;
                Some(Turn { length: test.length.max(LONGEST_VISIT), ..test })
            }
        }
    }

    pub fn finish(&mut self, turn: Turn, start: Seconds, end: Seconds, counts: &[Count]) {
        match turn.kind {
            TurnKind::Visit(stream, _) => {
                self.streams[stream].visited(start, end, counts[0]);
                self.follow_up(stream, counts[0], end);
            }
            TurnKind::Share(streams) => {
                for (&stream, &count) in streams.iter().zip(counts) {
                    self.streams[stream].record(start, end, count);
                }
            }
            TurnKind::Listen(stream, trace) => {
                self.listened(stream, &trace, start, end, counts[0]);
                self.follow_up(stream, counts[0], end);
            }
            TurnKind::Test(masks) => {
                // If the board stalls, one mask keeps the counter and the others may miss every burst.
                let fair_share =
                    counts.iter().map(|it| it.running).sum::<f64>() / counts.len() as f64;
                for (&mask, &count) in masks.iter().zip(counts) {
                    if count.amount == 0.0 && count.running < LEAST_FAIR * fair_share {
                        if turn.is_urgent {
                            self.lookout.repeat(mask);
                        }
                    } else if count.amount == 0.0 {
                        for &stream in self.lookout.streams(mask) {
                            self.streams[stream].record(start, end, count);
                        }
                    } else if let Some(stream) = self.lookout.hit(mask, &self.streams, end) {
                        self.wake(stream, end);
                    }
                }
            }
        }
    }

    /// A master that reads is likely to write too, so it gets a visit in each direction.
    fn wake(&mut self, found: usize, now: Seconds) {
        for stream in [found].into_iter().chain(self.streams[found].twin) {
            if self.streams[stream].state == State::Idle {
                self.streams[stream].wake(stream == found);
                self.newcomers.push_back(stream);
                self.lookout.exclude(&self.streams, now);
            }
        }
    }

    /// What a visit found in one direction is likely to hold in the other too.
    fn follow_up(&mut self, index: usize, count: Count, now: Seconds) {
        let stream = &self.streams[index];
        let Some(twin) =
            stream.twin.filter(|it| now - self.streams[*it].visited_at > FOLLOW_UP_PAUSE)
        else {
            return;
        };
        match self.streams[twin].state {
            // A master that seldom works is at work now.
            State::Idle if count.amount > 0.0 && stream.is_erratic() => self.wake(index, now),
            State::Active if stream.has_just_stepped() && !self.newcomers.contains(&twin) => {
                self.suspects.retain(|it| *it != twin);
                self.newcomers.push_back(twin);
            }
            _ => {}
        }
    }

    fn listened(
        &mut self,
        index: usize,
        trace: &Trace,
        start: Seconds,
        end: Seconds,
        count: Count,
    ) {
        let stream = &mut self.streams[index];
        let Some((rhythm, rate)) = trace.analyse() else {
            return stream.visited(start, end, count);
        };
        stream.visited(start, end, Count { amount: rate * count.enabled, ..count });
        stream.learn(rhythm, end);
        let twin = stream.twin;
        if let Some(twin) = twin.filter(|twin| self.streams[*twin].rhythm.is_none()) {
            self.streams[twin].learn(rhythm, end);
        }
    }

    fn visit(&self, streams: Vec<usize>, length: Seconds, now: Seconds) -> Turn {
        let probes = streams.iter().map(|stream| self.streams[*stream].probe).collect();
        let length = length.clamp(SHORTEST_VISIT, LONGEST_VISIT);
        let (kind, length) = match streams[..] {
            [index] => match &self.streams[index] {
                stream if stream.wants_listening(now) && !stream.is_negligible(&self.streams) => {
                    (TurnKind::Listen(index, Trace::new()), GRAIN)
                }
                stream if stream.is_even() => (TurnKind::Visit(index, None), length),
                stream => {
                    let beat = stream.beat().unwrap_or(ASSUMED_BEAT);
                    let beats = (length / beat).round().clamp(1.0, (LONGEST_VISIT / beat).floor());
                    (TurnKind::Visit(index, stream.beat()), beats * beat)
                }
            },
            _ => {
                let one_slice_each = self.rotation.unwrap_or(0.0) * (streams.len() + 1) as f64;
                (TurnKind::Share(streams), length.max(one_slice_each))
            }
        };
        Turn { kind, probes, length, is_urgent: false }
    }
}
