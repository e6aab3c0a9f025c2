//! Shares the time of one round among the busy streams.

use std::collections::VecDeque;

use crate::stream::{State, Stream};
use crate::{Plan, Seconds, Whole};

/// The time in which every busy master is visited, given an interval that long. Each turn is a
/// wake-up, so this sets the cost.
const LENGTH: std::ops::RangeInclusive<Seconds> = 0.15..=0.7;
/// How long the kernel rotates erratic streams before another gets a visit.
const SHARED_TURN: std::ops::Range<Seconds> = 0.05..0.1;

#[derive(Debug)]
pub struct Round {
    /// Who is yet to come, and for about how long.
    rest: VecDeque<(Vec<usize>, Seconds)>,
    length: Seconds,
    can_rotate: bool,
    has_total: bool,
    /// Some streams lose by every moment that they are not watched.
    pub is_shared: bool,
}

impl Round {
    pub fn new(plan: &Plan) -> Self {
        Self {
            rest: VecDeque::new(),
            length: (0.7 * plan.interval).clamp(*LENGTH.start(), *LENGTH.end()),
            can_rotate: plan.rotation.is_some(),
            has_total: plan.whole == Whole::Total,
            is_shared: false,
        }
    }

    /// `None` if no stream is busy. `free` is the share of the time that tests leave.
    pub fn next(
        &mut self,
        streams: &[Stream],
        free: f64,
        random: &mut fastrand::Rng,
    ) -> Option<(Vec<usize>, Seconds)> {
        if self.rest.is_empty() {
            self.plan(streams, free, random);
        }
        self.rest.pop_front()
    }

    /// Makes the next turn the first of a new round.
    pub fn abandon(&mut self) {
        self.rest.clear();
    }

    fn plan(&mut self, streams: &[Stream], free: f64, random: &mut fastrand::Rng) {
        let mut busy: Vec<_> =
            (0..streams.len()).filter(|it| streams[*it].state == State::Active).collect();
        busy.sort_by(|a, b| streams[*a].visited_at.total_cmp(&streams[*b].visited_at));
        let erratic = self.erratic(streams, &busy);
        self.is_shared = !erratic.is_empty();
        if self.is_shared {
            // An erratic stream needs a visit alone only to show that it has calmed down.
            let first_erratic = busy.iter().copied().find(|it| erratic.contains(it));
            busy.retain(|it| !erratic.contains(it) || Some(*it) == first_erratic);
            let turns = if busy.len() <= 4 { 2 } else { 1 };
            for stream in busy {
                self.rest.push_back((vec![stream], 0.0));
                for _ in 0..turns {
                    let length =
                        SHARED_TURN.start + (SHARED_TURN.end - SHARED_TURN.start) * random.f64();
                    self.rest.push_back((erratic.clone(), length));
                }
            }
            return;
        }

        let weight = |index: usize| match &streams[index] {
            stream if stream.is_even() || stream.is_negligible(streams) => 1.0,
            stream if stream.master.is_none() => 6.0,
            _ => 3.0,
        };
        // A length that varies keeps the round from falling into step with slow traffic.
        let time = free * self.length * (0.85 + 0.3 * random.f64());
        let unit = time / busy.iter().map(|it| weight(*it)).sum::<f64>();
        self.rest.extend(busy.into_iter().map(|it| (vec![it], unit * weight(it))));
    }

    /// The streams to leave to the kernel's rotation, if any.
    fn erratic(&self, streams: &[Stream], busy: &[usize]) -> Vec<usize> {
        let is_erratic = |index: &usize| {
            let stream = &streams[*index];
            let varies =
                stream.is_erratic() || stream.twin.is_some_and(|it| streams[it].is_erratic());
            varies
                && stream.is_confirmed
                && stream.beat().is_none()
                && !stream.is_negligible(streams)
        };
        let erratic: Vec<_> = busy.iter().copied().filter(is_erratic).collect();
        // One erratic master needs no more time than any other: the total gives it by difference.
        let master = |index: &usize| streams[*index].master;
        let is_one =
            erratic.iter().all(|it| master(it).is_some() && master(it) == master(&erratic[0]));
        if !self.can_rotate || is_one && self.has_total { Vec::new() } else { erratic }
    }
}
