//! Everything that a catalog knows, for `list`.

use std::collections::BTreeMap;

use boardperf_wire::TablesInUse;
use serde::{Deserialize, Serialize};

use crate::event::builtin::{self, Builtin};
use crate::metric::bind::Scope;
use crate::{Catalog, Encoding, EventKind, Flag, Origin, Result, Source};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub in_use: TablesInUse,
    pub parts: Vec<Part>,
}

/// What one PMU offers, or the kernel on every machine.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub pmu: String,
    pub table: Option<String>,
    pub title: String,
    /// Why none of it can be counted.
    pub absence: Option<String>,
    pub entries: Vec<Entry>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub name: String,
    pub description: String,
    /// Why the board cannot count it.
    pub missing: Option<String>,
    pub detail: Detail,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Detail {
    Event {
        alias: Option<String>,
        /// `None` for a time that the profiler measures itself.
        encoding: Option<Encoding>,
        /// As they would stand between a PMU's slashes.
        terms: String,
        flags: Vec<Flag>,
    },
    Metric {
        formula: String,
        scale: f64,
        unit: String,
        groups: Vec<String>,
        origin: Origin,
    },
    /// Of metrics, for `-M`.
    Group {
        members: Vec<String>,
    },
    /// Of the memory bus, for `ddr --masters`.
    Master {
        filter: String,
    },
}

/// Tries to open an event, and says why that failed.
pub type Probe<'a> = &'a dyn Fn(&Encoding) -> Option<String>;

impl Catalog {
    /// Only the kernel knows which generic events it has, so those go through `probe`.
    pub fn listing(&self, probe: Probe) -> Result<Listing> {
        let mut parts = Vec::new();
        let is_hardware = |builtin: &Builtin| builtin.kind == EventKind::Hardware;
        let scopes = self.scopes(false)?;
        for source in self.cores()? {
            let generic = |builtin| {
                let mut encoding = self.generic_on(source, &builtin);
                let raw = source.generic(&builtin.name);
                let lacks = || Some("the core has no event behind this name".to_owned());
                let mapped =
                    source.table.as_ref().is_some_and(|t| t.generic.get(&builtin.name).is_some());
                encoding.missing = match raw {
                    None if mapped => encoding.missing.or_else(lacks),
                    _ => encoding.missing.or(raw.as_ref().and_then(|raw| raw.missing.clone())),
                };
                let terms = raw.map(|raw| format!("config={:#x}", raw.config[0]));
                builtin_entry(builtin, Some(encoding), terms.unwrap_or_default(), probe)
            };
            let entries = builtin::all().filter(is_hardware).map(generic).collect();
            parts.push(Part {
                title: "Generic events".to_owned(),
                table: None,
                ..part(source, entries)
            });
        }
        let mut software = Vec::new();
        for builtin in builtin::all().filter(|b| !is_hardware(b) || parts.is_empty()) {
            let encoding = self.builtin(&builtin)?.encodings.pop();
            software.push(builtin_entry(builtin, encoding, String::new(), probe));
        }
        for scope in scopes.iter().filter(|scope| scope.source.is_none()) {
            software.extend(metrics(scope, &scopes)?);
        }
        let (pmu, title) = ("software".to_owned(), "The kernel's own events".to_owned());
        parts.push(Part { pmu, table: None, title, absence: None, entries: software });
        for source in self.cores()?.iter().chain(self.others()?) {
            let mut entries = events(source)?;
            let is_its = |scope: &&Scope| scope.source.is_some_and(|own| std::ptr::eq(own, source));
            for scope in scopes.iter().filter(is_its) {
                entries.extend(metrics(scope, &scopes)?);
            }
            entries.extend(masters(source));
            parts.push(part(source, entries));
        }
        parts.retain(|part| !part.entries.is_empty());
        Ok(Listing { in_use: self.in_use(), parts })
    }
}

fn part(source: &Source, entries: Vec<Entry>) -> Part {
    Part {
        pmu: source.pmu.name().to_owned(),
        table: source.table.as_ref().map(|table| table.name.clone()),
        title: source.table.as_ref().map(|table| table.description.clone()).unwrap_or_default(),
        absence: source.absence.clone(),
        entries,
    }
}

