//! Lays the events of the selected metrics out in groups.

use super::bind::{Bound, Operand, Scope};
use super::packing::{Demand, Rules, Set};
use super::select::{Selected, Selection, select};
use super::{Counter, Formula, Plan, PlannedMetric, Section, Step};
use crate::{Catalog, Event, EventGroup, EventKind, Result, Source};

/// Fixed counters follow the programmable ones in a [`Demand`].
const FIRST_FIXED: u32 = 32;
/// Every core has at least these programmable counters.
const FEWEST_COUNTERS: u64 = 0b1111;

impl Catalog {
    /// Plans the value of `-M`: metrics, groups of them, wildcards and `topdown`, between commas.
    /// `core_wide` says that all tasks on all threads of each core will be counted.
    pub fn plan(&self, list: &str, core_wide: bool) -> Result<Plan> {
        let scopes = self.scopes(core_wide)?;
        let mut groups = Vec::new();
        let (mut trees, mut lists) = (Vec::new(), Vec::new());
        for (scope, selections) in scopes.iter().zip(select(&scopes, list)?) {
            let [tree, list] = Planner::new(scope).plan(selections, &mut groups)?;
            // All types of core add up, and so do the instances of one uncore PMU.
            let uncore = scope.source.filter(|source| !source.pmu.is_core());
            let kind = scope.source.map(|_| uncore.and_then(|s| Some(&s.table.as_ref()?.name)));
            trees.push((kind, tree));
            lists.push((kind, list));
        }
        let mut sections = Vec::new();
        for alike in [trees, lists].iter().flat_map(|all| all.chunk_by(|a, b| a.0 == b.0)) {
            let parts: Vec<_> = alike.iter().map(|(_, section)| section.clone()).collect();
            sections.extend(sum(&parts).into_iter().chain(parts));
        }
        sections.retain(|section| !section.metrics.is_empty());
        Ok(Plan { groups, sections })
    }
}

/// Plans for one PMU.
struct Planner<'a> {
    scope: &'a Scope<'a>,
    /// Each distinct encoding once, in step with `rules.demands`.
    events: Vec<Event>,
    /// For each of `events`, the one that must lead its group.
    leaders: Vec<Option<usize>>,
    rules: Rules,
    /// Events that must be counted together.
    sets: Vec<Set>,
}

/// Where a step's event is counted: with one of [`Planner::sets`], if it is the PMU's own.
#[derive(Clone, Copy)]
struct Seat {
    event: usize,
    set: Option<usize>,
}

impl<'a> Planner<'a> {
    fn new(scope: &'a Scope) -> Self {
        let watched =
            |source: &&Source| source.pmu.is_core() && scope.catalog.machine().watchdog_on();
        let cycles = |source: &Source| {
            counters(source, source.generic_name("cpu-cycles").unwrap_or_default())
        };
        let rules =
            Rules { demands: Vec::new(), reserved: scope.source.filter(watched).map_or(0, cycles) };
        Self { scope, events: Vec::new(), leaders: Vec::new(), rules, sets: Vec::new() }
    }

    fn plan(
        mut self,
        selections: [Selection; 2],
        groups: &mut Vec<EventGroup>,
    ) -> Result<[Section; 2]> {
        let metrics = selections.iter().flat_map(|selection| &selection.metrics);
        let seats = metrics.map(|metric| self.seat(&metric.bound)).collect::<Result<Vec<_>>>()?;
        let packed = self.rules.pack(&self.sets);
        let members: Vec<_> = packed.iter().map(|group| self.order(group)).collect();
        let first = groups.len();
        groups.extend(members.iter().map(|members| EventGroup {
            events: members.iter().map(|&event| self.events[event].clone()).collect(),
        }));
        let counter = |seat: Seat| {
            let set = &self.sets[seat.set?];
            let group = packed.iter().position(|group| set.is_subset(group))?;
            let event = members[group].iter().position(|&event| event == seat.event)?;
            Some(Counter { group: first + group, event })
        };
        let mut seats = seats.into_iter();
        Ok(selections.map(|selection| Section {
            pmus: self.scope.source.iter().map(|source| source.pmu.name().to_owned()).collect(),
            title: selection.title,
            note: selection.note,
            metrics: (selection.metrics.iter().zip(&mut seats))
                .map(|(metric, seats)| {
                    let own: Vec<_> = seats.into_iter().map(|seat| counter(seat?)).collect();
                    self.planned(metric, &own, groups)
                })
                .collect(),
        }))
    }

    /// Keeps the whole formula's events together. Failing that, those of each metric in it.
    fn seat(&mut self, bound: &Bound) -> Result<Vec<Option<Seat>>> {
        let mut seats = vec![None; bound.steps.len()];
        let Some(source) = self.scope.source.filter(|_| bound.missing().is_none()) else {
            return Ok(seats);
        };
        for (step, seat) in bound.steps.iter().zip(&mut seats) {
            if let Some(Operand::Own { event, table_name }) = step.operand() {
                *seat = Some(Seat { event: self.intern(source, event, table_name)?, set: None });
            }
        }
        let single_steps = (0..seats.len()).map(|step| step..step + 1);
        for part in bound.parts.iter().rev().cloned().chain(single_steps) {
            let open = || seats[part.clone()].iter().flatten().filter(|seat| seat.set.is_none());
            let mut set = Set::default();
            set.extend(open().flat_map(|s| [Some(s.event), self.leaders[s.event]]).flatten());
            if open().next().is_some() && (part.len() == 1 || self.rules.fits(set.iter())) {
                for seat in seats[part].iter_mut().flatten() {
                    seat.set.get_or_insert(self.sets.len());
                }
                self.sets.push(set);
            }
        }
        Ok(seats)
    }

