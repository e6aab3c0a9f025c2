//! Two profiles by function. Functions are matched by name, so either may be a rebuild.

use std::collections::BTreeMap;
use std::io::{self, Write};

use boardperf_profile::{Function, Owner, Profile, SourceFrame, Summary, Weight, short_name};
use boardperf_wire::printable;

use super::{RUN_TO_RUN, Verdict, deviations_needed, relative_change};
use crate::table::{Align, Table};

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
    changes: Vec<Change<'a>>,
    /// The functions that changed only in what they call.
    callers: Vec<Change<'a>>,
}

struct Change<'a> {
    name: String,
    module: &'a str,
    is_kernel: bool,
    weights: [Weight; 2],
    /// Of the whole, 0 to 1.
    delta: f64,
    verdict: Verdict,
}

/// A function's module, and its own and total weight in each run.
#[derive(Default)]
struct Costs<'a> {
    module: &'a str,
    own: [Weight; 2],
    total: [Weight; 2],
}

impl<'a> Comparison<'a> {
    pub fn new(sides: [Side<'a>; 2], options: Options) -> Self {
        let functions = costs(sides);
        // A function with only a few samples cannot reach the limit, so it is no comparison.
        let compared = functions.values().filter(|f| f.total[0].samples + f.total[1].samples >= 10);
        let limit = deviations_needed(2 * compared.count());
        let mut comparison = Self { sides, options, limit, changes: vec![], callers: vec![] };
        let (mut changes, mut callers) = (Vec::new(), Vec::new());
        for ((name, is_kernel), Costs { module, own, total }) in functions {
            let change = |weights| {
                let (delta, verdict) = comparison.judge(weights);
                Change { name: name.clone(), module, is_kernel, weights, delta, verdict }
            };
            let (first, with_calls) =
                (change(if options.children { total } else { own }), change(total));
            if with_calls.verdict.is_change() && !first.verdict.is_change() {
                callers.push(with_calls);
            }
            if first.weights != [Weight::default(); 2] {
                changes.push(first);
            }
        }
        for list in [&mut changes, &mut callers] {
            list.sort_by(|a, b| {
                let by_size = b.delta.abs().total_cmp(&a.delta.abs());
                b.verdict.is_change().cmp(&a.verdict.is_change()).then(by_size)
            });
        }
        (comparison.changes, comparison.callers) = (changes, callers);
        comparison
    }

    /// The change in cost as a part of the baseline's total, and what it amounts to.
    fn judge_cost(&self, [before, after]: [Weight; 2]) -> (f64, Verdict) {
        // Samples arrive by chance, so a count of n varies by the root of n.
        let variance = |Weight { period, samples }| {
            (period as f64).powi(2) * (1.0 / samples.max(1) as f64 + RUN_TO_RUN.powi(2))
        };
        let growth = after.period as f64 - before.period as f64;
        let verdict = Verdict::of(growth, (variance(before) + variance(after)).sqrt(), self.limit);
        (growth / self.totals()[0].period.max(1) as f64, verdict)
    }

    /// The difference as a part of the whole, and what it amounts to.
    pub(crate) fn judge(&self, weights: [Weight; 2]) -> (f64, Verdict) {
        let (growth, by_cost) = self.judge_cost(weights);
        if self.options.absolute {
            return (growth, by_cost);
        }
        let (totals, shares) = (self.totals(), self.shares(weights));
        let [before, after] = weights.map(|weight| weight.period as f64);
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
        let verdict = match by_share {
            Verdict::Noise if by_cost.is_change() => Verdict::SameShare,
            Verdict::More | Verdict::Less if moved_by_others => Verdict::SameCost,
            _ => by_share,
        };
        (delta, verdict)
    }

    /// What grew, beyond noise, by more than this percentage of the whole.
    pub fn regressions(&self, percent: f64) -> Vec<String> {
        let [old, new] = self.sides.map(|side| command_arguments(side.profile));
        let same_work = self.options.absolute || old.is_some() && old == new;
        let whole = same_work.then(|| ("the whole run", self.judge_cost(self.totals())));
        let functions = self.changes.iter().chain(&self.callers);
        (whole.into_iter().chain(functions.map(|c| (&*c.name, (c.delta, c.verdict)))))
            .filter(|&(_, (delta, verdict))| verdict == Verdict::More && delta * 100.0 > percent)
            .map(|(name, (delta, _))| format!("{name}: {:+.2}%", delta * 100.0))
            .collect()
    }

    /// Unless `all`, a function under 1% of both runs is left out if it has not changed.
    pub fn write(
        &self,
        out: &mut impl Write,
        all: bool,
        separator: Option<&str>,
    ) -> io::Result<()> {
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
        writeln!(out, "# Total cost: {}\n#", cost(self.totals()))?;

        let is_large = |change: &Change| self.shares(change.weights).iter().any(|&s| s >= 0.01);
        let mut shown: Vec<_> = self.changes.iter().collect();
        shown.retain(|change| all || change.verdict.is_change() || is_large(change));
        self.write_table(out, &shown, separator)?;
        if let left @ 1.. = self.changes.len() - shown.len() {
            writeln!(out, "#\n# {left} small functions have not changed; --all shows them")?;
        }
        if !self.callers.is_empty() {
            writeln!(out, "\n# These changed in what they call:\n#")?;
            self.write_table(out, &Vec::from_iter(&self.callers), separator)?;
        }
        Ok(())
    }

    fn write_table(
        &self,
        out: &mut impl Write,
        changes: &[&Change],
        separator: Option<&str>,
    ) -> io::Result<()> {
        let numbers = ["Baseline", "New", "Delta", "Cost"].map(|title| (title, Align::Right(8)));
        let words = ["Verdict", "Shared Object", "Symbol"].map(|title| (title, Align::Left));
        let mut table = Table::new(numbers.into_iter().chain(words), separator.map(String::from));
        for &Change { name, module, is_kernel, weights, delta, verdict } in changes {
            let shares = self.shares(*weights).map(|share| format!("{:.2}%", share * 100.0));
            let change = [format!("{:+.2}%", delta * 100.0), cost(*weights)];
            let symbol = format!("[{}] {name}", if *is_kernel { 'k' } else { '.' });
            let words = [verdict.word().into(), module.to_string(), symbol];
            table.push(shares.into_iter().chain(change).chain(words));
        }
        table.write_titles(out)?;
        (0..changes.len()).try_for_each(|row| table.write_row(out, row))
    }

    fn shares(&self, weights: [Weight; 2]) -> [f64; 2] {
        [0, 1].map(|side| weights[side].share_of(self.totals()[side]))
    }

    fn totals(&self) -> [Weight; 2] {
        self.sides.map(|side| side.summary.tree.total())
    }
}

/// By name, and whether the function is the kernel's.
fn costs(sides: [Side<'_>; 2]) -> BTreeMap<(String, bool), Costs<'_>> {
    let mut functions: BTreeMap<_, Costs> = BTreeMap::new();
    for (index, Side { profile, summary, .. }) in sides.into_iter().enumerate() {
        let names = &summary.names;
        let keys: Vec<_> = (names.functions().iter())
            .map(|function| (stable_name(profile, function), profile.is_kernel(function)))
            .collect();
        let modules = names.functions().iter().map(|f| short_name(profile.module(f.module)));
        let module_of: foldhash::HashMap<_, _> = keys.iter().zip(modules).collect();
        let key = |_, frame: SourceFrame| keys.get(frame.function.0 as usize);
        for entry in summary.tree.flat(names, Owner::Outer, key) {
            let costs = functions.entry(entry.key.clone()).or_default();
            costs.module = module_of[entry.key];
            (costs.own[index], costs.total[index]) = (entry.own, entry.total);
        }
    }
    functions
}

fn cost([before, after]: [Weight; 2]) -> String {
    relative_change(before.period as f64, after.period as f64)
}

/// What followed `--` and the program's name when the capture was recorded.
fn command_arguments(profile: &Profile) -> Option<&[String]> {
    let words = &profile.origin.as_ref()?.command_line;
    words.get(words.iter().position(|word| word == "--")? + 2..)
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
