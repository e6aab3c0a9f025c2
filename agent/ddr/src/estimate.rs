//! A rate, and how far it can be trusted.

/// Nine in ten values of a normal distribution lie within 1.64 standard deviations. Ours come from
/// a handful of visits, and Student's t for so few is nearer 2.
const DEVIATIONS_FOR_NINE_IN_TEN: f64 = 2.0;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Estimate {
    /// Per second.
    pub rate: f64,
    pub variance: f64,
    /// The share of the interval during which a counter was watching, 0 to 1.
    pub coverage: f64,
    pub implausible: bool,
}

impl Estimate {
    /// The truth lies this close to the rate in 9 intervals of 10.
    pub fn uncertainty(&self) -> f64 {
        DEVIATIONS_FOR_NINE_IN_TEN * self.variance.sqrt()
    }

    /// The sum of independent estimates, in whose coverage each weighs as much as its rate.
    pub fn sum(parts: &[Self]) -> Self {
        let rate: f64 = parts.iter().map(|part| part.rate).sum();
        let weight = |part: &Self| {
            if rate > 0.0 { part.rate / rate } else { 1.0 / parts.len() as f64 }
        };
        Self {
            rate,
            variance: parts.iter().map(|part| part.variance).sum(),
            coverage: parts.iter().map(|part| part.coverage * weight(part)).sum(),
            implausible: parts.iter().any(|part| part.implausible),
        }
    }
}