    fn intern(&mut self, source: &Source, event: &Event, table_name: &str) -> Result<usize> {
        let counters = counters(source, table_name);
        if let Some(index) = self.events.iter().position(|e| e.encodings == event.encodings) {
            self.rules.demands[index].counters |= counters;
            return Ok(index);
        }
        let leader = match source.table_event(table_name).and_then(|event| event.leader.as_ref()) {
            Some(name) => {
                let leader = Event::new(name, EventKind::Hardware, vec![source.encode(name, [])?]);
                // Under no name, so that a leader cannot ask for a leader in turn.
                let index = self.intern(source, &leader, "")?;
                self.rules.demands[index].counters = self::counters(source, name);
                Some(index)
            }
            None => None,
        };
        let [_, filter @ ..] = event.encodings[0].config;
        let filtered = source.table.as_ref().is_some_and(|table| table.shares_filter(table_name));
        self.rules.demands.push(Demand { counters, filter: filtered.then_some(filter) });
        self.events.push(event.clone());
        self.leaders.push(leader);
        Ok(self.events.len() - 1)
    }

    /// The leader, then the events with the least choice: some drivers hand out counters in the
    /// order that events arrive.
    fn order(&self, group: &Set) -> Vec<usize> {
        let rank = |event: usize| match self.leaders.contains(&Some(event)) {
            true => 0,
            false => 1 + self.rules.demands[event].counters.count_ones() as usize,
        };
        let mut members: Vec<_> = group.iter().map(|event| (rank(event), event)).collect();
        members.sort_unstable();
        members.into_iter().map(|(_, event)| event).collect()
    }

    /// `own` has the counter of each step that uses this PMU. Other events get a group each.
    fn planned(
        &self,
        selected: &Selected,
        own: &[Option<Counter>],
        groups: &mut Vec<EventGroup>,
    ) -> PlannedMetric {
        let mut foreign = |operand: &Operand| {
            let Operand::Foreign(event) = operand else { return None };
            let alone = EventGroup { events: vec![event.clone()] };
            let group = groups.iter().position(|group| *group == alone).unwrap_or_else(|| {
                groups.push(alone);
                groups.len() - 1
            });
            Some(Counter { group, event: 0 })
        };
        let steps = selected.bound.steps.iter().zip(own);
        let steps = steps.map(|(step, own)| {
            step.map(|operand| Vec::from_iter(own.or_else(|| foreign(operand))))
        });
        let metric = &self.scope.metrics[selected.name.as_str()];
        let used = || own.iter().flatten().map(|counter| counter.group);
        PlannedMetric {
            name: selected.name.clone(),
            description: metric.description.clone(),
            unit: metric.unit.clone(),
            origin: metric.origin,
            depth: selected.depth,
            formula: selected.bound.missing().map_or_else(|| Ok(Formula(steps.collect())), Err),
            split: used().min() != used().max(),
        }
    }
}

/// The counters that can count an event of the table, or any other event.
fn counters(source: &Source, name: &str) -> u64 {
    let event = source.table_event(name);
    let listed = event.and_then(|event| event.counters.as_ref());
    let listed = listed.or(source.table.as_ref().and_then(|table| table.counters.as_ref()));
    let unlisted = if source.pmu.is_core() { FEWEST_COUNTERS } else { 0 };
    let programmable = listed.map_or(unlisted, |numbers| numbers.iter().map(|n| 1 << n).sum());
    programmable | event.and_then(|e| e.fixed_counter).map_or(0, |n| 1 << (FIRST_FIXED + n))
}

/// The metrics that all `parts` work out the same way, over their added counts.
fn sum(parts: &[Section]) -> Option<Section> {
    let [first, others @ ..] = parts else { return None };
    if others.is_empty() || others.iter().any(|other| other.title != first.title) {
        return None;
    }
    let mut metrics = Vec::new();
    let mut deepest_allowed = 0;
    for metric in &first.metrics {
        if metric.depth > deepest_allowed {
            continue;
        }
        let total = others.iter().try_fold(metric.clone(), |total, other| {
            add(total, other.metrics.iter().find(|other| other.name == metric.name)?)
        });
        match total {
            // A tree without one of its roots would mislead.
            None if first.title.is_some() && metric.depth == 0 => return None,
            None => deepest_allowed = metric.depth,
            Some(_) => deepest_allowed = metric.depth + 1,
        }
        metrics.extend(total);
    }
    let pmus = parts.iter().flat_map(|part| part.pmus.clone()).collect();
    Some(Section { pmus, title: first.title.clone(), note: None, metrics })
}

fn add(mut total: PlannedMetric, part: &PlannedMetric) -> Option<PlannedMetric> {
    let (Ok(Formula(steps)), Ok(Formula(more))) = (&mut total.formula, &part.formula) else {
        return None;
    };
    let shape = |steps: &[Step<_>]| steps.iter().map(|step| step.map(|_| ())).collect::<Vec<_>>();
    if total.unit != part.unit || shape(steps) != shape(more) {
        return None;
    }
    for (step, more) in steps.iter_mut().zip(more) {
        // A foreign event is the same counter in every part.
        if let (Step::Count(counters), Step::Count(more)) = (step, more)
            && counters != more
        {
            counters.extend(more);
        }
    }
    total.origin = total.origin.max(part.origin);
    total.split |= part.split;
    Some(total)
}
