//! A table with everything that it inherits.

use std::sync::Arc;

use boardperf_wire::Problem;

use crate::Result;
use crate::ddr::Controller;
use crate::file::table::{Breakdown, EventEntry, Flag, MetricEntry, Origin, Selection, TableFile};
use crate::file::values::{Named, Names};
use crate::file::yaml::Place;
use crate::pmu::Format;
use crate::sorted::Sorted;
use crate::suggest::unknown;

/// Counters of each kind, programmable and fixed, are numbered below this.
const MOST_COUNTERS: u64 = 32;
/// In a table, in a board file, and in one run.
pub(crate) const MOST_METRICS: usize = 512;

#[derive(Debug, Clone, Default)]
pub struct Table {
    pub name: String,
    pub description: String,
    /// The PMU's usual name in sysfs.
    pub pmu: String,
    /// The numbers of the programmable counters; `None` where there is no limit.
    pub counters: Option<Vec<u32>>,
    pub uncore: bool,
    pub shared_filter: bool,
    pub events: Sorted<Arc<TableEvent>>,
    /// With the board's masters and groups.
    pub ddr: Option<Controller>,
    pub(crate) formats: Named<String>,
    pub(crate) slots: Option<u64>,
    pub(crate) counter_term: Option<String>,
    pub(crate) generic: Named<Names>,
    pub(crate) topdown: Vec<Breakdown>,
    pub(crate) metrics: Metrics,
    pub(crate) place: Place,
}

#[derive(Debug, Clone, Default)]
pub struct TableEvent {
    pub terms: Named<u64>,
    /// The programmable counters that can count it, if not all.
    pub counters: Option<Vec<u32>>,
    pub fixed_counter: Option<u32>,
    pub leader: Option<String>,
    pub description: String,
    pub(crate) flags: Vec<Flag>,
}

pub(crate) type Metrics = Sorted<Metric>;

#[derive(Debug, Clone)]
pub(crate) struct Metric {
    pub formula: String,
    /// Where the formula is written.
    pub place: Place,
    pub scale: f64,
    pub unit: String,
    pub groups: Names,
    pub children: Names,
    pub origin: Origin,
    pub description: String,
}

impl Table {
    /// Lays `file`, which stands at `place`, over its parents.
    pub(crate) fn new(
        name: &str,
        parents: &[Arc<Self>],
        file: &TableFile,
        place: &Place,
    ) -> Result<Self> {
        let mut table = Self { name: name.to_owned(), place: place.clone(), ..Self::default() };
        for parent in parents {
            table.inherit(parent);
        }
        table.take_settings(file, place)?;
        if let Some(origin) = file.origin {
            table.metrics.values_mut().for_each(|metric| metric.origin = origin);
        }
        for (name, entry) in file.events.iter() {
            table.add_event(name, entry, &|| place.key("events").key(name))?;
        }
        add_metrics(&mut table.metrics, &file.metrics, place)?;
        select(&mut table.events, &file.events, file, place, "events", |s| &s.events)?;
        select(&mut table.metrics, &file.metrics, file, place, "metrics", |s| &s.metrics)?;
        for (name, entry) in file.events.iter() {
            if let Some(leader) = &entry.leader
                && !table.events.contains_key(&leader.to_ascii_lowercase())
            {
                let problem = unknown(
                    format!("unknown event `{leader}`"),
                    leader,
                    table.events.keys(),
                    "remove it",
                );
                return Err(place.key("events").key(name).key("leader").blame(problem));
            }
        }
        Ok(table)
    }

    /// Refuses a term that the table's formats lack, or a value too wide for it.
    pub(crate) fn check_term(&self, term: &str, value: u64) -> Result<()> {
        // A table for a PMU that we do not know may leave its formats to the board.
        if self.formats.0.is_empty() {
            return Ok(());
        }
        let Some(format) = Format::parse(self.formats.get(term).map_or(term, String::as_str))
        else {
            let known = || self.formats.iter().map(|(name, _)| name);
            let all = format!("its terms are {}", known().collect::<Vec<_>>().join(", "));
            return Err(unknown(
                format!("{} has no term `{term}`", self.name),
                term,
                known(),
                &all,
            ));
        };
        format.check(term, value)
    }

