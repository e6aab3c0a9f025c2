//! Parses raw little-endian records, as `linux/perf_event.h` lays them out.

use boardperf_wire::Nanoseconds;

use self::sample_type::*;
use crate::fields::Fields;
use crate::record::{FileKey, Mmap, Record, Sample, Task, UserState};

/// The `PERF_SAMPLE_*` bits that decide where the fields of a [`Sample`] lie.
pub mod sample_type {
    pub const IP: u64 = 1;
    pub const TID: u64 = 1 << 1;
    pub const TIME: u64 = 1 << 2;
    pub const ADDR: u64 = 1 << 3;
    pub const READ: u64 = 1 << 4;
    pub const CALLCHAIN: u64 = 1 << 5;
    pub const ID: u64 = 1 << 6;
    pub const CPU: u64 = 1 << 7;
    pub const PERIOD: u64 = 1 << 8;
    pub const STREAM_ID: u64 = 1 << 9;
    pub const RAW: u64 = 1 << 10;
    pub const BRANCH_STACK: u64 = 1 << 11;
    pub const REGS_USER: u64 = 1 << 12;
    pub const STACK_USER: u64 = 1 << 13;
    pub const IDENTIFIER: u64 = 1 << 16;
}

const MMAP: u32 = 1;
const LOST: u32 = 2;
const COMM: u32 = 3;
const EXIT: u32 = 4;
const THROTTLE: u32 = 5;
const FORK: u32 = 7;
const SAMPLE: u32 = 9;
const MMAP2: u32 = 10;

const MISC_CPU_MODE: u16 = 7;
const MODE_KERNEL: u16 = 1;
const MODE_HYPERVISOR: u16 = 3;
const MISC_MMAP_DATA: u16 = 1 << 13;
const MISC_COMM_EXEC: u16 = 1 << 13;
const MISC_MMAP_BUILD_ID: u16 = 1 << 14;

const READ_TIMES: u64 = 0b11;
const READ_ID: u64 = 1 << 2;
const READ_GROUP: u64 = 1 << 3;
const READ_LOST: u64 = 1 << 4;
const BRANCH_HW_INDEX: u64 = 1 << 17;
const BRANCH_COUNTERS: u64 = 1 << 19;

const CONTEXT_KERNEL: u64 = -128i64 as u64;
const CONTEXT_USER: u64 = -512i64 as u64;
const CONTEXT_LOWEST: u64 = -4095i64 as u64;

const HEADER_BYTES: usize = 8;

/// The fields of an event's `perf_event_attr` that shape its records.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Layout {
    pub sample_type: u64,
    pub read_format: u64,
    pub branch_sample_type: u64,
    pub sample_regs_user: u64,
    pub sample_id_all: bool,
    /// The period of samples that do not state their own.
    pub fixed_period: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a record is too short for its fields")]
pub struct Malformed;

/// The size of the record that begins with these bytes, header included.
pub fn record_size(header: &[u8]) -> Option<usize> {
    let size = usize::from(u16::from_le_bytes(*header.get(6..)?.first_chunk()?));
    (size >= HEADER_BYTES).then_some(size)
}

