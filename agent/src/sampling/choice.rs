//! Which events to sample, and how often.

use std::thread;

use boardperf_tables::{Encoding, Event, EventGroup, EventKind, Reach};
use boardperf_wire::{Problem, Rate, Sampling, Scheduling, format_cpu_list};
use rustix::time::ClockId;

use crate::access::Access;
use crate::instrument::Context;
use crate::sys::{self, Ring, Subject};
use crate::{doctor, events, procfs};

/// The CPU time within which a working cycle counter overflows many times over.
const PROBE_PATIENCE_NS: u64 = 30_000_000;
const PROBE_PERIOD: u64 = 100_000;

/// Cycles give way to cpu-clock, as in perf, with a note that says why.
pub fn groups(settings: &Sampling, context: &Context) -> Result<Vec<EventGroup>, Problem> {
    let asked =
        if settings.events.is_empty() { "cycles".into() } else { settings.events.join(",") };
    let groups = match &settings.events[..] {
        [] if settings.scheduling == Some(Scheduling::Latency) || !settings.probes.is_empty() => {
            return Ok(Vec::new());
        }
        [] if settings.pairing.is_some() => return Ok(Vec::new()),
        [] => context.catalog.resolve(&asked)?,
        lists => context.catalog.resolve_filtered(lists, &settings.filters)?,
    };
    let (name, modifiers) = asked.split_at(asked.find(':').unwrap_or(asked.len()));
    if let [EventGroup { events }] = &groups[..]
        && let [cycles] = &events[..]
        && ["cycles", "cpu-cycles"].contains(&name.to_lowercase().as_str())
        && let Err(why) = try_sampling(cycles, context)
    {
        let why = doctor::why_no_core_pmu(context.catalog).unwrap_or(why);
        context
            .outbox
            .note(Problem { message: format!("sampling cpu-clock: {}", why.message), ..why })?;
        let modifiers: String =
            modifiers.chars().filter(|letter| ":uk".contains(*letter)).collect();
        return context.catalog.resolve(format!("cpu-clock{modifiers}").trim_end_matches(':'));
    }
    for event in groups.iter().flat_map(|group| &group.events) {
        check(event, context)?;
    }
    context.catalog.caveats(&groups)?.into_iter().try_for_each(|note| context.outbox.note(note))?;
    Ok(groups)
}

/// Never above what the kernel allows.
pub fn rate(event: &Event, settings: &Sampling, context: &Context) -> Result<Rate, Problem> {
    let rate = match (event.rate, settings.rate) {
        (Some(boardperf_tables::Rate::Period(period)), _) => Rate::Period(period),
        (Some(boardperf_tables::Rate::Frequency(hertz)), _) => Rate::Frequency(hertz),
        (None, Rate::Frequency(_))
            if matches!(event.kind, EventKind::Breakpoint | EventKind::Tracepoint) =>
        {
            Rate::Period(1)
        }
        (None, rate) => rate,
    };
    let limit =
        procfs::kernel_setting("perf_event_max_sample_rate").map_or(u64::MAX, |limit| limit as u64);
    match rate {
        Rate::Frequency(0) | Rate::Period(0) => {
            Err(Problem::new(format!("cannot sample {} at a rate of 0", event.name))
                .help("give 1 or more"))
        }
        Rate::Frequency(u64::MAX) => Ok(Rate::Frequency(limit)),
        Rate::Frequency(hertz) if hertz > limit => {
            let note = Problem::new(format!("sampling {} at {limit} Hz, not {hertz}", event.name));
            context
                .outbox
                .note(note.help("that is kernel.perf_event_max_sample_rate; sysctl raises it"))?;
            Ok(Rate::Frequency(limit))
        }
        // The kernel stretches shorter timers to this, and would still report the period asked for.
        Rate::Period(period) if event.kind == EventKind::Clock => {
            Ok(Rate::Period(period.max(10_000)))
        }
        rate => Ok(rate),
    }
}

