//! Which modules the unnamed frames and the cut stacks belong to.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use boardperf_profile::{Profile, Tally, Weight, cut_marker};
use boardperf_symbols::{Detail, ModuleReport, Outcome, Unnamed};
use boardperf_wire::{Caller, LocationId, ModuleId, StackEnd};

pub struct Findings {
    pub module: ModuleId,
    /// The samples with any frame in the module.
    pub passing: Weight,
    /// The samples taken in its own code, at an instruction with no name.
    pub unnamed_self: Weight,
    /// The samples with an unnamed frame in it, by reason.
    pub unnamed: Vec<(Unnamed, Weight)>,
    /// The samples whose outermost known frame is in it, by what stopped the stack.
    pub cut: Vec<(StackEnd, Weight)>,
    pub has_lines: bool,
    pub report: ModuleReport,
}

/// A sum that takes each stack once, however many of its frames ask.
#[derive(Default, Clone)]
struct Sum {
    weight: Weight,
    last_row: Option<usize>,
}

#[derive(Default, Clone)]
struct Sums {
    passing: Sum,
    unnamed_self: Sum,
    unnamed: BTreeMap<Unnamed, Sum>,
    cut: BTreeMap<StackEnd, Sum>,
    has_lines: bool,
}

impl Findings {
    /// Every module on the tally's stacks, the one that spoils the most samples first.
    pub fn by_module(profile: &Profile, tally: &Tally) -> Vec<Self> {
        let mut sums = vec![Sums::default(); profile.modules.len()];
        let reasons = reasons(profile, &mut sums);
        for (index, row) in tally.rows.iter().enumerate() {
            let add = |sum: &mut Sum| {
                if sum.last_row.replace(index) != Some(index) {
                    sum.weight += row.weight;
                }
            };
            for (depth, node) in profile.stack(row.stack).enumerate() {
                let sums = &mut sums[profile.location(node.location).module.0 as usize];
                add(&mut sums.passing);
                if let Some(reason) = reasons[node.location.0 as usize] {
                    add(sums.unnamed.entry(reason).or_default());
                    if depth == 0 {
                        add(&mut sums.unnamed_self);
                    }
                }
                if let Caller::None(end) = node.caller
                    && cut_marker(end).is_some()
                {
                    add(sums.cut.entry(end).or_default());
                }
            }
        }
        let sampled =
            (0..).map(ModuleId).zip(sums).filter(|(_, sums)| sums.passing.weight.samples > 0);
        let all = sampled.map(|(module, sums)| Self {
            module,
            passing: sums.passing.weight,
            unnamed_self: sums.unnamed_self.weight,
            unnamed: heaviest_first(sums.unnamed),
            cut: heaviest_first(sums.cut),
            has_lines: sums.has_lines,
            report: profile.symbolizer.report(profile.module(module)),
        });
        let mut all: Vec<_> = all.collect();
        // A stripped C library has one unnamed frame on every stack, and that hides little.
        all.sort_by_key(|one| {
            let cut: u64 = one.cut.iter().map(|(_, weight)| weight.samples).sum();
            let unnamed = one.unnamed.first().map(|(_, weight)| weight.samples);
            Reverse((one.unnamed_self.samples + cut, unnamed, one.passing.samples))
        });
        all
    }

    pub fn is_amiss(&self) -> bool {
        self.wants_files() || !self.cut.is_empty()
    }

    /// Whether the search for its files bears on what is amiss.
    pub fn wants_files(&self) -> bool {
        let mut outcomes = self.report.attempts.iter().map(|attempt| &attempt.outcome);
        outcomes.any(|outcome| !matches!(outcome, Outcome::Used(_) | Outcome::Missing))
            || self.cut.iter().any(|(end, _)| *end == StackEnd::Continued)
            || !(self.unnamed.is_empty() && self.report.faults.is_empty())
    }
}

/// Why each location has no name. Notes in `sums` which modules have lines.
fn reasons(profile: &Profile, sums: &mut [Sums]) -> Vec<Option<Unnamed>> {
    let mut by_module = vec![(Vec::new(), Vec::new()); profile.modules.len()];
    for (id, location) in (0..).map(LocationId).zip(profile.locations.iter()) {
        let (ids, offsets) = &mut by_module[location.module.0 as usize];
        ids.push(id);
        offsets.push(location.offset);
    }
    let batches: Vec<_> =
        profile.modules.iter().zip(by_module.iter().map(|(_, offsets)| &offsets[..])).collect();
    let places = profile.symbolizer.resolve_all(&batches, Detail::Lines);
    let mut reasons = vec![None; profile.locations.len()];
    for (((ids, _), places), sums) in by_module.iter().zip(places).zip(sums) {
        for (id, place) in ids.iter().zip(places) {
            sums.has_lines |= place.frames.iter().flatten().any(|frame| frame.line.is_some());
            reasons[id.0 as usize] = place.frames.err();
        }
    }
    reasons
}

fn heaviest_first<Key>(sums: BTreeMap<Key, Sum>) -> Vec<(Key, Weight)> {
    let mut weights: Vec<_> = sums.into_iter().map(|(key, sum)| (key, sum.weight)).collect();
    weights.sort_by_key(|(_, weight)| Reverse(weight.samples));
    weights
}
