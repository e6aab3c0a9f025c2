//! Every switch and wake-up on every CPU, boiled down from some 100 bytes to a few.
//!
//! The whole system is followed, since any task may wake or displace the ones of interest.

use std::collections::HashMap;
use std::io;

use boardperf_records::{Layout, Record, Sample, Task, sample_type};
use boardperf_wire::{
    Frame, Leaving, Nanoseconds, Problem, ScheduleBatch, ScheduledThread, Step, Thread, TraceField,
    TraceFormat,
};
use foldhash::fast::FixedState;

use super::{cannot_follow, tracepoint_attr};
use crate::instrument::Context;
use crate::sampling::attrs::{self, COMMON_LAYOUT};
use crate::sampling::rings::{Carries, Rings};
use crate::sys::{self, Attr, Event, Subject};

const LAYOUT: Layout =
    Layout { sample_type: COMMON_LAYOUT.sample_type | sample_type::RAW, ..COMMON_LAYOUT };
/// Keeps a frame far below the size limit of a block.
const BATCH_STEPS: usize = 1 << 15;
/// Past this, threads are stated afresh, so that a process storm costs no memory.
const MAX_THREADS: usize = 4096;
/// The bits of `common_flags` for a hard and a soft interrupt.
const IN_INTERRUPT: i64 = 0x18;

#[derive(Clone, Copy)]
enum Kind {
    Switch,
    Wake,
    Interrupt,
    SoftInterrupt,
    InterruptEnd,
}

/// Each tracepoint with the fields that are read from it, in the order that `step` wants them.
const POINTS: [(&str, &str, Kind, &[&str]); 7] = [
    (
        "sched",
        "sched_switch",
        Kind::Switch,
        &["prev_pid", "prev_comm", "prev_state", "next_pid", "next_comm"],
    ),
    // `sched_wakeup` may fire on the woken thread's CPU, where the waker is not known.
    ("sched", "sched_waking", Kind::Wake, &["pid", "common_flags", "common_pid"]),
    ("sched", "sched_wakeup_new", Kind::Wake, &["pid", "common_flags", "common_pid"]),
    ("irq", "irq_handler_entry", Kind::Interrupt, &["irq", "name"]),
    ("irq", "irq_handler_exit", Kind::InterruptEnd, &[]),
    ("irq", "softirq_entry", Kind::SoftInterrupt, &["vec"]),
    ("irq", "softirq_exit", Kind::InterruptEnd, &[]),
];

pub struct Scheduler {
    attrs: Vec<Attr>,
    /// Each with its CPU.
    events: Vec<(u32, Event)>,
    /// By the ID that begins a tracepoint's bytes.
    points: Vec<(u16, Kind, Vec<TraceField>)>,
    log: Log,
}

#[derive(Default)]
struct Log {
    frames: Vec<Frame>,
    batch: ScheduleBatch,
    time: Nanoseconds,
    /// What was last stated of each thread: its name, and its process and whether it is followed.
    threads: HashMap<u32, (Vec<u8>, (u32, bool)), FixedState>,
    interrupts: Vec<u32>,
}

impl Scheduler {
    pub fn open(interrupts: bool, context: &Context, rings: &mut Rings) -> Result<Self, Problem> {
        let (mut attrs, mut points) = (Vec::new(), Vec::new());
        for (system, name, kind, fields) in POINTS {
            if system == "irq" && !interrupts {
                continue;
            }
            let attr = attrs::every_hit(tracepoint_attr(system, name, context)?);
            let format =
                context.catalog.machine().tracepoint_format(&format!("{system}:{name}"))?;
            let format = TraceFormat::parse(&format);
            let fields: Option<_> = fields.iter().map(|name| format.field(name).cloned()).collect();
            let fields = fields.ok_or_else(|| {
                Problem::new(format!("this kernel's {name} lacks a field that Linux 5.4 has"))
                    .help(format!("record it as a plain event, with -e {system}:{name}"))
            })?;
            points.push((attr.config as u16, kind, fields));
            attrs.push(attr);
        }
        let mut scheduler = Self { attrs, events: Vec::new(), points, log: Log::default() };
        let mut cpus = context.board.online_cpus.iter();
        cpus.try_for_each(|&cpu| scheduler.open_on(cpu, rings)).map_err(cannot_follow)?;
        Ok(scheduler)
    }

    fn open_on(&mut self, cpu: u32, rings: &mut Rings) -> io::Result<()> {
        self.events.retain(|event| event.0 != cpu);
        for attr in &self.attrs {
            let event = Event::open(attr, Subject::All, Some(cpu), None)?;
            event.write_to(rings.owner(cpu, Carries::Steps)?)?;
            self.events.push((cpu, event));
        }
        Ok(())
    }

    /// For a CPU that has come online.
    pub fn follow(&mut self, cpu: u32, rings: &mut Rings) {
        // This fails if it has gone again, and is then tried at its next return.
        let _ = self.open_on(cpu, rings).and_then(|()| self.set_enabled(true));
        self.log.push(sys::now(), cpu, Step::CameOnline);
    }

    pub fn set_enabled(&self, on: bool) -> io::Result<()> {
        let mut events = self.events.iter().map(|(_, event)| event);
        events.try_for_each(if on { Event::enable } else { Event::disable })
    }

