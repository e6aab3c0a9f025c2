//! Opens each group in each place, and notes what the kernel refuses.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};
use std::io;

use boardperf_counts::{CountedEvent, Counter, Layout, Slot};
use boardperf_tables::{
    Encoding, Event, EventGroup, EventKind, Reach, TYPE_HARDWARE, TYPE_HW_CACHE, TYPE_RAW,
    TYPE_SOFTWARE,
};
use boardperf_wire::{Counting, Problem, format_cpu_list};

use super::Group;
use super::choice::{self, Choice, Source};
use super::places::{self, Place, Places};
use crate::instrument::Context;
use crate::sys::attr::{flag, read_format};
use crate::sys::{self, Attr, Subject};
use crate::target::Watched;
use crate::{access, doctor, events};

const READ_FORMAT: u64 = read_format::GROUP | read_format::TIME_ENABLED | read_format::TIME_RUNNING;
const MODES: u64 = flag::EXCLUDE_USER | flag::EXCLUDE_KERNEL | flag::EXCLUDE_IDLE;
/// Context switches, migrations and cgroup switches, which all happen in the scheduler.
const KERNEL_ONLY: [u64; 3] = [3, 4, 11];
/// The kernel limits what one read may return.
const MAX_SHARED_READ: usize = 64;

struct Opener<'a> {
    context: &'a Context<'a>,
    places: Places<'a>,
    layout: Layout,
    groups: Vec<Group>,
    /// The slot that times each task on each CPU.
    presence: HashMap<(u32, u32), usize>,
    /// For each event: the CPUs where it counts, and the first refusal.
    fates: Vec<(BTreeSet<u32>, Option<Problem>)>,
    why_no_pmu: OnceCell<Option<Problem>>,
}

#[derive(Clone, Copy)]
struct Member<'a> {
    index: usize,
    event: &'a Event,
    encoding: &'a Encoding,
    /// It may leave a group that does not fit the counters.
    weak: bool,
}

pub fn open(
    choice: Choice,
    settings: &Counting,
    context: &Context,
) -> Result<(Layout, Vec<Group>), Problem> {
    let places = Places::new(settings, context);
    let whole_cpus = matches!(context.target.watched, Watched::All | Watched::Cgroup(_));
    let layout = Layout {
        threads: places.thread_names(),
        includes_idle: whole_cpus && !settings.per_thread,
        sections: choice.plan.sections,
        ..Layout::default()
    };
    let (groups, presence, fates, why_no_pmu) = Default::default();
    let mut opener = Opener { context, places, layout, groups, presence, fates, why_no_pmu };
    let (mut kernel_groups, mut shared) = (Vec::new(), Vec::new());
    for (group, source) in &choice.groups {
        let declared = opener.declare(group, *source);
        match choice::can_share_a_read(group) {
            true => shared.extend(declared.into_iter().flatten()),
            false => kernel_groups.extend(declared),
        }
    }
    for members in shared.chunks(MAX_SHARED_READ).chain(kernel_groups.iter().map(Vec::as_slice)) {
        opener.open_everywhere(members)?;
    }
    let groups = choice.groups.iter();
    let events = groups.flat_map(|(it, source)| it.events.iter().map(|event| (event, *source)));
    for (index, (event, source)) in events.enumerate() {
        opener.settle(index, event, source)?;
    }
    if settings.per_cpu {
        let uncore = opener.layout.slots.iter().filter_map(|slot| slot.cpu);
        let cpus: BTreeSet<_> = context.target.cpus.iter().copied().chain(uncore).collect();
        opener.layout.cpus = cpus.into_iter().map(places::locate).collect();
    }
    Ok((opener.layout, opener.groups))
}

