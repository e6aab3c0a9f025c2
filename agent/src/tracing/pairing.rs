//! The tracepoints that begin and end system calls and waits for locks.

use boardperf_records::{Sample, sample_type};
use boardperf_tables::{Event, EventGroup};
use boardperf_wire::{
    Arch, CONTENTION_EVENTS, FUTEX_EVENTS, Pairing, Problem, Rate, Sampling, Syscall,
    SyscallChoice, TraceField, TraceFormat,
};

use crate::instrument::Context;
use crate::sampling::attrs;
use crate::sys::Attr;

const RAW_SYSCALLS: [&str; 2] = ["raw_syscalls:sys_enter", "raw_syscalls:sys_exit"];
/// The kernel tries each term at each call, and takes a page of them at most.
const MAX_FILTER_TERMS: usize = 64;

pub fn pairing_groups(pairing: &Pairing, context: &Context) -> Result<Vec<EventGroup>, Problem> {
    if context.board.online_cpus.iter().any(|cpu| !context.target.cpus.contains(cpu)) {
        return Err(Problem::new("cannot time waits on only some CPUs: one may end on another")
            .help("leave out -C, and choose tasks with -p, -t or -G"));
    }
    let mut calls = tracepoints(RAW_SYSCALLS, context)?;
    let (filter, kernel_locks) = match pairing {
        Pairing::Syscalls { choice: SyscallChoice::Only(only), .. } => (filter(only), Vec::new()),
        Pairing::Syscalls { .. } => (None, Vec::new()),
        Pairing::Locks => {
            calls.iter_mut().zip(FUTEX_EVENTS).for_each(|(event, name)| event.name = name.into());
            (filter(&futex_calls(context.board.arch)), kernel_locks(context)?)
        }
    };
    calls.iter_mut().for_each(|event| event.filter.clone_from(&filter));
    let alone = |event| EventGroup { events: vec![event] };
    Ok(calls.into_iter().chain(kernel_locks).map(alone).collect())
}

/// Makes an event of [`pairing_groups`] sample. `None` for any other.
pub fn pairing_attr(event: &Event, attr: Attr, settings: &Sampling, arch: Arch) -> Option<Attr> {
    let name = event.name.as_str();
    let mut attr = match settings.pairing.as_ref()? {
        Pairing::Syscalls { .. } => attrs::every_hit(attr),
        Pairing::Locks if [FUTEX_EVENTS[0], CONTENTION_EVENTS[0]].contains(&name) => {
            let settings = Sampling { tracepoint_stacks: true, ..settings.clone() };
            attrs::tracing(attr, Rate::Period(1), &settings, arch)
        }
        Pairing::Locks if [FUTEX_EVENTS[1], CONTENTION_EVENTS[1]].contains(&name) => {
            return Some(attrs::every_hit(attr));
        }
        Pairing::Locks => return None,
    };
    // Any one register brings the word that tells a 32-bit task.
    attr.sample_type |= sample_type::REGS_USER;
    attr.sample_regs_user |= 1;
    Some(attr)
}

fn kernel_locks(context: &Context) -> Result<Vec<Event>, Problem> {
    tracepoints(CONTENTION_EVENTS, context).or_else(|_| {
        let note =
            Problem::new("only futex waits are recorded: the kernel has no lock tracepoints");
        context.outbox.note(note.help("Linux 5.19 and later have them")).map(|()| Vec::new())
    })
}

fn tracepoints(names: [&str; 2], context: &Context) -> Result<Vec<Event>, Problem> {
    let groups = context.catalog.resolve(&names.join(","))?;
    let mut events: Vec<_> = groups.into_iter().flat_map(|group| group.events).collect();
    events.iter_mut().for_each(|event| event.rate = Some(boardperf_tables::Rate::Period(1)));
    Ok(events)
}

