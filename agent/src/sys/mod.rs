//! The only `unsafe` in boardperf: thin, safe wrappers over the kernel's interfaces.
#![allow(unsafe_code)]

pub mod attr;
mod event;
mod heap;
pub mod process;
mod ring;

pub use attr::Attr;
pub use event::{Event, Subject};
pub use heap::Heap;
pub use ring::Ring;

use boardperf_wire::Nanoseconds;
use rustix::time::{ClockId, clock_gettime};

/// The clock of every sample and reading. It never steps, whatever happens to the date.
pub fn now() -> Nanoseconds {
    read_clock(ClockId::Monotonic)
}

/// Since boot.
pub fn time_suspended() -> Nanoseconds {
    read_clock(ClockId::Boottime).saturating_sub(now())
}

pub fn read_clock(clock: ClockId) -> Nanoseconds {
    let time = clock_gettime(clock);
    time.tv_sec as u64 * 1_000_000_000 + time.tv_nsec as u64
}

/// Linux keeps a niceness for each thread. Without the privilege, it stays as it is.
pub fn set_thread_niceness(niceness: i32) {
    let _ = rustix::process::setpriority_process(Some(rustix::thread::gettid()), niceness);
}

/// Confines the calling thread.
pub fn run_only_on(cpus: impl IntoIterator<Item = u32>) -> std::io::Result<()> {
    use rustix::thread::{CpuSet, sched_setaffinity};
    let mut set = CpuSet::new();
    cpus.into_iter()
        .map(|cpu| cpu as usize)
        .filter(|&cpu| cpu < CpuSet::MAX_CPU)
        .for_each(|cpu| set.set(cpu));
    Ok(sched_setaffinity(None, &set)?)
}

/// The bits that pointer authentication uses in a user code address, which follow from the
/// kernel's address size. Asks the CPU to strip an address that has them all set.
#[cfg(target_arch = "aarch64")]
pub fn pointer_auth_mask() -> u64 {
    const USER_ONES: u64 = (1 << 55) - 1;
    let mut stripped = USER_ONES;
    // SAFETY: `hint #7` is XPACLRI, which changes only x30, and does nothing on older cores.
    unsafe { std::arch::asm!("hint #7", inout("x30") stripped, options(nomem, nostack)) };
    USER_ONES ^ stripped
}

#[cfg(not(target_arch = "aarch64"))]
pub fn pointer_auth_mask() -> u64 {
    0
}
