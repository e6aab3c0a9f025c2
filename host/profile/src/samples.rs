//! Millions of samples in little memory: columns, each as narrow as its values allow.

use boardperf_wire::{Nanoseconds, NodeId, Sample, ThreadId};

/// Samples in the order they arrived, which is close to time order.
#[derive(Default)]
pub struct SampleTable {
    times: Vec<Nanoseconds>,
    threads: Column,
    cpus: Column,
    events: Column,
    periods: Column,
    stacks: Column,
}

impl SampleTable {
    pub fn len(&self) -> usize {
        self.times.len()
    }

    pub fn is_empty(&self) -> bool {
        self.times.is_empty()
    }

    pub fn times(&self) -> &[Nanoseconds] {
        &self.times
    }

    #[inline]
    pub fn get(&self, row: usize) -> Sample {
        Sample {
            time: self.times[row],
            thread: ThreadId(self.threads.get(row) as u32),
            cpu: self.cpus.get(row) as u32,
            event: self.events.get(row) as u32,
            period: self.periods.get(row),
            stack: NodeId(self.stacks.get(row) as u32),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Sample> {
        (0..self.len()).map(|row| self.get(row))
    }

    pub fn in_time_order(&self) -> impl Iterator<Item = Sample> {
        self.rows_in_time_order().map(|row| self.get(row))
    }

    pub fn rows_in_time_order(&self) -> impl Iterator<Item = usize> {
        let mut order = Vec::new();
        if !self.times.is_sorted() {
            order.extend(0..self.len() as u32);
            order.sort_by_key(|&row| self.times[row as usize]);
        }
        (0..self.len()).map(move |row| order.get(row).map_or(row, |&row| row as usize))
    }

    pub(crate) fn extend(&mut self, samples: &[Sample]) {
        let rows = self.len();
        self.threads.extend(rows, samples.iter().map(|sample| sample.thread.0.into()));
        self.cpus.extend(rows, samples.iter().map(|sample| sample.cpu.into()));
        self.events.extend(rows, samples.iter().map(|sample| sample.event.into()));
        self.periods.extend(rows, samples.iter().map(|sample| sample.period));
        self.stacks.extend(rows, samples.iter().map(|sample| sample.stack.0.into()));
        self.times.extend(samples.iter().map(|sample| sample.time));
    }
}

enum Column {
    /// Every row holds this, as with one event or a fixed period.
    Constant(u64),
    U8(Vec<u8>),
    U16(Vec<u16>),
    U32(Vec<u32>),
    U64(Vec<u64>),
}

impl Default for Column {
    fn default() -> Self {
        Self::Constant(0)
    }
}

impl Column {
    #[inline]
    fn get(&self, row: usize) -> u64 {
        match self {
            Self::Constant(value) => *value,
            Self::U8(values) => values[row].into(),
            Self::U16(values) => values[row].into(),
            Self::U32(values) => values[row].into(),
            Self::U64(values) => values[row],
        }
    }

    /// Adds to a column that has `rows` rows, widening it first if it must.
    fn extend(&mut self, rows: usize, values: impl Iterator<Item = u64> + Clone) {
        if rows == 0 {
            *self = Self::Constant(values.clone().next().unwrap_or(0));
        }
        let bits = values.clone().fold(0, |bits, value| bits | value);
        let fits = match self {
            Self::Constant(constant) => values.clone().all(|value| value == *constant),
            Self::U8(_) => bits <= u8::MAX.into(),
            Self::U16(_) => bits <= u16::MAX.into(),
            Self::U32(_) => bits <= u32::MAX.into(),
            Self::U64(_) => true,
        };
        if !fits {
            let old = (0..rows).map(|row| self.get(row));
            let mut wider = Self::wide_enough(old.clone().fold(bits, |bits, value| bits | value));
            wider.append(old);
            *self = wider;
        }
        self.append(values);
    }

    fn wide_enough(bits: u64) -> Self {
        match bits {
            0..=0xff => Self::U8(Vec::new()),
            0x100..=0xffff => Self::U16(Vec::new()),
            0x1_0000..=0xffff_ffff => Self::U32(Vec::new()),
            _ => Self::U64(Vec::new()),
        }
    }

    fn append(&mut self, new: impl Iterator<Item = u64>) {
        match self {
            Self::Constant(_) => {}
            Self::U8(values) => values.extend(new.map(|value| value as u8)),
            Self::U16(values) => values.extend(new.map(|value| value as u16)),
            Self::U32(values) => values.extend(new.map(|value| value as u32)),
            Self::U64(values) => values.extend(new),
        }
    }
}