fn check(event: &Event, context: &Context) -> Result<(), Problem> {
    let cannot = |why: &str| Problem::new(format!("cannot sample {}: {why}", event.name));
    let uncore = event.encodings.iter().any(|encoding| matches!(encoding.reach, Reach::Uncore(_)));
    if let Some(why) = event.missing() {
        return Err(cannot(why).help("`boardperf list` shows the events that this machine has"));
    }
    if uncore || matches!(event.kind, EventKind::Tool(_)) {
        return Err(cannot("it can only be counted").help("use `boardperf stat`"));
    }
    let uncovered = uncovered_cpus(event, context);
    if uncovered.len() == context.target.cpus.len() {
        return Err(cannot("none of the chosen CPUs has it").help("choose others with -C"));
    }
    if !uncovered.is_empty() {
        let cpus = format_cpu_list(&uncovered);
        context.outbox.note(Problem::new(format!(
            "{} is not sampled on CPU {cpus}, which lacks it",
            event.name
        )))?;
    }
    Ok(())
}

pub fn reaches(encoding: &Encoding, cpu: u32) -> bool {
    encoding.missing.is_none()
        && match &encoding.reach {
            Reach::Anywhere => true,
            Reach::Cores(cpus) | Reach::Uncore(cpus) => cpus.contains(&cpu),
        }
}

fn uncovered_cpus(event: &Event, context: &Context) -> Vec<u32> {
    let covered = |cpu| event.encodings.iter().any(|encoding| reaches(encoding, cpu));
    context.target.cpus.iter().copied().filter(|&cpu| !covered(cpu)).collect()
}

/// A PMU whose interrupt is miswired opens and counts, but never gives a sample. So take one.
fn try_sampling(cycles: &Event, context: &Context) -> Result<(), Problem> {
    if let Some(why) = cycles.missing() {
        return Err(Problem::new(why));
    }
    let uncovered = uncovered_cpus(cycles, context);
    if !uncovered.is_empty() {
        return Err(Problem::new(format!(
            "CPU {} cannot sample cycles",
            format_cpu_list(&uncovered)
        )));
    }
    for encoding in &cycles.encodings {
        let cpus: Vec<_> =
            context.target.cpus.iter().copied().filter(|&cpu| reaches(encoding, cpu)).collect();
        try_encoding(cycles, encoding, cpus, context.access)?;
    }
    Ok(())
}

/// Passes if the agent may run on none of `cpus`.
pub fn try_encoding(
    event: &Event,
    encoding: &Encoding,
    cpus: Vec<u32>,
    access: Access,
) -> Result<(), Problem> {
    let attr =
        sys::Attr { sample_period: PROBE_PERIOD, ..events::attr(event, encoding, access, true) };
    let probe = move || sys::run_only_on(cpus).map_or(Ok(true), |()| gives_a_sample(&attr));
    match thread::spawn(probe).join().unwrap_or(Ok(true)) {
        Ok(true) => Ok(()),
        Ok(false) => Err(Problem::new(format!(
            "{} counts {} but never interrupts",
            encoding.pmu, event.name
        ))
        .help("check `interrupts` and `interrupt-affinity` in its device-tree node")),
        Err(error) => Err(events::refusal("sample", event, &attr, &error)),
    }
}

fn gives_a_sample(attr: &sys::Attr) -> std::io::Result<bool> {
    let mut ring = Ring::map(
        sys::Event::open(attr, Subject::Task(0), None, None)?,
        rustix::param::page_size(),
    )?;
    ring.owner().enable()?;
    let start = sys::read_clock(ClockId::ThreadCPUTime);
    while ring.front().is_none()
        && sys::read_clock(ClockId::ThreadCPUTime) - start < PROBE_PATIENCE_NS
    {
        // Time in user space too, for an event that leaves the kernel out.
        (0..2000).for_each(|round| _ = std::hint::black_box(round));
        ring.refresh();
    }
    Ok(ring.front().is_some())
}
