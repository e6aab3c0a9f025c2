//! Samples with stacks: from the kernel's rings, through the recorder, to the outbox.

pub mod attrs;
pub mod choice;
pub mod files;
pub mod kernel;
pub mod opened;
mod plan;
pub mod rings;
mod seed;
mod sizing;

use boardperf_records::{self as records, Config, KernelLayout, Record, Recorder};
use boardperf_wire::{
    CallGraph, Frame, LossCause, Message, ModuleKind, Nanoseconds, Pairing, Problem, Rate,
    SampledEvent, Sampling, Scheduling, format_cpu_list,
};

use files::MappedFiles;
use opened::Opened;
use plan::Plan;
use rings::{Carries, Rings};
use sizing::RingSizes;

use crate::instrument::{Context, Instrument, RingMemory};
use crate::outbox::Outbox;
use crate::stop::Stop;
use crate::sys::attr::flag;
use crate::target::Watched;
use crate::tracing::{self, BlockedStacks, FutexSieve, Scheduler, SyscallFields, SyscallTracer};
use crate::{identity, procfs, sys};

const MILLISECOND: Nanoseconds = 1_000_000;
/// What a crash of the board may cost. A block goes earlier if the agent is awake anyway.
const FLUSH_BY: Nanoseconds = 240 * MILLISECOND;
const FLUSH_FROM: Nanoseconds = 180 * MILLISECOND;
const FLUSH_SAMPLES: usize = 8192;
/// After one task record, the next ones gather for this long, so a process storm costs few wakes.
const TASK_PAUSE: Nanoseconds = 20 * MILLISECOND;
const HOUSEKEEPING: Nanoseconds = 1000 * MILLISECOND;
/// As the link's backlog grows, stacks go first, and then samples.
const SHED_STACKS_AT: usize = 6 << 20;
const SHED_SAMPLES_AT: usize = 8 << 20;

/// A CPU that switches or makes system calls as fast as it can.
const TRACED_BYTES_PER_SECOND: u64 = 50 << 20;

pub struct Sampler {
    opened: Opened,
    rings: Rings,
    recorder: Recorder<MappedFiles>,
    /// `None` unless the kernel is sampled.
    kernel: Option<KernelLayout>,
    boot_id: String,
    epoch: Option<Nanoseconds>,
    unflushed_samples: usize,
    tasks_are_busy: bool,
    scheduler: Option<Scheduler>,
    blocked_stacks: Option<BlockedStacks>,
    syscalls: Option<SyscallTracer>,
    futexes: Option<FutexSieve>,
    /// The processes whose tracepoints are dropped.
    untraced: Vec<u32>,
}

impl Sampler {
    pub fn open(settings: &Sampling, context: &Context) -> Result<Self, Problem> {
        let &Context { board, target, outbox, .. } = context;
        let plan = Plan::new(settings, context)?;
        let mut blocked_stacks = (settings.scheduling == Some(Scheduling::OffCpu))
            .then(|| BlockedStacks::new(plan.events.len() as u32, settings, context))
            .transpose()?;
        let (syscalls, futexes) = match settings.pairing.clone() {
            Some(Pairing::Syscalls { live, choice }) => {
                (Some(SyscallTracer::new(SyscallFields::new(context)?, choice, live)), None)
            }
            Some(Pairing::Locks) => (None, Some(FutexSieve::new(context)?)),
            None => (None, None),
        };
        announce(&plan, blocked_stacks.is_some(), outbox)?;
        let mut rings = map_rings(&plan, settings, context)?;
        let scheduler = (settings.scheduling)
            .map(|why| Scheduler::open(why == Scheduling::Latency, context, &mut rings))
            .transpose()?;
        let mut attrs =
            plan.groups.iter().flat_map(|group| &group.members).map(|member| member.attr);
        let in_kernel =
            syscalls.is_none() && attrs.any(|attr| attr.flags & flag::EXCLUDE_KERNEL == 0);
        let kernel = (in_kernel || blocked_stacks.is_some()).then(kernel::layout);
        let mut opened = Opened::new(plan, target.clone(), &board.online_cpus, &mut rings)?;
        blocked_stacks.iter_mut().try_for_each(|it| it.adapt(&mut rings, &mut opened.sources))?;
        if let Some(layout) = &kernel {
            outbox.send(Message::Kallsyms(kernel::kallsyms_key(layout, &board.boot_id)));
            if layout.text_start == 0 {
                outbox.note(kernel::why_unnamed())?;
            }
        }
        let config = Config {
            arch: board.arch,
            scope: seed::scope(target),
            call_graph: match settings.call_graph {
                CallGraph::Auto => records::CallGraph::Auto,
                CallGraph::Dwarf => records::CallGraph::Dwarf,
                CallGraph::FramePointers => records::CallGraph::FramePointers,
                CallGraph::None => records::CallGraph::None,
            },
            kernel: kernel.clone().unwrap_or(kernel::UNSEEN),
            budget_bytes: Config::DEFAULT_BUDGET_BYTES,
        };
        let mut recorder = Recorder::new(&config, MappedFiles::new(context.shelf.clone()));
        seed::running_tasks(&mut recorder, target);
        let boot_id = board.boot_id.clone();
        Ok(Self {
            opened,
            rings,
            recorder,
            kernel,
            boot_id,
            epoch: settings.epoch,
            unflushed_samples: 0,
            tasks_are_busy: false,
            scheduler,
            blocked_stacks,
            syscalls,
            futexes,
            untraced: if matches!(target.watched, Watched::All | Watched::Cgroup(_)) {
                tracing::link_processes()
            } else {
                Vec::new()
            },
        })
    }

