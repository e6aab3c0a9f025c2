//! The samples of each event, as columns in time order.

use boardperf_profile::{Interner, Timeline};
use serde::Serialize;

use crate::clock::Clock;
use crate::columns::{Blobs, Column, Stored};
use crate::stacks::StackList;
use crate::threads::Threads;

pub struct Samples {
    /// One for each of the timeline's events.
    pub tables: Vec<Table<Column>>,
    /// What the columns' numbers stand for.
    pub stacks: StackList,
    pub cpus: Vec<u32>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Table<C = Stored> {
    /// Ticks since the sample before.
    step: C,
    thread: C,
    cpu: C,
    stack: C,
    period: C,
    /// What a period of 1 stands for. It is above 1 only where periods would not fit 32 bits.
    period_unit: u64,
}

impl Samples {
    pub fn new(timeline: &Timeline, clock: Clock, threads: &Threads) -> Self {
        let profile = timeline.profile;
        let mut tables: Vec<Table<Column>> =
            profile.events.iter().map(|_| Table::default()).collect();
        for sample in profile.samples.iter() {
            let unit = &mut tables[sample.event as usize].period_unit;
            *unit = (*unit).max((sample.period >> 32) + 1);
        }
        let mut last_ticks = vec![0; tables.len()];
        let mut stacks = StackList::new(timeline);
        let mut cpus = Interner::default();
        for sample in timeline.samples() {
            let (table, ticks) = (&mut tables[sample.event as usize], clock.ticks(sample.time));
            table
                .step
                .push(ticks - std::mem::replace(&mut last_ticks[sample.event as usize], ticks));
            table.thread.push(threads.index(sample.thread));
            table.cpu.push(cpus.intern(sample.cpu));
            table.stack.push(stacks.count(&sample));
            table.period.push((sample.period / table.period_unit) as u32);
        }
        let tables =
            timeline.events.iter().map(|&event| std::mem::take(&mut tables[event as usize]));
        Self { tables: tables.collect(), stacks, cpus: cpus.into_values() }
    }
}

impl Table<Column> {
    pub fn store(self, blobs: &mut Blobs) -> Table {
        let Self { step, thread, cpu, stack, period, period_unit } = self;
        let [step, thread, cpu, stack, period] =
            [step, thread, cpu, stack, period].map(|column| column.store(blobs));
        Table { step, thread, cpu, stack, period, period_unit }
    }
}
