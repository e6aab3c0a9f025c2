//! Which events to count, and which of them together.

use boardperf_tables::{Event, EventGroup, EventKind, Plan, PlannedMetric};
use boardperf_wire::{Counting, Problem};

use crate::instrument::Context;
use crate::target::Watched;

/// perf's default set, after its clock. The two sides of each ratio share a group, so that it
/// stays right when the counters are multiplexed.
const DEFAULT_SET: &str = "context-switches,cpu-migrations,page-faults,\
    {cycles,stalled-cycles-frontend,stalled-cycles-backend,instructions},{branches,branch-misses}";
/// What each `-d` adds.
const DETAILS: [&str; 3] = [
    "{L1-dcache-loads,L1-dcache-load-misses},{LLC-loads,LLC-load-misses}",
    "{L1-icache-loads,L1-icache-load-misses},{dTLB-loads,dTLB-load-misses},\
     {iTLB-loads,iTLB-load-misses}",
    "{L1-dcache-prefetches,L1-dcache-prefetch-misses}",
];

pub struct Choice {
    pub groups: Vec<(EventGroup, Source)>,
    /// Its groups have moved to the end of `groups`.
    pub plan: Plan,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    User,
    DefaultSet,
    Metric,
}

pub fn choose(settings: &Counting, context: &Context) -> Result<Choice, Problem> {
    let (catalog, watched) = (context.catalog, &context.target.watched);
    let whole_cpus = matches!(watched, Watched::All | Watched::Cgroup(_)) && !settings.per_thread;
    let mut groups = Vec::new();
    let mut add = |more: Vec<EventGroup>, source| {
        groups.extend(more.into_iter().map(|group| (group, source)));
    };
    if !settings.events.is_empty() {
        let asked = catalog.resolve_filtered(&settings.events, &settings.filters)?;
        let mut caveats = catalog.caveats(&asked)?;
        caveats.dedup();
        caveats.into_iter().try_for_each(|note| context.outbox.note(note))?;
        add(asked, Source::User);
    } else if settings.metrics.is_empty() {
        let clock = if whole_cpus { "cpu-clock" } else { "task-clock" };
        add(catalog.resolve(&format!("{clock},{DEFAULT_SET}"))?, Source::DefaultSet);
    }
    for events in DETAILS.iter().take(settings.detail.into()) {
        add(catalog.resolve(events)?, Source::DefaultSet);
    }
    let mut plan = Plan::default();
    if !settings.metrics.is_empty() {
        let core_wide = whole_cpus && matches!(watched, Watched::All);
        plan = catalog.plan(&settings.metrics.join(","), core_wide)?;
        if settings.events.is_empty() {
            check_any_workable(&plan)?;
        }
        add(std::mem::take(&mut plan.groups), Source::Metric);
    }
    Ok(Choice { groups, plan })
}

/// A run that can give no figure at all is not worth starting.
fn check_any_workable(plan: &Plan) -> Result<(), Problem> {
    let metrics = || plan.sections.iter().flat_map(|section| &section.metrics);
    let first = metrics().next().filter(|_| metrics().all(|metric| metric.formula.is_err()));
    let Some(PlannedMetric { name, formula: Err(why), .. }) = first else { return Ok(()) };
    let others = if metrics().count() > 1 { " or any other of these metrics" } else { "" };
    let problem = Problem::new(format!("cannot work out {name}{others}")).note(why);
    Err(problem.help(
        "`boardperf list --supported metric` shows those that work; `boardperf doctor` says more",
    ))
}

/// perf leaves these out of its default set on cores that lack them, as most do.
pub fn is_optional(event: &Event, source: Source) -> bool {
    source == Source::DefaultSet && event.name.starts_with("stalled-cycles")
}

/// Software events never wait for a counter, so any of them can share a group and its one read.
pub fn can_share_a_read(group: &EventGroup) -> bool {
    matches!(&group.events[..], [event]
        if matches!(event.kind, EventKind::Software | EventKind::Clock)
            && !event.modifiers.pinned
            && !event.modifiers.exclusive)
}
