//! Records in, frames out.

use std::sync::Arc;

use boardperf_wire::{
    self as wire, Arch, Frame, LocationId, Loss, LossCause, Nanoseconds, StackEnd,
};

use crate::batch::Batch;
use crate::modules::{Files, KernelLayout, Modules};
use crate::proc_maps;
use crate::record::{Mmap, Record, Sample, Task};
use crate::stacks::StackBuilder;
use crate::tail::TailWriter;
use crate::tasks::{Scope, Tasks};

#[derive(Debug, Clone)]
pub struct Config {
    /// The kernel's architecture.
    pub arch: Arch,
    pub scope: Scope,
    pub call_graph: CallGraph,
    pub kernel: KernelLayout,
    /// For unwind tables and interning, which grow up to it. A smaller one means more epochs.
    pub budget_bytes: usize,
}

impl Config {
    pub const DEFAULT_BUDGET_BYTES: usize = 3 << 20;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CallGraph {
    /// Tables, and frame pointers where those give out. Wants registers, a copy of the stack and
    /// both of the kernel's chains.
    Auto,
    /// Tables alone. Has no use for the kernel's user chain.
    Dwarf,
    /// The kernel's chains. Registers and some 512 bytes of stack recover the caller of a leaf.
    FramePointers,
    None,
}

/// Where a record came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ring {
    /// `event` is an index into [`Frame::Events`].
    Samples { event: u32 },
    /// A ring of mapping, name, fork and exit records.
    Tasks,
}

pub struct Recorder<F> {
    files: F,
    arch: Arch,
    call_graph: CallGraph,
    shedding: bool,
    tasks: Tasks,
    modules: Modules,
    batch: Batch,
    tails: TailWriter,
    locations: Vec<LocationId>,
    /// One for each cause since the last flush.
    losses: Vec<Loss>,
}

impl<F: Files> Recorder<F> {
    /// The first epoch needs no [`Frame::Epoch`].
    pub fn new(config: &Config, files: F) -> Self {
        Self {
            files,
            arch: config.arch,
            call_graph: config.call_graph,
            shedding: false,
            tasks: Tasks::new(&config.scope),
            modules: Modules::new(&config.kernel, config.budget_bytes / 2),
            batch: Batch::new(config.budget_bytes / 2),
            tails: TailWriter::default(),
            locations: Vec::new(),
            losses: Vec::new(),
        }
    }

    pub fn files(&mut self) -> &mut F {
        &mut self.files
    }

    /// Takes the text of a running process's `/proc/PID/maps`.
    pub fn seed_process(&mut self, pid: u32, maps: &[u8]) {
        proc_maps::executable_maps(pid, maps).for_each(|mmap| self.map(&mmap));
    }

    /// Takes the text of a running thread's `/proc/PID/task/TID/comm`.
    pub fn seed_thread(&mut self, task: Task, comm: &[u8]) {
        self.tasks.rename(task, comm.trim_suffix(b"\n"));
    }

    /// For when a kernel module was loaded or removed.
    pub fn set_kernel(&mut self, kernel: &KernelLayout) {
        self.modules.set_kernel(kernel);
    }

    /// Whether this task's samples are kept, as of the last record.
    pub fn follows(&self, task: Task) -> bool {
        self.tasks.follows(task)
    }

    /// As of the last record. Empty while unknown.
    pub fn thread_name(&mut self, task: Task) -> String {
        let name = self.tasks.get(task).map_or(&[][..], |(thread, _)| &thread.name);
        String::from_utf8_lossy(name).into()
    }

    /// While set, a sample keeps only its own instruction, and is marked [`StackEnd::Shed`].
    pub fn shed_stacks(&mut self, shedding: bool) {
        self.shedding = shedding;
    }