    fn wait(&self, stop: &Stop, deadline: Nanoseconds) {
        let pause_ends =
            if self.tasks_are_busy { sys::now() + TASK_PAUSE } else { Nanoseconds::MAX };
        self.rings.wait(stop, deadline.min(pause_ends), !self.tasks_are_busy);
    }

    fn drain(&mut self, backlog: usize) {
        self.recorder.shed_stacks(backlog >= SHED_STACKS_AT);
        self.tasks_are_busy = false;
        if let (Some(time), Some(syscalls)) = (self.rings.refresh(), &mut self.syscalls) {
            syscalls.doubt_until(time);
        }
        self.rings.drain(|carries, bytes| {
            let source = || self.opened.sources.get(&attrs::COMMON_LAYOUT.event_id(bytes)?);
            let (ring, layout) = match carries {
                Carries::Steps => {
                    let follows = |task| self.recorder.follows(task);
                    let switch = self.scheduler.as_mut().and_then(|it| it.take(bytes, follows));
                    if let Some(((time, tid, followed), stacks)) =
                        switch.zip(self.blocked_stacks.as_mut())
                    {
                        stacks.count_switch(time, tid, followed);
                    }
                    return;
                }
                Carries::Tasks => (records::Ring::Tasks, &attrs::COMMON_LAYOUT),
                Carries::Samples => {
                    let (event, layout) = source().unwrap_or(&(0, attrs::COMMON_LAYOUT));
                    (records::Ring::Samples { event: *event }, layout)
                }
            };
            self.tasks_are_busy |= carries == Carries::Tasks;
            match layout.parse(bytes) {
                Ok(Record::Sample(sample))
                    if !sample.raw.is_empty() && self.untraced.contains(&sample.task.pid) => {}
                Ok(Record::Sample(sample))
                    if self.futexes.as_ref().is_some_and(|it| it.drops(&sample)) => {}
                Ok(record) if carries == Carries::Samples && self.syscalls.is_some() => {
                    let mut name = |task| self.recorder.thread_name(task);
                    self.syscalls.iter_mut().for_each(|it| it.take(&record, &mut name));
                }
                Ok(Record::Sample(sample)) if backlog >= SHED_SAMPLES_AT => {
                    if self.recorder.follows(sample.task) {
                        self.recorder.lose(LossCause::LinkBehind, 1, sample.time);
                    }
                }
                Ok(record) => {
                    self.unflushed_samples += usize::from(carries == Carries::Samples);
                    self.syscalls.iter_mut().for_each(|it| it.observe(&record));
                    self.recorder.record(&record, ring);
                }
                Err(records::Malformed) => {}
            }
        });
    }

    fn flush(&mut self, outbox: &Outbox) -> Result<(), Problem> {
        self.unflushed_samples = 0;
        let frames = self.recorder.take_frames();
        for frame in &frames {
            if let Frame::Module(module) = frame
                && module.kind == ModuleKind::Vdso
                && let Some(image) = self.recorder.files().take_image(&module.identity)
            {
                outbox.emit(&[Frame::Image(image)])?;
            }
        }
        // Each batch with its payloads stays far below the limit of a block, but many may not.
        let mut blocks = frames.split_inclusive(|frame| matches!(frame, Frame::Payloads(_)));
        blocks.try_for_each(|frames| outbox.emit(frames))?;
        let shed = outbox.backlog() >= SHED_SAMPLES_AT;
        self.syscalls.iter_mut().for_each(|it| it.flush(outbox, shed));
        let mut steps = self.scheduler.iter_mut().flat_map(|it| it.take_frames(shed));
        steps.try_for_each(|frame| outbox.emit(&[frame]))
    }

    fn set_enabled(&mut self, on: bool) -> std::io::Result<()> {
        self.scheduler.iter().try_for_each(|it| it.set_enabled(on))?;
        self.blocked_stacks.iter_mut().try_for_each(|it| it.set_enabled(on))?;
        self.opened.set_sampling(on)
    }

