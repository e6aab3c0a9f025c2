//! The Firefox Profiler's processed format, with names already in place.

use std::cmp::Reverse;
use std::io::{self, Write};
use std::sync::Arc;

use boardperf_profile::{Function, Timeline, Track, cut_marker, short_name};
use boardperf_wire::{Caller, Nanoseconds, NodeId, Rate, Series, Thread, printable};
use foldhash::HashMap;
use fxprof_processed_profile as fx;

/// The busiest threads are shown at first; the rest are in the track menu.
const VISIBLE_THREADS: usize = 12;

/// Writes the first of the timeline's events.
pub fn write(out: &mut impl Write, timeline: &Timeline) -> io::Result<()> {
    let profile = timeline.profile;
    let event = &profile.events[timeline.events[0] as usize];
    let mut export = Export::new(timeline, event.rate, event.is_clock);
    for sample in timeline.samples() {
        let thread = export.thread(profile.thread(sample.thread));
        let stack = export.stack(thread, sample.stack);
        let cpu = fx::CpuDelta::from_nanos(if event.is_clock { sample.period } else { 0 });
        export.output.add_sample(thread, export.time(sample.time), stack, cpu, 1);
    }
    let mut busiest: Vec<_> = export.threads.values().copied().collect();
    busiest.sort_by_key(|&(thread, samples)| (Reverse(samples), thread));
    for (rank, &(thread, _)) in busiest.iter().take(VISIBLE_THREADS).enumerate() {
        export.output.add_initial_visible_thread(thread);
        if rank == 0 {
            export.output.add_initial_selected_thread(thread);
        }
    }
    export.add_series();
    Ok(serde_json::to_writer(out, &export.output)?)
}

struct Export<'a> {
    timeline: &'a Timeline<'a>,
    output: fx::Profile,
    origin: Nanoseconds,
    processes: HashMap<u32, fx::ProcessHandle>,
    /// With the number of samples.
    threads: HashMap<&'a Thread, (fx::ThreadHandle, u64)>,
    /// One for each function of the timeline's names.
    frames: Vec<fx::FrameInfo>,
    stacks: HashMap<(fx::ThreadHandle, NodeId), Option<fx::StackHandle>>,
}

impl<'a> Export<'a> {
    fn new(timeline: &'a Timeline<'a>, rate: Rate, is_clock: bool) -> Self {
        let profile = timeline.profile;
        let interval = fx::SamplingInterval::from_nanos(match rate {
            Rate::Frequency(hertz @ 1..) => 1_000_000_000 / hertz,
            Rate::Period(period) if is_clock => period,
            _ => 1_000_000,
        });
        let seconds = profile.origin.as_ref().map_or(0, |origin| origin.unix_seconds);
        let date = fx::ReferenceTimestamp::from_millis_since_unix_epoch(seconds as f64 * 1e3);
        let name = profile.board.as_ref().map_or("boardperf", |board| &board.hostname);
        let mut output = fx::Profile::new(&printable(name), date, interval);
        output.set_symbolicated(true);
        let frames = frames(&mut output, timeline);
        let (processes, threads, stacks) = Default::default();
        Self { timeline, output, origin: profile.span().start, processes, threads, frames, stacks }
    }

    fn time(&self, time: Nanoseconds) -> fx::Timestamp {
        fx::Timestamp::from_nanos_since_reference(time - self.origin)
    }

    fn thread(&mut self, thread: &'a Thread) -> fx::ThreadHandle {
        let start = self.time(self.origin);
        let Self { output, processes, threads, .. } = self;
        let (handle, samples) = threads.entry(thread).or_insert_with(|| {
            let (name, is_main) = (printable(&thread.comm), thread.pid == thread.tid);
            // A main thread under a new name has run `exec`, and begins another process.
            if is_main || !processes.contains_key(&thread.pid) {
                processes.insert(thread.pid, output.add_process(&name, thread.pid, start));
            }
            let handle = output.add_thread(processes[&thread.pid], thread.tid, start, is_main);
            output.set_thread_name(handle, &name);
            (handle, 0)
        });
        *samples += 1;
        *handle
    }

    fn stack(&mut self, thread: fx::ThreadHandle, stack: NodeId) -> Option<fx::StackHandle> {
        let Timeline { profile, names, .. } = self.timeline;
        let (mut path, mut next) = (Vec::new(), Caller::Node(stack));
        let mut handle = loop {
            match next {
                Caller::Node(id) => match self.stacks.get(&(thread, id)) {
                    Some(&known) => break known,
                    None => {
                        path.push(id);
                        next = profile.node(id).caller;
                    }
                },
                Caller::None(end) => {
                    let other = fx::CategoryHandle::OTHER;
                    let marker = cut_marker(end).map(|text| label(&mut self.output, text, other));
                    break self.output.intern_stack_frames(thread, marker.into_iter());
                }
            }
        };
        for id in path.into_iter().rev() {
            for frame in names.frames(profile.node(id).location) {
                let frame = self.frames[frame.function.0 as usize].clone();
                let frame = self.output.intern_frame(thread, frame);
                handle = Some(self.output.intern_stack(thread, handle, frame));
            }
            self.stacks.insert((thread, id), handle);
        }
        handle
    }

