//! The mean of repeated runs, and how sure it is.

use std::collections::HashMap;

use crate::{EventRow, Layout, RowId, Sheet, Tally};

#[derive(Default)]
pub struct Repeats {
    sum: Tally,
    elapsed: Spread,
    /// By the label of the part.
    spreads: HashMap<String, HashMap<RowId, Spread>>,
}

/// Welford's running mean and sum of squared deviations.
#[derive(Debug, Clone, Copy, Default)]
struct Spread {
    runs: u64,
    mean: f64,
    squares: f64,
}

impl Repeats {
    pub fn add(&mut self, layout: &Layout, run: &Tally) {
        self.sum.add(run);
        self.elapsed.add(run.elapsed as f64);
        for sheet in Sheet::all(layout, run) {
            let spreads = self.spreads.entry(sheet.part.label.clone()).or_default();
            for row in sheet.events() {
                if let Some(value) = row.value.number().or(row.count.is_idle().then_some(0.0)) {
                    spreads.entry(row.id).or_default().add(value);
                }
            }
        }
    }

    pub fn runs(&self) -> u64 {
        self.elapsed.runs
    }

    pub fn mean(&self) -> Tally {
        self.sum.clone().per_run(self.runs().max(1))
    }

    /// The standard error of the mean as a share of it, which is perf's `+-`.
    pub fn error(&self, part: &str, row: &EventRow) -> f64 {
        let spread = self.spreads.get(part).and_then(|spreads| spreads.get(&row.id));
        spread.map_or(0.0, Spread::relative_error)
    }

    pub fn elapsed_error(&self) -> f64 {
        self.elapsed.relative_error()
    }
}

impl Spread {
    fn add(&mut self, value: f64) {
        self.runs += 1;
        let step = value - self.mean;
        self.mean += step / self.runs as f64;
        self.squares += step * (value - self.mean);
    }

    fn relative_error(&self) -> f64 {
        if self.runs < 2 || self.mean == 0.0 {
            return 0.0;
        }
        let runs = self.runs as f64;
        (self.squares / (runs - 1.0) / runs).sqrt() / self.mean
    }
}
