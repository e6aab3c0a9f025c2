//! Which events are opened where. Nothing is opened here.

use boardperf_tables::{Encoding, Event, EventGroup, EventKind};
use boardperf_wire::{Problem, Rate, SampledEvent, Sampling, Tracepoint};

use super::rings::Carries;
use super::{attrs, choice};
use crate::events;
use crate::instrument::Context;
use crate::sys::Attr;
use crate::sys::attr::flag;
use crate::target::Watched;
use crate::tracing;

/// What to assume of an event that is sampled by period, when sizing its rings.
const UNKNOWN_HERTZ: u64 = 4000;

pub struct Plan {
    pub events: Vec<SampledEvent>,
    pub tracepoints: Vec<Tracepoint>,
    /// The task records' group first.
    pub groups: Vec<Group>,
}

/// Opened together on each CPU that it reaches.
pub struct Group {
    pub carries: Carries,
    /// On the whole CPU, though the target may be only some of its tasks.
    pub whole_cpu: bool,
    pub members: Vec<Member>,
}

pub struct Member {
    pub attr: Attr,
    /// With its index in [`Plan::events`]; `None` for the task records' dummy.
    pub source: Option<(u32, Event, Encoding)>,
}

impl Plan {
    pub fn new(settings: &Sampling, context: &Context) -> Result<Self, Problem> {
        let target = context.target;
        // A whole CPU's task records also catch threads that start while events are being opened,
        // and processes that enter a cgroup later.
        let whole_cpu = context.access.cpu_wide;
        let mut attr = attrs::side_records(attrs::TASK_RECORDS | flag::BUILD_ID);
        attr.set(flag::INHERIT, !whole_cpu);
        let tasks = Group {
            carries: Carries::Tasks,
            whole_cpu,
            members: vec![Member { attr, source: None }],
        };

        let mut plan = Self { events: Vec::new(), tracepoints: Vec::new(), groups: vec![tasks] };
        let mut groups = choice::groups(settings, context)?;
        for probe in &settings.probes {
            groups.extend(tracing::probe_groups(probe, context)?);
        }
        if let Some(pairing) = &settings.pairing {
            groups.extend(tracing::pairing_groups(pairing, context)?);
        }
        for group in groups {
            let first = plan.events.len();
            for event in &group.events {
                let (name, rate) =
                    (events::label(event, context.access), choice::rate(event, settings, context)?);
                if let Some(tracepoint) = &event.tracepoint {
                    let format = context.catalog.machine().tracepoint_format(tracepoint)?;
                    plan.tracepoints.push(Tracepoint { event: plan.events.len() as u32, format });
                }
                plan.events.push(SampledEvent {
                    name,
                    rate,
                    is_clock: event.kind == EventKind::Clock,
                });
            }
            let whole_cpu = is_better_per_cpu(&group, context);
            let per_task =
                !whole_cpu && !matches!(target.watched, Watched::All | Watched::Cgroup(_));
            for members in group.per_pmu() {
                let members =
                    members.into_iter().enumerate().map(|(position, (index, encoding))| {
                        let (event, is_leader) = (&group.events[index], position == 0);
                        let counting = events::attr(event, encoding, context.access, is_leader);
                        let make_sample = if event.kind == EventKind::Tracepoint {
                            attrs::tracing
                        } else {
                            attrs::sampling
                        };
                        let (rate, arch) = (plan.events[first + index].rate, context.board.arch);
                        let mut attr = tracing::pairing_attr(event, counting, settings, arch)
                            .unwrap_or_else(|| make_sample(counting, rate, settings, arch));
                        attr.set(flag::INHERIT, per_task && target.inherit);
                        attr.set(
                            flag::ENABLE_ON_EXEC,
                            per_task && is_leader && target.starts_at_exec,
                        );
                        if whole_cpu && event.kind == EventKind::Clock {
                            attr.flags |= flag::EXCLUDE_IDLE;
                        }
                        Member {
                            attr,
                            source: Some(((first + index) as u32, event.clone(), encoding.clone())),
                        }
                    });
                plan.groups.push(Group {
                    carries: Carries::Samples,
                    whole_cpu,
                    members: members.collect(),
                });
            }
        }
        Ok(plan)
    }

    /// On one busy CPU.
    pub fn samples_per_second(&self) -> u64 {
        let hertz = self.events.iter().map(|event| match event.rate {
            Rate::Frequency(hertz) => hertz,
            Rate::Period(nanoseconds) if event.is_clock => 1_000_000_000 / nanoseconds,
            Rate::Period(_) => UNKNOWN_HERTZ,
        });
        hertz.fold(0, u64::saturating_add)
    }
}

impl Group {
    pub fn reaches(&self, cpu: u32) -> bool {
        self.members
            .iter()
            .flat_map(|member| &member.source)
            .all(|(_, _, encoding)| choice::reaches(encoding, cpu))
    }
}

/// A task's own event starts each period afresh, so a process that lives less than one gets no
/// sample at all. A CPU's event has no such blind spot; the samples of other tasks are dropped.
/// Events that are not spread evenly over time stay with their tasks, where others cannot flood
/// the ring or set the pace.
fn is_better_per_cpu(group: &EventGroup, context: &Context) -> bool {
    let steady = |event: &Event| matches!(event.kind, EventKind::Clock | EventKind::Hardware);
    // A probe cannot be inherited: at a fork the kernel would look for its name in the wrong process.
    let is_probe =
        |event: &Event| event.kind == EventKind::Tracepoint && event.tracepoint.is_none();
    if group.events.iter().any(is_probe) {
        return !matches!(context.target.watched, Watched::Cgroup(_));
    }
    context.access.cpu_wide
        && context.target.inherit
        && matches!(context.target.watched, Watched::Command(_) | Watched::Processes(_))
        && group.events.iter().all(steady)
}