fn builtin_entry(
    builtin: Builtin,
    encoding: Option<Encoding>,
    terms: String,
    probe: Probe,
) -> Entry {
    let missing = encoding.as_ref().and_then(|e| e.missing.clone().or_else(|| probe(e)));
    let alias = builtin.alias.map(str::to_owned);
    let detail = Detail::Event { alias, encoding, terms, flags: Vec::new() };
    Entry { name: builtin.name, description: builtin.description, missing, detail }
}

/// The table's events in the order of their codes, then the driver's other ones.
fn events(source: &Source) -> Result<Vec<Entry>> {
    let mut names: Vec<_> = source.event_names().collect();
    // The generic names are listed apart.
    names.retain(|name| {
        !source.pmu.is_core() || source.table_event(name).is_some() || builtin::find(name).is_none()
    });
    names.sort_by_key(|name| source.table_event(name).map_or(u64::MAX, |event| event.terms.0[0].1));
    let entry = |name: &str| {
        let listed = source.table_event(name);
        let terms = match listed {
            Some(event) => terms(event.terms.iter().map(|(term, value)| (term, *value))),
            None => source.pmu.attribute(&format!("events/{name}")).unwrap_or_default(),
        };
        // One odd event of a driver must not hide all the others.
        let encoding = source.encode(name, []);
        let missing =
            encoding.as_ref().map_or_else(|p| Some(p.message.clone()), |e| e.missing.clone());
        let mut flags = listed.map(|event| event.flags.clone()).unwrap_or_default();
        flags.retain(|&flag| flag != Flag::Listed);
        Ok(Entry {
            name: name.to_owned(),
            description: listed.map(|event| event.description.clone()).unwrap_or_default(),
            missing,
            detail: Detail::Event { alias: None, encoding: encoding.ok(), terms, flags },
        })
    };
    names.into_iter().map(entry).collect()
}

/// The metrics of a scope, then their groups.
fn metrics(scope: &Scope, all: &[Scope]) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    let mut groups: BTreeMap<&str, Vec<(String, Option<String>)>> = BTreeMap::new();
    for (name, metric) in &scope.metrics {
        let Some(bound) = scope.bind_if_own(name, all)? else { continue };
        for group in metric.groups.iter() {
            groups.entry(group).or_default().push((name.clone(), bound.missing()));
        }
        entries.push(Entry {
            name: name.clone(),
            description: metric.description.clone(),
            missing: bound.missing(),
            detail: Detail::Metric {
                formula: metric.formula.clone(),
                scale: metric.scale,
                unit: metric.unit.clone(),
                groups: metric.groups.0.clone(),
                origin: metric.origin,
            },
        });
    }
    let tree = scope.tree()?.unwrap_or_default();
    if !tree.metrics.is_empty() {
        groups.insert(
            "topdown",
            tree.metrics.into_iter().map(|m| (m.name, m.bound.missing())).collect(),
        );
    }
    entries.extend(groups.into_iter().map(|(name, members)| {
        let (members, missing): (_, Vec<_>) = members.into_iter().unzip();
        Entry {
            name: name.to_owned(),
            description: tree.title.clone().filter(|_| name == "topdown").unwrap_or_default(),
            missing: missing.into_iter().reduce(|all, one| one.and(all)).flatten(),
            detail: Detail::Group { members },
        }
    }));
    Ok(entries)
}

fn masters(source: &Source) -> Vec<Entry> {
    let Some(ddr) = source.table.as_ref().and_then(|table| table.ddr.as_ref()) else {
        return Vec::new();
    };
    let entry = |name: &str, description, filter: Vec<String>| Entry {
        name: name.to_owned(),
        description,
        missing: source.absence.clone(),
        detail: Detail::Master { filter: filter.join(" + ") },
    };
    let single = ddr.masters.iter().map(|(name, master)| {
        let filters = master.filters.iter().map(|f| terms(f.iter().map(|(term, n)| (term, n.0))));
        entry(name, master.description.clone().unwrap_or_default(), filters.collect())
    });
    let groups = ddr
        .groups
        .iter()
        .map(|(name, members)| entry(name, "A group of masters".to_owned(), members.0.clone()));
    single.chain(groups).collect()
}

fn terms<'a>(terms: impl Iterator<Item = (&'a str, u64)>) -> String {
    terms.map(|(term, value)| format!("{term}={value:#x}")).collect::<Vec<_>>().join(",")
}
