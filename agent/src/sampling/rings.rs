//! Each CPU's rings, read as one stream in time order.
//!
//! Mappings, names, forks and exits have rings of their own, so a flood of samples can never push
//! out the records that give them meaning.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io;

use boardperf_wire::{Nanoseconds, Problem};
use rustix::event::{PollFd, PollFlags};

use super::attrs;
use super::sizing::RingSizes;
use crate::stop::{Stop, poll_until};
use crate::sys::attr::flag;
use crate::sys::{self, Attr, Event, Ring, Subject};

/// With less room than the largest record, one may have been lost.
const LARGEST_RECORD: usize = 64 << 10;
const LARGEST_WITHOUT_STACK: usize = 256;

/// In this order, so that task records win a tie in time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Carries {
    Tasks,
    Samples,
    /// The scheduler's, which a flood of stacks must not push out either.
    Steps,
}

pub struct Rings {
    pub sizes: RingSizes,
    rings: Vec<CpuRing>,
    horizon: Nanoseconds,
    fronts: BinaryHeap<Reverse<(Nanoseconds, Carries, usize)>>,
}

struct CpuRing {
    cpu: u32,
    carries: Carries,
    ring: Ring,
    was_full: bool,
}

impl Rings {
    /// With `shrink`, takes smaller rings where the locked-memory allowance demands it.
    pub fn map(
        wanted: &[(u32, Carries)],
        mut sizes: RingSizes,
        shrink: bool,
        page_size: u64,
    ) -> Result<Self, Problem> {
        loop {
            let mut rings =
                Self { sizes, rings: Vec::new(), horizon: 0, fronts: BinaryHeap::new() };
            let Err(error) =
                wanted.iter().try_for_each(|&(cpu, carries)| rings.owner(cpu, carries).map(drop))
            else {
                return Ok(rings);
            };
            sizes = sizes.halved(page_size).filter(|_| shrink).ok_or_else(|| {
                Problem::new(format!("cannot map sample rings of {} KiB: {error}", sizes.samples >> 10)).help(
                    "run as root, choose smaller ones with -m, or raise ulimit -l or kernel.perf_event_mlock_kb",
                )
            })?;
        }
    }

    /// The event to redirect others to. Maps the ring if it is not there yet.
    ///
    /// It is an idle event on the agent itself, because one on a profiled task would report a
    /// hang-up for ever once that task had exited.
    pub fn owner(&mut self, cpu: u32, carries: Carries) -> io::Result<&Event> {
        let found = self.rings.iter().position(|ring| (ring.cpu, ring.carries) == (cpu, carries));
        let index = found.unwrap_or(self.rings.len());
        if found.is_none() {
            let (size, wake_at) = match carries {
                // At once, to open a mapped file while it is still there.
                Carries::Tasks => (self.sizes.tasks, 1),
                Carries::Samples | Carries::Steps => (self.sizes.samples, self.sizes.wake_at()),
            };
            let mut attr = Attr { wakeup_watermark: wake_at as u32, ..attrs::side_records(0) };
            attr.flags |= flag::WATERMARK;
            let owner = Event::open(&attr, Subject::Task(std::process::id()), Some(cpu), None)?;
            self.rings.push(CpuRing {
                cpu,
                carries,
                ring: Ring::map(owner, size as usize)?,
                was_full: false,
            });
        }
        Ok(self.rings[index].ring.owner())
    }

    pub fn mapped_bytes(&self) -> u64 {
        self.rings.iter().map(|it| it.ring.mapped_bytes() as u64).sum()
    }

    /// Sleeps until a ring wants reading, at most until `deadline`.
    pub fn wait(&self, stop: &Stop, deadline: Nanoseconds, wake_for_tasks: bool) {
        let wakers = self.rings.iter().filter(|it| wake_for_tasks || it.carries != Carries::Tasks);
        let wakers = wakers.map(|it| PollFd::new(it.ring.owner(), PollFlags::IN));
        poll_until(&mut wakers.chain([stop.poll_fd()]).collect::<Vec<_>>(), Some(deadline));
    }

    /// Makes ready every record up to now. Later ones wait, as another ring may yet receive
    /// something that belongs before them.
    ///
    /// Gives that time if a ring of samples has been full. The kernel tells of a loss only with
    /// that CPU's next record, which may come long after other CPUs' records.
    pub fn refresh(&mut self) -> Option<Nanoseconds> {
        self.horizon = sys::now();
        let mut has_overflowed = false;
        for it in &mut self.rings {
            let room = it.ring.refresh();
            it.was_full |= room < LARGEST_RECORD;
            has_overflowed |= it.carries == Carries::Samples && room < LARGEST_WITHOUT_STACK;
        }
        has_overflowed.then_some(self.horizon)
    }

    /// Hands over the records that are ready.
    pub fn drain(&mut self, mut take: impl FnMut(Carries, &[u8])) {
        (0..self.rings.len()).for_each(|index| self.queue_front(index));
        while let Some(Reverse((_, carries, index))) = self.fronts.pop() {
            let ring = &mut self.rings[index].ring;
            ring.front().into_iter().for_each(|record| take(carries, record));
            ring.pop();
            self.queue_front(index);
        }
    }

    /// The kernel reports losses only ahead of a ring's next record. So that those of the last
    /// moments count too, write one: visit the CPU and rename this thread there.
    pub fn prompt_loss_reports(&self) {
        for it in self.rings.iter().filter(|it| it.was_full) {
            let prompt = || {
                sys::run_only_on([it.cpu])?;
                let event = Event::open(
                    &attrs::side_records(flag::COMM),
                    Subject::Task(0),
                    Some(it.cpu),
                    None,
                )?;
                event.write_to(it.ring.owner())?;
                event.enable()?;
                io::Result::Ok(rustix::thread::set_name(&rustix::thread::name()?)?)
            };
            let _ = prompt();
        }
    }

    fn queue_front(&mut self, index: usize) {
        let (it, horizon) = (&mut self.rings[index], self.horizon);
        let time = it.ring.front().map(|record| attrs::COMMON_LAYOUT.time(record).unwrap_or(0));
        self.fronts.extend(
            time.filter(|&time| time <= horizon).map(|time| Reverse((time, it.carries, index))),
        );
    }
}
