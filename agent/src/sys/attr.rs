//! `perf_event_attr` as Linux 5.4 knows it, the same on every architecture.
//!
//! perf-event-open-sys has no 32-bit ARM bindings, and its unions cannot be read in safe code, so
//! the structure is spelled out here and tested against the crate.

#[repr(C)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Attr {
    pub kind: u32,
    /// Filled in when the event is opened.
    pub size: u32,
    pub config: u64,
    /// A frequency under [`flag::FREQ`].
    pub sample_period: u64,
    pub sample_type: u64,
    pub read_format: u64,
    pub flags: u64,
    pub wakeup_watermark: u32,
    pub bp_type: u32,
    /// Also a breakpoint's address.
    pub config1: u64,
    /// Also a breakpoint's length.
    pub config2: u64,
    pub branch_sample_type: u64,
    pub sample_regs_user: u64,
    pub sample_stack_user: u32,
    pub clockid: i32,
    pub sample_regs_intr: u64,
    pub aux_watermark: u32,
    pub sample_max_stack: u16,
    pub reserved: u16,
}

impl Attr {
    /// An event that counts nothing and needs no privilege of its own, for its side records.
    pub fn dummy() -> Self {
        const SOFTWARE: u32 = 1;
        const DUMMY: u64 = 9;
        let flags = flag::DISABLED | flag::EXCLUDE_KERNEL | flag::EXCLUDE_HV;
        Self { kind: SOFTWARE, config: DUMMY, flags, ..Self::default() }
    }

    pub fn set(&mut self, flags: u64, on: bool) {
        self.flags = if on { self.flags | flags } else { self.flags & !flags };
    }
}

pub mod flag {
    pub const DISABLED: u64 = 1;
    pub const INHERIT: u64 = 1 << 1;
    pub const PINNED: u64 = 1 << 2;
    pub const EXCLUSIVE: u64 = 1 << 3;
    pub const EXCLUDE_USER: u64 = 1 << 4;
    pub const EXCLUDE_KERNEL: u64 = 1 << 5;
    pub const EXCLUDE_HV: u64 = 1 << 6;
    pub const EXCLUDE_IDLE: u64 = 1 << 7;
    pub const MMAP: u64 = 1 << 8;
    pub const COMM: u64 = 1 << 9;
    pub const FREQ: u64 = 1 << 10;
    pub const ENABLE_ON_EXEC: u64 = 1 << 12;
    pub const TASK: u64 = 1 << 13;
    pub const WATERMARK: u64 = 1 << 14;
    /// `precise_ip` is the two bits from here.
    pub const PRECISE: u64 = 1 << 15;
    pub const MOST_PRECISE: u64 = 3 * PRECISE;
    pub const SAMPLE_ID_ALL: u64 = 1 << 18;
    pub const EXCLUDE_HOST: u64 = 1 << 19;
    pub const EXCLUDE_GUEST: u64 = 1 << 20;
    pub const EXCLUDE_CALLCHAIN_KERNEL: u64 = 1 << 21;
    pub const EXCLUDE_CALLCHAIN_USER: u64 = 1 << 22;
    pub const MMAP2: u64 = 1 << 23;
    pub const COMM_EXEC: u64 = 1 << 24;
    pub const USE_CLOCKID: u64 = 1 << 25;
    /// Since Linux 5.12.
    pub const BUILD_ID: u64 = 1 << 34;
}

pub mod read_format {
    pub const TIME_ENABLED: u64 = 1;
    pub const TIME_RUNNING: u64 = 1 << 1;
    pub const GROUP: u64 = 1 << 3;
}

#[cfg(all(test, target_pointer_width = "64"))]
mod tests {
    use std::mem::offset_of;

    use perf_event_open_sys::bindings::{self, perf_event_attr};

    use super::*;

    #[test]
    fn fields_lie_where_the_kernel_has_them() {
        macro_rules! same_offsets {
            ($($ours:ident = $theirs:ident),*) => {
                $(assert_eq!(offset_of!(Attr, $ours), offset_of!(perf_event_attr, $theirs));)*
            };
        }
        same_offsets!(
            kind = type_,
            size = size,
            config = config,
            sample_period = __bindgen_anon_1,
            sample_type = sample_type,
            read_format = read_format,
            flags = _bitfield_1,
            wakeup_watermark = __bindgen_anon_2,
            bp_type = bp_type,
            config1 = __bindgen_anon_3,
            config2 = __bindgen_anon_4,
            sample_regs_user = sample_regs_user,
            sample_stack_user = sample_stack_user,
            clockid = clockid,
            sample_max_stack = sample_max_stack
        );
        assert_eq!(size_of::<Attr>(), bindings::PERF_ATTR_SIZE_VER5 as usize);
    }

    #[test]
    fn flags_are_the_kernels_bits() {
        macro_rules! same_bits {
            ($($ours:ident = $setter:ident),*) => {$(
                let mut theirs = perf_event_attr::default();
                theirs.$setter(1);
                assert_eq!(flag::$ours, theirs._bitfield_1.get(0, 64), stringify!($ours));
            )*};
        }
        same_bits!(
            DISABLED = set_disabled,
            INHERIT = set_inherit,
            PINNED = set_pinned,
            EXCLUSIVE = set_exclusive,
            EXCLUDE_USER = set_exclude_user,
            EXCLUDE_KERNEL = set_exclude_kernel,
            EXCLUDE_HV = set_exclude_hv,
            EXCLUDE_IDLE = set_exclude_idle,
            MMAP = set_mmap,
            COMM = set_comm,
            FREQ = set_freq,
            ENABLE_ON_EXEC = set_enable_on_exec,
            TASK = set_task,
            WATERMARK = set_watermark,
            PRECISE = set_precise_ip,
            SAMPLE_ID_ALL = set_sample_id_all,
            EXCLUDE_HOST = set_exclude_host,
            EXCLUDE_GUEST = set_exclude_guest,
            EXCLUDE_CALLCHAIN_KERNEL = set_exclude_callchain_kernel,
            EXCLUDE_CALLCHAIN_USER = set_exclude_callchain_user,
            MMAP2 = set_mmap2,
            COMM_EXEC = set_comm_exec,
            USE_CLOCKID = set_use_clockid,
            BUILD_ID = set_build_id
        );
    }
}
