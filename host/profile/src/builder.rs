//! Frames go in, one at a time and unchecked; a sound [`Profile`] comes out.

mod retain;

use boardperf_records::Finisher;
use boardperf_symbols::Search;
use boardperf_wire::{
    Caller, FormatError, Frame, Location, LocationId, ModuleId, Node, NodeId, Payloads, Readings,
    Sample, Samples, Series, SeriesId, ThreadId,
};
use foldhash::HashMap;

use crate::finish::finish_stacks;
use crate::schedule::add_waits;
use crate::{Point, Profile, Track};

/// Rows are numbered in 32 bits.
const MAX_SAMPLES: usize = 1 << 31;

pub struct Builder {
    profile: Profile,
    epoch: Epoch,
    finisher: Finisher,
    tracks: HashMap<SeriesId, usize>,
    /// The event of [`Frame::BlockedStacks`] with its samples, which wait here for the end.
    blocked: Option<(u32, Vec<Sample>)>,
    /// For [`Frame::Payloads`]: the row at which the last batch began, and its samples.
    last_batch: (usize, Vec<Sample>),
}

/// The profile's number for each of the current epoch's.
#[derive(Default)]
struct Epoch {
    modules: Vec<ModuleId>,
    threads: Vec<ThreadId>,
    locations: Vec<LocationId>,
    nodes: Vec<NodeId>,
}

impl Builder {
    pub fn new(search: Search) -> Self {
        Self {
            profile: Profile::new(search),
            epoch: Epoch::default(),
            finisher: Finisher::default(),
            tracks: HashMap::default(),
            blocked: None,
            last_batch: Default::default(),
        }
    }

    /// After an error the profile is still sound, but the rest of the epoch cannot be trusted.
    pub fn add(&mut self, frame: Frame) -> Result<(), FormatError> {
        let Self { profile, epoch, finisher, .. } = self;
        profile.symbolizer.learn(&frame);
        finisher.learn(&frame);
        match frame {
            Frame::Origin(origin) => profile.origin = Some(origin),
            Frame::Board(board) => profile.board = Some(board),
            Frame::Tables(tables) => profile.tables = Some(tables),
            Frame::Events(events) if events.len() < profile.events.len() => {
                return Err(FormatError::Inconsistent("the list of events has shrunk"));
            }
            Frame::Events(events) => profile.events = events,
            Frame::Started(time) => profile.started = profile.started.or(Some(time)),
            Frame::Epoch => *epoch = Epoch::default(),
            Frame::Module(module) => epoch.modules.push(ModuleId(profile.modules.intern(module))),
            Frame::Thread(thread) => epoch.threads.push(ThreadId(profile.threads.intern(thread))),
            Frame::Mappings(_)
            | Frame::Symbols(_)
            | Frame::Image(_)
            | Frame::Places(_)
            | Frame::Listing(_) => {}
            Frame::Samples(packed) => self.add_samples(packed.unpack()?)?,
            Frame::Tracepoint(tracepoint) => profile.tracepoints.push(tracepoint),
            Frame::Payloads(payloads) => self.add_payloads(&payloads)?,
            Frame::Schedule(batch) => profile.schedule.add(batch),
            Frame::BlockedStacks { event } if event as usize >= profile.events.len() => {
                return Err(FormatError::Inconsistent("waiting stacks have no event"));
            }
            Frame::BlockedStacks { event } => _ = self.blocked.get_or_insert((event, Vec::new())),
            Frame::Marks(marks) => profile.marks.extend(marks),
            Frame::Lost(loss) => profile.losses.push(loss),
            Frame::Note(note) => profile.notes.push(note),
            Frame::Series(series) => self.add_series(series),
            Frame::Readings(readings) => self.add_readings(readings)?,
            Frame::Ended(ending) => profile.ended = Some(ending),
        }
        Ok(())
    }

