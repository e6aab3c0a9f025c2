//! The records that matter to a profile. They borrow from the ring or file that holds them.

use boardperf_wire::Nanoseconds;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Record<'a> {
    Sample(Sample<'a>),
    Mmap(Mmap<'a>),
    Comm {
        task: Task,
        name: &'a [u8],
        is_exec: bool,
    },
    Fork {
        task: Task,
        parent: Task,
    },
    Exit {
        task: Task,
        time: Nanoseconds,
    },
    Lost {
        count: u64,
        time: Nanoseconds,
    },
    Throttle {
        time: Nanoseconds,
    },
    /// A record of this `PERF_RECORD_*` type.
    Other(u32),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Task {
    pub pid: u32,
    pub tid: u32,
}

/// Fields that the event does not record are zero or empty.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Sample<'a> {
    pub in_kernel: bool,
    pub address: u64,
    pub task: Task,
    pub time: Nanoseconds,
    pub cpu: u32,
    pub period: u64,
    /// Counter values, for [`crate::Layout::counters`].
    pub read: &'a [u8],
    /// Both chains are innermost first, and begin with the interrupted instruction.
    pub kernel_chain: &'a [[u8; 8]],
    pub user_chain: &'a [[u8; 8]],
    /// A tracepoint's fields.
    pub raw: &'a [u8],
    pub user: Option<UserState<'a>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct UserState<'a> {
    pub is_32_bit: bool,
    pub register_mask: u64,
    pub registers: &'a [[u8; 8]],
    /// From the stack pointer up.
    pub stack: &'a [u8],
    /// The kernel copied as much as there was room for.
    pub stack_is_full: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Mmap<'a> {
    pub task: Task,
    pub start: u64,
    pub length: u64,
    pub file_offset: u64,
    pub is_executable: bool,
    /// Only perf writes these, for the kernel and its modules.
    pub in_kernel: bool,
    pub key: FileKey<'a>,
    /// As the process sees it, perhaps followed by ` (deleted)`.
    pub path: &'a [u8],
}

/// How the kernel names the mapped file, whatever its path leads to by now.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum FileKey<'a> {
    Unknown,
    /// `/proc/PID/maps` gives no generation.
    Inode {
        major: u32,
        minor: u32,
        inode: u64,
        generation: Option<u64>,
    },
    BuildId(&'a [u8]),
}
