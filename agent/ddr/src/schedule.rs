//! Decides who has the filter next, and for how long.
//!
//! ```text
//! |  npu read  |test|lcdif|  npu write  |test|a53 r|a53 w|test|  npu read  | ...
//!  <- 3 beats ->  '- three masks over idle masters, rotated by the kernel
//! ```

use std::collections::VecDeque;

use crate::history::Visit;
use crate::lookout::{Lookout, Mask};
use crate::rhythm::Trace;
use crate::stream::{State, Stream};
use crate::{Count, Direction, Filter, Plan, Probe, Seconds, Whole};

/// The time in which every busy master is visited, given an interval that long. Each turn is a
/// wake-up, so this sets the cost.
const ROUND: std::ops::RangeInclusive<Seconds> = 0.15..=0.7;
const SHORTEST_VISIT: Seconds = 0.025;
/// A 32-bit byte counter is full after twice this at 16 GB/s.
const LONGEST_VISIT: Seconds = 0.125;
/// Whole frames at 30 and 60 Hz, and thrice that at 50 Hz too.
const ASSUMED_BEAT: Seconds = 0.1 / 3.0;
/// A master below this share of the traffic is not worth listening to.
const NEGLIGIBLE: f64 = 0.001;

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
    /// These streams share the counter.
    Visit(Vec<usize>),
    /// Read the counter finely, until the trace is complete.
    Listen(usize, Trace),
    /// These masks share the counter.
    Test(Vec<Mask>),
}

#[derive(Debug)]
pub struct Schedule {
    pub streams: Vec<Stream>,
    pub lookout: Lookout,
    /// Streams that were just found.
    newcomers: VecDeque<usize>,
    /// The rest of the round: who, and for about how long.
    round: VecDeque<(Vec<usize>, Seconds)>,
    round_length: Seconds,
    rotation: Option<Seconds>,
    has_exact_total: bool,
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

