//! Waiting time: the scheduler's steps, the stacks that threads block in, probes and marks.

mod blocked_stacks;
mod marks;
mod pairing;
mod probes;
mod scheduler;
mod syscalls;

use boardperf_wire::Problem;

pub use blocked_stacks::BlockedStacks;
pub use marks::Marks;
pub use pairing::{FutexSieve, SyscallFields, pairing_attr, pairing_groups};
pub use probes::probe_groups;
pub use scheduler::Scheduler;
pub use syscalls::SyscallTracer;

use crate::access;
use crate::instrument::Context;
use crate::procfs::{self, Stat};
use crate::sys::Attr;

/// The agent, and the process that carries its messages: the ssh server's, or the host itself.
/// Tracing them would give them more to carry, and so more to trace.
pub fn link_processes() -> Vec<u32> {
    let own = std::process::id();
    let parents = std::iter::successors(Some(own), |&pid| Some(Stat::of_process(pid)?.parent));
    let carries = |pid: &u32| {
        let name = procfs::text(format!("/proc/{pid}/comm")).unwrap_or_default();
        ["dropbear", "sshd", "boardperf"].iter().any(|carrier| name.starts_with(carrier))
    };
    [own].into_iter().chain(parents.skip(1).take(4).find(carries)).collect()
}

/// Selects one tracepoint of the whole system.
fn tracepoint_attr(system: &str, name: &str, context: &Context) -> Result<Attr, Problem> {
    if !(context.access.cpu_wide && context.access.kernel) {
        return Err(access::denied("follow the scheduler", -1));
    }
    let event = &context.catalog.machine().tracepoints(system, name)?[0];
    Ok(crate::events::attr(event, &event.encodings[0], context.access, true))
}

fn cannot_follow(error: std::io::Error) -> Problem {
    match error.kind() {
        std::io::ErrorKind::PermissionDenied => access::denied("follow the scheduler", -1),
        _ => Problem::new(format!("cannot follow the scheduler: {error}"))
            .help("`boardperf doctor` tests what this machine can do"),
    }
}