    /// As [`Frame::Samples`], for a source that has no reason to pack them.
    pub fn add_samples(&mut self, mut batch: Samples) -> Result<(), FormatError> {
        let Self { profile, epoch, finisher, .. } = self;
        if batch.first_location as usize != epoch.locations.len()
            || batch.first_node as usize != epoch.nodes.len()
        {
            return Err(FormatError::Inconsistent("a batch of samples is missing or repeated"));
        }
        if profile.samples.len() + batch.samples.len() > MAX_SAMPLES {
            return Err(FormatError::Inconsistent("there are over two billion samples"));
        }
        for &Location { module, offset } in &batch.locations {
            let module = stated(&epoch.modules, module.0, "a frame names an unknown module")?;
            epoch.locations.push(LocationId(profile.locations.intern(Location { module, offset })));
        }
        for node in &batch.nodes {
            let caller = match node.caller {
                Caller::Node(id) => {
                    Caller::Node(stated(&epoch.nodes, id.0, "a caller is unknown")?)
                }
                outermost => outermost,
            };
            let location = stated(&epoch.locations, node.location.0, "a location is unknown")?;
            epoch.nodes.push(NodeId(profile.nodes.intern(Node { caller, location })));
        }
        for sample in &mut batch.samples {
            if sample.event as usize >= profile.events.len() {
                return Err(FormatError::Inconsistent("a sample has no event"));
            }
            sample.thread = stated(&epoch.threads, sample.thread.0, "a sample has no thread")?;
            sample.stack = stated(&epoch.nodes, sample.stack.0, "a sample has no stack")?;
        }
        finish_stacks(finisher, profile, &epoch.modules, &mut batch)?;
        let first_row = profile.samples.len();
        match &mut self.blocked {
            None => profile.samples.extend(&batch.samples),
            Some((event, stacks)) => {
                let (blocked, others): (Vec<_>, Vec<_>) =
                    batch.samples.iter().partition(|sample| sample.event == *event);
                stacks.extend::<Vec<Sample>>(blocked);
                profile.samples.extend(&others);
            }
        }
        self.last_batch = (first_row, batch.samples);
        Ok(())
    }

    fn add_payloads(&mut self, payloads: &Payloads) -> Result<(), FormatError> {
        let (mut row, samples) = std::mem::take(&mut self.last_batch);
        let mismatch = || FormatError::Inconsistent("tracepoint fields do not fit their samples");
        if samples.len() != payloads.lengths.len() {
            return Err(mismatch());
        }
        let mut rest = &payloads.bytes[..];
        for (sample, &length) in samples.iter().zip(&payloads.lengths) {
            let payload = rest.split_off(..length.into()).ok_or_else(mismatch)?;
            if self.blocked.as_ref().is_none_or(|blocked| blocked.0 != sample.event) {
                self.profile.payloads.push(row, payload);
                row += 1;
            }
        }
        Ok(())
    }

    /// The profile so far.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    pub fn finish(mut self) -> Profile {
        if let Some((event, stacks)) = self.blocked {
            add_waits(&mut self.profile, event, stacks);
        }
        self.profile
    }

    fn add_series(&mut self, series: Series) {
        let tracks = &mut self.profile.tracks;
        self.tracks.entry(series.id).or_insert_with(|| {
            tracks.push(Track { series, points: Vec::new() });
            tracks.len() - 1
        });
    }

    fn add_readings(&mut self, interval: Readings) -> Result<(), FormatError> {
        let Readings { start, end, readings } = interval;
        if end < start {
            return Err(FormatError::Inconsistent("an interval ends before it starts"));
        }
        for mut reading in readings {
            let Some(&track) = self.tracks.get(&reading.series) else {
                return Err(FormatError::Inconsistent("a reading belongs to no series"));
            };
            reading.value = reading.value.filter(|value| value.is_finite());
            self.profile.tracks[track].points.push(Point { start, end, reading });
        }
        Ok(())
    }
}

#[inline]
pub(crate) fn stated<T: Copy>(
    table: &[T],
    index: u32,
    otherwise: &'static str,
) -> Result<T, FormatError> {
    match table.get(index as usize) {
        Some(&value) => Ok(value),
        None => Err(FormatError::Inconsistent(otherwise)),
    }
}
