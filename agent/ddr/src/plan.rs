//! What to measure, and what the hardware allows.

use crate::{Direction, Filter, Probe, Seconds};

#[derive(Debug, Clone, PartialEq)]
pub struct Plan {
    pub directions: Vec<Direction>,
    /// The filter of each master to measure.
    pub masters: Vec<Filter>,
    /// The probes with a counter of their own. All others take turns on one that is left.
    pub constant: Vec<Probe>,
    /// The totals that have no counter of their own and can take turns.
    pub shared_totals: Vec<Direction>,
    pub whole: Whole,
    /// How often the kernel rotates probes, unless the driver cannot bear it.
    pub rotation: Option<Seconds>,
    pub interval: Seconds,
    /// How long to hold an interval back, so that the visits after it improve its estimates.
    pub hindsight: Seconds,
    /// The most that the memory can move, in bytes per second.
    pub peak: Option<f64>,
    /// The most that the memory can move in one cycle of [`Probe::Clock`], in bytes.
    pub bytes_per_cycle: Option<f64>,
    /// The driver is known to count nothing on some boards, and a running system moves something.
    pub silence_is_a_fault: bool,
    /// Varies the lengths of turns.
    pub seed: u64,
}

/// What the masters' traffic is a part of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Whole {
    /// [`Probe::Total`]: masters count bytes.
    Total,
    /// What passes [`Filter::ANY_ID`]: masters count in a unit of their own.
    AnyId,
    /// Nothing that is measured, or their filters overlap.
    Unknown,
}
