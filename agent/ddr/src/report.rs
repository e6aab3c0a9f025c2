//! Turns the streams' histories into the figures of one interval, and checks them.

use crate::ledger::Ledger;
use crate::stream::Stream;
use crate::{Direction, Estimate, Filter, Plan, Probe, Seconds, Whole};

/// Counters are not all read at the same instant, so a limit can seem passed by this much.
const TOLERANCE: f64 = 1.05;
/// How far apart a counter and the clock may be read.
const TIMING: Seconds = 0.000_2;

#[derive(Debug, Clone, PartialEq)]
pub struct Interval {
    pub start: Seconds,
    pub end: Seconds,
    /// The controller's clock, in cycles per second.
    pub clock: Option<Estimate>,
    pub rows: Vec<Row>,
    pub doubts: Vec<Doubt>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Row {
    pub subject: Subject,
    pub direction: Direction,
    /// `None` is "not counted".
    pub estimate: Option<Estimate>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Subject {
    Total,
    /// The index in [`Plan::masters`].
    Master(usize),
    /// What no master explains, in the masters' unit.
    Other,
}

/// A reason to distrust an interval's figures.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Doubt {
    /// Another program takes turns on the counters, which lowers coverage.
    Rival,
    /// A counter stopped at its limit or ran backwards.
    Spoiled,
    /// Fewer clock cycles than cycles that carried data.
    SlowClock,
    AbovePeak,
    MastersAboveTotal,
    /// Nothing at all was counted.
    Silence,
}

#[derive(Debug)]
pub(crate) struct Reporter {
    plan: Plan,
    /// One for each direction.
    ledgers: Vec<Ledger>,
}

impl Reporter {
    pub fn new(plan: Plan) -> Self {
        Self { ledgers: plan.directions.iter().map(|_| Ledger::default()).collect(), plan }
    }

    /// The directions in which the masters keep failing to add up to the total.
    pub fn unbalanced(&self) -> impl Iterator<Item = Direction> {
        let ledgers = self.plan.directions.iter().zip(&self.ledgers);
        ledgers.filter(|(_, ledger)| ledger.keeps_failing()).map(|(direction, _)| *direction)
    }

    /// The directions whose masters would, all of a sudden, not add up in this interval.
    pub fn foresee(&mut self, streams: &[Stream], start: Seconds, end: Seconds) -> Vec<Direction> {
        let before = self.ledgers.clone();
        self.report(streams, start, end);
        let after = std::mem::replace(&mut self.ledgers, before);
        let ledgers = self.plan.directions.iter().zip(self.ledgers.iter().zip(after));
        ledgers
            .filter(|(_, (before, after))| before.is_balanced() && !after.is_balanced())
            .map(|(direction, _)| *direction)
            .collect()
    }

    pub fn report(&mut self, streams: &[Stream], start: Seconds, end: Seconds) -> Interval {
        let estimate =
            |probe| streams.iter().find(|stream| stream.probe == probe)?.estimate(start, end);
        let clock = estimate(Probe::Clock);
        let mut interval = Interval { start, end, clock, rows: Vec::new(), doubts: Vec::new() };

        for (&direction, ledger) in self.plan.directions.iter().zip(&mut self.ledgers) {
            let total = estimate(Probe::Total(direction));
            let masters: Vec<_> = (streams.iter())
                .filter(|stream| stream.probe.direction() == Some(direction))
                .filter_map(|stream| Some((stream.master?, stream.estimate(start, end))))
                .collect();
            let mut known: Vec<_> = masters.iter().filter_map(|(_, estimate)| *estimate).collect();
            if known.iter().chain(&total).any(|estimate| estimate.implausible) {
                interval.doubt(Doubt::Spoiled);
            }

            let whole = match self.plan.whole {
                Whole::Total => Some(total),
                Whole::AnyId => Some(estimate(Probe::Filtered(Filter::ANY_ID, direction))),
                Whole::Unknown => None,
            };
            let other = whole.map(|whole| {
                let whole = whole.filter(|whole| !whole.implausible)?;
                Some(ledger.settle(whole, &mut known, end - start))
            });
            if other.flatten().is_some_and(|other| other.implausible) {
                interval.doubt(Doubt::MastersAboveTotal);
            }

            let mut settled = known.into_iter();
            let masters = masters.into_iter().map(|(master, estimate)| {
                (Subject::Master(master), estimate.and_then(|_| settled.next()))
            });
            let rows = [(Subject::Total, total)].into_iter().chain(masters);
            let rows = rows.chain(other.map(|other| (Subject::Other, other)));
            let timed = |estimate: Estimate| Estimate {
                variance: estimate.variance + (estimate.rate * TIMING / (end - start)).powi(2),
                ..estimate
            };
            let row = |(subject, estimate): (_, Option<_>)| Row {
                subject,
                direction,
                estimate: estimate.map(timed),
            };
            interval.rows.extend(rows.map(row));
        }
        interval.check_total(&self.plan);
        interval
    }
}

impl Interval {
    pub(crate) fn doubt(&mut self, doubt: Doubt) {
        if !self.doubts.contains(&doubt) {
            self.doubts.push(doubt);
        }
    }

    fn check_total(&mut self, plan: &Plan) {
        let totals = self.rows.iter().filter(|row| row.subject == Subject::Total);
        let Some(totals) = totals.map(|row| row.estimate).collect::<Option<Vec<_>>>() else {
            return;
        };
        let total = Estimate::sum(&totals);
        let at_least = (total.rate - total.uncertainty()) / TOLERANCE;

        if let (Some(clock), Some(bytes_per_cycle)) = (&mut self.clock, plan.bytes_per_cycle)
            && at_least > clock.rate * bytes_per_cycle
        {
            clock.implausible = true;
            self.doubt(Doubt::SlowClock);
        }
        if plan.peak.is_some_and(|peak| at_least > peak) {
            let totals = self.rows.iter_mut().filter(|row| row.subject == Subject::Total);
            totals.filter_map(|row| row.estimate.as_mut()).for_each(|it| it.implausible = true);
            self.doubt(Doubt::AbovePeak);
        }
        if plan.silence_is_a_fault && total.rate == 0.0 {
            self.rows.iter_mut().for_each(|row| row.estimate = None);
            self.doubt(Doubt::Silence);
        }
    }
}
