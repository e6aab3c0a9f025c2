//! Gives the names in a list of events their encodings on this board.

use boardperf_wire::Problem;

use super::builtin::{self, Builtin};
use super::syntax::{self, Head, Term, Written};
use super::{Encoding, Event, EventGroup, EventKind, Rate};
use super::{TYPE_BREAKPOINT, TYPE_RAW, TYPE_SOFTWARE};
use crate::file::values::parse_number;
use crate::pmu::{Format, Pmu, Reach, stem};
use crate::suggest::unknown;
use crate::{Catalog, Result, Source, glob_matches};

impl Catalog {
    /// Resolves the value of `-e`. Join the values of several with commas.
    pub fn resolve(&self, list: &str) -> Result<Vec<EventGroup>> {
        let mut groups: Vec<EventGroup> = Vec::new();
        let mut open_leader = None;
        for group in syntax::parse(list)? {
            let shared = group.modifiers.unwrap_or_default();
            let mut events = Vec::new();
            for (index, written) in group.events.iter().enumerate() {
                let mut event = self.event(written)?;
                event.modifiers = syntax::modifiers(written.modifiers, shared, index == 0)?;
                if !shared.is_empty() && event.name == written.text {
                    let bare = written.modifiers.is_empty() && written.terms.is_none();
                    event.name.extend([if bare { ":" } else { "" }, shared]);
                }
                events.extend(self.expand(event, written)?);
            }
            if group.modifiers.is_none() && events.len() > 1 {
                groups.extend(events.into_iter().map(|event| EventGroup { events: vec![event] }));
                open_leader = None;
                continue;
            }
            // Events outside braces that need the same leader, or are it, share one group.
            let leader = self.required_leader(&events)?;
            let joins = group.modifiers.is_none() && leader.is_some();
            match groups.last_mut() {
                Some(last) if joins && open_leader == leader => last.events.extend(events),
                _ => {
                    open_leader = leader.clone().filter(|_| joins);
                    groups.push(EventGroup { events });
                }
            }
            if let (Some(leader), Some(group)) = (leader, groups.last_mut()) {
                lead_with(group, leader);
            }
        }
        Ok(groups)
    }

    /// Resolves each `-e`. A filter is for the tracepoints of the list at its position.
    pub fn resolve_filtered(
        &self,
        lists: &[String],
        filters: &[(u32, String)],
    ) -> Result<Vec<EventGroup>> {
        if filters.is_empty() {
            return self.resolve(&lists.join(","));
        }
        let mut groups = Vec::new();
        for (position, list) in (0..).zip(lists) {
            let own = filters.iter().filter(|filter| filter.0 == position);
            let filter =
                own.map(|filter| filter.1.clone()).reduce(|a, b| format!("({a}) && ({b})"));
            let mut resolved = self.resolve(list)?;
            let events = resolved.iter_mut().flat_map(|group| &mut group.events);
            let tracepoints = events.filter(|event| event.tracepoint.is_some());
            if tracepoints.map(|event| event.filter.clone_from(&filter)).count() == 0
                && filter.is_some()
            {
                let problem =
                    Problem::new(format!("`{list}` is no tracepoint, so it takes no filter"));
                return Err(problem.help("put --filter after the -e of a tracepoint"));
            }
            groups.extend(resolved);
        }
        Ok(groups)
    }

    /// One event for each tracepoint that a wildcard matches, with the terms and modifiers of `first`.
    fn expand(&self, first: Event, written: &Written) -> Result<Vec<Event>> {
        let Head::Tracepoint { system, name } = written.head else { return Ok(vec![first]) };
        if ![system, name].iter().any(|part| part.contains(['*', '?'])) {
            return Ok(vec![first]);
        }
        let like_first = |Event { name, encodings, tracepoint, .. }| Event {
            name,
            encodings,
            tracepoint,
            ..first.clone()
        };
        Ok(self.machine().tracepoints(system, name)?.into_iter().map(like_first).collect())
    }

