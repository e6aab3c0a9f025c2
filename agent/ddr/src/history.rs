//! The visits paid to one stream of traffic, and what they say about the time between them.

use std::collections::VecDeque;

use crate::{Count, Estimate, Seconds};

/// How many visits go into the scatter.
const REMEMBERED: usize = 9;
/// The relative scatter to assume until there are visits to compare.
const FIRST_SCATTER: f64 = 0.04;
/// No visit is timed better than this share of its length.
const LEAST_SCATTER: f64 = 0.01;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Visit {
    pub start: Seconds,
    pub end: Seconds,
    pub rate: f64,
    /// The share of the visit with a counter: below 1 where the kernel rotated.
    pub coverage: f64,
    pub spoiled: bool,
}

impl Visit {
    /// `None` if the probe never had a counter.
    pub fn new(start: Seconds, end: Seconds, count: Count) -> Option<Self> {
        Some(Self {
            start,
            end,
            rate: count.rate()?,
            coverage: count.coverage(),
            spoiled: count.spoiled,
        })
    }
}

/// In order of time, without overlaps.
#[derive(Debug, Default)]
pub struct History(VecDeque<Visit>);

impl History {
    pub fn push(&mut self, visit: Visit) {
        self.0.push_back(visit);
    }

    /// Drops what no estimate from `time` on needs.
    pub fn forget_before(&mut self, time: Seconds) {
        while self.0.get(REMEMBERED).is_some_and(|visit| visit.end <= time) {
            self.0.pop_front();
        }
    }

    /// The mean rate from `start` to `end`, for traffic that runs ahead of or behind its average
    /// by `ripple`. `None` before the first visit.
    pub fn estimate(&self, start: Seconds, end: Seconds, ripple: Seconds) -> Option<Estimate> {
        let (first, last) = (self.0.front()?, self.0.back()?);
        let length = end - start;
        let share = |from: Seconds, to: Seconds| (to.min(end) - from.max(start)).max(0.0) / length;
        let reach = self.0.partition_point(|visit| visit.start < end);
        let visits = || self.0.range(..self.0.len().min(reach + 1));
        let scatter = scatter(visits().rev().take(REMEMBERED).map(|visit| visit.rate));

        // Each visit stands for its own time and for half of the gap on either side. Its error
        // counts for all that time at once, and in each gap the traffic may do something else.
        let mut estimate = Estimate::default();
        let mut before = share(f64::MIN, first.start);
        let mut guessed = before.powi(2) * scatter;
        let nexts = visits().skip(1).map(Some).chain([None]);
        for (visit, next) in visits().zip(nexts) {
            let own = share(visit.start, visit.end);
            let after = match next {
                Some(next) => {
                    let gap = share(visit.end, next.start);
                    guessed += gap.powi(2) * scatter.max((next.rate - visit.rate).powi(2) / 4.0);
                    gap / 2.0
                }
                None => {
                    let gap = share(last.end, f64::MAX);
                    guessed += gap.powi(2) * scatter;
                    gap
                }
            };
            let weight = before + own + after;
            estimate.rate += weight * visit.rate;
            estimate.coverage += own * visit.coverage;
            estimate.variance += (weight - own * visit.coverage).powi(2) * scatter;
            estimate.implausible |= visit.spoiled && weight > 0.0;
            before = after;
        }
        estimate.variance += guessed / 2.0;
        // Either end of the interval may cut a frame anywhere.
        estimate.variance += (2.0 * (ripple / length).powi(2)).min(3.0) * estimate.rate.powi(2);
        estimate.coverage = estimate.coverage.min(1.0);
        Some(estimate)
    }
}

/// The variance of one visit's rate, from the differences between neighbours: unlike the spread
/// about the mean, they forget a change of level.
fn scatter(rates: impl Iterator<Item = f64> + Clone) -> f64 {
    let peak = rates.clone().fold(0.0, f64::max);
    let (pairs, squares) = (rates.clone().zip(rates.skip(1)))
        .fold((0.0, 0.0), |(pairs, squares), (a, b)| {
            (pairs + 1.0, squares + (a - b).powi(2) / 2.0)
        });
    let assumed = (FIRST_SCATTER * peak).powi(2) / (1.0 + pairs);
    ((squares + assumed) / f64::max(pairs, 1.0)).max((LEAST_SCATTER * peak).powi(2))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn history(visits: &[(Seconds, Seconds, f64)]) -> History {
        let visit = |&(start, end, rate)| Visit { start, end, rate, coverage: 1.0, spoiled: false };
        History(visits.iter().map(visit).collect())
    }

    #[test]
    fn visits_that_fill_an_interval_leave_no_doubt() {
        let history = history(&[(0.0, 0.25, 100.0), (0.25, 1.0, 500.0), (1.0, 2.0, 7.0)]);
        let estimate = history.estimate(0.0, 1.0, 0.0).unwrap();
        assert_eq!((estimate.rate, estimate.coverage, estimate.variance), (400.0, 1.0, 0.0));
    }

    #[test]
    fn a_gap_takes_the_mean_of_its_neighbours_and_their_difference_as_doubt() {
        let estimate = history(&[(0.0, 1.0, 100.0), (2.0, 3.0, 300.0)]).estimate(1.0, 2.0, 0.0);
        let estimate = estimate.unwrap();
        assert_eq!((estimate.rate, estimate.coverage), (200.0, 0.0));
        assert!(estimate.uncertainty() >= 100.0);
    }

    #[test]
    fn no_visit_is_not_zero() {
        assert_eq!(History::default().estimate(0.0, 1.0, 0.0), None);
    }
}
