//! Everything that a catalog knows, for `list`.

use serde::{Deserialize, Serialize};

use crate::event::builtin::{self, Builtin};
use crate::metric::bind::Scope;
use crate::{Catalog, Encoding, Event, EventKind, Flag, Origin, Result, Source, TYPE_RAW};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    /// The name and description of the board file in use.
    pub board: Option<String>,
    pub parts: Vec<Part>,
}

/// What one PMU offers, or the kernel on every machine.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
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
        /// Further fields of `perf_event_attr`, for an event that the user spelled out.
        attributes: Vec<(String, u64)>,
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
    /// Without its number: reading all of those takes longer than the rest of a listing.
    Tracepoint,
}

/// What only the board's kernel and the code that opens events can tell.
pub trait Kernel {
    /// Why the event does not open.
    fn refusal(&self, event: &Event, encoding: &Encoding) -> Option<String>;
    /// The fields of `perf_event_attr` that its modifiers set.
    fn attributes(&self, event: &Event, encoding: &Encoding, leads: bool) -> Vec<(String, u64)>;
}

/// For a catalog with no machine.
pub struct NoKernel;

impl Kernel for NoKernel {
    fn refusal(&self, _: &Event, _: &Encoding) -> Option<String> {
        None
    }

    fn attributes(&self, _: &Event, _: &Encoding, _: bool) -> Vec<(String, u64)> {
        Vec::new()
    }
}

impl Catalog {
    /// What a value of `-e` is opened as: a part for each group.
    pub fn listing_of(&self, events: &str, kernel: &dyn Kernel) -> Result<Listing> {
        let mut parts = Vec::new();
        for (group, number) in self.resolve(events)?.iter().zip(1..) {
            let kernel_groups = group.per_pmu();
            let mut entries = Vec::new();
            for (index, event) in group.events.iter().enumerate() {
                if event.encodings.is_empty() {
                    entries.push(opened_as(event, None, false, kernel));
                }
                for encoding in &event.encodings {
                    let leads = kernel_groups.iter().any(|members| members[0] == (index, encoding));
                    entries.push(opened_as(event, Some(encoding), leads, kernel));
                }
            }
            parts.push(Part { title: format!("Group {number}"), entries, ..Part::default() });
        }
        Ok(Listing { board: None, parts })
    }

