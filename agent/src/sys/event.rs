//! One descriptor from `perf_event_open`.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd};

use libc::{c_int, c_ulong};

use super::Attr;

const FLAG_PID_CGROUP: c_ulong = 4;
const FLAG_CLOEXEC: c_ulong = 8;
const PERF_IOCTL: u32 = b'$' as u32;

#[derive(Debug)]
pub struct Event(pub(super) File);

/// Whose activity an event sees.
#[derive(Debug, Clone, Copy)]
pub enum Subject<'a> {
    /// A thread; 0 is the caller.
    Task(u32),
    /// Everything on one CPU.
    All,
    /// An open cgroup folder, on one CPU.
    Cgroup(BorrowedFd<'a>),
}

impl Event {
    pub fn open(
        attr: &Attr,
        subject: Subject<'_>,
        cpu: Option<u32>,
        leader: Option<&Self>,
    ) -> io::Result<Self> {
        let mut attr = Attr { size: size_of::<Attr>() as u32, ..*attr };
        let (pid, flags) = match subject {
            Subject::Task(tid) => (tid as c_int, FLAG_CLOEXEC),
            Subject::All => (-1, FLAG_CLOEXEC),
            Subject::Cgroup(folder) => (folder.as_raw_fd(), FLAG_CLOEXEC | FLAG_PID_CGROUP),
        };
        let cpu = cpu.map_or(-1, |cpu| cpu as c_int);
        let leader = leader.map_or(-1, |leader| leader.0.as_raw_fd());
        let attr = &raw mut attr;

        #[cfg(target_pointer_width = "64")]
        // SAFETY: the kernel touches only the `size` bytes that `attr` has.
        let fd =
            unsafe { perf_event_open_sys::perf_event_open(attr.cast(), pid, cpu, leader, flags) };
        #[cfg(target_pointer_width = "32")]
        // SAFETY: as above.
        let fd = unsafe { libc::syscall(libc::SYS_perf_event_open, attr, pid, cpu, leader, flags) };

        if fd < 0 {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the descriptor is new, so nothing else owns it.
        Ok(Self(unsafe { File::from_raw_fd(fd) }))
    }

    /// Starts this event, and with a leader its enabled members.
    pub fn enable(&self) -> io::Result<()> {
        self.command(0, 0)
    }

    pub fn disable(&self) -> io::Result<()> {
        self.command(1, 0)
    }

    /// Sends this event's records to the ring of another on the same CPU.
    pub fn write_to(&self, owner: &Self) -> io::Result<()> {
        self.command(5, owner.0.as_raw_fd())
    }

    /// Keeps only the hits of a tracepoint that pass `filter`. Works once for each event.
    pub fn set_filter(&self, filter: &str) -> io::Result<()> {
        let filter = std::ffi::CString::new(filter)?;
        // SAFETY: PERF_EVENT_IOC_SET_FILTER reads one C string. Its number holds the size of a pointer.
        let status = unsafe {
            libc::ioctl(self.0.as_raw_fd(), libc::_IOW::<*const u8>(PERF_IOCTL, 6), filter.as_ptr())
        };
        if status < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
    }

    /// The number that marks this event's records.
    pub fn id(&self) -> io::Result<u64> {
        let mut id = 0u64;
        // SAFETY: PERF_EVENT_IOC_ID writes one u64. Its number holds the size of a pointer.
        let status = unsafe {
            libc::ioctl(self.0.as_raw_fd(), libc::_IOR::<*mut u64>(PERF_IOCTL, 7), &raw mut id)
        };
        if status < 0 { Err(io::Error::last_os_error()) } else { Ok(id) }
    }

    /// The words that `read_format` asks for; none from a pinned event that lost its counter.
    pub fn read<'w>(&self, words: &'w mut [u64]) -> io::Result<&'w [u64]> {
        // SAFETY: the bytes are exactly those of `words`, and any bytes make valid words.
        let bytes = unsafe {
            std::slice::from_raw_parts_mut(words.as_mut_ptr().cast(), size_of_val(words))
        };
        let length = (&self.0).read(bytes)?;
        Ok(&words[..length / size_of::<u64>()])
    }

    fn command(&self, number: u32, argument: c_int) -> io::Result<()> {
        // SAFETY: these requests take a plain integer and touch no memory of ours.
        let status =
            unsafe { libc::ioctl(self.0.as_raw_fd(), libc::_IO(PERF_IOCTL, number), argument) };
        if status < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
    }
}

impl AsFd for Event {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
