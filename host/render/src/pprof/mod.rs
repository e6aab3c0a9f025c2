//! pprof's gzipped protocol buffer. Each event gives two sample types: its samples and its period.

mod schema;

use std::io::{self, Write};

use boardperf_profile::{Interner, Timeline, Weight, cut_marker};
use boardperf_wire::{Caller, LocationId, NodeId, Rate, StackEnd, ThreadId, printable};
use flate2::{Compression, write::GzEncoder};
use prost::Message;

pub fn write(out: &mut impl Write, timeline: &Timeline) -> io::Result<()> {
    let mut tables = Tables::default();
    tables.text("");
    let mut gzip = GzEncoder::new(out, Compression::fast());

    // Messages written one after another read as one, so the samples need not be held.
    let labels: Vec<_> = (timeline.profile.threads.iter())
        .map(|thread| {
            [
                ("comm", thread.comm.clone()),
                ("pid", thread.pid.to_string()),
                ("tid", thread.tid.to_string()),
            ]
            .map(|(key, text)| schema::Label { key: tables.text(key), text: tables.text(&text) })
        })
        .collect();
    for rows in add_up(timeline).chunks(1024) {
        let samples = rows.iter().map(|&((thread, stack, slot), weight)| {
            let mut values = vec![0; timeline.events.len() * 2];
            values[slot * 2..][..2].copy_from_slice(&[weight.samples, weight.period]);
            let labels = labels[thread.0 as usize].to_vec();
            schema::Sample { locations: tables.stack(timeline, stack), values, labels }
        });
        let part = schema::Profile { samples: samples.collect(), ..<_>::default() };
        gzip.write_all(&part.encode_to_vec())?;
    }
    gzip.write_all(&tables.finish(timeline).encode_to_vec())?;
    gzip.try_finish()
}

/// By thread, stack and position among the timeline's events.
fn add_up(timeline: &Timeline) -> Vec<((ThreadId, NodeId, usize), Weight)> {
    let (mut keys, mut weights) = (Interner::default(), Vec::<Weight>::new());
    for sample in timeline.samples() {
        let slot = timeline.events.iter().position(|&event| event == sample.event).unwrap_or(0);
        let row = keys.intern((sample.thread, sample.stack, slot)) as usize;
        weights.resize(keys.len(), Weight::default());
        weights[row] += Weight { period: sample.period, samples: 1 };
    }
    keys.into_values().into_iter().zip(weights).collect()
}

#[derive(PartialEq, Eq, Hash, Clone, Copy)]
enum Place {
    Code(LocationId),
    Cut(StackEnd),
}

/// An ID is one more than the position in its table.
#[derive(Default)]
struct Tables {
    strings: Interner<String>,
    places: Interner<Place>,
    /// Name and file.
    functions: Interner<(u32, u32)>,
}

impl Tables {
    fn text(&mut self, text: &str) -> u32 {
        self.strings.intern(printable(text).into_owned())
    }

    fn stack(&mut self, timeline: &Timeline, stack: NodeId) -> Vec<u32> {
        let mut ids = Vec::new();
        for node in timeline.profile.stack(stack) {
            ids.push(self.places.intern(Place::Code(node.location)) + 1);
            if let Caller::None(end) = node.caller
                && cut_marker(end).is_some()
            {
                ids.push(self.places.intern(Place::Cut(end)) + 1);
            }
        }
        ids
    }

    fn line(&mut self, name: &str, (file, line): (&str, u32)) -> schema::Line {
        let function = (self.text(name), self.text(file));
        schema::Line { function: self.functions.intern(function) + 1, line }
    }

    fn location(&mut self, timeline: &Timeline, id: u32, place: Place) -> schema::Location {
        let Timeline { profile, names, .. } = timeline;
        match place {
            Place::Cut(end) => {
                let line = self.line(cut_marker(end).unwrap_or_default(), ("", 0));
                schema::Location { id, lines: vec![line], ..<_>::default() }
            }
            Place::Code(code) => {
                let lines = names.frames(code).iter().rev().map(|frame| {
                    let line = frame.line.map(|line| names.line(line)).unwrap_or_default();
                    self.line(&names.function(frame.function).name, line)
                });
                let location = profile.location(code);
                let (mapping, address) = (location.module.0 + 1, location.offset);
                schema::Location { id, mapping, address, lines: lines.collect() }
            }
        }
    }

    /// All but the samples.
    fn finish(mut self, timeline: &Timeline) -> schema::Profile {
        let profile = timeline.profile;
        let mut message = schema::Profile::default();
        for (id, place) in (1..).zip(std::mem::take(&mut self.places).into_values()) {
            message.locations.push(self.location(timeline, id, place));
        }
        for (id, module) in (1..).zip(profile.modules.iter()) {
            message.mappings.push(schema::Mapping {
                id,
                memory_limit: u64::MAX,
                file: self.text(&module.path),
                build_id: self.text(&module.identity.hex().unwrap_or_default()),
                has_functions: true,
            });
        }
        // pprof takes the first mapping for the program.
        let is_program = |path: &str| path.starts_with('/') && !path.contains(".so");
        message.mappings.sort_by_key(|mapping| !is_program(&self.strings[mapping.file as usize]));

        for (slot, &event) in timeline.events.iter().enumerate() {
            let event = &profile.events[event as usize];
            let count =
                if slot == 0 { "samples".into() } else { format!("{} samples", event.name) };
            let unit = if event.is_clock { "nanoseconds" } else { "count" };
            for (name, unit) in [(&count, "count"), (&event.name, unit)] {
                let (name, unit) = (self.text(name), self.text(unit));
                message.sample_types.push(schema::ValueType { name, unit });
            }
            if slot == 0 {
                message.period_type = message.sample_types.last().cloned();
                message.default_sample_type = self.text(&event.name);
                message.period = match event.rate {
                    Rate::Period(period) => period,
                    Rate::Frequency(hertz @ 1..) if event.is_clock => 1_000_000_000 / hertz,
                    Rate::Frequency(_) => 1,
                };
            }
        }
        let span = profile.span();
        let seconds = profile.origin.as_ref().map_or(0, |origin| origin.unix_seconds);
        let function = |(id, &(name, file))| schema::Function { id, name, file };
        schema::Profile {
            functions: (1..).zip(self.functions.iter()).map(function).collect(),
            strings: self.strings.into_values(),
            time_nanos: seconds.saturating_mul(1_000_000_000),
            duration_nanos: span.end - span.start,
            ..message
        }
    }
}
