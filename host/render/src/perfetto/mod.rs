//! A Perfetto trace: each event's samples as a sequence of packets, and each series as a counter.

mod schema;

use std::io::{self, Write};

use boardperf_profile::{Interner, Profile, Timeline, cut_marker};
use boardperf_wire::{Caller, Identity, LocationId, ModuleId, NodeId, Sample, printable};
use foldhash::{HashMap, HashSet};
use prost::Message;

use schema::{Interned, Packet, Text};

/// The sequence of the tracks; those of the events follow.
const TRACKS: u32 = 1;

pub fn write(out: &mut impl Write, timeline: &Timeline) -> io::Result<()> {
    let mut buffer = Vec::new();
    let mut send = |packet| {
        buffer.clear();
        schema::Trace { packet: Some(packet) }.encode(&mut buffer)?;
        out.write_all(&buffer)
    };
    let profile = timeline.profile;
    describe_tracks(profile).into_iter().try_for_each(&mut send)?;
    for (id, track) in (1..).zip(&profile.tracks) {
        for point in track.points.iter().filter(|point| timeline.has_time(point.start)) {
            let Some(value) = point.reading.value else { continue };
            let event =
                schema::TrackEvent { kind: schema::EVENT_COUNTER, track: id, value: Some(value) };
            let (timestamp, track_event) = (Some(point.start), Some(event));
            send(Packet { timestamp, track_event, sequence: TRACKS, ..Packet::default() })?;
        }
    }
    let mut sequences: HashMap<u32, Sequence> = HashMap::default();
    for sample in timeline.samples() {
        let sequence = sequences.entry(sample.event).or_default();
        send(sequence.packet(timeline, sample))?;
    }
    Ok(())
}

/// The series come first, so the ID of each is one more than its position.
fn describe_tracks(profile: &Profile) -> Vec<Packet> {
    let mut tracks = Vec::new();
    for track in &profile.tracks {
        let counter = Some(schema::Counter { unit: printable(&track.series.unit).into() });
        let name = Some(printable(&track.title()).into());
        tracks.push(schema::Track { name, counter, ..<_>::default() });
    }
    let mut described = HashSet::default();
    // Backwards, for the last name of each.
    for thread in profile.threads.iter().rev().filter(|thread| described.insert(thread.tid)) {
        let (pid, name) = (Some(thread.pid as i32), printable(&thread.comm).into_owned());
        if thread.tid == thread.pid {
            let process = Some(schema::Process { pid, name: name.clone() });
            tracks.push(schema::Track { process, ..<_>::default() });
        }
        let thread = Some(schema::Thread { pid, tid: Some(thread.tid as i32), name });
        tracks.push(schema::Track { thread, ..<_>::default() });
    }
    let packet = |(id, track)| Packet {
        sequence: TRACKS,
        sequence_flags: if id == 1 { schema::STATE_CLEARED } else { 0 },
        track: Some(schema::Track { id, ..track }),
        ..Packet::default()
    };
    (1..).zip(tracks).map(packet).collect()
}

/// What one event's packets have stated so far. An ID is one more than a position.
#[derive(Default)]
struct Sequence {
    count_on_cpu: HashMap<u32, u64>,
    stacks: HashSet<NodeId>,
    locations: HashMap<LocationId, Vec<u32>>,
    modules: HashSet<ModuleId>,
    paths: Interner<String>,
    names: Interner<String>,
    frames: Interner<(u32, ModuleId, u64)>,
    /// Goes out with the next packet.
    fresh: Interned,
}

impl Sequence {
    fn packet(&mut self, timeline: &Timeline, sample: Sample) -> Packet {
        let profile = timeline.profile;
        let mut packet = Packet {
            timestamp: Some(sample.time),
            sequence: TRACKS + 1 + sample.event,
            sequence_flags: schema::NEEDS_STATE,
            ..Packet::default()
        };
        if self.stacks.is_empty() {
            let name = printable(&profile.events[sample.event as usize].name).into();
            let timebase = Some(schema::Timebase { name });
            let samples = Some(schema::SampleDefaults { timebase });
            packet.defaults = Some(schema::Defaults { samples });
            packet.sequence_flags |= schema::STATE_CLEARED;
        }
        if self.stacks.insert(sample.stack) {
            self.state_stack(timeline, sample.stack);
            packet.interned = Some(std::mem::take(&mut self.fresh));
        }
        let count = self.count_on_cpu.entry(sample.cpu).or_default();
        *count = count.saturating_add(sample.period);
        let thread = profile.thread(sample.thread);
        let module = profile.location(profile.node(sample.stack).location).module;
        let in_kernel = profile.module(module).kind.is_kernel();
        packet.sample = Some(schema::Sample {
            // Some of perf's captures do not say which CPU.
            cpu: Some(if sample.cpu == u32::MAX { 0 } else { sample.cpu }),
            pid: Some(thread.pid),
            tid: Some(thread.tid),
            callstack: sample.stack.0 + 1,
            mode: if in_kernel { schema::MODE_KERNEL } else { schema::MODE_USER },
            timebase_count: *count,
        });
        packet
    }

    fn state_stack(&mut self, timeline: &Timeline, stack: NodeId) {
        let Timeline { profile, names, .. } = timeline;
        let mut frames = Vec::new();
        for node in profile.stack(stack) {
            let location = profile.location(node.location);
            if !self.locations.contains_key(&node.location) {
                self.state_module(profile, location.module);
                let ids = names.frames(node.location).iter().rev().map(|frame| {
                    self.frame(
                        &names.function(frame.function).name,
                        location.module,
                        location.offset,
                    )
                });
                let ids = ids.collect();
                self.locations.insert(node.location, ids);
            }
            frames.extend(&self.locations[&node.location]);
            if let Caller::None(end) = node.caller {
                frames.extend(cut_marker(end).map(|marker| self.frame(marker, location.module, 0)));
            }
        }
        frames.reverse();
        self.fresh.callstacks.push(schema::Callstack { id: stack.0 + 1, frames });
    }

    fn frame(&mut self, name: &str, module: ModuleId, offset: u64) -> u32 {
        let function_name = intern(&mut self.names, &mut self.fresh.function_names, name);
        let known = self.frames.len() as u32;
        let id = self.frames.intern((function_name, module, offset)) + 1;
        if id > known {
            let (mapping, offset) = (module.0 + 1, Some(offset));
            self.fresh.frames.push(schema::Frame { id, function_name, mapping, offset });
        }
        id
    }

    fn state_module(&mut self, profile: &Profile, module: ModuleId) {
        if !self.modules.insert(module) {
            return;
        }
        let (id, module) = (module.0 + 1, profile.module(module));
        let parts = module.path.split('/').filter(|part| !part.is_empty());
        let path = parts.map(|part| intern(&mut self.paths, &mut self.fresh.mapping_paths, part));
        self.fresh.mappings.push(schema::Mapping { id, build_id: id, path: path.collect() });
        let bytes = match &module.identity {
            Identity::BuildId(bytes) => bytes.clone(),
            _ => Vec::new(),
        };
        self.fresh.build_ids.push(Text { id, bytes });
    }
}

fn intern(table: &mut Interner<String>, fresh: &mut Vec<Text>, text: &str) -> u32 {
    let known = table.len() as u32;
    let id = table.intern(text.into()) + 1;
    if id > known {
        fresh.push(Text { id, bytes: printable(text).as_bytes().into() });
    }
    id
}