    fn keep_house(&mut self, outbox: &Outbox) -> Result<(), Problem> {
        if let Some(layout) = self.kernel.as_mut().filter(|layout| kernel::modules_changed(layout))
        {
            *layout = kernel::layout();
            self.recorder.set_kernel(layout);
            outbox.send(Message::Kallsyms(kernel::kallsyms_key(layout, &self.boot_id)));
        }
        let revived = self.opened.follow_hotplug(&identity::online_cpus(), &mut self.rings);
        if revived.is_empty() {
            return Ok(());
        }
        for &cpu in &revived {
            self.scheduler.iter_mut().for_each(|it| it.follow(cpu, &mut self.rings));
        }
        self.blocked_stacks.iter_mut().for_each(BlockedStacks::reopen_soon);
        seed::after_gap(&mut self.recorder);
        let note =
            Problem::new(format!("CPU {} came online during the run", format_cpu_list(&revived)));
        outbox.note(note.note("its first two seconds may have no samples"))
    }
}

impl Instrument for Sampler {
    fn idle_until(&mut self, deadline: Nanoseconds, stop: &Stop) {
        while !stop.is_requested() && sys::now() < deadline {
            self.wait(stop, deadline);
            self.drain(0);
        }
    }

    fn enable(&mut self) -> Result<(), Problem> {
        self.set_enabled(true)
            .map_err(|error| Problem::new(format!("cannot start sampling: {error}")))
    }

    fn run(mut self: Box<Self>, stop: &Stop, outbox: &Outbox) -> Result<RingMemory, Problem> {
        let [mut flushed, mut kept_house, mut epoch_began] = [sys::now(); 3];
        while !stop.is_requested() {
            self.wait(stop, flushed + FLUSH_BY);
            self.drain(outbox.backlog());
            if let Some(stacks) = &mut self.blocked_stacks {
                stacks.adapt(&mut self.rings, &mut self.opened.sources)?;
            }
            let now = sys::now();
            if now >= flushed + FLUSH_FROM
                || self.unflushed_samples >= FLUSH_SAMPLES
                || self.scheduler.as_ref().is_some_and(Scheduler::wants_flush)
                || self.syscalls.as_ref().is_some_and(SyscallTracer::wants_flush)
            {
                flushed = now;
                self.flush(outbox)?;
                if self.epoch.is_some_and(|length| now - epoch_began >= length) {
                    epoch_began = now;
                    self.recorder.start_epoch();
                    self.scheduler.iter_mut().for_each(Scheduler::start_epoch);
                    outbox.send(Message::Epoch(now));
                }
            }
            if now >= kept_house + HOUSEKEEPING {
                kept_house = now;
                self.keep_house(outbox)?;
            }
        }
        // Closing the events stops them too, so a failure here loses nothing.
        let _ = self.set_enabled(false);
        self.drain(outbox.backlog());
        self.rings.prompt_loss_reports();
        self.drain(outbox.backlog());
        self.syscalls.iter_mut().for_each(SyscallTracer::give_up_open_calls);
        self.flush(outbox)?;

        let Self { rings, .. } = *self;
        let (mapped, with_rings) = (rings.mapped_bytes(), procfs::own_memory("VmRSS"));
        drop(rings);
        Ok(RingMemory { mapped, resident: with_rings.saturating_sub(procfs::own_memory("VmRSS")) })
    }
}

fn announce(plan: &Plan, off_cpu: bool, outbox: &Outbox) -> Result<(), Problem> {
    let waits =
        SampledEvent { name: SampledEvent::OFF_CPU.into(), rate: Rate::Period(1), is_clock: true };
    let mut frames =
        vec![Frame::Events(plan.events.iter().cloned().chain(off_cpu.then_some(waits)).collect())];
    frames.extend(off_cpu.then_some(Frame::BlockedStacks { event: plan.events.len() as u32 }));
    frames.extend(plan.tracepoints.iter().cloned().map(Frame::Tracepoint));
    outbox.emit(&frames)
}

fn map_rings(plan: &Plan, settings: &Sampling, context: &Context) -> Result<Rings, Problem> {
    let (online, sampled) = (&context.board.online_cpus, &context.target.cpus);
    let (record_bytes, page_size) = (attrs::record_bytes(settings), context.board.page_size.into());
    let traces = settings.scheduling.is_some()
        || !plan.tracepoints.is_empty()
        || !settings.probes.is_empty();
    let traced_bytes = if traces { TRACED_BYTES_PER_SECOND } else { 0 };
    let sizes = match settings.ring_size {
        Some(size) => RingSizes::chosen(size, record_bytes, page_size)?,
        None => RingSizes::plan(
            plan.samples_per_second().saturating_mul(record_bytes).max(traced_bytes),
            sampled.len()
                + if settings.scheduling == Some(Scheduling::OffCpu) { online.len() } else { 0 },
            context.board.memory_bytes,
            page_size,
        ),
    };
    let tasks = online.iter().map(|&cpu| (cpu, Carries::Tasks));
    let steps =
        online.iter().filter(|_| settings.scheduling.is_some()).map(|&cpu| (cpu, Carries::Steps));
    let has_samples = !plan.events.is_empty();
    let samples = sampled.iter().filter(|_| has_samples).map(|&cpu| (cpu, Carries::Samples));
    let wanted: Vec<_> = tasks.chain(steps).chain(samples).collect();
    Rings::map(&wanted, sizes, settings.ring_size.is_none(), page_size)
}
