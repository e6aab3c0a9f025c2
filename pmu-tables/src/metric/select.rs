//! Which metrics a value of `-M` names, on each PMU.

use boardperf_wire::Problem;

use super::bind::{Bound, Scope};
use crate::suggest::unknown;
use crate::table::MOST_METRICS;
use crate::{Catalog, Result, glob_matches};

/// The metrics of one section of the plan.
#[derive(Default)]
pub(crate) struct Selection {
    pub title: Option<String>,
    pub note: Option<String>,
    pub metrics: Vec<Selected>,
}

pub(crate) struct Selected {
    pub name: String,
    pub depth: usize,
    pub bound: Bound,
}

impl Catalog {
    /// One for each core or uncore PMU that metrics can use, and a last one with no PMU.
    pub(crate) fn scopes(&self, core_wide: bool) -> Result<Vec<Scope<'_>>> {
        let others = self.others()?.iter().filter(|source| source.table.is_some());
        let sources = self.cores()?.iter().chain(others).map(Some).chain([None]);
        Ok(sources.map(|source| Scope::new(self, source, core_wide)).collect())
    }
}

impl Scope<'_> {
    /// The metric, if it belongs here. One of the board's belongs to each PMU that has its events,
    /// or if it needs none, to the scope without a PMU.
    pub(crate) fn bind_if_own(&self, name: &str, all: &[Scope]) -> Result<Option<Bound>> {
        if !self.catalog.board().is_some_and(|board| board.metrics.contains_key(name)) {
            return Ok(Some(self.bind(name)?));
        }
        let on_pmu = |scope: &Scope| scope.bind(name).ok().filter(Bound::uses_pmu);
        Ok(match self.source {
            Some(_) => on_pmu(self),
            None => {
                self.bind(name).ok().filter(|_| all.iter().all(|scope| on_pmu(scope).is_none()))
            }
        })
    }

    /// The best tree that the board can count, or else the one that it comes closest to.
    pub(crate) fn tree(&self) -> Result<Option<Selection>> {
        let mut trees = Vec::new();
        let mut note = None;
        for breakdown in self.source.iter().flat_map(|s| &s.table).flat_map(|table| &table.topdown)
        {
            let mut metrics = Vec::new();
            for root in breakdown.roots.iter() {
                self.add_subtree(root, 0, &mut metrics)?;
            }
            let roots = || metrics.iter().filter(|metric| metric.depth == 0);
            let gap = roots().find_map(|root| Some((&root.name, root.bound.missing()?)));
            let gap = gap.map(|(name, why)| format!("{name} cannot be counted: {why}"));
            let partly = roots().any(|root| root.bound.missing().is_none());
            let tree =
                Selection { title: Some(breakdown.title.clone()), note: note.clone(), metrics };
            match gap {
                _ if tree.metrics.is_empty() => continue,
                None => return Ok(Some(tree)),
                Some(gap) => note = note.or(Some(gap)),
            }
            trees.push((partly, tree));
        }
        let closest = trees.iter().position(|(partly, _)| *partly).unwrap_or(0);
        Ok(trees.into_iter().nth(closest).map(|(_, tree)| tree))
    }

    fn add_subtree(&self, name: &str, depth: usize, tree: &mut Vec<Selected>) -> Result<()> {
        let is_new = tree.len() < MOST_METRICS && tree.iter().all(|shown| shown.name != name);
        let Some(metric) = self.metrics.get(name).filter(|_| is_new) else { return Ok(()) };
        tree.push(Selected { name: name.to_owned(), depth, bound: self.bind(name)? });
        metric.children.iter().try_for_each(|child| self.add_subtree(child, depth + 1, tree))
    }

    /// A metric's own name goes before a group's.
    fn matching(&self, wanted: &str) -> Vec<&str> {
        if let Some((name, _)) = self.metrics.get_key_value(wanted) {
            return vec![name];
        }
        // perf writes TopdownL1 for topdown_l1.
        let same = |group: &str| group.replace('_', "") == wanted.replace('_', "");
        let all = self.metrics.iter();
        let found = all.filter(|(name, m)| m.groups.iter().any(same) || glob_matches(wanted, name));
        found.map(|(name, _)| name).collect()
    }
}

/// For each scope, its tree and its plain list. Either may be empty.
pub(super) fn select(scopes: &[Scope], list: &str) -> Result<Vec<[Selection; 2]>> {
    let mut chosen: Vec<[Selection; 2]> = scopes.iter().map(|_| Default::default()).collect();
    let list = list.to_ascii_lowercase();
    let too_many = || Problem::new(format!("more than {MOST_METRICS} metrics are asked for"));
    for (index, wanted) in list.split(',').map(str::trim).enumerate() {
        if index == MOST_METRICS {
            return Err(too_many());
        }
        let mut found = false;
        for (scope, [tree, plain]) in scopes.iter().zip(&mut chosen) {
            if wanted == "topdown" {
                *tree = scope.tree()?.unwrap_or_default();
                found |= !tree.metrics.is_empty();
            }
            for name in scope.matching(wanted) {
                if plain.metrics.iter().any(|selected| selected.name == name) {
                    found = true;
                } else if let Some(bound) = scope.bind_if_own(name, scopes)? {
                    found = true;
                    plain.metrics.push(Selected { name: name.to_owned(), depth: 0, bound });
                }
                if plain.metrics.len() > MOST_METRICS {
                    return Err(too_many());
                }
            }
        }
        if !found {
            return Err(unknown_metric(scopes, wanted));
        }
    }
    Ok(chosen)
}

fn unknown_metric(scopes: &[Scope], wanted: &str) -> Problem {
    // A board's metric whose events no PMU here has.
    if let Some(problem) = scopes
        .iter()
        .filter(|scope| scope.metrics.contains_key(wanted))
        .find_map(|scope| scope.bind(wanted).err())
    {
        return problem.into();
    }
    let tables = || scopes.iter().filter_map(|scope| scope.source?.table.as_deref());
    let metrics = || scopes.iter().flat_map(|scope| scope.metrics.iter());
    let mut groups: Vec<_> = metrics().flat_map(|(_, metric)| metric.groups.iter()).collect();
    groups.extend(tables().any(|table| !table.topdown.is_empty()).then_some("topdown"));
    groups.sort_unstable();
    groups.dedup();
    let help = match groups.is_empty() {
        true => "a board file can define metrics: see --board".to_owned(),
        false => format!("the groups here are {}", groups.join(", ")),
    };
    let known = groups.iter().copied().chain(metrics().map(|(name, _)| name));
    let problem = unknown(format!("unknown metric or group `{wanted}`"), wanted, known, &help);
    match tables().map(|table| table.name.as_str()).collect::<Vec<_>>().join(", ") {
        names if names.is_empty() => problem.note("no table describes this machine's PMUs"),
        names => problem.note(format!("the tables in use are {names}")),
    }
}