        Self {
            lookout: Lookout::new(plan, &streams, now),
            newcomers: (0..streams.len()).filter(|i| streams[*i].state == State::Active).collect(),
            streams,
            round: VecDeque::new(),
            round_length: (0.7 * plan.interval).clamp(*ROUND.start(), *ROUND.end()),
            rotation: plan.rotation,
            has_exact_total: plan.whole == Whole::Total,
            random: fastrand::Rng::with_seed(plan.seed),
        }
    }

    /// The masters do not add up to the total. One that works only a few times a second may have
    /// slipped through the tests, or have seemed even because each visit fell in the same phase.
    pub fn unbalanced(&mut self, direction: Direction, now: Seconds) {
        if self.lookout.stake_out(direction, now) {
            self.round.clear();
            let streams = self.streams.iter_mut().filter(|stream| stream.state == State::Active);
            streams
                .filter(|stream| stream.probe.direction() == Some(direction))
                .for_each(Stream::suspect);
        }
    }

    /// Whether there is traffic that is about to get a name.
    pub fn is_searching(&self) -> bool {
        !self.newcomers.is_empty() || self.lookout.is_urgent()
    }

    /// `None` if every stream has a counter of its own.
    pub fn next(&mut self, now: Seconds) -> Option<Turn> {
        if let Some(stream) = self.newcomers.pop_front() {
            return Some(Turn { is_urgent: true, ..self.visit(vec![stream], ASSUMED_BEAT, now) });
        }
        if self.lookout.is_due(now)
            && let Some(test) = self.lookout.test(&self.streams, now, &mut self.random)
        {
            return Some(test);
        }
        let has_active = self.streams.iter().any(|stream| stream.state == State::Active);
        while has_active && self.round.is_empty() {
            self.plan_round();
        }
        match self.round.pop_front() {
            Some((streams, length)) => Some(self.visit(streams, length, now)),
            None => {
                let test = self.lookout.test(&self.streams, now, &mut self.random)?;
                Some(Turn { length: test.length.max(LONGEST_VISIT), ..test })
            }
        }
    }

    pub fn finish(&mut self, turn: Turn, start: Seconds, end: Seconds, counts: &[Count]) {
        match turn.kind {
            TurnKind::Visit(streams) => {
                for (&stream, &count) in streams.iter().zip(counts) {
                    self.streams[stream].record(start, end, count);
                    if let (1, Some(rate)) = (streams.len(), count.rate()) {
                        self.streams[stream].compare(rate);
                    }
                }
            }
            TurnKind::Listen(stream, trace) => self.listened(stream, &trace, start, end, counts[0]),
            TurnKind::Test(masks) => {
                for (&mask, &count) in masks.iter().zip(counts) {
                    if count.amount == 0.0 {
                        for &stream in self.lookout.streams(mask) {
                            self.streams[stream].record(start, end, count);
                        }
                    } else if let Some(stream) = self.lookout.hit(mask, &self.streams, end) {
                        self.wake(stream, Visit::new(start, end, count), end);
                    }
                }
            }
        }
    }

    /// A master that reads is likely to write too, so it gets a visit in each direction.
    fn wake(&mut self, found: usize, sighting: Option<Visit>, now: Seconds) {
        for stream in [found].into_iter().chain(self.twin(found)) {
            if self.streams[stream].state == State::Idle {
                self.streams[stream].wake(sighting.filter(|_| stream == found));
                self.newcomers.push_back(stream);
                self.lookout.exclude(&self.streams, now);
            }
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
        let twin = self.twin(index);
        let stream = &mut self.streams[index];
        let Some((rhythm, rate)) = trace.analyse() else {
            stream.record(start, end, count);
            return count.rate().into_iter().for_each(|rate| stream.compare(rate));
        };
        let rate = rate / count.coverage();
        stream.record(start, end, Count { amount: rate * count.running, ..count });
        stream.compare(rate);
        stream.learn(rhythm, end);
        if let Some(twin) = twin.filter(|twin| self.streams[*twin].rhythm.is_none()) {
            self.streams[twin].learn(rhythm, end);
        }
    }

    /// The same master's stream in the other direction.
    fn twin(&self, stream: usize) -> Option<usize> {
        let master = self.streams[stream].master?;
        (0..self.streams.len()).find(|&it| it != stream && self.streams[it].master == Some(master))
    }

    fn plan_round(&mut self) {
        let active = |index: &usize| self.streams[*index].state == State::Active;
        let active: Vec<_> = (0..self.streams.len()).filter(active).collect();
        let is_erratic = |&index: &usize| {
            [index].into_iter().chain(self.twin(index)).any(|it| self.streams[it].is_erratic())
        };
        let mut erratic: Vec<_> = active.iter().copied().filter(is_erratic).collect();
        erratic.retain(|index| !self.is_negligible(*index));
        // One erratic master needs no more time than any other: the total gives it by difference.
        let master = |index: &usize| self.streams[*index].master;
        let are_several =
            erratic.iter().any(|it| master(it).is_none() || master(it) != master(&erratic[0]));
        let shares = self.rotation.is_some()
            && !erratic.is_empty()
            && (are_several || !self.has_exact_total);
        self.lookout.is_short_of_time = shares;
        let weight = |index: &usize| match &self.streams[*index] {
            stream if stream.is_even() || self.is_negligible(*index) => 1.0,
            stream if stream.master.is_none() => 6.0,
            _ => 3.0,
        };
        let weights: Vec<_> = active.iter().map(weight).collect();

        // A length that varies keeps the round from falling into step with slow traffic.
        let time = self.round_length * (0.85 + 0.3 * self.random.f64());
        let unit = time * (1.0 - self.lookout.share_of_time()) / weights.iter().sum::<f64>();
        for (&stream, weight) in active.iter().zip(weights) {
            if !shares {
                self.round.push_back((vec![stream], unit * weight));
            } else if !erratic.contains(&stream) || self.random.usize(..erratic.len()) == 0 {
                // An erratic stream needs a visit alone only to show that it has calmed down.
                self.round.push_back((vec![stream], SHORTEST_VISIT));
                for _ in 0..2 {
                    let length = LONGEST_VISIT * (0.4 + 0.4 * self.random.f64());
                    self.round.push_back((erratic.clone(), length));
                }
            }
        }
    }

    fn visit(&self, streams: Vec<usize>, length: Seconds, now: Seconds) -> Turn {
        let probes = streams.iter().map(|stream| self.streams[*stream].probe).collect();
        let mut length = length.clamp(SHORTEST_VISIT, LONGEST_VISIT);
        if let [index] = streams[..] {
            let stream = &self.streams[index];
            if stream.wants_listening(now) && !self.is_negligible(index) {
                return Turn {
                    kind: TurnKind::Listen(index, Trace::new()),
                    probes,
                    length,
                    is_urgent: false,
                };
            }
            if !stream.is_even() {
                let beat = stream.rhythm.and_then(|rhythm| rhythm.beat).unwrap_or(ASSUMED_BEAT);
                length = beat * (length / beat).round().clamp(1.0, (LONGEST_VISIT / beat).floor());
            }
        } else if let Some(slice) = self.rotation {
            length = length.max(slice * (streams.len() + 1) as f64);
        }
        Turn { kind: TurnKind::Visit(streams), probes, length, is_urgent: false }
    }

    fn is_negligible(&self, index: usize) -> bool {
        let masters = self.streams.iter().filter(|stream| stream.master.is_some());
        let all: f64 = masters.map(|stream| stream.rate).sum();
        let stream = &self.streams[index];
        stream.master.is_some() && stream.rate > 0.0 && stream.rate < NEGLIGIBLE * all
    }
}
