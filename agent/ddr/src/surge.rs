//! Notices that a total has risen, which is the first sign of a master that wakes.

use std::collections::VecDeque;

use crate::{Count, Seconds};

/// Long enough to hold a few frames.
const WINDOW: Seconds = 0.08;
const REMEMBERED: usize = 12;
const RISE: f64 = 1.02;

#[derive(Debug, Default)]
pub struct Surge {
    amount: f64,
    length: Seconds,
    rates: VecDeque<f64>,
}

impl Surge {
    /// Whether `count` completes a window that is busier than any of the last second or two.
    pub fn push(&mut self, count: Count) -> bool {
        self.amount += count.amount;
        self.length += count.running;
        if self.length < WINDOW {
            return false;
        }
        let rate = std::mem::take(&mut self.amount) / std::mem::take(&mut self.length);
        let is_surge = self.rates.len() > 2 && self.rates.iter().all(|old| rate > old * RISE);
        self.rates.truncate(REMEMBERED - 1);
        self.rates.push_front(rate);
        is_surge
    }
}
