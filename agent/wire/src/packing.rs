//! [`Samples`] as they travel: in columns of small differences, which compress to almost nothing.

use serde::{Deserialize, Serialize};

use crate::{
    Caller, FormatError, Location, LocationId, ModuleId, Node, NodeId, Sample, Samples, StackEnd,
    ThreadId,
};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackedSamples {
    first_location: u32,
    modules: Vec<ModuleId>,
    offsets: Vec<u64>,

    first_node: u32,
    /// How many nodes back the caller is; 0 takes the next of `ends`.
    callers: Vec<u32>,
    ends: Vec<StackEnd>,
    locations: Vec<u64>,

    time_steps: Vec<i64>,
    threads: Vec<ThreadId>,
    cpus: Vec<u32>,
    events: Vec<u32>,
    period_steps: Vec<i64>,
    stacks: Vec<u64>,

    #[serde(with = "serde_bytes")]
    tails: Vec<u8>,
}

impl Samples {
    pub fn pack(&self) -> PackedSamples {
        let mut packed = PackedSamples {
            first_location: self.first_location,
            modules: self.locations.iter().map(|location| location.module).collect(),
            offsets: self.locations.iter().map(|location| location.offset).collect(),
            first_node: self.first_node,
            threads: self.samples.iter().map(|sample| sample.thread).collect(),
            cpus: self.samples.iter().map(|sample| sample.cpu).collect(),
            events: self.samples.iter().map(|sample| sample.event).collect(),
            tails: self.tails.clone(),
            ..PackedSamples::default()
        };
        let mut locations = Frontier(self.first_location);
        for (id, node) in (self.first_node..).zip(&self.nodes) {
            packed.callers.push(match node.caller {
                Caller::Node(caller) => id - caller.0,
                Caller::None(end) => {
                    packed.ends.push(end);
                    0
                }
            });
            packed.locations.push(locations.encode(node.location.0));
        }
        let (mut time, mut period, mut nodes) = (0, 0, Frontier(self.first_node));
        for sample in &self.samples {
            packed.time_steps.push(sample.time.wrapping_sub(time) as i64);
            packed.period_steps.push(sample.period.wrapping_sub(period) as i64);
            packed.stacks.push(nodes.encode(sample.stack.0));
            (time, period) = (sample.time, sample.period);
        }
        packed
    }
}

impl PackedSamples {
    pub fn len(&self) -> usize {
        self.stacks.len()
    }

    pub fn is_empty(&self) -> bool {
        self.stacks.is_empty()
    }

    /// The locations that this batch is the first to use.
    pub fn new_locations(&self) -> impl Iterator<Item = Location> {
        self.modules.iter().zip(&self.offsets).map(|(&module, &offset)| Location { module, offset })
    }

    /// Every node and location in the result refers only to ones stated by then, provided that
    /// `first_node` and `first_location` match what the reader has seen. The reader checks those,
    /// and the modules, threads and events.
    pub fn unpack(self) -> Result<Samples, FormatError> {
        let per_sample = [
            self.time_steps.len(),
            self.threads.len(),
            self.cpus.len(),
            self.events.len(),
            self.period_steps.len(),
        ];
        if self.modules.len() != self.offsets.len()
            || self.callers.len() != self.locations.len()
            || per_sample != [self.len(); 5]
        {
            return Err(FormatError::Inconsistent("the columns of a batch differ in length"));
        }
        let dangling = || FormatError::Inconsistent("a stack refers to a frame that is not there");
        let (nodes, samples) = self.nodes().zip(self.samples()).ok_or_else(dangling)?;
        Ok(Samples {
            first_location: self.first_location,
            locations: self.new_locations().collect(),
            first_node: self.first_node,
            nodes,
            samples,
            tails: self.tails,
        })
    }

    fn node_count(&self) -> Option<u32> {
        self.first_node.checked_add(self.callers.len().try_into().ok()?)
    }

    fn nodes(&self) -> Option<Vec<Node>> {
        let known = self.first_location.checked_add(self.offsets.len().try_into().ok()?)?;
        let (mut ends, mut locations) = (self.ends.iter(), Frontier(self.first_location));
        let mut nodes = Vec::with_capacity(self.callers.len());
        let columns = self.callers.iter().zip(&self.locations);
        for (id, (&back, &location)) in (self.first_node..self.node_count()?).zip(columns) {
            let caller = match back {
                0 => Caller::None(*ends.next()?),
                _ => Caller::Node(NodeId(id.checked_sub(back)?)),
            };
            nodes.push(Node { caller, location: LocationId(locations.decode(location, known)?) });
        }
        Some(nodes)
    }

    fn samples(&self) -> Option<Vec<Sample>> {
        let known = self.node_count()?;
        let (mut time, mut period, mut nodes) = (0u64, 0u64, Frontier(self.first_node));
        let mut samples = Vec::with_capacity(self.len());
        for row in 0..self.len() {
            time = time.wrapping_add_signed(self.time_steps[row]);
            period = period.wrapping_add_signed(self.period_steps[row]);
            samples.push(Sample {
                time,
                thread: self.threads[row],
                cpu: self.cpus[row],
                event: self.events[row],
                period,
                stack: NodeId(nodes.decode(self.stacks[row], known)?),
            });
        }
        Some(samples)
    }
}

/// The first number not used yet. A first use lies at or just past it, so it is coded as that
/// short step (odd); any later use is coded as the number itself (even).
struct Frontier(u32);

impl Frontier {
    fn encode(&mut self, id: u32) -> u64 {
        let Some(step) = id.checked_sub(self.0) else { return u64::from(id) << 1 };
        self.0 = id + 1;
        u64::from(step) << 1 | 1
    }

    fn decode(&mut self, code: u64, known: u32) -> Option<u32> {
        let (value, first_use) = (u32::try_from(code >> 1).ok()?, code & 1 == 1);
        let id = if first_use { self.0.checked_add(value)? } else { value };
        if id >= known {
            return None;
        }
        if first_use {
            self.0 = id + 1;
        }
        Some(id)
    }
}
