//! Metrics: from the names after `-M` to groups of events and formulas over their counts.
//!
//! ```text
//! select: which metrics, on which PMUs   ->  bind: formulas over encoded events
//!   ->  packing: events into groups      ->  plan: formulas over the groups' members
//! ```

pub(crate) mod bind;
mod check;
pub(crate) mod formula;
mod masters;
mod packing;
mod plan;
mod select;

use serde::{Deserialize, Serialize};

use self::formula::Operator;
use crate::{EventGroup, Origin};

/// What to count for some metrics, and how to get them from the counts. It needs no table or
/// board any more, so the agent can plan and the host evaluate.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// Each fits its PMU's counters. An event may be in several.
    pub groups: Vec<EventGroup>,
    pub sections: Vec<Section>,
}

/// The metrics of one PMU, or of several added up.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Section {
    /// Several for a sum, which comes before its parts. None for software events alone.
    pub pmus: Vec<String>,
    /// What a top-down tree divides. `None` for a plain list.
    pub title: Option<String>,
    /// Why the core's better tree is not the one shown.
    pub note: Option<String>,
    /// In the order to show them: each parent before its children.
    pub metrics: Vec<PlannedMetric>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PlannedMetric {
    pub name: String,
    pub description: String,
    pub unit: String,
    pub origin: Origin,
    /// How many ancestors it has in the tree.
    pub depth: usize,
    /// Or why the board cannot count it.
    pub formula: Result<Formula, String>,
    /// Its events exceed the counters, so they are not all counted at the same time.
    pub split: bool,
}

/// `plan.groups[group].events[event]`
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Counter {
    pub group: usize,
    pub event: usize,
}

/// In postfix order.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Formula(Vec<Step<Vec<Counter>>>);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
enum Step<Operand> {
    Number(f64),
    Count(Operand),
    Seconds,
    Apply(Operator),
    /// Takes `a`, `c` and `b` of `a if c else b`.
    Choose,
}

impl Formula {
    /// The value in the metric's unit; `None` if a count is missing or a divisor is 0.
    ///
    /// `count` gives a count over those `seconds`, corrected for multiplexing and not multiplied by
    /// the event's `scale`. A task that never ran on a type of core counts 0 there.
    pub fn evaluate(&self, seconds: f64, count: impl Fn(Counter) -> Option<f64>) -> Option<f64> {
        let sum = |counters: &Vec<Counter>| counters.iter().map(|&c| count(c)).sum::<Option<f64>>();
        evaluate(&self.0, seconds, sum)
    }

    /// The counts that it uses, some perhaps more than once.
    pub fn counters(&self) -> impl Iterator<Item = Counter> {
        self.0.iter().filter_map(Step::operand).flatten().copied()
    }
}

impl<T> Step<T> {
    fn operand(&self) -> Option<&T> {
        match self {
            Self::Count(operand) => Some(operand),
            _ => None,
        }
    }

    fn map<U>(&self, convert: impl FnOnce(&T) -> U) -> Step<U> {
        match *self {
            Self::Count(ref operand) => Step::Count(convert(operand)),
            Self::Number(number) => Step::Number(number),
            Self::Seconds => Step::Seconds,
            Self::Apply(operator) => Step::Apply(operator),
            Self::Choose => Step::Choose,
        }
    }
}

/// An unknown value is NaN on the way, so that a branch not taken cannot spoil the result.
fn evaluate<T>(steps: &[Step<T>], seconds: f64, count: impl Fn(&T) -> Option<f64>) -> Option<f64> {
    let mut stack = Vec::new();
    for step in steps {
        let value = match step {
            Step::Number(number) => *number,
            Step::Count(operand) => count(operand).unwrap_or(f64::NAN),
            Step::Seconds => seconds,
            Step::Apply(operator) => {
                let (right, left) = (stack.pop()?, stack.pop()?);
                operator.apply(left, right)
            }
            Step::Choose => match (stack.pop()?, stack.pop()?, stack.pop()?) {
                (_, condition, _) if condition.is_nan() => condition,
                (otherwise, 0.0, _) => otherwise,
                (_, _, then) => then,
            },
        };
        stack.push(value);
    }
    stack.pop().filter(|value| value.is_finite())
}
