//! Each sample in the text form of `perf script`, which stack-collapsing scripts read.

use std::io::{self, Write};

use boardperf_profile::{Timeline, cut_marker};
use boardperf_wire::{Caller, LocationId, ModuleKind, Sample, printable};

#[derive(Debug, Clone, Copy)]
pub struct Options {
    pub stacks: bool,
    pub max_stack: usize,
    /// Nanoseconds, not microseconds.
    pub nanoseconds: bool,
    /// `pid/tid`, not `tid`.
    pub pids: bool,
    pub lines: bool,
}

pub fn write(out: &mut impl Write, timeline: &Timeline, options: Options) -> io::Result<()> {
    let profile = timeline.profile;
    let stacks = options.stacks && profile.has_stacks();
    let threads: Vec<_> = (profile.threads.iter())
        .map(|thread| {
            let (comm, width) = (printable(&thread.comm), if stacks { 0 } else { 16 });
            match options.pids {
                true => format!("{comm:>width$} {:5}/{:<5}", thread.pid as i32, thread.tid as i32),
                false => format!("{comm:>width$} {:5}", thread.tid as i32),
            }
        })
        .collect();
    let events: Vec<_> = profile.events.iter().map(|event| printable(&event.name)).collect();
    let width = events.iter().map(|name| name.len()).max().unwrap_or(0).min(64);
    let texts: Vec<_> = (0..profile.locations.len() as u32)
        .map(|id| location_text(timeline, LocationId(id), stacks, options.lines))
        .collect();
    let (digits, unit) = if options.nanoseconds { (9, 1) } else { (6, 1000) };

    for sample in timeline.samples() {
        let Sample { cpu, period, time, .. } = sample;
        let (thread, event) = (&threads[sample.thread.0 as usize], &events[sample.event as usize]);
        let (seconds, fraction) = (time / 1_000_000_000, time % 1_000_000_000 / unit);
        write!(
            out,
            "{thread} [{cpu:03}] {seconds:5}.{fraction:0digits$}: {period:10} {event:>width$}: "
        )?;
        if !stacks {
            out.write_all(texts[profile.node(sample.stack).location.0 as usize].as_bytes())?;
            continue;
        }
        out.write_all(b"\n")?;
        for node in profile.stack(sample.stack).take(options.max_stack) {
            out.write_all(texts[node.location.0 as usize].as_bytes())?;
            if let Caller::None(end) = node.caller
                && let Some(marker) = cut_marker(end)
            {
                writeln!(out, "\t{:16x} {marker} ([unknown])", u64::MAX)?;
            }
        }
        out.write_all(b"\n")?;
    }
    Ok(())
}

/// The lines for one location, innermost first.
fn location_text(timeline: &Timeline, id: LocationId, in_stack: bool, lines: bool) -> String {
    let Timeline { profile, names, .. } = timeline;
    let location = profile.location(id);
    let module = profile.module(location.module);
    let path = if module.kind == ModuleKind::Unmapped { "[unknown]" } else { &module.path };
    let frames = names.frames(id);
    let (indent, shown) = if in_stack { ('\t', frames.len()) } else { (' ', 1) };
    let start = names.outer_function(id).map_or(0, |function| function.extent.start);
    let mut text = String::new();
    for frame in frames.iter().take(shown).rev() {
        let function = names.function(frame.function);
        let symbol = match function.named {
            true => format!("{}+{:#x}", function.name, location.offset.wrapping_sub(start)),
            false => "[unknown]".into(),
        };
        let place = if function.inlined { "inlined" } else { path };
        let (symbol, place) = (printable(&symbol), printable(place));
        text += &format!("{indent}{:16x} {symbol} ({place})\n", location.offset);
        if let Some((file, line)) = frame.line.filter(|_| lines).map(|line| names.line(line)) {
            text += &format!("  {}:{line}\n", printable(file));
        }
    }
    text
}