    /// Whether this event can run only beside events with the same filter.
    pub(crate) fn shares_filter(&self, event: &str) -> bool {
        let events = self.ddr.as_ref().and_then(|ddr| Some(&ddr.filter.as_ref()?.events));
        let obeys = events
            .is_none_or(|e| [&e.read, &e.write, &e.both].iter().any(|names| names.contains(event)));
        self.shared_filter && obeys
    }

    fn inherit(&mut self, parent: &Self) {
        self.description.clone_from(&parent.description);
        if !parent.pmu.is_empty() {
            self.pmu.clone_from(&parent.pmu);
        }
        if !parent.topdown.is_empty() {
            self.topdown.clone_from(&parent.topdown);
        }
        self.counters = parent.counters.clone().or(self.counters.take());
        self.slots = parent.slots.or(self.slots);
        self.uncore |= parent.uncore;
        self.shared_filter |= parent.shared_filter;
        self.counter_term = parent.counter_term.clone().or(self.counter_term.take());
        self.formats.update(&parent.formats);
        self.generic.update(&parent.generic);
        self.events.update(&parent.events);
        self.metrics.update(&parent.metrics);
        if let Some(ddr) = &parent.ddr {
            self.ddr.get_or_insert_default().update(ddr);
        }
    }

    fn take_settings(&mut self, file: &TableFile, place: &Place) -> Result<()> {
        if let Some((term, text)) = file.formats.iter().find(|(_, f)| Format::parse(f).is_none()) {
            let message = format!("`{text}` is not a format such as config:0-7,32-35");
            return Err(place.key("formats").key(term).mistake(message));
        }
        self.formats.update(&file.formats);
        self.generic.update(&file.generic);
        if let Some(counters) = &file.counters {
            check_counters(counters.0.iter().map(|&n| n.into()), &|| place.key("counters"))?;
            self.counters = Some(counters.0.clone());
        }
        replace(&mut self.description, &file.description);
        replace(&mut self.pmu, &file.pmu);
        replace(&mut self.uncore, &file.uncore);
        replace(&mut self.shared_filter, &file.shared_filter);
        replace(&mut self.topdown, &file.topdown);
        self.slots = file.slots.map(|slots| slots.0).or(self.slots);
        self.counter_term = file.counter_term.clone().or(self.counter_term.take());
        if let Some(ddr) = &file.ddr {
            self.ddr.get_or_insert_default().update(ddr);
        }
        Ok(())
    }

    fn add_event(&mut self, name: &str, entry: &EventEntry, at: &dyn Fn() -> Place) -> Result<()> {
        check_name(name, at)?;
        let mut event = match (self.events.get(name), entry.code) {
            (Some(old), None) => TableEvent::clone(old),
            (old, Some(_)) => {
                let description = old.map(|old| old.description.clone()).unwrap_or_default();
                TableEvent { description, ..TableEvent::default() }
            }
            (None, None) => return Err(at().mistake(format!("the event `{name}` needs a `code`"))),
        };
        let short = [("event", entry.code), ("umask", entry.umask)];
        let short = short.into_iter().filter_map(|(term, value)| Some((term, value?)));
        for (term, value) in short.chain(entry.terms.iter().map(|(term, value)| (term, *value))) {
            self.check_term(term, value.0).map_err(|problem| match term {
                "event" if entry.code.is_some() => at().key("code").blame(problem),
                "umask" if entry.umask.is_some() => at().key("umask").blame(problem),
                _ => at().key("terms").key(term).blame(problem),
            })?;
            event.terms.update(&Named(vec![(term.to_owned(), value.0)]));
        }
        let programmable = entry.counters.iter().flat_map(|list| &list.0).map(|&n| n.into());
        check_counters(programmable.chain(entry.fixed_counter.map(|n| n.0)), at)?;
        event.counters = entry.counters.clone().map(|list| list.0).or(event.counters);
        event.fixed_counter = entry.fixed_counter.map(|n| n.0 as u32).or(event.fixed_counter);
        event.leader = entry.leader.as_deref().map(str::to_ascii_lowercase).or(event.leader);
        replace(&mut event.flags, &entry.flags);
        replace(&mut event.description, &entry.description);
        self.events.insert(name, Arc::new(event));
        Ok(())
    }
}

