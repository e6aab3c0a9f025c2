//! What a capture says about the board and the run.

use boardperf_profile::Profile;
use boardperf_wire::Rate;

/// Labels and values, under perf's labels where it has them. The values are not escaped.
pub fn facts(profile: &Profile) -> Vec<(&'static str, String)> {
    let mut facts = Vec::new();
    if let Some(origin) = &profile.origin {
        let time = i64::try_from(origin.unix_seconds).ok();
        let time = time.and_then(|seconds| jiff::Timestamp::from_second(seconds).ok());
        facts.extend(time.map(|time| ("captured on", time.to_string())));
        facts.push(("tool version", origin.tool_version.clone()));
        facts.push(("cmdline", origin.command_line.join(" ")));
        facts.extend(origin.target.clone().map(|target| ("target", target)));
        facts.push(("transport", origin.transport.clone()));
    }
    if let Some(board) = &profile.board {
        facts.push(("hostname", board.hostname.clone()));
        facts.push(("model", board.model.clone()));
        facts.push(("os release", board.kernel_release.clone()));
        facts.push(("arch", board.arch.name().into()));
        facts.push(("nrcpus online", board.online_cpus.len().to_string()));
        facts.push(("total memory", format!("{} kB", board.memory_bytes / 1024)));
        facts.push(("page size", board.page_size.to_string()));
    }
    if let Some(tables) = &profile.tables {
        facts.extend(tables.board.clone().map(|board| ("board file", board)));
        facts.push(("event tables", tables.tables.join(", ")));
    }
    for event in &profile.events {
        facts.push(match event.rate {
            Rate::Frequency(hertz) => ("event", format!("{} at {hertz} Hz", event.name)),
            Rate::Period(period) => ("event", format!("{} every {period}", event.name)),
        });
    }
    let span = profile.span();
    let seconds = (span.end - span.start) as f64 / 1e9;
    for (label, time) in [("start time", span.start), ("end time", span.end)] {
        facts.push((label, format!("{}.{:06}", time / 1_000_000_000, time % 1_000_000_000 / 1000)));
    }
    facts.push(("duration", format!("{seconds:.3} s")));
    if let Some(ended) = profile.ended.as_ref().filter(|ended| ended.agent_cpu > 0) {
        let share = ended.agent_cpu as f64 / 1e7 / seconds;
        let [memory, rings] = [ended.agent_memory_bytes, ended.ring_bytes].map(|b| b as f64 / 1e6);
        let cost = format!("{share:.1}% of one CPU, {memory:.1} MB and {rings:.1} MB of rings");
        facts.push(("agent", cost));
    }
    facts.retain(|(_, value)| !value.is_empty());
    facts
}
