//! What a capture says about the board and the run.

use boardperf_profile::{Profile, Track};
use boardperf_wire::{Rate, Series, SeriesKind};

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
        facts.extend((board.page_size > 0).then(|| ("page size", board.page_size.to_string())));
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
    facts.extend(profile.tracks.iter().filter_map(series));
    facts.retain(|(_, value)| !value.is_empty());
    facts
}

/// The mean and the highest plausible value, unless there is none.
fn series(Track { series, points }: &Track) -> Option<(&'static str, String)> {
    let label = match series.kind {
        SeriesKind::DdrRead => "ddr read",
        SeriesKind::DdrWrite => "ddr write",
        SeriesKind::DdrReadWrite => "ddr traffic",
        SeriesKind::Metric => "metric",
        SeriesKind::CpuFrequency => "cpu clock",
        SeriesKind::DdrFrequency => "ddr clock",
        SeriesKind::Temperature => "temperature",
        SeriesKind::Throttling => "throttling",
    };
    let (scale, unit) = match series.unit.as_str() {
        Series::BYTES_PER_SECOND => (1e6, "MB/s"),
        Series::BURSTS_PER_SECOND => (1e6, "Mbursts/s"),
        "Hz" => (1e6, "MHz"),
        unit => (1.0, unit),
    };
    let plausible = points.iter().filter(|point| !point.reading.implausible);
    let (sum, length, highest) = plausible
        .filter_map(|point| Some((point.reading.value? / scale, (point.end - point.start) as f64)))
        .map(|(value, length)| (value * length, length, value))
        .reduce(|a, b| (a.0 + b.0, a.1 + b.1, a.2.max(b.2)))?;
    let since = if series.kind.is_ddr_traffic() {
        format!(" over {:.1} s", length / 1e9)
    } else {
        String::new()
    };
    Some((
        label,
        format!("{}: mean {:.2}{since}, highest {highest:.2} {unit}", series.name, sum / length),
    ))
}
