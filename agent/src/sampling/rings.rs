//! Each CPU's two rings, read as one stream in time order.
//!
//! Mappings, names, forks and exits have rings of their own, so a flood of samples can never push
//! out the records that give them meaning.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io;

use boardperf_wire::{Nanoseconds, Problem};
use rustix::event::{PollFd, PollFlags};

use super::sizing::RingSizes;
use crate::stop::{Stop, poll_until};
use crate::sys::attr::flag;
use crate::sys::{self, Attr, Event, Ring, Subject};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Carries {
    Tasks,
    Samples,
}

pub struct Rings {
    cpus: Vec<u32>,
    /// Every task ring, then every sample ring, so that task records win a tie in time.
    rings: Vec<Ring>,
    fronts: BinaryHeap<Reverse<(Nanoseconds, usize)>>,
}

impl Rings {
    /// With `shrink`, takes smaller rings where the locked-memory allowance demands it.
    pub fn map(
        cpus: &[u32],
        mut sizes: RingSizes,
        shrink: bool,
        page_size: u64,
    ) -> Result<(Self, RingSizes), Problem> {
        loop {
            // The first task record wakes the agent, which must open a file while it is there.
            let kinds = [(sizes.tasks, 1), (sizes.samples, sizes.samples / 3)];
            let each = kinds.into_iter().flat_map(|(size, wake_at)| {
                cpus.iter().map(move |&cpu| map_one(cpu, size, wake_at))
            });
            let error = match each.collect() {
                Ok(rings) => {
                    return Ok((
                        Self { cpus: cpus.to_vec(), rings, fronts: BinaryHeap::new() },
                        sizes,
                    ));
                }
                Err(error) => error,
            };
            sizes = sizes.halved(page_size).filter(|_| shrink).ok_or_else(|| {
                Problem::new(format!("cannot map sample rings of {} KiB: {error}", sizes.samples >> 10)).help(
                    "run as root, choose smaller ones with -m, or raise ulimit -l or kernel.perf_event_mlock_kb",
                )
            })?;
        }
    }

    /// The event to redirect others to.
    pub fn owner(&self, cpu: u32, carries: Carries) -> Option<&Event> {
        let first = if carries == Carries::Tasks { 0 } else { self.cpus.len() };
        Some(self.rings[first + self.cpus.iter().position(|&known| known == cpu)?].owner())
    }

    pub fn mapped_bytes(&self) -> u64 {
        self.rings.iter().map(|ring| ring.mapped_bytes() as u64).sum()
    }

    /// Sleeps until a ring wants reading, at most until `deadline`.
    pub fn wait(&self, stop: &Stop, deadline: Nanoseconds, wake_for_tasks: bool) {
        let rings = &self.rings[if wake_for_tasks { 0 } else { self.cpus.len() }..];
        let rings = rings.iter().map(|ring| PollFd::new(ring.owner(), PollFlags::IN));
        poll_until(&mut rings.chain([stop.poll_fd()]).collect::<Vec<_>>(), Some(deadline));
    }

    /// Hands over every record up to now. Later ones wait, as another ring may yet receive
    /// something that belongs before them.
    pub fn drain(&mut self, reader: &mut impl Reader) {
        let horizon = sys::now();
        for index in 0..self.rings.len() {
            self.rings[index].refresh();
            self.queue_front(index, horizon, reader);
        }
        while let Some(Reverse((_, index))) = self.fronts.pop() {
            let carries = self.carries(index);
            if let Some(record) = self.rings[index].front() {
                reader.take(carries, record);
            }
            self.rings[index].pop();
            self.queue_front(index, horizon, reader);
        }
    }

    fn queue_front(&mut self, index: usize, horizon: Nanoseconds, reader: &impl Reader) {
        let time = self.rings[index].front().map(|record| reader.time_of(record));
        self.fronts.extend(time.filter(|&time| time <= horizon).map(|time| Reverse((time, index))));
    }

    fn carries(&self, index: usize) -> Carries {
        if index < self.cpus.len() { Carries::Tasks } else { Carries::Samples }
    }
}

pub trait Reader {
    fn time_of(&self, record: &[u8]) -> Nanoseconds;
    fn take(&mut self, carries: Carries, record: &[u8]);
}

/// Events share a ring only if they share a clock.
pub fn on_our_clock(mut attr: Attr) -> Attr {
    attr.flags |= flag::USE_CLOCKID;
    Attr { clockid: libc::CLOCK_MONOTONIC, ..attr }
}

/// A ring belongs to an idle event on the agent itself. One on a profiled task would report a
/// hang-up for ever once that task had exited.
pub fn map_one(cpu: u32, size: u64, wake_at: u64) -> io::Result<Ring> {
    let mut attr = Attr { wakeup_watermark: wake_at as u32, ..on_our_clock(Attr::dummy()) };
    attr.flags |= flag::WATERMARK;
    Ring::map(
        Event::open(&attr, Subject::Task(std::process::id()), Some(cpu), None)?,
        size as usize,
    )
}
