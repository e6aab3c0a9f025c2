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

/// For each CPU, the times at which it changed hands. `None` is unknown.
pub(super) struct Occupancy(HashMap<u32, Vec<(Nanoseconds, Option<Occupant>)>>);

impl Occupancy {
    pub fn new(schedule: &Schedule) -> Self {
        // The thread, then each interrupt that broke into the one before.
        let mut cpus: HashMap<u32, (Vec<Option<Occupant>>, Vec<_>)> = HashMap::default();
        for &(time, cpu, step) in &schedule.steps {
            let (nested, changes) = cpus.entry(cpu).or_insert_with(|| (vec![None], Vec::new()));
            match step {
                Step::Wake { .. } => continue,
                Step::Switch { to, .. } => {
                    nested.truncate(1);
                    nested[0] = Some(Occupant::Thread(to));
                }
                Step::InterruptBegins(irq) => nested.push(Some(Occupant::Interrupt(irq))),
                Step::SoftInterruptBegins(kind) => nested.push(Some(Occupant::SoftInterrupt(kind))),
                Step::InterruptEnds => nested.truncate((nested.len() - 1).max(1)),
                Step::Lost(_) => {
                    *nested = vec![None];
                    changes.last_mut().into_iter().for_each(|last: &mut (_, _)| last.1 = None);
                }
            }
            changes.push((time, nested[nested.len() - 1]));
        }
        Self(cpus.into_iter().map(|(cpu, (_, changes))| (cpu, changes)).collect())
    }

    /// Who had the CPU in that time, and for how long at each turn.
    pub fn during(
        &self,
        cpu: u32,
        time: Range<Nanoseconds>,
    ) -> impl Iterator<Item = (Occupant, Nanoseconds)> {
        let changes = self.0.get(&cpu).map_or(&[][..], Vec::as_slice);
        let first = changes.partition_point(|change| change.0 <= time.start).saturating_sub(1);
        let turns = changes[first..].windows(2).take_while(move |turn| turn[0].0 < time.end);
        turns.filter_map(move |turn| {
            Some((turn[0].1?, turn[1].0.min(time.end).checked_sub(turn[0].0.max(time.start))?))
        })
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
