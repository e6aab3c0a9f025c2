//! What the monitor needs from the hardware.

use crate::{Filter, Seconds};

pub trait Counters {
    type Error;

    fn now(&self) -> Seconds;

    /// What each of [`Plan::constant`](crate::Plan::constant) has counted since the last call.
    fn poll(&mut self) -> Result<Vec<Count>, Self::Error>;

    /// Lets these probes count. With more than one, the kernel rotates them.
    fn start(&mut self, probes: &[Probe]) -> Result<(), Self::Error>;

    /// What the first probe has counted since it started.
    fn peek(&mut self) -> Result<Count, Self::Error>;

    /// Stops the probes, and tells what each has counted since it started.
    fn stop(&mut self) -> Result<Vec<Count>, Self::Error>;
}

/// Something that a counter can count.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Probe {
    /// Cycles of the controller's clock.
    Clock,
    /// All traffic, in bytes.
    Total(Direction),
    /// The traffic that passes a filter, in the masters' unit.
    Filtered(Filter, Direction),
}

impl Probe {
    pub fn direction(self) -> Option<Direction> {
        match self {
            Self::Clock => None,
            Self::Total(direction) | Self::Filtered(_, direction) => Some(direction),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Direction {
    Read,
    Write,
    /// For a controller that cannot tell them apart.
    Both,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Count {
    pub amount: f64,
    /// How long the probe asked for a counter.
    pub enabled: Seconds,
    /// How long it had one.
    pub running: Seconds,
    /// The counter stopped at its limit or ran backwards, so `amount` is wrong.
    pub spoiled: bool,
}

impl Count {
    pub(crate) fn rate(&self) -> Option<f64> {
        (self.running > 0.0).then(|| self.amount / self.running)
    }

    pub(crate) fn coverage(&self) -> f64 {
        if self.enabled > 0.0 { (self.running / self.enabled).min(1.0) } else { 0.0 }
    }
}
