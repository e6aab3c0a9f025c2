//! Profiles written out by hand, for the tests of every view.

use boardperf_symbols::Search;
use boardperf_wire::{
    Caller, FormatError, Frame, Identity, Location, LocationId, Module, ModuleId, ModuleKind, Node,
    NodeId, Rate, Sample, SampledEvent, Samples, StackEnd, Symbol, Symbols, Thread, ThreadId,
};

use crate::{Builder, Interner, Profile};

const FUNCTION_BYTES: u64 = 0x100;

/// Samples fall one millisecond apart, from one second on.
pub struct Sketch {
    pub events: Vec<SampledEvent>,
    /// The thread, CPU, event, period and stack end of the samples added next.
    pub thread: Thread,
    pub cpu: u32,
    pub event: u32,
    pub period: u64,
    pub end: StackEnd,
    modules: Interner<Module>,
    functions: Interner<(ModuleId, String)>,
    threads: Interner<Thread>,
    nodes: Interner<Node>,
    samples: Vec<Sample>,
}

impl Default for Sketch {
    fn default() -> Self {
        let (modules, functions, threads, nodes, samples) = Default::default();
        let rate = Rate::Frequency(1000);
        Self {
            events: vec![SampledEvent { name: "cpu-clock".into(), rate, is_clock: true }],
            thread: Thread { pid: 100, tid: 100, comm: "app".into() },
            cpu: 0,
            event: 0,
            period: 1_000_000,
            end: StackEnd::Whole,
            modules,
            functions,
            threads,
            nodes,
            samples,
        }
    }
}

impl Sketch {
    /// The stack goes from the outermost function in. Each lies in `/usr/bin/app`, unless it is
    /// written `MODULE!name`; the module `[kernel.kallsyms]` is the kernel.
    pub fn add(&mut self, count: usize, stack: &[&str]) -> &mut Self {
        let mut caller = Caller::None(self.end);
        for frame in stack {
            let (path, name) = frame.split_once('!').unwrap_or(("/usr/bin/app", frame));
            let kind = if path.starts_with("[k") { ModuleKind::Kernel } else { ModuleKind::File };
            let module = Module { kind, path: path.into(), identity: Identity::Unknown };
            let module = ModuleId(self.modules.intern(module));
            let location = LocationId(self.functions.intern((module, name.into())));
            caller = Caller::Node(NodeId(self.nodes.intern(Node { caller, location })));
        }
        let Caller::Node(stack) = caller else { return self };
        let thread = ThreadId(self.threads.intern(self.thread.clone()));
        let Self { cpu, event, period, .. } = *self;
        for _ in 0..count {
            let time = 1_000_000_000 + self.samples.len() as u64 * 1_000_000;
            self.samples.push(Sample { time, thread, cpu, event, period, stack });
        }
        self
    }

    /// One epoch, which holds everything.
    pub fn frames(&self) -> Vec<Frame> {
        let mut frames = vec![Frame::Events(self.events.clone()), Frame::Epoch];
        frames.extend(self.modules.iter().cloned().map(Frame::Module));
        frames.extend(self.threads.iter().cloned().map(Frame::Thread));
        let mut locations = Vec::new();
        for (index, (module, name)) in (1..).zip(self.functions.iter()) {
            let offset = index * FUNCTION_BYTES;
            locations.push(Location { module: *module, offset: offset + 4 });
            frames.push(Frame::Symbols(Symbols {
                module: self.modules[module.0 as usize].clone(),
                symbols: vec![Symbol { offset, size: FUNCTION_BYTES, name: name.clone() }],
            }));
        }
        let (nodes, samples) = (self.nodes.to_vec(), self.samples.clone());
        frames.push(Frame::Samples(Samples { locations, nodes, samples, ..<_>::default() }.pack()));
        frames
    }

    /// The profile of these samples and some further frames.
    pub fn profile(&self, more: impl IntoIterator<Item = Frame>) -> Result<Profile, FormatError> {
        let mut builder = Builder::new(Search::default());
        self.frames().into_iter().chain(more).try_for_each(|frame| builder.add(frame))?;
        Ok(builder.finish())
    }
}