impl Layout {
    /// Parses exactly one record, header included.
    pub fn parse<'a>(&self, record: &'a [u8]) -> Result<Record<'a>, Malformed> {
        self.try_parse(record).ok_or(Malformed)
    }

    /// A record's time, without parsing the rest.
    #[inline]
    pub fn time(&self, record: &[u8]) -> Option<Nanoseconds> {
        self.peek(record, TIME, IDENTIFIER | IP | TID, ID | STREAM_ID | CPU | IDENTIFIER)
    }

    /// The ID of the event that a record came from, without parsing the rest.
    #[inline]
    pub fn event_id(&self, record: &[u8]) -> Option<u64> {
        self.peek(record, IDENTIFIER, 0, 0)
            .or_else(|| self.peek(record, ID, IP | TID | TIME | ADDR, STREAM_ID | CPU))
    }

    /// Each event ID and running total in a sample's `read` field.
    pub fn counters<'a>(&self, read: &'a [u8]) -> impl Iterator<Item = (u64, u64)> + use<'a> {
        let times = words(self.read_format & READ_TIMES);
        let extras = words(self.read_format & (READ_ID | READ_LOST));
        let (skipped, id_at, stride) = match self.read_format & READ_GROUP {
            0 => (0, 1 + times, 1 + times + extras),
            _ => (1 + times, 1, 1 + extras),
        };
        let values = read.as_chunks::<8>().0.get(skipped..).unwrap_or_default();
        let values = if self.read_format & READ_ID == 0 { &[] } else { values };
        values.chunks_exact(stride).map(move |counter| {
            (u64::from_le_bytes(counter[id_at]), u64::from_le_bytes(counter[0]))
        })
    }

    /// A field lies behind `before` in a sample, and ahead of `after` at the end of other records.
    #[inline]
    fn peek(&self, record: &[u8], field: u64, before: u64, after: u64) -> Option<u64> {
        let offset = if self.sample_type & field == 0 {
            return None;
        } else if Fields(record).u32()? == SAMPLE {
            HEADER_BYTES + 8 * words(self.sample_type & before)
        } else if self.sample_id_all {
            record.len().checked_sub(8 + 8 * words(self.sample_type & after))?
        } else {
            return None;
        };
        Fields(record.get(offset..)?).u64()
    }

    fn try_parse<'a>(&self, record: &'a [u8]) -> Option<Record<'a>> {
        let mut fields = Fields(record);
        let (kind, misc) = (fields.u32()?, fields.u32()? as u16);

        Some(match kind {
            SAMPLE => Record::Sample(self.sample(fields, misc)?),
            MMAP | MMAP2 => Record::Mmap(mmap(fields, kind, misc)?),
            COMM => Record::Comm {
                task: fields.task()?,
                name: fields.text(),
                is_exec: misc & MISC_COMM_EXEC != 0,
            },
            FORK | EXIT => {
                let (pids, tids) = (fields.pair()?, fields.pair()?);
                let task = Task { pid: pids.0, tid: tids.0 };
                match kind {
                    FORK => Record::Fork { task, parent: Task { pid: pids.1, tid: tids.1 } },
                    _ => Record::Exit { task, time: fields.u64()? },
                }
            }
            LOST => {
                fields.u64()?;
                Record::Lost { count: fields.u64()?, time: self.time(record).unwrap_or(0) }
            }

            THROTTLE => Record::Throttle { time: fields.u64()? },
            _ => Record::Other(kind),
        })
    }

    fn sample<'a>(&self, mut fields: Fields<'a>, misc: u16) -> Option<Sample<'a>> {
        let has = |field: u64| self.sample_type & field != 0;
        let mut word = |field: u64| if has(field) { fields.u64() } else { Some(0) };
        word(IDENTIFIER)?;
        let (address, task, time) = (word(IP)?, word(TID)?, word(TIME)?);
        word(ADDR)?;
        word(ID)?;
        word(STREAM_ID)?;
        let (cpu, period) = (word(CPU)? as u32, word(PERIOD)?);
        let mut sample = Sample {
            in_kernel: matches!(misc & MISC_CPU_MODE, MODE_KERNEL | MODE_HYPERVISOR),
            address,
            task: Task { pid: task as u32, tid: (task >> 32) as u32 },
            time,
            cpu,
            period: if has(PERIOD) { period } else { self.fixed_period },
            ..Sample::default()
        };
        if has(READ) {
            let counters =
                if self.read_format & READ_GROUP == 0 { None } else { Some(fields.peek()?) };
            let each = 1 + words(self.read_format & (READ_ID | READ_LOST)) as u64;
            let count = counters.map_or(Some(each), |it| it.checked_mul(each)?.checked_add(1))?;
            let times = words(self.read_format & READ_TIMES) as u64;
            sample.read = fields.words(count.checked_add(times)?)?.as_flattened();
        }
        if has(CALLCHAIN) {
            let count = fields.u64()?;
            (sample.kernel_chain, sample.user_chain) = split_chain(fields.words(count)?);
        }
        if has(RAW) {
            let size = fields.u32()?;
            sample.raw = fields.bytes(size.into())?;
        }
        if has(BRANCH_STACK) {
            let each = 3 + words(self.branch_sample_type & BRANCH_COUNTERS) as u64;
            let count = fields.u64()?.checked_mul(each)?;
            fields.words(words(self.branch_sample_type & BRANCH_HW_INDEX) as u64)?;
            fields.words(count)?;
        }
        if has(REGS_USER) {
            sample.user = self.user_state(fields)?;
        }
        Some(sample)
    }

    fn user_state<'a>(&self, mut fields: Fields<'a>) -> Option<Option<UserState<'a>>> {
        let abi = fields.u64()?;
        if abi == 0 {
            return Some(None);
        }
        let mut user = UserState {
            is_32_bit: abi == 1,
            register_mask: self.sample_regs_user,
            registers: fields.words(words(self.sample_regs_user) as u64)?,
            stack: &[],
            stack_is_full: true,
        };
        if self.sample_type & STACK_USER != 0
            && let room @ 1.. = fields.u64()?
        {
            let (bytes, copied) = (fields.bytes(room)?, fields.u64()?);
            user.stack = bytes.get(..usize::try_from(copied).ok()?)?;
            user.stack_is_full = copied == room;
        }
        Some(Some(user))
    }
}

fn words(bits: u64) -> usize {
    bits.count_ones() as usize
}

fn mmap(mut fields: Fields<'_>, kind: u32, misc: u16) -> Option<Mmap<'_>> {
    let (task, start, length, file_offset) =
        (fields.task()?, fields.u64()?, fields.u64()?, fields.u64()?);
    let mut key = FileKey::Unknown;
    if kind == MMAP2 {
        key = if misc & MISC_MMAP_BUILD_ID != 0 {
            let size = fields.u32()? as u8;
            FileKey::BuildId(fields.bytes(20)?.get(..size.into())?)
        } else {
            let (major, minor) = fields.pair()?;
            FileKey::Inode { major, minor, inode: fields.u64()?, generation: Some(fields.u64()?) }
        };
        let _protection_and_flags = fields.u64()?;
    }
    Some(Mmap {
        task,
        start,
        length,
        file_offset,
        is_executable: misc & MISC_MMAP_DATA == 0,
        in_kernel: misc & MISC_CPU_MODE == MODE_KERNEL,
        key,
        path: fields.text(),
    })
}

/// The kernel's part and the user's, each of which follows a marker.
fn split_chain(mut chain: &[[u8; 8]]) -> (&[[u8; 8]], &[[u8; 8]]) {
    let (mut kernel, mut user) = (&chain[..0], &chain[..0]);
    while let [marker, rest @ ..] = chain {
        let length = rest.iter().position(|&entry| u64::from_le_bytes(entry) >= CONTEXT_LOWEST);
        let (part, rest) = rest.split_at(length.unwrap_or(rest.len()));
        match u64::from_le_bytes(*marker) {
            CONTEXT_KERNEL => kernel = part,
            CONTEXT_USER => user = part,
            _ => {}
        }
        chain = rest;
    }
    (kernel, user)
}
