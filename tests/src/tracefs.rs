//! Tracepoints on this machine, without mounting anything for others to see.

use std::process::Command;

use anyhow::Result;

use crate::process::{CommandExt, wrapped};
use crate::skip::Missing;

pub fn require() -> Result<()> {
    let mut probe = Command::new("test");
    mounted_for(probe.args(["-r", "/sys/kernel/tracing/events/sched/sched_switch/id"]))
        .read()
        .map_err(|_| Missing("it takes root, and a kernel with tracepoints".into()))?;
    Ok(())
}

pub fn mounted_for(command: &Command) -> Command {
    let script = "mount -t tracefs none /sys/kernel/tracing 2>/dev/null; exec \"$@\"";
    wrapped(&["unshare", "--mount", "sh", "-c", script, "sh"], command)
}