    /// Takes the next record in time order.
    pub fn record(&mut self, record: &Record, ring: Ring) {
        match (record, ring) {
            (Record::Sample(sample), Ring::Samples { event }) => self.sample(sample, event),
            (Record::Mmap(mmap), _) => self.map(mmap),
            (&Record::Comm { task, name, is_exec: true }, _) => self.tasks.exec(task, name),
            (&Record::Comm { task, name, is_exec: false }, _) => self.tasks.rename(task, name),
            (&Record::Fork { task, parent }, _) => self.tasks.fork(task, parent),
            (&Record::Exit { task, time }, _) => self.tasks.exit(task, time),
            (&Record::Lost { count, time }, Ring::Samples { .. }) => {
                self.lose(LossCause::RingFull, count, time);
            }
            (&Record::Lost { count, time }, Ring::Tasks) => {
                self.lose(LossCause::TaskRecords, count, time);
            }
            (&Record::Throttle { time }, _) => self.lose(LossCause::Throttled, 1, time),
            (Record::Sample(_), Ring::Tasks) | (Record::Other(_), _) => {}
        }
    }

    /// Counts a loss into the next flush.
    pub fn lose(&mut self, cause: LossCause, count: u64, time: Nanoseconds) {
        match self.losses.iter_mut().find(|loss| loss.cause == cause) {
            Some(loss) => loss.count = loss.count.saturating_add(count),
            None => self.losses.push(Loss { time, cause, count }),
        }
    }

    /// What follows refers to nothing that was stated before.
    pub fn start_epoch(&mut self) {
        self.batch.start_epoch();
        self.tails = TailWriter::default();
        self.tasks.forget_numbers();
        self.modules.forget_numbers();
        if self.modules.library.has_too_many_rules() {
            self.modules.library.forget_rules();
        }
    }

    /// The frames since the last call. None may be dropped, short of a whole epoch.
    pub fn take_frames(&mut self) -> Vec<Frame> {
        let mut frames = self.batch.take_frames();
        frames.extend(self.losses.drain(..).map(Frame::Lost));
        frames
    }

    fn map(&mut self, mmap: &Mmap) {
        if !mmap.is_executable || mmap.in_kernel {
            return;
        }
        let Some(process) = self.tasks.process(mmap.task.pid) else { return };
        Arc::make_mut(&mut process.space).insert(self.modules.map(mmap, &mut self.files));
        process.stated.clear();
        if self.modules.needs_sweep() {
            self.modules.sweep(self.tasks.spaces());
        }
    }

    fn sample(&mut self, sample: &Sample, event: u32) {
        if self.batch.epoch_is_full() || self.modules.library.has_too_many_rules() {
            self.start_epoch();
        }
        let Some((thread, process)) = self.tasks.get(sample.task) else { return };
        let thread = *thread.stated.get_or_insert_with(|| {
            let Task { pid, tid } = sample.task;
            let comm = match &*thread.name {
                b"" if tid == 0 => "swapper".to_owned(),
                b"" => format!(":{}", tid as i32),
                name => String::from_utf8_lossy(name).into_owned(),
            };
            self.batch.state_thread(wire::Thread { pid, tid, comm })
        });
        let mut builder = StackBuilder::new(
            &mut self.modules,
            &mut self.batch,
            &process.space,
            &mut self.locations,
        );
        // Tracepoints and probes have stacks only on request.
        let is_bare = !sample.raw.is_empty()
            && sample.user.is_none()
            && sample.kernel_chain.is_empty()
            && sample.user_chain.is_empty();
        let has_no_stack = self.call_graph == CallGraph::None || is_bare;
        let end = if has_no_stack || self.shedding {
            builder.leaf(sample);
            if has_no_stack { StackEnd::NotRecorded } else { StackEnd::Shed }
        } else {
            builder.stack(sample, self.arch, self.call_graph)
        };
        if let Some(unfinished) = &builder.unfinished.take() {
            let maps = (&*process.space, &mut process.stated);
            self.tails.write(unfinished, sample.task, maps, &mut self.modules, &mut self.batch);
        }
        let stack = self.batch.stack(thread, &self.locations, end);
        let &Sample { time, cpu, period, .. } = sample;
        self.batch.push(wire::Sample { time, thread, cpu, event, period, stack }, sample.raw);
    }
}
