//! What the kernel lets this user measure. Found by trying, since capabilities, security modules
//! and vendor patches all have a say.

use std::io;

use boardperf_wire::Problem;

use crate::procfs;
use crate::sys::attr::flag;
use crate::sys::{Attr, Event, Subject};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Access {
    /// Time in the kernel may be included.
    pub kernel: bool,
    /// Events may watch a whole CPU.
    pub cpu_wide: bool,
}

impl Access {
    /// Fails where not even the agent's own user time may be measured.
    pub fn probe(online_cpu: u32) -> Result<Self, Problem> {
        let mut attr = Attr::dummy();
        Event::open(&attr, Subject::Task(0), None, None).map_err(|error| unavailable(&error))?;
        let cpu_wide = Event::open(&attr, Subject::All, Some(online_cpu), None).is_ok();
        attr.set(flag::EXCLUDE_KERNEL, false);
        Ok(Self { kernel: Event::open(&attr, Subject::Task(0), None, None).is_ok(), cpu_wide })
    }
}

/// `needed` is the highest `perf_event_paranoid` that allows `what`.
pub fn denied(what: &str, needed: i64) -> Problem {
    let problem = Problem::new(format!("cannot {what}: permission denied"));
    explain_limit(problem, needed)
}

/// Adds the setting that stands in the way, and how to get past it.
pub fn explain_limit(problem: Problem, needed: i64) -> Problem {
    match procfs::kernel_setting("perf_event_paranoid") {
        Some(level) if level > needed => problem
            .note(format!("kernel.perf_event_paranoid is {level}"))
            .help(format!("run as root, add --sudo, or lower it: sysctl kernel.perf_event_paranoid={needed}")),
        _ => problem
            .note("kernel.perf_event_paranoid allows it, so a seccomp filter or a security module refuses")
            .help("run as root outside any container, or grant CAP_PERFMON (CAP_SYS_ADMIN before Linux 5.8)"),
    }
}

fn unavailable(error: &io::Error) -> Problem {
    match error.raw_os_error() {
        Some(libc::EACCES | libc::EPERM) => denied("open any perf event", 2),
        Some(libc::ENOSYS) => Problem::new("this kernel has no perf events")
            .help("build it with CONFIG_PERF_EVENTS=y"),
        _ => Problem::new(format!("cannot open any perf event: {error}"))
            .help("boardperf needs Linux 5.4 or later, with CONFIG_PERF_EVENTS=y"),
    }
}
