//! Tells the recorder whom to follow, and what was running before any record was.

use std::fs;

use boardperf_records::{Files, Recorder, Scope, Task};

use crate::procfs;
use crate::target::{Target, Watched};

pub fn scope(target: &Target) -> Scope {
    let descendants = target.inherit;
    match &target.watched {
        &Watched::Command(pid) => Scope::Command { pid, descendants },
        Watched::Processes(pids) => {
            Scope::Tasks { pids: pids.clone(), threads: Vec::new(), descendants }
        }
        Watched::Threads(tids) => {
            let task = |&tid| procfs::process_of(tid).map(|pid| Task { pid, tid });
            Scope::Tasks {
                pids: Vec::new(),
                threads: tids.iter().filter_map(task).collect(),
                descendants,
            }
        }
        Watched::Cgroup(_) | Watched::All => Scope::Everything,
    }
}

/// Call it once task records flow, so that nothing falls between the two.
pub fn running_tasks(recorder: &mut Recorder<impl Files>, target: &Target) {
    let pids = match &target.watched {
        Watched::Command(_) => return,
        Watched::Processes(pids) => pids.clone(),
        Watched::Threads(tids) => tids.iter().filter_map(|&tid| procfs::process_of(tid)).collect(),
        Watched::Cgroup(_) | Watched::All => procfs::processes(),
    };
    pids.into_iter().for_each(|pid| process(recorder, pid));
}

/// Catches up on the followed processes after a time in which some records were not taken.
pub fn after_gap(recorder: &mut Recorder<impl Files>) {
    for pid in procfs::processes() {
        if recorder.follows(Task { pid, tid: pid }) {
            process(recorder, pid);
        }
    }
}

fn process(recorder: &mut Recorder<impl Files>, pid: u32) {
    let read = |tid: u32, name: &str| {
        fs::read(format!("/proc/{pid}/task/{tid}/{name}")).unwrap_or_default()
    };
    let threads = procfs::threads(pid);
    threads.iter().for_each(|&tid| recorder.seed_thread(Task { pid, tid }, &read(tid, "comm")));
    // The first thread has none once it has exited.
    if let Some(maps) = threads.iter().map(|&tid| read(tid, "maps")).find(|maps| !maps.is_empty()) {
        recorder.seed_process(pid, &maps);
    }
}
