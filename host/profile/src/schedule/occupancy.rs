//! What had each CPU at each moment.

use std::ops::Range;

use boardperf_wire::{Nanoseconds, Step};
use foldhash::HashMap;

use super::Schedule;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Occupant {
    /// 0 is the idle task.
    Thread(u32),
    Interrupt(u32),
    SoftInterrupt(u32),
}

/// Follows the steps forward, as far as it is asked about.
pub(super) struct Occupancy<'a> {
    ahead: &'a [(Nanoseconds, u32, Step)],
    cpus: HashMap<u32, Cpu>,
}

/// An occupant of `None` is unknown.
#[derive(Default)]
struct Cpu {
    thread: Option<Occupant>,
    /// Each broke into the one before.
    interrupts: Vec<Occupant>,
    /// The times at which it changed hands.
    changes: Vec<(Nanoseconds, Option<Occupant>)>,
}

impl<'a> Occupancy<'a> {
    pub fn new(schedule: &'a Schedule) -> Self {
        Self { ahead: &schedule.steps, cpus: HashMap::default() }
    }

    /// Who had the CPU in that time, and for how long at each turn, the last first.
    pub fn during(
        &mut self,
        cpu: u32,
        time: Range<Nanoseconds>,
    ) -> impl Iterator<Item = (Occupant, Nanoseconds)> + Clone {
        while let [(at, cpu, step), rest @ ..] = self.ahead
            && *at <= time.end
        {
            self.cpus.entry(*cpu).or_default().take(*at, *step);
            self.ahead = rest;
        }
        let changes = self.cpus.get(&cpu).map_or(&[][..], |cpu| &cpu.changes);
        let turns = changes.array_windows().rev().take_while(move |[_, next]| next.0 > time.start);
        turns.filter_map(move |[turn, next]| {
            Some((turn.1?, next.0.min(time.end).checked_sub(turn.0.max(time.start))?))
        })
    }
}

impl Cpu {
    fn take(&mut self, time: Nanoseconds, step: Step) {
        match step {
            Step::Wake { .. } => return,
            Step::Switch { to, .. } => {
                self.thread = Some(Occupant::Thread(to));
                self.interrupts.clear();
            }
            Step::InterruptBegins(irq) => self.interrupts.push(Occupant::Interrupt(irq)),
            Step::SoftInterruptBegins(kind) => self.interrupts.push(Occupant::SoftInterrupt(kind)),
            Step::InterruptEnds => _ = self.interrupts.pop(),
            Step::Lost(_) | Step::CameOnline => {
                self.thread = None;
                self.interrupts.clear();
                self.changes.last_mut().into_iter().for_each(|last| last.1 = None);
            }
        }
        self.changes.push((time, self.interrupts.last().copied().or(self.thread)));
    }
}

impl Schedule {
    /// Not escaped.
    pub fn occupant_name(&self, occupant: Occupant) -> String {
        const SOFT: [&str; 10] = [
            "HI", "TIMER", "NET_TX", "NET_RX", "BLOCK", "IRQ_POLL", "TASKLET", "SCHED", "HRTIMER",
            "RCU",
        ];
        match occupant {
            Occupant::Thread(tid) => self.thread_name(tid),
            Occupant::Interrupt(irq) => {
                format!("irq {irq} ({})", self.interrupts.get(&irq).map_or("?", String::as_str))
            }
            Occupant::SoftInterrupt(kind) => {
                format!("softirq {}", SOFT.get(kind as usize).unwrap_or(&"?"))
            }
        }
    }
}