/// Lets through the same numbers of the other word size too.
fn filter(calls: &[Syscall]) -> Option<String> {
    let terms: Vec<_> = calls.iter().map(|call| format!("id=={}", call.number)).collect();
    (1..=MAX_FILTER_TERMS).contains(&terms.len()).then(|| terms.join("||"))
}

/// `futex`, and for 32-bit tasks `futex_time64` too.
fn futex_calls(arch: Arch) -> Vec<Syscall> {
    let native = match arch {
        Arch::Aarch64 => Some(98),
        Arch::X86_64 => Some(202),
        Arch::Arm => None,
    };
    let narrow = [240, 422].map(|number| Syscall { is_32_bit: true, number });
    native.map(|number| Syscall { is_32_bit: false, number }).into_iter().chain(narrow).collect()
}

/// Reads samples of `raw_syscalls`.
pub struct SyscallFields {
    /// The IDs that begin the bytes of an entry and of an exit.
    ids: [u16; 2],
    number: TraceField,
    arguments: TraceField,
    result: TraceField,
}

#[derive(Clone, Copy)]
pub enum Edge {
    Entry([u64; 6]),
    Exit(i64),
}

impl SyscallFields {
    pub fn new(context: &Context) -> Result<Self, Problem> {
        let events = tracepoints(RAW_SYSCALLS, context)?;
        let ids = [0, 1].map(|edge| events[edge].encodings[0].config[0] as u16);
        let [entry, exit] = RAW_SYSCALLS.map(|it| context.catalog.machine().tracepoint_format(it));
        Self::of_formats(ids, [entry?, exit?])
    }

    pub fn of_formats(ids: [u16; 2], formats: [String; 2]) -> Result<Self, Problem> {
        let formats = formats.map(|format| TraceFormat::parse(&format));
        let field = |edge: usize, name: &str| {
            formats[edge].field(name).cloned().ok_or_else(|| {
                Problem::new(format!("this kernel's {} has no `{name}`", RAW_SYSCALLS[edge]))
                    .help("record it as a plain event, with `boardperf record -e`")
            })
        };
        Ok(Self {
            ids,
            number: field(0, "id")?,
            arguments: field(0, "args")?,
            result: field(1, "ret")?,
        })
    }

    /// `None` for a sample of another event.
    pub fn read(&self, sample: &Sample) -> Option<(Syscall, Edge)> {
        let is_32_bit = sample.user.is_some_and(|user| user.is_32_bit);
        let edge = match u16::from_le_bytes(*sample.raw.first_chunk()?) {
            id if id == self.ids[0] => Edge::Entry(self.arguments.items(sample.raw)?),
            id if id == self.ids[1] => {
                // Not every 64-bit kernel extends the sign of a 32-bit task's result.
                let result = self.result.integer(sample.raw)?;
                Edge::Exit(if is_32_bit { (result as i32).into() } else { result })
            }
            _ => return None,
        };
        Some((Syscall { is_32_bit, number: self.number.integer(sample.raw)? as i32 }, edge))
    }
}

/// Does what the kernel's filter cannot, which sees neither arguments nor word size.
pub struct FutexSieve {
    fields: SyscallFields,
    calls: Vec<Syscall>,
}

impl FutexSieve {
    /// WAIT, LOCK_PI, WAIT_BITSET, WAIT_REQUEUE_PI and LOCK_PI2.
    const WAITING: [u64; 5] = [0, 6, 9, 11, 13];

    pub fn new(context: &Context) -> Result<Self, Problem> {
        Ok(Self { fields: SyscallFields::new(context)?, calls: futex_calls(context.board.arch) })
    }

    /// Whether this begins a call that waits for no futex.
    pub fn drops(&self, sample: &Sample) -> bool {
        let Some((call, Edge::Entry([_, operation, ..]))) = self.fields.read(sample) else {
            return false;
        };
        !(self.calls.contains(&call) && Self::WAITING.contains(&(operation & 0x7f)))
    }
}