    pub(crate) fn event(&self, written: &Written) -> Result<Event> {
        let mut terms = written.terms.clone().unwrap_or_default();
        let (mut name, mut rate) = (written.text, None);
        for term in terms.extract_if(.., |term| ["name", "period", "freq"].contains(&term.name)) {
            match term.name {
                "name" => name = term.value.unwrap_or(name),
                "period" => rate = Some(Rate::Period(positive(term)?)),
                _ => rate = Some(Rate::Frequency(positive(term)?)),
            }
        }
        let event = match written.head {
            Head::Name(head) => self.named(head, written.terms.is_some().then_some(&terms))?,
            Head::Breakpoint { address, length, access } => {
                with_plain_terms(breakpoint(address, length, access)?, &terms)?
            }
            Head::Tracepoint { system, name } => {
                let found = self.machine().tracepoints(system, name);
                if found.is_err() && self.named(system, None).is_ok() {
                    let problem = Problem::new(format!("unknown event `{system}:{name}`"));
                    return Err(
                        problem.help("after a colon come modifiers, of the letters ukhIGHpPSDeW")
                    );
                }
                with_plain_terms(found?.remove(0), &terms)?
            }
        };
        let counts = |e: &&Encoding| matches!(e.reach, Reach::Cores(_)) && e.missing.is_none();
        let clusters = event.encodings.iter().filter(counts).count();
        let on_every_core = clusters > 0 && clusters == self.core_pmus().count();
        Ok(Event { name: name.to_owned(), rate, on_every_core, ..event })
    }

    fn named(&self, name: &str, terms: Option<&[Term]>) -> Result<Event> {
        if let Some(builtin) = builtin::find(name) {
            return with_plain_terms(self.builtin(&builtin)?, terms.unwrap_or_default());
        }
        if let Some(terms) = terms {
            let all = self.cores()?.iter().chain(self.others()?);
            let exact = all.clone().any(|source| source.pmu.name() == name);
            let sources: Vec<_> = all
                .filter(
                    |s| if exact { s.pmu.name() == name } else { names_pmu(name, s.pmu.name()) },
                )
                .collect();
            if !sources.is_empty() {
                return self.on_pmus(&sources, terms);
            }
        }
        let terms = [&[Term { name, value: None }], terms.unwrap_or_default()].concat();
        let knows = |source: &&Source| source.has_event(name);
        let cores = self.cores()?;
        if cores.iter().any(|source| knows(&source)) {
            return self.on_pmus(&Vec::from_iter(cores), &terms);
        }
        if let Some(code) = raw_code(name) {
            if cores.is_empty() {
                let encoding = Encoding::new("cpu", TYPE_RAW, code, Reach::Anywhere);
                return with_plain_terms(hardware(vec![encoding]), &terms[1..]);
            }
            let mut event = self.on_pmus(&Vec::from_iter(cores), &terms)?;
            if let [only] = &mut event.encodings[..] {
                only.type_id = TYPE_RAW;
            }
            return Ok(event);
        }
        match self.others()?.iter().filter(knows).collect::<Vec<_>>() {
            having if having.is_empty() => Err(self.unknown_name(name, terms.len() > 1)?),
            having => self.on_pmus(&having, &terms),
        }
    }

    /// Parses no table unless there are several types of core.
    pub(crate) fn builtin(&self, builtin: &Builtin) -> Result<Event> {
        let on = |pmu, reach| Encoding::new(pmu, builtin.type_id, builtin.config, reach);
        let pmus: Vec<_> = self.core_pmus().collect();
        let encodings = match (builtin.kind, &pmus[..]) {
            (EventKind::Tool(_), _) => Vec::new(),
            (EventKind::Hardware, []) => vec![on("cpu", Reach::Anywhere)],
            (EventKind::Hardware, [pmu]) => vec![on(pmu.name(), pmu.reach().clone())],
            (EventKind::Hardware, _) if pmus.iter().any(|pmu| is_x86(pmu)) => {
                let bare = pmus.into_iter().map(|pmu| Source::new(pmu.clone(), None));
                bare.map(|source| self.generic_on(&source, builtin)).collect()
            }
            (EventKind::Hardware, _) => {
                self.cores()?.iter().map(|source| self.generic_on(source, builtin)).collect()
            }
            _ => vec![on("software", Reach::Anywhere)],
        };
        Ok(Event::new(&builtin.name, builtin.kind, encodings))
    }

