//! Makes the masters of one direction add up to their total.

use crate::{Estimate, Seconds};

/// A mismatch of more standard deviations than this is no error of the estimates.
const SURPRISE: f64 = 3.0;
/// How closely a total and its parts agree when all is well.
const AGREEMENT: f64 = 0.002;
/// How long unexplained traffic is remembered.
const MEMORY: Seconds = 2.0;
/// A master that wakes is found sooner than this, unless it pauses for long.
const LASTING_IMBALANCE: Seconds = 0.8;
/// Masters that stop are all visited sooner than this.
const LONGEST_DEFICIT: Seconds = 2.0;

#[derive(Debug, Clone, Copy, Default)]
pub struct Ledger {
    /// The recent mean of what the masters left unexplained, and the variance of that mean.
    unexplained: f64,
    noise: f64,
    /// How much it varies from one interval to the next, beyond the masters' own errors.
    spread: f64,
    age: Seconds,
    /// For how long the masters have exceeded the total.
    deficit: Seconds,
    /// For how long, lately, they have not added up.
    imbalance: Seconds,
}

impl Ledger {
    /// Corrects `masters` and returns the traffic that none of them explains.
    pub fn settle(
        &mut self,
        whole: Estimate,
        masters: &mut [Estimate],
        length: Seconds,
    ) -> Estimate {
        let parts = Estimate::sum(masters);
        let residue = whole.rate - parts.rate;
        let doubt = parts.variance + whole.variance + (AGREEMENT * whole.rate).powi(2);
        let is_negligible =
            |value: f64, variance: f64| value.powi(2) <= SURPRISE.powi(2) * variance;

        let is_lasting = self.unexplained > 0.0 && !is_negligible(self.unexplained, self.noise);
        let (expected, variance) = if is_lasting && !is_negligible(residue, doubt / 4.0) {
            (self.unexplained, self.noise + self.spread)
        } else {
            (0.0, 0.0)
        };
        let excess = residue - expected;
        let mut other = Estimate { rate: expected, variance, ..whole };
        other.coverage = parts.coverage.min(whole.coverage);

        let is_unbalanced = !is_negligible(residue, doubt);
        self.imbalance += if is_unbalanced { length } else { -length / 2.0 };
        self.imbalance = self.imbalance.clamp(0.0, 1.2 * LASTING_IMBALANCE);
        let is_deficit = residue < 0.0 && is_unbalanced;
        self.deficit = if is_deficit { self.deficit + length } else { 0.0 };
        if self.deficit > LONGEST_DEFICIT.max(length) {
            masters.iter_mut().for_each(|master| master.implausible |= master.rate > 0.0);
            (other.rate, other.implausible) = (0.0, true);
        } else if is_negligible(excess, doubt + variance) {
            // Least squares: each takes a share of the excess in proportion to its variance.
            for part in masters.iter_mut().chain([&mut other]) {
                let share =
                    if part.variance > 0.0 { part.variance / (doubt + variance) } else { 0.0 };
                part.rate = (part.rate + share * excess).max(0.0);
                part.variance *= 1.0 - share;
            }
        } else {
            // Something changed while nobody was looking, and it could have been any of them.
            for master in masters.iter_mut().filter(|master| master.variance > 0.0) {
                master.variance += (excess / 2.0).powi(2);
                master.rate *= (whole.rate / parts.rate).min(1.0);
            }
            other.rate = residue.max(0.0);
            other.variance = doubt;
        }
        self.remember(residue, doubt, length);
        other
    }

    pub fn is_balanced(&self) -> bool {
        self.imbalance == 0.0
    }

    pub fn keeps_failing(&self) -> bool {
        self.imbalance >= LASTING_IMBALANCE
    }

    fn remember(&mut self, residue: f64, doubt: f64, length: Seconds) {
        let is_first = self.age == 0.0;
        self.age = (self.age + length).min(MEMORY.max(length));
        let weight = length / self.age;
        let change = residue - self.unexplained;
        if !is_first {
            self.spread += weight * ((change.powi(2) - doubt).max(0.0) - self.spread);
        }
        self.unexplained += weight * change;
        self.noise = (1.0 - weight).powi(2) * self.noise + weight * doubt / 2.0;
    }
}