impl Opener<'_> {
    /// Adds the events to the layout, and gives the groups for the kernel.
    fn declare<'g>(&mut self, group: &'g EventGroup, source: Source) -> Vec<Vec<Member<'g>>> {
        let (first, access) = (self.layout.events.len(), self.context.access);
        if source == Source::Metric {
            self.layout.metric_groups.push(first);
        }
        for event in &group.events {
            let mut name = events::label(event, access);
            let encoding = event.encodings.first();
            if let Some(encoding) = encoding.filter(|_| source == Source::Metric)
                && event.encodings.len() == 1
                && (self.is_one_of_several(&encoding.reach)
                    || matches!(encoding.reach, Reach::Uncore(_)))
            {
                name = boardperf_counts::qualified(&name, &encoding.pmu);
            }
            let attr = encoding.map(|encoding| events::attr(event, encoding, access, false));
            self.fates.push((BTreeSet::new(), event.missing().map(|why| missing(event, why))));
            self.layout.events.push(CountedEvent {
                hidden: source == Source::Metric
                    && self.layout.events.iter().any(|known| known.name == name),
                name,
                kind: event.kind,
                scale: event.scale,
                unit: event.unit.clone(),
                excluded: attr.map_or(0, |attr| attr.flags & MODES),
                uncore: encoding.is_some_and(|it| matches!(it.reach, Reach::Uncore(_))),
                unsupported: None,
            });
        }
        let member = |(index, encoding): (usize, &'g Encoding)| {
            let event = &group.events[index];
            let weak =
                source != Source::User || group.events.len() == 1 || event.modifiers.weak_group;
            Member { index: first + index, event, encoding, weak }
        };
        group
            .per_pmu()
            .into_iter()
            .map(|members| members.into_iter().map(member).collect())
            .collect()
    }

    fn is_one_of_several(&self, reach: &Reach) -> bool {
        !self.context.board.online_cpus.iter().all(|&cpu| places::reaches(reach, cpu))
    }

    fn open_everywhere(&mut self, members: &[Member]) -> Result<(), Problem> {
        let hardware = members.iter().find(|member| member.event.kind == EventKind::Hardware);
        let host = hardware.unwrap_or(&members[0]).encoding;
        if matches!(host.reach, Reach::Uncore(_)) && !self.context.access.cpu_wide {
            let what = format!("count {}, which sees the whole system", members[0].event.name);
            return Err(access::denied(&what, 0));
        }
        for place in self.places.within(&host.reach) {
            let mut waiting = members.to_vec();
            while !waiting.is_empty() {
                waiting = self.open_group(&waiting, host, place)?;
            }
        }
        Ok(())
    }

    /// Gives the members that need another group. `host` is the PMU that schedules it.
    fn open_group<'g>(
        &mut self,
        members: &[Member<'g>],
        host: &Encoding,
        place: Place,
    ) -> Result<Vec<Member<'g>>, Problem> {
        let (mut opened, mut seated, mut left_over) = (Vec::new(), Vec::new(), Vec::new());
        for &member in members {
            if let Some(problem) = self.always_zero(member) {
                self.fates[member.index].1.get_or_insert(problem);
                continue;
            }
            let attr = self.attr(member, place, opened.is_empty());
            let error = match sys::Event::open(&attr, place.subject, place.cpu, opened.first()) {
                Ok(event) => {
                    events::apply_filter(member.event, &event)?;
                    opened.push(event);
                    seated.push((member, attr));
                    continue;
                }
                Err(error) if error.raw_os_error() == Some(libc::ESRCH) => return Ok(Vec::new()),
                Err(error) => error,
            };
            let alone = self.attr(member, place, true);
            if opened.is_empty()
                || sys::Event::open(&alone, place.subject, place.cpu, None).is_err()
            {
                let problem = events::refusal("count", member.event, &attr, &error);
                if !means_unsupported(&error) {
                    return Err(problem);
                }
                self.fates[member.index].1.get_or_insert(problem);
            } else if member.weak {
                left_over.push(member);
            } else {
                return Err(too_large(member.event, seated[0].0.event));
            }
        }
        if opened.is_empty() {
            return Ok(left_over);
        }
        // A thread that started meanwhile has inherited half the group, which makes it unreadable.
        let mut words = vec![0; 3 + opened.len()];
        if opened[0].read(&mut words).is_err_and(|it| it.raw_os_error() == Some(libc::ECHILD)) {
            return Ok(members.to_vec());
        }
        let presence = self.presence(place, &host.reach)?;
        let members = seated.iter().map(|(member, _)| self.seat(*member, host, place));
        let slot =
            Slot { members: members.collect(), cpu: place.cpu, thread: place.thread, presence };
        self.add(slot, opened, &seated[0].1);
        Ok(left_over)
    }

    fn attr(&self, member: Member, place: Place, is_leader: bool) -> Attr {
        let attr = events::attr(member.event, member.encoding, self.context.access, is_leader);
        self.for_counting(attr, place)
    }

    fn for_counting(&self, attr: Attr, place: Place) -> Attr {
        let (target, on_task) = (self.context.target, matches!(place.subject, Subject::Task(_)));
        let mut attr = Attr { read_format: READ_FORMAT, ..attr };
        let is_leader = attr.flags & flag::DISABLED != 0;
        attr.set(flag::INHERIT, on_task && target.inherit);
        attr.set(flag::ENABLE_ON_EXEC, on_task && is_leader && target.starts_at_exec);
        attr
    }

    /// Without the right to watch the kernel, these open and then count nothing.
    fn always_zero(&self, member: Member) -> Option<Problem> {
        let Encoding { type_id, config, .. } = member.encoding;
        let confined =
            !self.context.access.kernel && member.event.modifiers.exclude_kernel.is_none();
        (confined && *type_id == TYPE_SOFTWARE && KERNEL_ONLY.contains(&config[0])).then(|| {
            let why = "it happens in the kernel, which this user may not watch";
            access::explain_limit(cannot_count(member.event, why), 1)
        })
    }

    fn presence(&mut self, place: Place, reach: &Reach) -> Result<Vec<usize>, Problem> {
        let Subject::Task(tid) = place.subject else { return Ok(Vec::new()) };
        let mut clocks = Vec::new();
        for cpu in self.places.confining(place, reach) {
            if !self.presence.contains_key(&(tid, cpu)) {
                let attr = self.for_counting(Attr::dummy(), place);
                let clock = match sys::Event::open(&attr, place.subject, Some(cpu), None) {
                    Err(error) if error.raw_os_error() == Some(libc::ESRCH) => continue,
                    opened => opened.map_err(|error| {
                        Problem::new(format!("cannot time thread {tid} on CPU {cpu}: {error}"))
                            .help("raise the limit with ulimit -n, or choose fewer threads")
                    })?,
                };
                self.presence.insert((tid, cpu), self.groups.len());
                self.add(Slot::default(), vec![clock], &attr);
            }
            clocks.push(self.presence[&(tid, cpu)]);
        }
        Ok(clocks)
    }

    /// Gives the counter that the member adds to.
    fn seat(&mut self, member: Member, host: &Encoding, place: Place) -> usize {
        let reached = self.context.target.cpus.iter().copied().filter(|&cpu| {
            places::reaches(&host.reach, cpu) && place.cpu.is_none_or(|only| only == cpu)
        });
        self.fates[member.index].0.extend(reached);
        let known = self.layout.counters_of(member.index).find(|(_, it)| it.pmu == host.pmu);
        if let Some((counter, _)) = known {
            return counter;
        }
        self.layout.counters.push(Counter {
            event: member.index,
            pmu: host.pmu.clone(),
            core_type: self.is_one_of_several(&host.reach),
        });
        self.layout.counters.len() - 1
    }

    fn add(&mut self, slot: Slot, events: Vec<sys::Event>, leader: &Attr) {
        let starts_itself = leader.flags & flag::ENABLE_ON_EXEC != 0;
        self.groups.push(Group { events, starts_itself, totals: vec![0; slot.words()] });
        self.layout.slots.push(slot);
    }

    /// Marks an event that opened nowhere, and owns up to one that leaves some CPUs out.
    fn settle(&mut self, index: usize, event: &Event, source: Source) -> Result<(), Problem> {
        let (covered, refusal) = std::mem::take(&mut self.fates[index]);
        let opened = self.layout.counters_of(index).next().is_some();
        let counted = &mut self.layout.events[index];
        if !opened && !matches!(event.kind, EventKind::Tool(_)) {
            let nowhere = || cannot_count(event, "none of the chosen CPUs and tasks has it");
            let why = self.why_no_pmu.get_or_init(|| doctor::why_no_core_pmu(self.context.catalog));
            let no_pmu = why
                .clone()
                .filter(|_| event.kind == EventKind::Hardware && is_core_event(event))
                .map(|why| Problem { help: why.help, ..cannot_count(event, &why.message) });
            counted.unsupported = Some(no_pmu.or(refusal).unwrap_or_else(nowhere));
            counted.hidden |= choice::is_optional(event, source);
            return Ok(());
        }
        let cpus = self.context.target.cpus.iter().copied();
        let left_out: Vec<_> = cpus.filter(|cpu| !covered.contains(cpu)).collect();
        let meant_for_all = opened && !counted.name.contains('/') && !counted.uncore;
        if meant_for_all && !left_out.is_empty() {
            let cpus = format_cpu_list(&left_out);
            let message = format!("{} leaves out CPU {cpus}, which cannot count it", event.name);
            self.context.outbox.note(Problem::new(message))?;
        }
        Ok(())
    }
}

/// Anything else, such as a lack of permission or of descriptors, ends the job.
fn means_unsupported(error: &io::Error) -> bool {
    let codes = [libc::ENOENT, libc::ENODEV, libc::ENXIO, libc::EINVAL, libc::EOPNOTSUPP];
    error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

fn is_core_event(event: &Event) -> bool {
    let is_generic = |it: &Encoding| [TYPE_HARDWARE, TYPE_HW_CACHE, TYPE_RAW].contains(&it.type_id);
    event.encodings.iter().all(|it| is_generic(it) && !matches!(it.reach, Reach::Uncore(_)))
}

fn cannot_count(event: &Event, why: &str) -> Problem {
    Problem::new(format!("cannot count {}: {why}", event.name))
}

fn missing(event: &Event, why: &str) -> Problem {
    cannot_count(event, why)
        .help("`boardperf doctor` and `boardperf list` show what can be counted")
}

fn too_large(member: &Event, leader: &Event) -> Problem {
    Problem::new(format!("cannot count {} in one group with {}", member.name, leader.name))
        .note("it opens alone, so the group needs more counters or filters than the PMU has")
        .help("split the group, or write {...}:W to have it split where it must be")
}
