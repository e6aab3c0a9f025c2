//! A request to stop, which threads can wait for alongside descriptors.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use boardperf_wire::Nanoseconds;
use rustix::event::{EventfdFlags, PollFd, PollFlags, Timespec, eventfd, poll};

use crate::sys;

#[derive(Clone)]
pub struct Stop(Arc<(AtomicBool, OwnedFd)>);

impl Stop {
    pub fn new() -> io::Result<Self> {
        Ok(Self(Arc::new((AtomicBool::new(false), eventfd(0, EventfdFlags::CLOEXEC)?))))
    }

    pub fn request(&self) {
        self.0.0.store(true, Ordering::Release);
        let _ = rustix::io::write(self, &1u64.to_ne_bytes());
    }

    pub fn is_requested(&self) -> bool {
        self.0.0.load(Ordering::Acquire)
    }

    /// Sleeps until `deadline` on the clock of [`sys::now`]. False if stopped first.
    pub fn sleep_until(&self, deadline: Nanoseconds) -> bool {
        while !self.is_requested() && sys::now() < deadline {
            poll_until(&mut [self.poll_fd()], Some(deadline));
        }
        !self.is_requested()
    }

    /// Waits for input or its end. False once stopped with nothing left to read.
    pub fn wait_readable(&self, source: &impl AsFd) -> bool {
        loop {
            let stopped = self.is_requested();
            let mut sources = [PollFd::new(source, PollFlags::IN), self.poll_fd()];
            poll_until(&mut sources, None);
            let readable = !sources[0].revents().is_empty();
            if readable || stopped {
                return readable;
            }
        }
    }

    pub fn poll_fd(&self) -> PollFd<'_> {
        PollFd::new(self, PollFlags::IN)
    }
}

impl AsFd for Stop {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.1.as_fd()
    }
}

/// May return early, so callers check what they were waiting for.
pub fn poll_until(sources: &mut [PollFd<'_>], deadline: Option<Nanoseconds>) {
    let left = deadline.map(|deadline| Duration::from_nanos(deadline.saturating_sub(sys::now())));
    let _ = poll(sources, left.and_then(|left| Timespec::try_from(left).ok()).as_ref());
}