    pub fn listing(&self, kernel: &dyn Kernel) -> Result<Listing> {
        let mut parts = Vec::new();
        let is_hardware = |builtin: &Builtin| builtin.kind == EventKind::Hardware;
        let scopes = self.scopes(false)?;
        for source in self.cores()? {
            let generic = |builtin: Builtin| {
                let mut encoding = self.generic_on(source, &builtin);
                let table = source.table.as_ref();
                let mapped = table.is_some_and(|table| table.generic.get(&builtin.name).is_some());
                let raw = source.generic(&builtin.name);
                encoding.missing = encoding.missing.or_else(|| match &raw {
                    Some(raw) => raw.missing.clone(),
                    None => mapped.then(|| "the core has no event behind this name".to_owned()),
                });
                let terms = raw.map(|raw| format!("r{:x}", raw.config[0])).unwrap_or_default();
                builtin_entry(builtin, Some(encoding), terms, kernel)
            };
            let entries = builtin::all().filter(is_hardware).map(generic).collect();
            let title = format!("Generic events on {}", source.pmu.name());
            parts.push(Part { title, table: None, ..part(source, entries) });
        }
        let mut software = Vec::new();
        for builtin in builtin::all().filter(|b| !is_hardware(b) || parts.is_empty()) {
            let encoding = self.builtin(&builtin)?.encodings.pop();
            software.push(builtin_entry(builtin, encoding, String::new(), kernel));
        }
        for scope in scopes.iter().filter(|scope| scope.source.is_none()) {
            software.extend(metrics(scope, &scopes)?);
        }
        let (pmu, title) = ("software".to_owned(), "Events of the kernel".to_owned());
        parts.push(Part { pmu, table: None, title, absence: None, entries: software });
        for source in self.cores()?.iter().chain(self.others()?) {
            let mut entries = events(source);
            let is_its = |scope: &&Scope| scope.source.is_some_and(|own| std::ptr::eq(own, source));
            for scope in scopes.iter().filter(is_its) {
                entries.extend(metrics(scope, &scopes)?);
            }
            entries.extend(masters(source));
            parts.push(part(source, entries));
        }
        let entries = self.machine().tracepoint_names().into_iter().map(tracepoint_entry).collect();
        let (pmu, title) = ("tracepoint".to_owned(), "Tracepoints".to_owned());
        parts.push(Part { pmu, title, entries, ..Part::default() });
        parts.retain(|part| !part.entries.is_empty());
        let board = self.board().map(|board| format!("{} ({})", board.name, board.description));
        Ok(Listing { board, parts })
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

fn tracepoint_entry(name: String) -> Entry {
    Entry { name, description: String::new(), missing: None, detail: Detail::Tracepoint }
}

/// Only the kernel knows which generic events it has.
fn builtin_entry(
    builtin: Builtin,
    encoding: Option<Encoding>,
    terms: String,
    kernel: &dyn Kernel,
) -> Entry {
    let event = Event::new(&builtin.name, builtin.kind, Vec::new());
    let missing =
        encoding.as_ref().and_then(|e| e.missing.clone().or_else(|| kernel.refusal(&event, e)));
    let alias = builtin.alias.map(str::to_owned);
    let detail =
        Detail::Event { alias, encoding, terms, flags: Vec::new(), attributes: Vec::new() };
    Entry { name: builtin.name, description: builtin.description, missing, detail }
}

fn opened_as(
    event: &Event,
    encoding: Option<&Encoding>,
    leads: bool,
    kernel: &dyn Kernel,
) -> Entry {
    let mut attributes = Vec::new();
    let mut place = String::new();
    if let Some(encoding) = encoding {
        attributes.extend(
            (encoding.bp_type != 0).then(|| ("bp_type".to_owned(), encoding.bp_type.into())),
        );
        attributes.extend(kernel.attributes(event, encoding, leads));
        let words = ["config", "config1", "config2"].into_iter().zip(encoding.config);
        let words = terms(words.filter(|&(word, value)| word == "config" || value != 0));
        place = format!("{} type={},{words}", encoding.pmu, encoding.type_id);
    }
    // Some raw events open only behind their leader.
    let tried =
        |e: &Encoding| (leads || e.type_id != TYPE_RAW).then(|| kernel.refusal(event, e))?;
    Entry {
        name: event.name.clone(),
        description: String::new(),
        missing: encoding.and_then(|encoding| encoding.missing.clone().or_else(|| tried(encoding))),
        detail: Detail::Event {
            alias: None,
            encoding: encoding.cloned(),
            terms: place,
            flags: Vec::new(),
            attributes,
        },
    }
}

/// The table's events in the order of their codes, then the driver's other ones.
fn events(source: &Source) -> Vec<Entry> {
    let mut names: Vec<_> = source.event_names().collect();
    // The generic names are listed apart.
    names.retain(|name| {
        !source.pmu.is_core() || source.table_event(name).is_some() || builtin::find(name).is_none()
    });
    let code =
        |name| source.table_event(name).map_or(usize::MAX, |event| event.terms.0[0].1 as usize);
    let mut names: Vec<_> = names.into_iter().map(|name| (code(name), name)).collect();
    names.sort_unstable();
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
        Entry {
            name: name.to_owned(),
            description: listed.map(|event| event.description.clone()).unwrap_or_default(),
            missing,
            detail: Detail::Event {
                alias: None,
                encoding: encoding.ok(),
                terms,
                flags,
                attributes: Vec::new(),
            },
        }
    };
    names.into_iter().map(|(_, name)| entry(name)).collect()
}

/// The metrics of a scope, then their groups.
fn metrics(scope: &Scope, all: &[Scope]) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    let mut group_names = Vec::new();
    for (name, metric) in scope.metrics.iter() {
        let Some(bound) = scope.bind_if_own(name, all)? else { continue };
        group_names.extend(metric.groups.iter());
        entries.push(Entry {
            name: name.to_owned(),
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
    group_names.sort_unstable();
    group_names.dedup();
    let tree = scope.tree()?.unwrap_or_default();
    let in_tree = tree.metrics.iter().map(|metric| (metric.name.clone(), metric.bound.missing()));
    let mut groups =
        Vec::from_iter(tree.title.map(|title| group("topdown", title, in_tree.collect())));
    for name in group_names {
        let members =
            entries.iter().filter(|entry| scope.metrics[&entry.name].groups.contains(name));
        groups.push(group(
            name,
            String::new(),
            members.map(|m| (m.name.clone(), m.missing.clone())).collect(),
        ));
    }
    entries.append(&mut groups);
    Ok(entries)
}

/// Each member comes with why it cannot be counted. A group is missing only if all of them are.
fn group(name: &str, description: String, members: Vec<(String, Option<String>)>) -> Entry {
    let (members, missing): (_, Vec<_>) = members.into_iter().unzip();
    let missing = missing.into_iter().reduce(|all, one| one.and(all)).flatten();
    Entry { name: name.to_owned(), description, missing, detail: Detail::Group { members } }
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
