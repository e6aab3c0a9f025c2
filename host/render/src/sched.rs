//! Each thread's scheduling latency, as a table with its causes, or as JSON.

use std::io::{self, Write};

use boardperf_profile::{Delays, Occupant, Schedule, ThreadLatency};
use boardperf_wire::{Nanoseconds, printable};
use serde_json::json;

use crate::table::{Align, Table};

/// How many threads have their causes told, and how many causes each.
const EXPLAINED: usize = 10;
const CAUSES: usize = 3;

pub fn write(
    out: &mut impl Write,
    schedule: &Schedule,
    threads: &[ThreadLatency],
) -> io::Result<()> {
    writeln!(
        out,
        "# A delay runs from a wake-up or a preemption until the thread has a CPU. Times are in ms."
    )?;
    writeln!(out, "# Lost events: {}\n#", schedule.lost())?;
    let numbers = [
        "Runtime",
        "Delays",
        "Mean",
        "p50",
        "p99",
        "Worst",
        "Worst at (s)",
        "Voluntary",
        "Forced",
        "Migrations",
    ];
    let titles =
        [("Thread", Align::Left)].into_iter().chain(numbers.map(|title| (title, Align::Right(0))));
    let mut table = Table::new(titles, None);
    for thread in threads {
        let delays = &thread.delays;
        let head = [
            schedule.thread_name(thread.tid),
            ms(Some(thread.runtime)),
            delays.count().to_string(),
        ];
        let worst_at =
            thread.worst.map_or("-".into(), |worst| format!("{:.6}", worst.ready as f64 / 1e9));
        let counts = [thread.voluntary_switches, thread.forced_switches, thread.migrations];
        table.push(
            head.into_iter()
                .chain(figures(delays).map(ms))
                .chain([worst_at])
                .chain(counts.map(|n| n.to_string())),
        );
    }
    table.write_titles(out)?;
    (0..threads.len()).try_for_each(|row| table.write_row(out, row))?;
    threads
        .iter()
        .filter(|it| it.worst.is_some())
        .take(EXPLAINED)
        .try_for_each(|it| explain(out, schedule, it))
}

fn explain(out: &mut impl Write, schedule: &Schedule, thread: &ThreadLatency) -> io::Result<()> {
    let occupants = |list: &[(Occupant, Nanoseconds)]| {
        let each = list
            .iter()
            .take(CAUSES)
            .map(|&(who, time)| format!("{} {} ms", schedule.occupant_name(who), ms(Some(time))));
        each.collect::<Vec<_>>().join(", ")
    };
    let wakers = thread
        .wakers
        .iter()
        .take(CAUSES)
        .map(|&(who, count)| format!("{} {count}x", waker(schedule, who)));
    let [mean, p50, p99, worst] = figures(&thread.wake_ups).map(ms);
    let wake_ups = match thread.wake_ups.count() {
        0 => String::new(),
        count => format!("{count}: mean {mean}, p50 {p50}, p99 {p99}, worst {worst} ms"),
    };
    let cause = match thread.worst.and_then(|worst| worst.woken_by) {
        Some(who) => format!("woken by {}", waker(schedule, who)),
        None => "preempted".into(),
    };
    writeln!(out, "\n{}", printable(&schedule.thread_name(thread.tid)))?;
    let lines = [
        ("wake-ups", wake_ups),
        ("woken by", wakers.collect::<Vec<_>>().join(", ")),
        ("ran instead", occupants(&thread.ran_instead)),
        (
            "worst delay",
            format!("{cause}, then {}", occupants(&thread.ran_in_worst))
                .trim_end_matches(", then ")
                .into(),
        ),
    ];
    let lines = lines.iter().filter(|(_, text)| !text.is_empty());
    lines
        .into_iter()
        .try_for_each(|(label, text)| writeln!(out, "  {label:12} {}", printable(text)))
}

/// One object a line.
pub fn write_json(
    out: &mut impl Write,
    schedule: &Schedule,
    threads: &[ThreadLatency],
) -> io::Result<()> {
    let summary = |delays: &Delays| {
        let [mean, p50, p99, worst] = figures(delays);
        json!({"count": delays.count(), "mean_ns": mean, "p50_ns": p50, "p99_ns": p99, "worst_ns": worst})
    };
    for it in threads {
        let thread = &schedule.threads[&it.tid].thread;
        let wakers = it
            .wakers
            .iter()
            .map(|&(who, count)| json!({"name": waker(schedule, who), "count": count}));
        let instead = it
            .ran_instead
            .iter()
            .map(|&(who, time)| json!({"name": schedule.occupant_name(who), "ns": time}));
        let row = json!({
            "comm": thread.comm,
            "pid": thread.pid,
            "tid": thread.tid,
            "runtime_ns": it.runtime,
            "delays": summary(&it.delays),
            "wake_ups": summary(&it.wake_ups),
            "worst_at_ns": it.worst.map(|worst| worst.ready),
            "voluntary_switches": it.voluntary_switches,
            "forced_switches": it.forced_switches,
            "migrations": it.migrations,
            "woken_by": Vec::from_iter(wakers),
            "ran_instead": Vec::from_iter(instead),
        });
        writeln!(out, "{row}")?;
    }
    Ok(())
}

fn figures(delays: &Delays) -> [Option<Nanoseconds>; 4] {
    [delays.mean(), delays.percentile(50), delays.percentile(99), delays.percentile(100)]
}

fn waker(schedule: &Schedule, who: Option<u32>) -> String {
    who.map_or("an interrupt".into(), |tid| schedule.thread_name(tid))
}

fn ms(time: Option<Nanoseconds>) -> String {
    time.map_or("-".into(), |time| format!("{:.3}", time as f64 / 1e6))
}
