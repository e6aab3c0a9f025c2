//! The comment lines above a report: where the capture came from, and how far to trust it.

use std::io::{self, Write};

use boardperf_profile::{Profile, Summary, Weight};
use boardperf_wire::{Problem, printable};

/// What `--header` adds.
pub fn write_header(out: &mut impl Write, profile: &Profile) -> io::Result<()> {
    writeln!(out, "# ========")?;
    for (label, value) in crate::facts(profile) {
        writeln!(out, "# {label} : {}", printable(&value))?;
    }
    writeln!(out, "# ========\n#")
}

pub fn write_warnings(out: &mut impl Write, warnings: &[Problem]) -> io::Result<()> {
    for warning in warnings {
        writeln!(out, "# Note: {}", printable(&warning.message))?;
        for line in warning.notes.iter().chain(&warning.help) {
            writeln!(out, "#       {}", printable(line))?;
        }
    }
    Ok(())
}

pub(super) fn write_event(
    out: &mut impl Write,
    profile: &Profile,
    summary: &Summary,
    whole: Weight,
) -> io::Result<()> {
    let Summary { tally, quality, tree, .. } = summary;
    let event = printable(&profile.events[tally.event as usize].name);
    writeln!(out, "# Samples: {} of event '{event}'", whole.samples)?;
    writeln!(out, "# Event count (approx.): {}", whole.period)?;
    if tree.total() != whole {
        writeln!(out, "# Samples that pass the filters: {}", tree.total().samples)?;
    }
    if let Some(cpu) = quality.cpu_time {
        writeln!(
            out,
            "# CPU time: {:.2} s sampled of {:.2} s consumed, at {:.0} Hz",
            cpu.sampled_seconds, cpu.consumed_seconds, cpu.rate_reached
        )?;
    }
    if let Some(named) = quality.named_frames {
        let doubtful = named < 0.99 || quality.whole_stacks.is_some_and(|whole| whole < 0.99);
        let advice = if doubtful { " (`boardperf explain` says why)" } else { "" };
        writeln!(out, "# Quality: {}{advice}", quality.summary())?;
    }
    writeln!(out, "#")
}
