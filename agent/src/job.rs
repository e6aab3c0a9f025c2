//! One measurement from start to end: open, start the command, wait, stop, sum up.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use boardperf_tables::{Catalog, Machine};
use boardperf_wire::{
    CpuTime, Ending, Exit, Frame, Job, Message, Nanoseconds, Outcome, Problem, Signal,
};
use rustix::time::ClockId;

use crate::access::Access;
use crate::command::{self, Held, Running};
use crate::fetch::Shelf;
use crate::instrument::{self, Context, Instrument, RingMemory};
use crate::outbox::Outbox;
use crate::stop::Stop;
use crate::target::Target;
use crate::{identity, procfs, sys};

/// How often to look whether attached tasks have ended.
const WATCH_INTERVAL: Nanoseconds = 250_000_000;

pub enum Control {
    Stop,
    Signal(Signal),
    CommandExited(Exit),
}

pub struct Supervisor {
    pub outbox: Outbox,
    pub shelf: Shelf,
    pub control: Sender<Control>,
    pub controls: Receiver<Control>,
}

type Instruments = Vec<Box<dyn Instrument>>;
type Worker = JoinHandle<Result<RingMemory, Problem>>;

impl Supervisor {
    pub fn run(self, job: &Job, held: Option<Held>) -> Result<Outcome, Problem> {
        let agent_before = sys::read_clock(ClockId::ProcessCPUTime);
        let (target, mut instruments) = self.open(job, held.as_ref().map(Held::pid))?;
        let stop = Stop::new().map_err(|error| Problem::new(format!("cannot start: {error}")))?;
        let children_before = sys::process::children_cpu();
        let consumed_before = target.consumed().filter(|_| job.delay == 0);
        if job.delay == 0 {
            instruments.iter_mut().try_for_each(|instrument| instrument.enable())?;
        }
        let start = sys::now().saturating_add(job.delay);
        let command = held.map(Held::release).transpose()?;
        self.outbox.send(Message::Started);
        let asleep_before = sys::time_suspended();
        let announced = self.outbox.emit(&[Frame::Started(start)]);
        let delayed_until = (job.delay > 0).then_some(start);
        let workers: Vec<_> =
            instruments.into_iter().map(|it| self.drive(it, delayed_until, &stop)).collect();

        let exit =
            self.wait(&target, command, job.duration.map(|length| start.saturating_add(length)));
        let end = sys::now();
        stop.request();
        if command.is_some() && exit.is_none() {
            self.end_command();
        }
        let consumed =
            consumed_before.zip(target.consumed()).map(|(before, after)| since(before, after));
        let rings = join(workers)?;
        announced?;
        if let seconds @ 1.. = sys::time_suspended().saturating_sub(asleep_before) / 1_000_000_000 {
            let note =
                format!("the board was suspended for {seconds} s, which all times leave out");
            self.outbox.note(Problem::new(note))?;
        }
        self.outbox.emit(&[Frame::Ended(Ending {
            time: end,
            consumed,
            agent_cpu: sys::read_clock(ClockId::ProcessCPUTime).saturating_sub(agent_before),
            agent_memory_bytes: procfs::own_memory("VmHWM").saturating_sub(rings.resident),
            ring_bytes: rings.mapped,
        })])?;
        let command_cpu = command.map(|_| since(children_before, sys::process::children_cpu()));
        Ok(Outcome { exit, elapsed: end.saturating_sub(start), command_cpu })
    }

    fn open(&self, job: &Job, command: Option<u32>) -> Result<(Arc<Target>, Instruments), Problem> {
        command::raise_file_limit();
        let board = identity::board();
        let Some(&first_cpu) = board.online_cpus.first() else {
            return Err(identity::no_cpus());
        };
        let access = Access::probe(first_cpu)?;
        let target = Arc::new(Target::resolve(job, command, &board.online_cpus, access)?);
        let catalog = Catalog::new(Machine::local(), &job.board)?;
        let (outbox, shelf) = (&self.outbox, &self.shelf);
        outbox.emit(&[Frame::Board(board.clone())])?;
        let context =
            Context { board: &board, catalog: &catalog, target: &target, access, outbox, shelf };
        let opened =
            job.measurements.iter().map(|measurement| instrument::open(measurement, &context));
        let instruments = opened.collect::<Result<_, _>>()?;
        outbox.emit(&[Frame::Tables(catalog.in_use())])?;
        Ok((target, instruments))
    }

    fn drive(
        &self,
        mut instrument: Box<dyn Instrument>,
        delayed_until: Option<Nanoseconds>,
        stop: &Stop,
    ) -> Worker {
        let (outbox, control, stop) = (self.outbox.clone(), self.control.clone(), stop.clone());
        thread::spawn(move || {
            // Ahead of the load that it measures, where the user may ask for that.
            sys::set_thread_niceness(-10);
            let enabled = delayed_until.map_or(Ok(()), |deadline| {
                instrument.idle_until(deadline, &stop);
                instrument.enable()
            });
            let result = enabled.and_then(|()| instrument.run(&stop, &outbox));
            if result.is_err() {
                let _ = control.send(Control::Stop);
            }
            result
        })
    }

    /// Gives the command's status if its exit is what ended the wait.
    fn wait(
        &self,
        target: &Target,
        command: Option<Running>,
        deadline: Option<Nanoseconds>,
    ) -> Option<Exit> {
        let patience = if target.attached().is_some() { WATCH_INTERVAL } else { u32::MAX.into() };
        loop {
            let left = deadline.map_or(patience, |deadline| deadline.saturating_sub(sys::now()));
            match (self.controls.recv_timeout(Duration::from_nanos(left.min(patience))), command) {
                (Ok(Control::CommandExited(exit)), _) => return Some(exit),
                (Ok(Control::Signal(signal)), Some(command)) => command.signal(signal),
                (Ok(_) | Err(RecvTimeoutError::Disconnected), _) => return None,
                (Err(RecvTimeoutError::Timeout), _) => {
                    let running =
                        |stat: Option<procfs::Stat>| stat.is_some_and(|stat| stat.running);
                    let all_gone = target.attached().is_some_and(|mut tasks| !tasks.any(running));
                    if all_gone || deadline.is_some_and(|deadline| sys::now() >= deadline) {
                        return None;
                    }
                }
            }
        }
    }

    fn end_command(&self) {
        command::tree::terminate();
        // Its CPU time counts only once it has been waited for.
        while let Ok(Control::Stop | Control::Signal(_)) =
            self.controls.recv_timeout(Duration::from_secs(1))
        {}
    }
}

fn join(workers: Vec<Worker>) -> Result<RingMemory, Problem> {
    let results: Vec<_> = workers.into_iter().map(JoinHandle::join).collect();
    results.into_iter().try_fold(RingMemory::default(), |sum, result| {
        let rings = result.map_err(|_| Problem::new("a measuring thread failed"))??;
        Ok(RingMemory {
            mapped: sum.mapped + rings.mapped,
            resident: sum.resident + rings.resident,
        })
    })
}

fn since(before: CpuTime, after: CpuTime) -> CpuTime {
    CpuTime {
        user: after.user.saturating_sub(before.user),
        kernel: after.kernel.saturating_sub(before.kernel),
    }
}
