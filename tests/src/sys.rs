//! The few system calls that the standard library lacks. All of this crate's `unsafe` is here.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::FromRawFd;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};
use std::sync::atomic::AtomicU32;
use std::time::Duration;

use memmap2::{MmapOptions, MmapRaw};

/// A file in memory that vanishes with its last user.
pub fn memory_file(size: u64) -> io::Result<File> {
    // SAFETY: the name is a C string, and the call keeps no pointer to it.
    let fd = unsafe { libc::memfd_create(c"board-ram".as_ptr(), libc::MFD_CLOEXEC) };
    if fd < 0 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the descriptor is new, so nothing else owns it.
    let file = unsafe { File::from_raw_fd(fd) };
    file.set_len(size)?;
    Ok(file)
}

/// One page of a file that another process maps too.
pub struct SharedPage(MmapRaw);

impl SharedPage {
    const WORDS: usize = 1024;

    pub fn map(file: &File, offset: u64) -> io::Result<Self> {
        MmapOptions::new().offset(offset).len(Self::WORDS * 4).map_raw(file).map(Self)
    }

    pub fn words(&self) -> &[AtomicU32; Self::WORDS] {
        // SAFETY: the mapping is page-aligned, of this size, and lives as long as `self`.
        // Atomics may be changed by others at any time.
        unsafe { &*self.0.as_mut_ptr().cast() }
    }
}

/// Lets the calling thread run ahead of ordinary ones. Only root may.
pub fn take_real_time_priority() -> io::Result<()> {
    let priority = libc::sched_param { sched_priority: 1 };
    // SAFETY: the pointer is to a live value, which the call only reads.
    match unsafe { libc::sched_setscheduler(0, libc::SCHED_FIFO, &priority) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

/// Waits for a child, and returns how it ended and what it and its own children used.
pub fn wait_with_usage(child: Child) -> io::Result<(ExitStatus, libc::rusage)> {
    let (mut status, mut usage) = (0, MaybeUninit::uninit());
    // SAFETY: both pointers are to live memory of the right type.
    if unsafe { libc::wait4(child.id() as libc::pid_t, &mut status, 0, usage.as_mut_ptr()) } < 0 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: a successful call has filled it in.
    Ok((ExitStatus::from_raw(status), unsafe { usage.assume_init() }))
}

/// The CPU time of all threads, living or ended, of a running process.
pub fn process_cpu_time(pid: u32) -> io::Result<Duration> {
    let (mut clock, mut time) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
    // SAFETY: both pointers are to live values of the right type.
    let failed = unsafe {
        libc::clock_getcpuclockid(pid as libc::pid_t, &mut clock) != 0
            || libc::clock_gettime(clock, &mut time) != 0
    };
    if failed {
        return Err(io::Error::other(format!("process {pid} has no CPU clock")));
    }
    Ok(Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}
