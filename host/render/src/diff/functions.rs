//! Two profiles by function. Functions are matched by name, so either may be a rebuild.

use std::collections::BTreeMap;
use std::io::{self, Write};

use boardperf_profile::{Function, Owner, Profile, SourceFrame, Summary, Weight, short_name};
use boardperf_wire::printable;

use super::{Verdict, deviations_needed, relative_change};
use crate::table::{Align, Table};

/// Two runs of one program differ by about this part of a function's cost, however many samples.
const RUN_TO_RUN: f64 = 0.015;

#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub name: &'a str,
    pub profile: &'a Profile,
    pub summary: &'a Summary,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Options {
    /// Compare each function with all that it calls.
    pub children: bool,
    /// Both runs did the same work, so their costs compare, and not only their shares.
    pub absolute: bool,
}

pub struct Comparison<'a> {
    pub(crate) sides: [Side<'a>; 2],
    options: Options,
    /// The deviations that a difference must reach.
    limit: f64,
    /// Changes first, then by size.
    changes: Vec<Change>,
}

struct Change {
    name: String,
    module: String,
    is_kernel: bool,
    weights: [Weight; 2],
    /// Of the whole, 0 to 1.
    delta: f64,
    verdict: Verdict,
}

impl<'a> Comparison<'a> {
    pub fn new(sides: [Side<'a>; 2], options: Options) -> Self {
        let mut functions: BTreeMap<(String, bool), (String, [Weight; 2])> = BTreeMap::new();
        for (index, Side { profile, summary, .. }) in sides.iter().enumerate() {
            let names = &summary.names;
            let keys: Vec<_> = (names.functions().iter())
                .map(|function| (stable_name(profile, function), profile.is_kernel(function)))
                .collect();
            let modules = names.functions().iter().map(|f| short_name(profile.module(f.module)));
            let module_of: foldhash::HashMap<_, _> = keys.iter().zip(modules).collect();
            let key = |_, frame: SourceFrame| keys.get(frame.function.0 as usize);
            for entry in summary.tree.flat(names, Owner::Outer, key) {
                let weight = if options.children { entry.total } else { entry.own };
                if weight.samples > 0 {
                    let (module, weights) = functions.entry(entry.key.clone()).or_default();
                    (*module, weights[index]) = (module_of[entry.key].into(), weight);
                }
            }
        }
        // A function with only a few samples cannot reach the limit, so it is no comparison.
        let compared = functions.values().filter(|(_, [a, b])| a.samples + b.samples >= 10);
        let limit = deviations_needed(compared.count());
        let mut comparison = Self { sides, options, limit, changes: Vec::new() };
        for ((name, is_kernel), (module, weights)) in functions {
            let (delta, verdict) = comparison.judge(weights);
            comparison.changes.push(Change { name, module, is_kernel, weights, delta, verdict });
        }
        let rank = |change: &Change| !matches!(change.verdict, Verdict::More | Verdict::Less);
        (comparison.changes)
            .sort_by(|a, b| rank(a).cmp(&rank(b)).then(b.delta.abs().total_cmp(&a.delta.abs())));
        comparison
    }

    /// The difference as a part of the whole, and what it amounts to.
    pub(crate) fn judge(&self, weights: [Weight; 2]) -> (f64, Verdict) {
        let totals = self.totals();
        let [before, after] = weights.map(|weight| weight.period as f64);
        // Samples arrive by chance, so a count of n varies by the root of n.
        let variance = |Weight { period, samples }| {
            (period as f64).powi(2) * (1.0 / samples.max(1) as f64 + RUN_TO_RUN.powi(2))
        };
        let deviation = (variance(weights[0]) + variance(weights[1])).sqrt();
        let by_cost = Verdict::of(after - before, deviation, self.limit);
        if self.options.absolute {
            return ((after - before) / totals[0].period.max(1) as f64, by_cost);
        }

        let shares = [0, 1].map(|side| weights[side].share_of(totals[side]));
        let counts = totals.map(|total| total.samples.max(1) as f64);
        let pooled = (shares[0] * counts[0] + shares[1] * counts[1]) / (counts[0] + counts[1]);
        let spread = pooled * (1.0 - pooled);
        let chance = spread * (1.0 / counts[0] + 1.0 / counts[1]);
        let deviation = (chance + 2.0 * (RUN_TO_RUN * spread).powi(2)).sqrt();
        let delta = shares[1] - shares[0];
        let by_share = Verdict::of(delta, deviation, self.limit);
        // Others moved the share if the function's own cost made less than half of the move.
        let moved_by_others = by_cost == Verdict::Noise
            && (after / before - 1.0) / (shares[1] / shares[0] - 1.0) < 0.5;
        let is_change = by_share != Verdict::Noise;
        (delta, if is_change && moved_by_others { Verdict::SameCost } else { by_share })
    }

    /// What grew, beyond noise, by more than this percentage of the whole.
    pub fn regressions(&self, percent: f64) -> Vec<String> {
        let functions = self.changes.iter().map(|c| (&*c.name, (c.delta, c.verdict)));
        let whole = self.options.absolute.then(|| ("the whole run", self.judge(self.totals())));
        (whole.into_iter().chain(functions))
            .filter(|&(_, (delta, verdict))| verdict == Verdict::More && delta * 100.0 > percent)
            .map(|(name, (delta, _))| format!("{name}: {:+.2}%", delta * 100.0))
            .collect()
    }

    /// Unless `all`, noise in a function under 1% of both runs is left out.
    pub fn write(
        &self,
        out: &mut impl Write,
        all: bool,
        separator: Option<String>,
    ) -> io::Result<()> {
        let totals = self.totals();
        for (label, side) in ["Baseline", "New"].into_iter().zip(self.sides) {
            let event = &side.profile.events[side.summary.tally.event as usize];
            let Weight { period, samples } = side.summary.tree.total();
            let amount = match event.is_clock {
                true => format!("{:.3} s", period as f64 / 1e9),
                false => format!("{period} events"),
            };
            let (name, event) = (printable(side.name), printable(&event.name));
            writeln!(out, "# {label:8} {name}: {samples} samples of '{event}', {amount}")?;
        }
        let cost = |[a, b]: [Weight; 2]| relative_change(a.period as f64, b.period as f64);
        writeln!(out, "# Total cost: {}\n#", cost(totals))?;

        let numbers = ["Baseline", "New", "Delta", "Cost"].map(|title| (title, Align::Right(8)));
        let words = ["Verdict", "Shared Object", "Symbol"].map(|title| (title, Align::Left));
        let mut table = Table::new(numbers.into_iter().chain(words), separator);
        let mut rows = 0;
        for Change { name, module, is_kernel, weights, delta, verdict } in &self.changes {
            let [before, after] = [0, 1].map(|side| weights[side].share_of(totals[side]) * 100.0);
            if all || *verdict != Verdict::Noise || before.max(after) >= 1.0 {
                let level = if *is_kernel { 'k' } else { '.' };
                let shares = [format!("{before:.2}%"), format!("{after:.2}%")];
                let change = [format!("{:+.2}%", delta * 100.0), cost(*weights)];
                let words = [verdict.word().into(), module.clone(), format!("[{level}] {name}")];
                table.push(shares.into_iter().chain(change).chain(words));
                rows += 1;
            }
        }
        table.write_titles(out)?;
        (0..rows).try_for_each(|row| table.write_row(out, row))?;
        match self.changes.len() - rows {
            0 => Ok(()),
            left => writeln!(out, "#\n# {left} small functions differ only by noise; see --all"),
        }
    }

    fn totals(&self) -> [Weight; 2] {
        self.sides.map(|side| side.summary.tree.total())
    }
}

/// A name without what a rebuild changes: addresses, and the marks of a compiler's copies.
pub(crate) fn stable_name(profile: &Profile, function: &Function) -> String {
    if !function.named {
        return format!(
            "[{}]",
            short_name(profile.module(function.module)).trim_matches(['[', ']'])
        );
    }
    let marks = [".constprop.", ".isra.", ".part.", ".cold", ".llvm.", ".lto_priv."];
    let end = marks.iter().filter_map(|mark| function.name.find(mark)).min();
    function.name[..end.unwrap_or(function.name.len())].into()
}