/// Lays the `metrics` key of the file or table at `place` over inherited ones.
pub(crate) fn add_metrics(
    metrics: &mut Metrics,
    entries: &Named<MetricEntry>,
    place: &Place,
) -> Result<()> {
    for (name, entry) in entries.iter() {
        let place = place.key("metrics").key(name);
        check_name(name, &|| place.clone())?;
        if entry.formula.is_none() && !metrics.contains_key(name) {
            return Err(place.mistake(format!("the metric `{name}` needs a `formula`")));
        }
        if metrics.len() == MOST_METRICS {
            return Err(place.mistake(format!("there can be {MOST_METRICS} metrics at most")));
        }

        let mut metric = metrics.get(name).cloned().unwrap_or_else(|| Metric {
            formula: String::new(),
            place: place.clone(),
            scale: 1.0,
            unit: String::new(),
            groups: Names::default(),
            children: Names::default(),
            origin: Origin::default(),
            description: String::new(),
        });
        if let Some(formula) = &entry.formula {
            (metric.formula, metric.place) = (formula.clone(), place.key("formula"));
        }
        replace(&mut metric.scale, &entry.scale.map(|scale| scale.0));
        replace(&mut metric.unit, &entry.unit);
        replace(&mut metric.groups, &entry.groups);
        replace(&mut metric.children, &entry.children);
        replace(&mut metric.origin, &entry.origin);
        replace(&mut metric.description, &entry.description);
        metrics.insert(name, metric);
    }
    for (name, entry) in entries.iter() {
        let mut children = entry.children.iter().flat_map(Names::iter);
        if let Some(typed) = children.find(|child| !metrics.contains_key(child)) {
            let known = metrics.keys();
            let problem = unknown(format!("unknown metric `{typed}`"), typed, known, "remove it");
            return Err(place.key("metrics").key(name).key("children").blame(problem));
        }
    }
    Ok(())
}

/// Applies `only` and `without` to the events or to the metrics.
fn select<T, Entry>(
    all: &mut Sorted<T>,
    own: &Named<Entry>,
    file: &TableFile,
    place: &Place,
    kind: &str,
    pick: fn(&Selection) -> &Option<Names>,
) -> Result<()> {
    let (only, without) = (pick(&file.only), pick(&file.without));
    for (key, names) in [("only", only), ("without", without)] {
        if let Some(typed) = names.iter().flat_map(Names::iter).find(|n| !all.contains_key(n)) {
            let message = format!("`{typed}` is not among the inherited {kind}");
            let known = all.keys();
            return Err(place.key(key).key(kind).blame(unknown(
                message,
                typed,
                known,
                "remove it",
            )));
        }
    }
    all.retain(|name| {
        only.as_ref().is_none_or(|only| only.contains(name) || own.get(name).is_some())
            && !without.as_ref().is_some_and(|without| without.contains(name))
    });
    Ok(())
}

fn replace<T: Clone>(value: &mut T, newer: &Option<T>) {
    if let Some(newer) = newer {
        value.clone_from(newer);
    }
}

fn check_counters(mut numbers: impl Iterator<Item = u64>, at: &dyn Fn() -> Place) -> Result<()> {
    if numbers.any(|number| number >= MOST_COUNTERS) {
        return Err(at().mistake(format!("counters are numbered below {MOST_COUNTERS}")));
    }
    Ok(())
}

/// A name must survive `-e` and `-M`.
fn check_name(name: &str, at: &dyn Fn() -> Place) -> Result<()> {
    if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || "_.-".contains(c)) {
        let problem = Problem::new(format!("`{name}` cannot be a name"));
        return Err(at().blame(problem.help("use letters, digits, `_`, `.` and `-`")));
    }
    Ok(())
}
