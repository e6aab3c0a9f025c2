//! Ends everything that a command started.

use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use crate::procfs::{self, Stat};

/// How long processes get to act on each signal.
const GRACE: Duration = Duration::from_secs(2);

/// The agent is a subreaper, so this reaches daemons that left their parent and session too.
pub fn terminate() {
    signal(&descendants(), &[Signal::TERM, Signal::CONT]);
    let start = Instant::now();
    loop {
        let left = descendants();
        if left.is_empty() || start.elapsed() > 2 * GRACE {
            return;
        }
        if start.elapsed() > GRACE {
            signal(&left, &[Signal::KILL]);
        }
        sleep(Duration::from_millis(5));
    }
}

fn signal(pids: &[u32], signals: &[Signal]) {
    for pid in pids.iter().filter_map(|&pid| Pid::from_raw(pid as i32)) {
        for &signal in signals {
            let _ = kill_process(pid, signal);
        }
    }
}

fn descendants() -> Vec<u32> {
    let with_parent =
        |pid| Stat::of_process(pid).filter(|stat| stat.running).map(|stat| (pid, stat.parent));
    let mut others: Vec<_> = procfs::processes().into_iter().filter_map(with_parent).collect();
    let mut family = vec![std::process::id()];
    let mut visited = 0;
    while let Some(&ancestor) = family.get(visited) {
        family.extend(
            others.extract_if(.., |&mut (_, parent)| parent == ancestor).map(|(pid, _)| pid),
        );
        visited += 1;
    }
    family.split_off(1)
}