    /// A generic event opened for a task goes to one type of core only, unless it names its PMU
    /// in the high half of `config`. Arm kernels before 6.6 refuse that but take the raw code.
    pub(crate) fn generic_on(&self, source: &Source, builtin: &Builtin) -> Encoding {
        let blank = source.blank();
        let several = self.core_pmus().count() > 1;
        let raw = (several && !is_x86(&source.pmu)).then(|| source.generic(&builtin.name));
        let pmu = if several { u64::from(blank.type_id) << 32 } else { 0 };
        let config = [pmu | builtin.config, 0, 0];
        raw.flatten().unwrap_or(Encoding { type_id: builtin.type_id, config, ..blank })
    }

    /// One event on each of `sources` that has it, as they may be unlike. There is at least one.
    pub(crate) fn on_pmus(&self, sources: &[&Source], terms: &[Term]) -> Result<Event> {
        let mut events = Vec::new();
        let (mut problems, mut absent_on) = (Vec::new(), Vec::new());
        for source in sources {
            match self.on_pmu(source, terms) {
                Ok(event) => events.push(event),
                Err(problem) => {
                    // The complaint of a PMU that has the event says most.
                    let has_it = terms.iter().any(|term| source.has_event(term.name));
                    problems.insert(if has_it { 0 } else { problems.len() }, problem);
                    absent_on.push(source.pmu.name().to_owned());
                }
            }
        }
        let merged = events.into_iter().reduce(|mut all, event| {
            all.encodings.extend(event.encodings);
            all
        });
        merged.map(|event| Event { absent_on, ..event }).ok_or_else(|| problems.remove(0))
    }

    fn on_pmu(&self, source: &Source, terms: &[Term]) -> Result<Event> {
        let mut encoding = source.blank();
        let mut event = hardware(Vec::new());
        let mut settings = Vec::new();
        let mut base = None;
        for &term in terms {
            let name = term.name.to_ascii_lowercase();
            // perf also takes `event=NAME`.
            let event_name = match term.value {
                Some(value) if name == "event" && parse_number(value).is_none() => value,
                None if source.format(&name).is_none() => term.name,
                _ => {
                    settings.push((name, number(term)?));
                    continue;
                }
            };
            if let Some(first) = base.replace(event_name) {
                if source.named(event_name)?.is_none() {
                    source.set(&mut encoding, &name, 1)?;
                }
                let problem = Problem::new(format!("`{first}` and `{event_name}` are two events"));
                return Err(problem.help("give each its own slashes"));
            }
            let generic = builtin::find(event_name)
                .filter(|builtin| builtin.kind == EventKind::Hardware && source.pmu.is_core());
            encoding = match (source.named(event_name)?, generic, raw_code(event_name)) {
                (Some(named), ..) => named,
                (_, Some(generic), _) => self.generic_on(source, &generic),
                (.., Some(code)) => {
                    settings.push(("config".to_owned(), code));
                    encoding
                }
                _ => source.encode(event_name, [])?,
            };
            (event.scale, event.unit) = source.scale(event_name).unwrap_or((1.0, String::new()));
        }
        // Whole words first, so that fields can refine them.
        let of_kind =
            |whole| settings.iter().filter(move |(name, _)| Format::parse(name).is_some() == whole);
        for (name, value) in of_kind(true).chain(of_kind(false)) {
            source.set(&mut encoding, name, *value)?;
        }
        if encoding.type_id == TYPE_SOFTWARE {
            let kind = builtin::software(encoding.config[0]).map(|builtin| builtin.kind);
            event = Event::new("", kind.unwrap_or(EventKind::Software), Vec::new());
        }
        Ok(Event { encodings: vec![encoding], ..event })
    }

    /// The event that must lead a group with these members, as Intel's `slots` leads `topdown-*`.
    fn required_leader(&self, events: &[Event]) -> Result<Option<Event>> {
        let encodings = || events.iter().flat_map(|event| &event.encodings);
        // Generic events need none, and must not cost the parsing of a table.
        if !encodings().any(|encoding| encoding.type_id == TYPE_RAW) {
            return Ok(None);
        }
        for source in self.cores()? {
            for (name, event) in source.table.iter().flat_map(|table| table.events.iter()) {
                let Some(leader) = &event.leader else { continue };
                let (member, first) = (source.encode(name, [])?, source.encode(leader, [])?);
                if encodings().any(|encoding| *encoding == member || *encoding == first) {
                    return Ok(Some(Event::new(leader, EventKind::Hardware, vec![first])));
                }
            }
        }
        Ok(None)
    }

