//! Each sample in the text form of `perf script`, which stack-collapsing scripts read.

mod fields;

use std::io::{self, Write};

use boardperf_profile::{Timeline, cut_marker};
use boardperf_wire::{
    Caller, LocationId, ModuleKind, Sample, StackEnd, Thread, TraceFormat, printable,
};

pub use fields::{Field, Fields};

#[derive(Debug, Clone, Copy)]
pub struct Options {
    pub fields: Fields,
    pub stacks: bool,
    pub max_stack: usize,
    /// Nanoseconds, not microseconds.
    pub nanoseconds: bool,
}

pub fn write(out: &mut impl Write, timeline: &Timeline, mut options: Options) -> io::Result<()> {
    let (profile, fields) = (timeline.profile, options.fields);
    options.stacks &= fields.has(Field::Address) && profile.has_stacks();
    let threads: Vec<_> = profile.threads.iter().map(|thread| options.thread(thread)).collect();
    let width = profile.events.iter().map(|event| event.name.len()).max().unwrap_or(0).min(64);
    let events: Vec<_> = profile
        .events
        .iter()
        .map(|event| format!("{:>width$}: ", printable(&event.name)))
        .collect();
    let locations: Vec<_> = (0..profile.locations.len() as u32)
        .map(|id| options.location(timeline, LocationId(id)))
        .collect();
    let (digits, unit) = if options.nanoseconds { (9, 1) } else { (6, 1000) };

    let formats: foldhash::HashMap<_, _> =
        profile.tracepoints.iter().map(|it| (it.event, TraceFormat::parse(&it.format))).collect();

    for (row, Sample { time, thread, cpu, event, period, stack }) in timeline.rows() {
        let format = formats.get(&event);
        out.write_all(threads[thread.0 as usize].as_bytes())?;
        // Some of perf's captures do not say which CPU.
        if fields.has(Field::Cpu) && cpu != u32::MAX {
            write!(out, "[{cpu:03}] ")?;
        }
        if fields.has(Field::Time) {
            write!(out, "{:5}.{:0digits$}: ", time / 1_000_000_000, time % 1_000_000_000 / unit)?;
        }
        if fields.has(Field::Period) && format.is_none() {
            write!(out, "{period:10} ")?;
        }
        if fields.has(Field::Event) {
            out.write_all(events[event as usize].as_bytes())?;
        }
        if let Some(format) = format {
            if fields.has(Field::Trace) {
                write!(out, "{}", printable(&format.describe(profile.payloads.get(row))))?;
            }
            // As in perf, a tracepoint's own address is not worth a line.
            if !options.stacks || profile.node(stack).caller == Caller::None(StackEnd::NotRecorded)
            {
                out.write_all(if options.stacks { b"\n\n" } else { b"\n" })?;
                continue;
            }
        }
        if !options.stacks {
            out.write_all(locations[profile.node(stack).location.0 as usize].as_bytes())?;
            continue;
        }
        out.write_all(b"\n")?;
        for node in profile.stack(stack).take(options.max_stack) {
            out.write_all(locations[node.location.0 as usize].as_bytes())?;
            if let Caller::None(end) = node.caller
                && let Some(marker) = cut_marker(end)
            {
                out.write_all(options.frame(u64::MAX, marker, "[unknown]").as_bytes())?;
            }
        }
        out.write_all(b"\n")?;
    }
    Ok(())
}

impl Options {
    fn thread(&self, thread: &Thread) -> String {
        let width = if self.stacks { 0 } else { 16 };
        let comm = format!("{:>width$} ", printable(&thread.comm));
        let comm = if self.fields.has(Field::Comm) { &comm } else { "" };
        let (pid, tid) = (thread.pid as i32, thread.tid as i32);
        match (self.fields.has(Field::Pid), self.fields.has(Field::Tid)) {
            (true, true) => format!("{comm}{pid:5}/{tid:<5} "),
            (true, false) => format!("{comm}{pid:5} "),
            (false, true) => format!("{comm}{tid:5} "),
            (false, false) => comm.into(),
        }
    }

    /// The lines for one location, innermost first.
    fn location(&self, timeline: &Timeline, id: LocationId) -> String {
        if !self.fields.has(Field::Address) {
            return "\n".into();
        }
        let Timeline { profile, names, .. } = timeline;
        let location = profile.location(id);
        let module = profile.module(location.module);
        let path = if module.kind == ModuleKind::Unmapped { "[unknown]" } else { &module.path };
        let start = names.outer_function(id).map_or(0, |function| function.extent.start);
        let mut text = String::new();
        for frame in names.frames(id).iter().take(if self.stacks { usize::MAX } else { 1 }).rev() {
            let function = names.function(frame.function);
            let symbol = match (function.named, self.fields.has(Field::SymbolOffset)) {
                (true, true) => {
                    format!("{}+{:#x}", function.name, location.offset.wrapping_sub(start))
                }
                (true, false) => function.name.to_string(),
                (false, _) => "[unknown]".into(),
            };
            let place = if function.inlined { "inlined" } else { path };
            text += &self.frame(location.offset, &symbol, place);
            if let Some(line) = frame.line.filter(|_| self.fields.has(Field::SourceLine)) {
                let (file, line) = names.line(line);
                text += &format!("  {}:{line}\n", printable(file));
            }
        }
        text
    }

    fn frame(&self, address: u64, symbol: &str, place: &str) -> String {
        let mut line = format!("{}{address:16x}", if self.stacks { '\t' } else { ' ' });
        if self.fields.has(Field::Symbol) {
            line += &format!(" {}", printable(symbol));
        }
        if self.fields.has(Field::Module) {
            line += &format!(" ({})", printable(place));
        }
        line + "\n"
    }
}
