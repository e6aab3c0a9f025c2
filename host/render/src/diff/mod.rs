//! Two runs compared, with change told from the noise of sampling.

mod functions;
pub mod stat;

pub(crate) use functions::stable_name;
pub use functions::{Comparison, Options, Side};

/// Two runs of one program differ in time by about this part, however well each is measured.
const RUN_TO_RUN: f64 = 0.015;

/// What a difference amounts to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// Chance explains it.
    Noise,
    More,
    Less,
    /// The share moved only because the cost of other code did.
    SameCost,
    /// The cost moved, but only in step with the whole run's.
    SameShare,
    /// Nothing tells how much the value varies.
    Untested,
}

impl Verdict {
    fn of(difference: f64, deviation: f64, limit: f64) -> Self {
        match difference {
            _ if difference.abs() <= limit * deviation => Self::Noise,
            0.0.. => Self::More,
            _ => Self::Less,
        }
    }

    fn is_change(self) -> bool {
        matches!(self, Self::More | Self::Less)
    }

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Noise => "noise",
            Self::More => "MORE",
            Self::Less => "less",
            Self::SameCost => "same cost",
            Self::SameShare => "same share",
            Self::Untested => "one run",
        }
    }
}

/// How many standard deviations a difference must reach, so that among this many comparisons of
/// equal things, chance alone flags one less than once in a hundred times.
fn deviations_needed(comparisons: usize) -> f64 {
    (2.0 * (100.0 * comparisons.max(1) as f64).ln()).sqrt()
}

/// `+12.5%`, or a word where there is nothing to divide by.
fn relative_change(before: f64, after: f64) -> String {
    match (before == 0.0, after == 0.0) {
        (true, true) => "+0.0%".into(),
        (true, false) => "new".into(),
        (false, true) => "gone".into(),
        (false, false) => format!("{:+.1}%", (after - before) / before.abs() * 100.0),
    }
}
