//! The events of a [`Plan`], open on each CPU.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::sync::Arc;

use boardperf_records::Layout;
use boardperf_wire::{Nanoseconds, Problem};

use super::attrs;
use super::plan::{Group, Member, Plan};
use super::rings::{Carries, Rings};
use crate::events;
use crate::sys::attr::{flag, read_format};
use crate::sys::{Attr, Event, Subject};
use crate::target::Target;

/// By the kernel's ID: the event's index in the capture, and the layout of its samples.
pub type Sources = HashMap<u64, (u32, Layout), foldhash::fast::FixedState>;

pub struct Opened {
    groups: Vec<Group>,
    target: Arc<Target>,
    cpus: BTreeMap<u32, OnCpu>,
    pub sources: Sources,
    sampling: bool,
}

#[derive(Default)]
struct OnCpu {
    /// Each with the index of its group; the leader comes first.
    groups: Vec<(usize, Vec<Event>)>,
    /// Its time stands still once the CPU has been offline.
    witness: Option<(Event, Nanoseconds)>,
}

impl Opened {
    /// Task records flow from now on; samples wait for [`Self::set_sampling`].
    pub fn new(
        plan: Plan,
        target: Arc<Target>,
        online: &[u32],
        rings: &mut Rings,
    ) -> Result<Self, Problem> {
        let mut opened = Self {
            groups: plan.groups,
            target,
            cpus: BTreeMap::new(),
            sources: HashMap::default(),
            sampling: false,
        };
        online.iter().try_for_each(|&cpu| opened.open_on(cpu, false, rings))?;
        Ok(opened)
    }

    pub fn set_sampling(&mut self, on: bool) -> io::Result<()> {
        self.sampling = on;
        for (group, events) in self.cpus.values().flat_map(|cpu| &cpu.groups) {
            let (group, leader) = (&self.groups[*group], &events[0]);
            match group.carries {
                Carries::Samples if !on => leader.disable()?,
                Carries::Samples if group.members[0].attr.flags & flag::ENABLE_ON_EXEC == 0 => {
                    leader.enable()?
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The kernel removes a CPU's own events when it goes offline, as all but one do in a suspend,
    /// and never brings them back. Gives the CPUs on which they were opened anew.
    pub fn follow_hotplug(&mut self, online: &[u32], rings: &mut Rings) -> Vec<u32> {
        let mut revived = Vec::new();
        for &cpu in online {
            let known = self.cpus.get_mut(&cpu);
            let returned = known.is_some();
            if known.is_none_or(OnCpu::has_stopped) && self.open_on(cpu, returned, rings).is_ok() {
                revived.push(cpu);
            }
        }
        revived
    }

    /// Tasks' own events outlive a CPU's absence, so `returned` leaves those alone.
    fn open_on(&mut self, cpu: u32, returned: bool, rings: &mut Rings) -> Result<(), Problem> {
        let target = self.target.clone();
        let mut on_cpu = self.cpus.remove(&cpu).unwrap_or_default();
        on_cpu.witness = witness(cpu).ok().map(|event| (event, 0));
        let mut open_all = || {
            for (index, group) in self.groups.iter_mut().enumerate() {
                let sampled = target.every_cpu || target.cpus.contains(&cpu);
                let subjects = if group.whole_cpu { vec![Subject::All] } else { target.subjects() };
                let per_task = subjects.iter().all(|subject| matches!(subject, Subject::Task(_)));
                if !group.reaches(cpu)
                    || (group.carries == Carries::Samples && !sampled)
                    || (returned && per_task)
                {
                    continue;
                }
                on_cpu.groups.retain(|(known, _)| *known != index);
                for subject in subjects {
                    let Some(events) = open_group(group, subject, cpu)? else { continue };
                    let mut connect = || {
                        for (event, Member { attr, source }) in events.iter().zip(&group.members) {
                            event.write_to(rings.owner(cpu, group.carries)?)?;
                            if let Some((number, ..)) = source {
                                self.sources.insert(event.id()?, (*number, attrs::layout(attr)));
                            }
                        }
                        if group.carries == Carries::Tasks || self.sampling {
                            events[0].enable()
                        } else {
                            Ok(())
                        }
                    };
                    connect().map_err(|error| {
                        Problem::new(format!("cannot sample on CPU {cpu}: {error}"))
                    })?;
                    on_cpu.groups.push((index, events));
                }
            }
            Ok(())
        };
        let result = open_all();
        self.cpus.insert(cpu, on_cpu);
        result
    }
}

impl OnCpu {
    fn has_stopped(&mut self) -> bool {
        let Some((event, last)) = &mut self.witness else { return false };
        let enabled_for = event.read(&mut [0; 2]).ok().and_then(|words| words.get(1).copied());
        enabled_for.is_some_and(|time| std::mem::replace(last, time) == time)
    }
}

fn witness(cpu: u32) -> io::Result<Event> {
    let attr = Attr { read_format: read_format::TIME_ENABLED, ..Attr::dummy() };
    let event = Event::open(&attr, Subject::All, Some(cpu), None)?;
    event.enable().map(|()| event)
}

/// `None` if the task has ended meanwhile.
fn open_group(
    group: &mut Group,
    subject: Subject,
    cpu: u32,
) -> Result<Option<Vec<Event>>, Problem> {
    let mut opened: Vec<Event> = Vec::new();
    for member in &mut group.members {
        match open_member(member, subject, cpu, opened.first()) {
            Ok(event) => {
                member
                    .source
                    .iter()
                    .try_for_each(|source| events::apply_filter(&source.1, &event))?;
                opened.push(event);
            }
            Err(error) if error.raw_os_error() == Some(libc::ESRCH) => return Ok(None),
            Err(error) => {
                return Err(match &member.source {
                    Some((_, event, _)) => events::refusal("sample", event, &member.attr, &error),
                    None => {
                        Problem::new(format!("cannot follow processes and their mappings: {error}"))
                            .help("`boardperf doctor` tests what this machine can do")
                    }
                });
            }
        }
    }
    Ok(Some(opened))
}

/// Asks for the best, and remembers what this kernel settles for.
fn open_member(
    member: &mut Member,
    subject: Subject,
    cpu: u32,
    leader: Option<&Event>,
) -> io::Result<Event> {
    let attr = &mut member.attr;
    let any_precision =
        member.source.as_ref().is_some_and(|(_, event, _)| event.modifiers.most_precise);
    loop {
        let opened = Event::open(attr, subject, Some(cpu), leader);
        let refused = matches!(
            opened.as_ref().map_err(io::Error::raw_os_error),
            Err(Some(libc::EINVAL | libc::EOPNOTSUPP))
        );
        if refused && attr.flags & flag::BUILD_ID != 0 {
            attr.flags -= flag::BUILD_ID;
        } else if refused && any_precision && attr.flags & flag::MOST_PRECISE != 0 {
            attr.flags -= flag::PRECISE;
        } else {
            return opened;
        }
    }
}
