//! Samples with stacks: from the kernel's rings, through the recorder, to the outbox.

mod attrs;
pub mod choice;
pub mod files;
pub mod kernel;
mod opened;
mod plan;
mod rings;
mod seed;
mod sizing;

use boardperf_records::{self as records, Config, KernelLayout, Record, Recorder};
use boardperf_wire::{
    CallGraph, Frame, LossCause, Message, ModuleKind, Nanoseconds, Problem, Sampling,
    format_cpu_list,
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
}

impl Sampler {
    pub fn open(settings: &Sampling, context: &Context) -> Result<Self, Problem> {
        let &Context { board, target, outbox, .. } = context;
        let plan = Plan::new(settings, context)?;
        outbox.emit(&[Frame::Events(plan.events.clone())])?;
        let mut rings = map_rings(&plan, settings, context)?;
        let mut attrs =
            plan.groups.iter().flat_map(|group| &group.members).map(|member| member.attr);
        let kernel = attrs.any(|attr| attr.flags & flag::EXCLUDE_KERNEL == 0).then(kernel::layout);
        let opened = Opened::new(plan, target.clone(), &board.online_cpus, &mut rings)?;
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
        self.rings.drain(|carries, bytes| {
            let source = || self.opened.sources.get(&attrs::COMMON_LAYOUT.event_id(bytes)?);
            let (ring, layout) = match carries {
                Carries::Tasks => (records::Ring::Tasks, &attrs::COMMON_LAYOUT),
                Carries::Samples => {
                    let (event, layout) = source().unwrap_or(&(0, attrs::COMMON_LAYOUT));
                    (records::Ring::Samples { event: *event }, layout)
                }
            };
            self.tasks_are_busy |= carries == Carries::Tasks;
            match layout.parse(bytes) {
                Ok(Record::Sample(sample)) if backlog >= SHED_SAMPLES_AT => {
                    if self.recorder.follows(sample.task) {
                        self.recorder.lose(LossCause::LinkBehind, 1, sample.time);
                    }
                }
                Ok(record) => {
                    self.unflushed_samples += usize::from(carries == Carries::Samples);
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
        outbox.emit(&frames)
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
        self.opened
            .set_sampling(true)
            .map_err(|error| Problem::new(format!("cannot start sampling: {error}")))
    }

    fn run(mut self: Box<Self>, stop: &Stop, outbox: &Outbox) -> Result<RingMemory, Problem> {
        let [mut flushed, mut kept_house, mut epoch_began] = [sys::now(); 3];
        while !stop.is_requested() {
            self.wait(stop, flushed + FLUSH_BY);
            self.drain(outbox.backlog());
            let now = sys::now();
            if now >= flushed + FLUSH_FROM || self.unflushed_samples >= FLUSH_SAMPLES {
                flushed = now;
                self.flush(outbox)?;
                if self.epoch.is_some_and(|length| now - epoch_began >= length) {
                    epoch_began = now;
                    self.recorder.start_epoch();
                    outbox.send(Message::Epoch(now));
                }
            }
            if now >= kept_house + HOUSEKEEPING {
                kept_house = now;
                self.keep_house(outbox)?;
            }
        }
        // Closing the events stops them too, so a failure here loses nothing.
        let _ = self.opened.set_sampling(false);
        self.drain(outbox.backlog());
        self.rings.prompt_loss_reports();
        self.drain(outbox.backlog());
        self.flush(outbox)?;

        let Self { rings, .. } = *self;
        let (mapped, with_rings) = (rings.mapped_bytes(), procfs::own_memory("VmRSS"));
        drop(rings);
        Ok(RingMemory { mapped, resident: with_rings.saturating_sub(procfs::own_memory("VmRSS")) })
    }
}

fn map_rings(plan: &Plan, settings: &Sampling, context: &Context) -> Result<Rings, Problem> {
    let (online, sampled) = (&context.board.online_cpus, &context.target.cpus);
    let (record_bytes, page_size) = (attrs::record_bytes(settings), context.board.page_size.into());
    let sizes = match settings.ring_size {
        Some(size) => RingSizes::chosen(size, record_bytes, page_size)?,
        None => RingSizes::plan(
            plan.samples_per_second().saturating_mul(record_bytes),
            sampled.len(),
            page_size,
        ),
    };
    let tasks = online.iter().map(|&cpu| (cpu, Carries::Tasks));
    let wanted: Vec<_> = tasks.chain(sampled.iter().map(|&cpu| (cpu, Carries::Samples))).collect();
    Rings::map(&wanted, sizes, settings.ring_size.is_none(), page_size)
}