    /// Takes a record of a ring of [`Carries::Steps`]. Gives the time and the thread if one left
    /// its CPU, and whether that thread is followed.
    pub fn take(
        &mut self,
        bytes: &[u8],
        follows: impl Fn(Task) -> bool,
    ) -> Option<(Nanoseconds, u32, bool)> {
        match LAYOUT.parse(bytes).ok()? {
            Record::Sample(sample) => {
                let (step, followed) = self.step(&sample, follows)?;
                self.log.push(sample.time, sample.cpu, step);
                let Step::Switch { from, .. } = step else { return None };
                Some((sample.time, from, followed))
            }
            Record::Lost { count, time } => {
                // A record that is no sample ends with its CPU and its event's ID.
                let cpu = *bytes.get(bytes.len().checked_sub(16)?..)?.first_chunk()?;
                self.log.push(time, u32::from_le_bytes(cpu), Step::Lost(count));
                None
            }
            _ => None,
        }
    }

    fn step(&mut self, sample: &Sample, follows: impl Fn(Task) -> bool) -> Option<(Step, bool)> {
        let id = u16::from_le_bytes(*sample.raw.first_chunk()?);
        let (_, kind, fields) = self.points.iter().find(|point| point.0 == id)?;
        let number = |field: usize| fields[field].integer(sample.raw);
        let text = |field: usize| fields[field].text(sample.raw);
        let step = match kind {
            Kind::Switch => {
                let (from, to) = (number(0)? as u32, number(3)? as u32);
                let followed = from != 0 && follows(sample.task);
                // The last switch of a thread that was reaped no longer says whose it was.
                let standing = (sample.task.tid != u32::MAX).then_some((sample.task.pid, followed));
                self.log.state(from, text(1)?, standing);
                self.log.state(to, text(4)?, None);
                return Some((Step::Switch { from, why: leaving(number(2)?), to }, followed));
            }
            Kind::Wake => {
                let waker = (number(1)? & IN_INTERRUPT == 0).then_some(number(2)? as u32);
                Step::Wake { thread: number(0)? as u32, waker }
            }
            Kind::Interrupt => {
                let irq = number(0)? as u32;
                if !self.log.interrupts.contains(&irq) {
                    self.log.interrupts.push(irq);
                    self.log.batch.interrupts.push((irq, String::from_utf8_lossy(text(1)?).into()));
                }
                Step::InterruptBegins(irq)
            }
            Kind::SoftInterrupt => Step::SoftInterruptBegins(number(0)? as u32),
            Kind::InterruptEnd => Step::InterruptEnds,
        };
        Some((step, false))
    }

    /// Whether a full batch waits.
    pub fn wants_flush(&self) -> bool {
        !self.log.frames.is_empty()
    }

    /// With `shed`, the steps are dropped, and only their absence is told.
    pub fn take_frames(&mut self, shed: bool) -> Vec<Frame> {
        self.log.close();
        let mut frames = std::mem::take(&mut self.log.frames);
        for frame in frames.iter_mut().filter(|_| shed) {
            let Frame::Schedule(batch) = frame else { continue };
            let end = batch.steps.iter().fold(0i64, |time, step| time.wrapping_add(step.0));
            let mut counts = std::collections::BTreeMap::new();
            batch.steps.drain(..).for_each(|(_, cpu, _)| *counts.entry(cpu).or_insert(0) += 1);
            batch.steps.extend(counts.into_iter().map(|(cpu, count)| (0, cpu, Step::Lost(count))));
            batch.steps[0].0 = end;
        }
        frames
    }

    pub fn start_epoch(&mut self) {
        self.log.threads.clear();
        self.log.interrupts.clear();
    }
}

impl Log {
    fn push(&mut self, time: Nanoseconds, cpu: u32, step: Step) {
        self.batch.steps.push((time.wrapping_sub(self.time) as i64, cpu, step));
        self.time = time;
        if self.batch.steps.len() >= BATCH_STEPS {
            self.close();
        }
    }

    fn close(&mut self) {
        if !self.batch.steps.is_empty() {
            self.frames.push(Frame::Schedule(std::mem::take(&mut self.batch)));
            self.time = 0;
        }
    }

    fn state(&mut self, tid: u32, comm: &[u8], standing: Option<(u32, bool)>) {
        let known = self.threads.get(&tid);
        let standing = standing.or(known.map(|known| known.1)).unwrap_or((0, false));
        if tid == 0 || known.is_some_and(|known| known.0 == comm && known.1 == standing) {
            return;
        }
        if self.threads.len() >= MAX_THREADS {
            self.threads.clear();
        }
        self.threads.insert(tid, (comm.into(), standing));
        let thread = Thread { pid: standing.0, tid, comm: String::from_utf8_lossy(comm).into() };
        self.batch.threads.push(ScheduledThread { thread, followed: standing.1 });
    }
}

/// `prev_state` has had these bits since Linux 4.14. Those above mark a preemption.
fn leaving(state: i64) -> Leaving {
    match state & 0xff {
        0 => Leaving::Preempted,
        0x02 => Leaving::Blocks,
        0x10 | 0x20 => Leaving::Exits,
        _ => Leaving::Sleeps,
    }
}