    /// Each series is a graph of markers. The profiler shows no name on a counter, so only the
    /// total bandwidth is one too.
    fn add_series(&mut self) {
        let timeline = self.timeline;
        if timeline.profile.tracks.is_empty() {
            return;
        }
        let start = self.time(self.origin);
        let process = self.output.add_process("board", u32::MAX, start);
        let thread = self.output.add_thread(process, u32::MAX, start, true);
        self.output.add_initial_visible_thread(thread);
        for track in &timeline.profile.tracks {
            let title = printable(&track.title()).into_owned();
            let points = track.points.iter().filter(|point| timeline.has_time(point.start));
            let points = points.filter_map(|point| Some((point, point.reading.value?)));
            if track.series.unit == Series::BYTES_PER_SECOND && track.series.name == Series::TOTAL {
                let counter = self.output.add_counter(process, &title, "Bandwidth", &title);
                self.output.add_counter_sample(counter, start, 0.0, 0);
                for (point, rate) in points.clone() {
                    let bytes = rate * (point.end - point.start) as f64 / 1e9;
                    self.output.add_counter_sample(counter, self.time(point.end), bytes.round(), 1);
                }
            }
            let kind = self.output.register_marker_type(marker_schema(track));
            let name = self.output.intern_string(&title);
            for (point, value) in points {
                let timing =
                    fx::MarkerTiming::Interval(self.time(point.start), self.time(point.end));
                self.output.add_marker(thread, timing, ReadingMarker { kind, name, value });
            }
        }
    }
}

/// A function with a place in its module shows that module; any other is a bare label.
fn frames(output: &mut fx::Profile, timeline: &Timeline) -> Vec<fx::FrameInfo> {
    let Timeline { profile, names, .. } = timeline;
    let address = |function: &Function| {
        u32::try_from(function.extent.start).ok().filter(|_| !function.extent.is_empty())
    };
    let mut symbols = vec![Vec::new(); profile.modules.len()];
    for function in names.functions() {
        let name = printable(&function.name).into();
        let symbol = address(function).map(|address| fx::Symbol { address, size: None, name });
        symbols[function.module.0 as usize].extend(symbol);
    }
    let libraries: Vec<_> = (profile.modules.iter().zip(symbols))
        .map(|(module, symbols)| {
            let name = printable(short_name(module)).into_owned();
            let path = printable(&module.path).into_owned();
            output.add_lib(fx::LibraryInfo {
                debug_name: name.clone(),
                name,
                debug_path: path.clone(),
                path,
                debug_id: fx::debugid::DebugId::nil(),
                code_id: module.identity.hex(),
                arch: None,
                symbol_table: Some(Arc::new(fx::SymbolTable::new(symbols))),
            })
        })
        .collect();
    let user = output.add_category("User", fx::CategoryColor::Yellow);
    let kernel = output.add_category("Kernel", fx::CategoryColor::Orange);
    let frame = |function: &Function| {
        let category = if profile.is_kernel(function) { kernel } else { user };
        let mut info = label(output, &function.name, category);
        if let Some(address) = address(function) {
            let library = libraries[function.module.0 as usize];
            info.frame = fx::Frame::RelativeAddressFromInstructionPointer(library, address);
        }
        info
    };
    names.functions().iter().map(frame).collect()
}

fn label(output: &mut fx::Profile, text: &str, category: fx::CategoryHandle) -> fx::FrameInfo {
    let frame = fx::Frame::Label(output.intern_string(&printable(text)));
    fx::FrameInfo { frame, category_pair: category.into(), flags: fx::FrameFlags::empty() }
}

fn marker_schema(track: &Track) -> fx::RuntimeSchemaMarkerSchema {
    fx::RuntimeSchemaMarkerSchema {
        type_name: format!("Series{}", track.series.id.0),
        description: None,
        locations: fx::MarkerLocations::MARKER_TABLE,
        chart_label: None,
        tooltip_label: None,
        table_label: Some("{marker.data.value}".into()),
        fields: vec![fx::RuntimeSchemaMarkerField {
            key: "value".into(),
            label: printable(&track.series.unit).into(),
            format: fx::MarkerFieldFormat::Decimal,
            flags: fx::MarkerFieldFlags::empty(),
        }],
        graphs: vec![fx::RuntimeSchemaMarkerGraph {
            key: "value".into(),
            graph_type: fx::MarkerGraphType::Line,
            color: None,
        }],
    }
}

struct ReadingMarker {
    kind: fx::MarkerTypeHandle,
    name: fx::StringHandle,
    value: f64,
}

impl fx::Marker for ReadingMarker {
    fn marker_type(&self, _: &mut fx::Profile) -> fx::MarkerTypeHandle {
        self.kind
    }

    fn name(&self, _: &mut fx::Profile) -> fx::StringHandle {
        self.name
    }

    fn category(&self, _: &mut fx::Profile) -> fx::CategoryHandle {
        fx::CategoryHandle::OTHER
    }

    fn string_field_value(&self, _: u32) -> fx::StringHandle {
        self.name
    }

    fn number_field_value(&self, _: u32) -> f64 {
        self.value
    }
}
