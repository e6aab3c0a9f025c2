//! A probed function's latency, as a histogram.

use std::io::{self, Write};
use std::time::Duration;

use boardperf_profile::Delays;
use boardperf_wire::printable;

const BAR: usize = 40;

/// As comments, so that the report's rows stay its only data.
pub fn write_call_times(out: &mut impl Write, event: &str, times: &Delays) -> io::Result<()> {
    let show = |time: u64| format!("{:.1?}", Duration::from_nanos(time));
    write!(out, "# Latency of '{}': {} calls", printable(event), times.count())?;
    let [p50, p99, worst] = [50, 99, 100].map(|percent| times.percentile(percent));
    for (label, time) in [("mean", times.mean()), ("p50", p50), ("p99", p99), ("worst", worst)] {
        time.iter().try_for_each(|&time| write!(out, ", {label} {}", show(time)))?;
    }
    writeln!(out)?;
    // Each row is twice as wide as the one before, and one of them starts at a microsecond.
    let row = |time: u64| (time.saturating_mul(128) / 125).max(1).ilog2() as usize;
    let start = |row: usize| ((1u128 << row) * 125 / 128) as u64;
    let mut counts = [0; 64];
    times.sorted().iter().for_each(|&time| counts[row(time)] += 1);
    let most = counts.into_iter().max().unwrap_or(1);
    if let [least, ..] = *times.sorted() {
        let rows = counts.into_iter().enumerate().take(row(worst.unwrap_or(least)) + 1);
        for (row, count) in rows.skip(row(least)) {
            let (from, to) = (show(start(row)), show(start(row + 1)));
            let bar = "@".repeat((count * BAR).div_ceil(most));
            writeln!(out, "# {from:>9} to {to:>9} {count:9} |{bar:BAR$}|")?;
        }
    }
    writeln!(out, "#")
}
