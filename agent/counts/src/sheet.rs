//! The rows that one part of a tally gives.

use std::borrow::Cow;

use boardperf_tables::{EventKind, Tool};

use crate::{Count, CountedEvent, Layout, Part, Tally};

#[derive(Clone, Copy)]
pub struct Sheet<'a> {
    pub layout: &'a Layout,
    pub tally: &'a Tally,
    pub part: &'a Part,
}

#[derive(Debug, Clone, PartialEq)]
pub struct EventRow<'a> {
    pub id: RowId,
    pub event: &'a CountedEvent,
    /// The PMU of one type of core; `None` is the sum over all.
    pub core_type: Option<&'a str>,
    /// In the event's unit.
    pub value: Value,
    pub count: Count,
}

/// The same in each interval and run, and in the order of the rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RowId {
    pub event: usize,
    counter: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Value {
    Number(f64),
    /// It never got a counter, or the tasks did not run.
    NotCounted,
    NotSupported,
}

impl<'a> Sheet<'a> {
    pub fn all(layout: &'a Layout, tally: &'a Tally) -> impl Iterator<Item = Self> {
        tally.parts.iter().map(move |part| Self { layout, tally, part })
    }

    /// Each event's sum. Where it ran on several types of core, a row for each follows.
    pub fn events(&self) -> Vec<EventRow<'a>> {
        let mut rows = Vec::with_capacity(self.layout.events.len());
        for (index, event) in self.layout.events.iter().enumerate() {
            let Some(sum) = self.count(index).filter(|_| !event.hidden) else { continue };
            let row = |counter, core_type, count| EventRow {
                id: RowId { event: index, counter },
                event,
                core_type,
                value: Value::of(event, count),
                count,
            };
            rows.push(row(None, None, sum));
            let types = self.layout.counters_of(index).filter(|(_, counter)| counter.core_type);
            let types: Vec<_> = types
                .filter_map(|(at, counter)| Some(row(Some(at), Some(&counter.pmu), self.at(at)?)))
                .collect();
            if types.len() > 1 {
                rows.extend(types);
            }
        }
        rows
    }

    /// The sum over its PMUs. `None` where the event has nothing to do with this part.
    pub(crate) fn count(&self, event: usize) -> Option<Count> {
        let counted = self.layout.events.get(event)?;
        if let EventKind::Tool(tool) = counted.kind {
            let (elapsed, cpu) = (self.tally.elapsed, self.tally.command_cpu);
            let time = match tool {
                Tool::Duration => Some(elapsed),
                Tool::UserTime => cpu.map(|cpu| cpu.user),
                Tool::SystemTime => cpu.map(|cpu| cpu.kernel),
            };
            return Some(time.map_or(Count::default(), |time| Count::new(time, elapsed, elapsed)));
        }
        let counts = self.layout.counters_of(event).filter_map(|(at, _)| self.at(at));
        let sum = counts.reduce(|sum, count| sum + count);
        sum.or(counted.unsupported.as_ref().map(|_| Count::default()))
    }

    fn at(&self, counter: usize) -> Option<Count> {
        *self.part.counts.get(counter)?
    }
}

impl EventRow<'_> {
    pub fn name(&self) -> Cow<'_, str> {
        let name = &self.event.name;
        self.core_type.map_or(name.into(), |pmu| qualified(name, pmu).into())
    }
}

/// An event on one PMU, in the form that `-e` takes: `cpu_atom/cycles/u`.
pub fn qualified(name: &str, pmu: &str) -> String {
    let (bare, modifiers) = match name.split_once('/') {
        Some((_, terms)) => terms.rsplit_once('/').unwrap_or((terms, "")),
        None => name.split_once(':').unwrap_or((name, "")),
    };
    format!("{pmu}/{bare}/{modifiers}")
}

impl Value {
    pub(crate) fn of(event: &CountedEvent, count: Count) -> Self {
        match count.value() {
            _ if event.unsupported.is_some() => Self::NotSupported,
            Some(value) => Self::Number(value * event.scale),
            None => Self::NotCounted,
        }
    }

    pub fn number(self) -> Option<f64> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }
}
