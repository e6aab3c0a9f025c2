//! What the kernel is asked to put in each record.

use boardperf_records::{Layout, register_mask, sample_type};
use boardperf_wire::{Arch, CallGraph, Rate, Sampling};

use crate::sys::Attr;
use crate::sys::attr::flag;

/// The fields of every record, in which the time and the event can be found without knowing more.
pub const COMMON_LAYOUT: Layout = Layout {
    sample_type: sample_type::IDENTIFIER
        | sample_type::IP
        | sample_type::TID
        | sample_type::TIME
        | sample_type::CPU,
    read_format: 0,
    branch_sample_type: 0,
    sample_regs_user: 0,
    sample_id_all: true,
    fixed_period: 0,
};

pub const TASK_RECORDS: u64 = flag::MMAP | flag::MMAP2 | flag::COMM | flag::COMM_EXEC | flag::TASK;

/// Enough to find the caller of a leaf that has no frame.
const LEAF_STACK_BYTES: u32 = 512;
/// The fields, the registers and the kernel's chains, roughly.
const RECORD_OVERHEAD: u64 = 1024;

/// An event that gives only the records that `flags` ask for.
pub fn side_records(flags: u64) -> Attr {
    let mut attr = in_common(Attr::dummy());
    attr.flags |= flags;
    attr
}

/// Makes a counting event sample.
pub fn sampling(event: Attr, rate: Rate, settings: &Sampling, arch: Arch) -> Attr {
    let mut attr = in_common(event);
    match rate {
        Rate::Frequency(hertz) => {
            attr.sample_period = hertz;
            attr.flags |= flag::FREQ;
            attr.sample_type |= sample_type::PERIOD;
        }
        // Asked to state its period, a software event would ignore it and sample every time.
        Rate::Period(period) => attr.sample_period = period,
    }
    if settings.call_graph != CallGraph::None {
        attr.sample_type |=
            sample_type::CALLCHAIN | sample_type::REGS_USER | sample_type::STACK_USER;
        attr.sample_regs_user = register_mask(arch);
        attr.sample_stack_user = stack_bytes(settings);
        // Recent kernels take the wish for a kernel chain as one to watch the kernel, and refuse a user.
        attr.set(flag::EXCLUDE_CALLCHAIN_KERNEL, attr.flags & flag::EXCLUDE_KERNEL != 0);
        attr.set(flag::EXCLUDE_CALLCHAIN_USER, settings.call_graph == CallGraph::Dwarf);
    }
    attr
}

/// Makes a tracepoint give its fields at every hit, and nothing more.
pub fn every_hit(event: Attr) -> Attr {
    let attr = in_common(event);
    Attr { sample_period: 1, sample_type: attr.sample_type | sample_type::RAW, ..attr }
}

/// Makes a tracepoint sample, with its fields.
pub fn tracing(event: Attr, rate: Rate, settings: &Sampling, arch: Arch) -> Attr {
    let call_graph = if settings.tracepoint_stacks { settings.call_graph } else { CallGraph::None };
    let mut attr = sampling(event, rate, &Sampling { call_graph, ..settings.clone() }, arch);
    attr.sample_type |= sample_type::RAW;
    if rate == Rate::Period(1) {
        // Some count nanoseconds or bytes, and would otherwise sample once for each.
        attr.sample_type |= sample_type::PERIOD;
    }
    attr
}

pub fn layout(attr: &Attr) -> Layout {
    let &Attr { sample_type, read_format, sample_regs_user, sample_period, .. } = attr;
    Layout {
        sample_type,
        read_format,
        sample_regs_user,
        fixed_period: sample_period,
        ..COMMON_LAYOUT
    }
}

pub fn record_bytes(settings: &Sampling) -> u64 {
    u64::from(stack_bytes(settings)) + RECORD_OVERHEAD
}

fn stack_bytes(settings: &Sampling) -> u32 {
    match settings.call_graph {
        CallGraph::Auto | CallGraph::Dwarf => settings.stack_bytes,
        // 32-bit Arm has no chain of frame pointers that the kernel can follow.
        CallGraph::FramePointers if cfg!(target_arch = "arm") => settings.stack_bytes,
        CallGraph::FramePointers => LEAF_STACK_BYTES,
        CallGraph::None => 0,
    }
}

/// Events share a ring only if they share a clock.
fn in_common(attr: Attr) -> Attr {
    Attr {
        sample_type: COMMON_LAYOUT.sample_type,
        flags: attr.flags | flag::SAMPLE_ID_ALL | flag::USE_CLOCKID,
        clockid: libc::CLOCK_MONOTONIC,
        ..attr
    }
}
