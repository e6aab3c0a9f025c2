//! Numbers what an epoch states, and gathers the frames that state it.

use std::mem::take;

use boardperf_unwind::RuleId;
use boardperf_wire::{
    Frame, Location, LocationId, Module, ModuleId, NodeId, Payloads, Sample, Samples, StackEnd,
    Thread, ThreadId,
};
use foldhash::HashMap;

use crate::tree::Tree;

/// What one lookup gives for an instruction.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Site {
    pub location: LocationId,
    pub rule: RuleId,
}

#[derive(Default)]
pub(crate) struct Batch {
    frames: Vec<Frame>,
    pub samples: Samples,
    payloads: Payloads,
    modules: u32,
    threads: u32,
    /// Nearly every location fits one word, which keeps this table small.
    near_sites: HashMap<u64, Site>,
    far_sites: HashMap<Location, Site>,
    tree: Tree,
    max_tree_bytes: usize,
    max_sites: usize,
}

/// Room for the longest stack, so that a full table is cleared before it would double.
const HEADROOM: usize = 1024;
const MAX_STATED: u32 = 50_000;
/// Keeps a frame far below the size limit of a block.
const MAX_BATCH_ITEMS: usize = 1 << 16;

impl Batch {
    pub fn new(budget_bytes: usize) -> Self {
        // A hash table has a power of two of slots, here of 17 bytes, and grows when 7/8 are taken.
        let slots = 1 << (budget_bytes / 5 * 2 / 17).max(4 * HEADROOM).ilog2();
        let max_tree_bytes = (budget_bytes / 5 * 3).max(16 * HEADROOM);
        Self { max_sites: slots / 8 * 7 - HEADROOM, max_tree_bytes, ..Self::default() }
    }

    pub fn epoch_is_full(&self) -> bool {
        self.tree.bytes() > self.max_tree_bytes
            || self.near_sites.len() + self.far_sites.len() > self.max_sites
            || self.modules.max(self.threads) > MAX_STATED
    }

    pub fn start_epoch(&mut self) {
        self.close();
        self.frames.push(Frame::Epoch);
        (self.samples.first_location, self.samples.first_node) = (0, 0);
        (self.modules, self.threads) = (0, 0);
        self.near_sites.clear();
        self.far_sites.clear();
        self.tree.clear();
    }

    /// Adds a frame ahead of the samples that are being gathered.
    pub fn state(&mut self, frame: Frame) {
        self.frames.push(frame);
    }

    pub fn state_module(&mut self, module: Module) -> ModuleId {
        self.state(Frame::Module(module));
        self.modules += 1;
        ModuleId(self.modules - 1)
    }

    pub fn state_thread(&mut self, thread: Thread) -> ThreadId {
        self.state(Frame::Thread(thread));
        self.threads += 1;
        ThreadId(self.threads - 1)
    }

    #[inline]
    pub fn site(&mut self, location: Location, rule: impl FnOnce() -> RuleId) -> Site {
        let samples = &mut self.samples;
        let create = || {
            let id = LocationId(samples.first_location + samples.locations.len() as u32);
            samples.locations.push(location);
            Site { location: id, rule: rule() }
        };
        if location.offset >> 48 == 0 && location.module.0 >> 16 == 0 {
            let key = u64::from(location.module.0) << 48 | location.offset;
            *self.near_sites.entry(key).or_insert_with(create)
        } else {
            *self.far_sites.entry(location).or_insert_with(create)
        }
    }

    /// Interns a stack that is given innermost first. It must not be empty.
    pub fn stack(&mut self, thread: ThreadId, stack: &[LocationId], end: StackEnd) -> NodeId {
        self.tree.intern(thread, stack, end, &mut self.samples.nodes)
    }

    pub fn push(&mut self, sample: Sample, payload: &[u8]) {
        let samples = &mut self.samples;
        if !payload.is_empty() {
            self.payloads.lengths.resize(samples.samples.len(), 0);
            self.payloads.lengths.push(payload.len() as u16);
            self.payloads.bytes.extend_from_slice(payload);
        }
        let bytes = samples.tails.len() + self.payloads.bytes.len();
        samples.samples.push(sample);
        if samples.samples.len() + samples.nodes.len() + bytes / 8 > MAX_BATCH_ITEMS {
            self.close();
        }
    }

    /// Turns the samples gathered so far into a frame.
    pub fn close(&mut self) {
        let samples = &mut self.samples;
        if samples.samples.is_empty() {
            return;
        }
        self.frames.push(Frame::Samples(samples.pack()));
        if !self.payloads.bytes.is_empty() {
            self.payloads.lengths.resize(samples.samples.len(), 0);
            self.frames.push(Frame::Payloads(take(&mut self.payloads)));
        }
        samples.first_location += samples.locations.len() as u32;
        samples.first_node += samples.nodes.len() as u32;
        samples.locations.clear();
        samples.nodes.clear();
        samples.samples.clear();
        samples.tails.clear();
    }

    pub fn take_frames(&mut self) -> Vec<Frame> {
        self.close();
        take(&mut self.frames)
    }
}
