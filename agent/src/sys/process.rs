//! What has to happen between `fork` and `exec`, and other corners of process control.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;

use boardperf_wire::CpuTime;
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::process::{Resource, Rlimit, Signal, set_parent_process_death_signal, setrlimit};

/// Makes the child write its pid to `report` and wait for a byte on `gate` before `exec`, so that
/// events can attach first. Any byte but 1 cancels it. The child dies with the spawning thread.
pub fn hold_before_exec(
    command: &mut Command,
    report: PipeWriter,
    gate: PipeReader,
    files: Rlimit,
) {
    let hold = move || {
        set_parent_process_death_signal(Some(Signal::KILL))?;
        setrlimit(Resource::Nofile, files)?;
        (&report).write_all(&std::process::id().to_ne_bytes())?;
        let mut verdict = [0];
        (&gate).read_exact(&mut verdict)?;
        if verdict == [1] { Ok(()) } else { Err(io::Error::from_raw_os_error(libc::ECANCELED)) }
    };
    // SAFETY: the closure only makes system calls; it neither allocates nor takes a lock.
    unsafe { command.pre_exec(hold) };
}

/// Has the kernel kill a process group if this process dies, even by SIGKILL, before the drop.
///
/// It is a pipe whose ends both ask for a signal to the group when the other closes.
pub struct DeadMansSwitch([OwnedFd; 2]);

impl DeadMansSwitch {
    pub fn arm(group: u32) -> io::Result<Self> {
        /// Missing from the libc crate, and the same on every architecture that we build for.
        const F_SETSIG: i32 = 10;
        let (reader, writer) = io::pipe()?;
        let switch = Self([reader.into(), writer.into()]);
        switch.control(libc::F_SETOWN, -(group as i32))?;
        switch.control(F_SETSIG, libc::SIGKILL)?;
        switch.control(libc::F_SETFL, libc::O_ASYNC)?;
        Ok(switch)
    }

    fn control(&self, command: i32, value: i32) -> io::Result<()> {
        // SAFETY: the descriptors are open, and each of our commands takes a plain integer.
        let fails = |end: &OwnedFd| unsafe { libc::fcntl(end.as_raw_fd(), command, value) } < 0;
        if self.0.iter().any(fails) { Err(io::Error::last_os_error()) } else { Ok(()) }
    }
}

impl Drop for DeadMansSwitch {
    fn drop(&mut self) {
        let _ = self.control(libc::F_SETFL, 0);
    }
}

/// Lets the child keep `socket`, and gives the number it will have there.
pub fn pass_socket(command: &mut Command, socket: UnixStream) -> RawFd {
    let number = socket.as_raw_fd();
    // SAFETY: the closure makes one system call.
    unsafe { command.pre_exec(move || Ok(fcntl_setfd(&socket, FdFlags::empty())?)) };
    number
}

/// Takes over the socket that [`pass_socket`] left open. Call it once, before opening anything.
pub fn passed_socket(number: RawFd) -> io::Result<UnixStream> {
    // SAFETY: F_SETFD touches no memory, and fails if the number is not open.
    if number <= 2 || unsafe { libc::fcntl(number, libc::F_SETFD, libc::FD_CLOEXEC) } < 0 {
        return Err(io::Error::from_raw_os_error(libc::EBADF));
    }
    // SAFETY: it is open, is no standard stream, and this process has opened nothing itself yet.
    Ok(unsafe { OwnedFd::from_raw_fd(number) }.into())
}

/// The CPU time of all children that have been waited for, and of theirs.
pub fn children_cpu() -> CpuTime {
    // SAFETY: rusage is plain integers, for which zero is valid, and getrusage only fills it in.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
        usage
    };
    let nanoseconds =
        |time: libc::timeval| time.tv_sec as u64 * 1_000_000_000 + time.tv_usec as u64 * 1000;
    CpuTime { user: nanoseconds(usage.ru_utime), kernel: nanoseconds(usage.ru_stime) }
}