    fn unknown_name(&self, name: &str, has_terms: bool) -> Result<Problem> {
        let sources = || Ok::<_, Problem>(self.cores()?.iter().chain(self.others()?));
        let builtins: Vec<_> = builtin::all().collect();
        let known = builtins.iter().flat_map(|builtin| [Some(&*builtin.name), builtin.alias]);
        let known = known.flatten().chain(sources()?.flat_map(Source::event_names));
        if has_terms {
            let pmus: Vec<_> = sources()?.map(|source| source.pmu.name()).collect();
            let all = format!("the PMUs here are {}", pmus.join(", "));
            let message = format!("unknown PMU or event `{name}`");
            return Ok(unknown(message, name, known.chain(pmus), &all));
        }
        let help = "`boardperf list` shows what this board can count";
        Ok(unknown(format!("unknown event `{name}`"), name, known, help))
    }
}

fn hardware(encodings: Vec<Encoding>) -> Event {
    Event::new("", EventKind::Hardware, encodings)
}

pub(crate) fn is_x86(pmu: &Pmu) -> bool {
    pmu.name().starts_with("cpu")
}

/// Moves `leader` to the front, or adds it there with the members' privilege levels.
fn lead_with(group: &mut EventGroup, leader: Event) {
    let events = &mut group.events;
    match events.iter().position(|event| event.encodings.contains(&leader.encodings[0])) {
        Some(index) => events[..=index].rotate_right(1),
        None => events.insert(0, Event { modifiers: events[0].modifiers, ..leader }),
    }
}

fn breakpoint(address: u64, length: Option<u64>, access: &str) -> Result<Event> {
    let executes = access.contains('x');
    if executes && access != "x" {
        let problem = Problem::new("a breakpoint cannot watch both data and execution");
        return Err(problem.help("use r, w, rw or x"));
    }
    // x86 insists on the size of a pointer for execution, and Arm accepts it.
    let usual = if executes { size_of::<usize>() as u64 } else { 4 };
    let length = length.unwrap_or(usual);
    if !(1..=8).contains(&length) {
        let problem = Problem::new(format!("a breakpoint cannot watch {length} bytes"));
        return Err(problem.help("use a length of 1, 2, 4 or 8"));
    }
    let bit = |letter, bit| if access.contains(letter) { bit } else { 0 };
    let encoding = Encoding {
        config: [0, address, length],
        bp_type: bit('r', 1) | bit('w', 2) | bit('x', 4),
        ..Encoding::new("breakpoint", TYPE_BREAKPOINT, 0, Reach::Anywhere)
    };
    Ok(Event::new("", EventKind::Breakpoint, vec![encoding]))
}

/// An event with no PMU's format behind it takes only whole words.
fn with_plain_terms(mut event: Event, terms: &[Term]) -> Result<Event> {
    for &term in terms {
        let Some(format) = Format::parse(term.name) else {
            let known = ["name", "period", "freq", "config", "config1", "config2"];
            let all = format!("this event takes {}", known.join(", "));
            return Err(unknown(format!("unknown term `{}`", term.name), term.name, known, &all));
        };
        for encoding in &mut event.encodings {
            format.write(&mut encoding.config, number(term)?);
        }
    }
    Ok(event)
}

/// A term without a value is 1.
fn number(term: Term) -> Result<u64> {
    let text = term.value.unwrap_or("1");
    parse_number(text).ok_or_else(|| {
        Problem::new(format!("`{text}` is not a number, in the term `{}`", term.name))
            .help("write it in decimal, or in hex after 0x, within 64 bits")
    })
}

fn positive(term: Term) -> Result<u64> {
    match number(term)? {
        0 => Err(Problem::new(format!("`{}` must be at least 1", term.name))),
        value => Ok(value),
    }
}

/// `r11` or `r0x11`.
pub(crate) fn raw_code(name: &str) -> Option<u64> {
    let digits = name.strip_prefix(['r', 'R'])?;
    parse_number(&format!("0x{}", digits.trim_prefix("0x")))
}

/// As in perf, the instance number and a leading `uncore_` may be left out.
fn names_pmu(pattern: &str, pmu: &str) -> bool {
    let (pattern, pmu) = (pattern.to_ascii_lowercase(), pmu.to_ascii_lowercase());
    let names = [&*pmu, pmu.trim_start_matches("uncore_")];
    names.iter().any(|name| glob_matches(&pattern, name) || pattern == stem(name))
}
