//! What a program costs, measured from outside it.

use std::io::{Read, Seek};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::process::describe;
use crate::sys;

/// Of one run of a program, with the children that it waited for.
#[derive(Clone, Copy, Debug)]
pub struct Usage {
    pub wall_seconds: f64,
    pub cpu_seconds: f64,
    pub peak_bytes: f64,
}

impl Usage {
    /// Runs the program, which must succeed, and discards its output.
    pub fn of(command: &mut Command) -> Result<Self> {
        let mut stderr = tempfile::tempfile()?;
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(stderr.try_clone()?);
        let start = Instant::now();
        let child = command.spawn().with_context(|| format!("cannot run {}", describe(command)))?;
        let (status, usage) = sys::wait_with_usage(child)?;
        let wall_seconds = start.elapsed().as_secs_f64();
        let mut complaint = Vec::new();
        stderr.rewind().and_then(|()| stderr.read_to_end(&mut complaint))?;
        let complaint = String::from_utf8_lossy(&complaint);
        ensure!(status.success(), "{} failed ({status}):\n{complaint}", describe(command));
        let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
        Ok(Self {
            wall_seconds,
            cpu_seconds: seconds(usage.ru_utime) + seconds(usage.ru_stime),
            peak_bytes: usage.ru_maxrss as f64 * 1024.0,
        })
    }

    /// The quickest of several runs, which is the one that the machine's other work touched least.
    pub fn best_of(runs: usize, command: &mut Command) -> Result<Self> {
        let runs: Result<Vec<_>> = (0..runs).map(|_| Self::of(command)).collect();
        runs?.into_iter().min_by(|a, b| a.wall_seconds.total_cmp(&b.wall_seconds)).context("no run")
    }
}

/// The CPU time so far of a running process, with all its threads and without its children.
pub fn cpu_seconds_of(pid: u32) -> Result<f64> {
    Ok(sys::process_cpu_time(pid)?.as_secs_f64())
}
