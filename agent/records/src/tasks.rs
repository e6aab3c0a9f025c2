//! The processes and threads that are followed.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use boardperf_wire::{Nanoseconds, ThreadId};
use foldhash::HashMap;

use crate::address_space::AddressSpace;
use crate::modules::Slot;
use crate::record::Task;
use crate::tail::StatedMaps;

/// Whose samples are kept.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Scope {
    Everything,
    /// Running processes with all their threads, and single threads.
    Tasks {
        pids: Vec<u32>,
        threads: Vec<Task>,
        descendants: bool,
    },
    /// A process from its next `exec` on.
    Command {
        pid: u32,
        descendants: bool,
    },
}

#[derive(Default)]
pub(crate) struct Process {
    /// Shared with the parent until either changes it.
    pub space: Arc<AddressSpace<Slot>>,
    /// What the host has been told of `space` in this epoch.
    pub stated: StatedMaps,
    /// Otherwise only the threads that are listed are followed.
    all_threads: bool,
    threads: u32,
}

pub(crate) struct Thread {
    pid: u32,
    /// Empty while unknown.
    pub name: Box<[u8]>,
    /// Its number in this epoch, once it was stated under this name.
    pub stated: Option<ThreadId>,
    exited: Option<Nanoseconds>,
    /// The number of the last record that concerned it.
    last_seen: u64,
}

pub(crate) struct Tasks {
    processes: HashMap<u32, Process>,
    threads: HashMap<u32, Thread>,
    /// A task is sampled for a while after its exit record, as it frees its memory.
    exits: VecDeque<(Nanoseconds, u32)>,
    everything: bool,
    descendants: bool,
    awaiting_exec: Option<u32>,
    clock: u64,
}

const LINGER: Nanoseconds = 2_000_000_000;
const MAX_LINGERING: usize = 512;
/// Only lost exit records lead here: a board has far fewer threads.
const MAX_THREADS: usize = 1 << 16;

impl Tasks {
    pub fn new(scope: &Scope) -> Self {
        let mut tasks = Self {
            processes: HashMap::default(),
            threads: HashMap::default(),
            exits: VecDeque::new(),
            everything: false,
            descendants: true,
            awaiting_exec: None,
            clock: 0,
        };
        match *scope {
            Scope::Everything => tasks.everything = true,
            Scope::Command { pid, descendants } => {
                (tasks.awaiting_exec, tasks.descendants) = (Some(pid), descendants);
            }
            Scope::Tasks { ref pids, ref threads, descendants } => {
                tasks.descendants = descendants;
                threads.iter().for_each(|&task| tasks.add(task, Box::default()));
                for &pid in pids {
                    tasks.processes.entry(pid).or_default().all_threads = true;
                }
            }
        }
        tasks
    }

    /// A followed thread. One that no record announced takes the name of its process.
    #[inline]
    pub fn get(&mut self, task: Task) -> Option<(&mut Thread, &mut Process)> {
        if self.threads.get(&task.tid).is_none_or(|thread| thread.pid != task.pid) {
            if !self.everything && !self.processes.get(&task.pid)?.all_threads {
                return None;
            }
            let name = self.threads.get(&task.pid).map(|leader| leader.name.clone());
            self.add(task, name.unwrap_or_default());
        }
        let thread = self.threads.get_mut(&task.tid)?;
        self.clock += 1;
        thread.last_seen = self.clock;
        Some((thread, self.processes.get_mut(&task.pid)?))
    }

    /// A followed process. Its mappings matter whichever thread makes them.
    pub fn process(&mut self, pid: u32) -> Option<&mut Process> {
        if self.everything && !self.processes.contains_key(&pid) {
            self.add(Task { pid, tid: pid }, Box::default());
        }
        self.processes.get_mut(&pid)
    }

    pub fn follows(&self, task: Task) -> bool {
        self.everything
            || self.threads.get(&task.tid).is_some_and(|thread| thread.pid == task.pid)
            || self.processes.get(&task.pid).is_some_and(|process| process.all_threads)
    }

    pub fn spaces(&self) -> impl Iterator<Item = &AddressSpace<Slot>> {
        self.processes.values().map(|process| &*process.space)
    }

    pub fn rename(&mut self, task: Task, name: &[u8]) {
        if let Some((thread, _)) = self.get(task)
            && *thread.name != *name
        {
            (thread.name, thread.stated) = (name.into(), None);
        }
    }

    pub fn exec(&mut self, task: Task, name: &[u8]) {
        self.awaiting_exec.take_if(|pid| *pid == task.pid).inspect(|&pid| {
            self.processes.entry(pid).or_default().all_threads = true;
        });
        let Some(process) = self.process(task.pid) else { return };
        (process.space, process.stated) = Default::default();
        // The caller takes over the leader's ID, and no record says that its own is gone.
        if process.threads > 1 {
            process.threads = 0;
            self.threads.retain(|_, thread| thread.pid != task.pid);
        }
        self.add(task, name.into());
    }

    pub fn fork(&mut self, task: Task, parent: Task) {
        let is_process = task.pid != parent.pid;
        let is_followed =
            self.follows(parent) && self.descendants || !is_process && self.follows(task);
        let name = self.threads.get(&parent.tid).map(|thread| thread.name.clone());
        // The IDs may have belonged to another task.
        self.remove(task.tid);
        if is_process && self.processes.remove(&task.pid).is_some() {
            self.threads.retain(|_, thread| thread.pid != task.pid);
        }
        if !is_followed {
            return;
        }
        if is_process {
            let space = self.processes.get(&parent.pid).map(|it| it.space.clone());
            let space = space.unwrap_or_default();
            self.processes
                .insert(task.pid, Process { space, all_threads: true, ..Process::default() });
        }
        self.add(task, name.unwrap_or_default());
    }

    pub fn exit(&mut self, task: Task, time: Nanoseconds) {
        let Some(thread) = self.threads.get_mut(&task.tid) else { return };
        thread.exited = Some(time);
        self.exits.push_back((time, task.tid));
        while let Some(&(exited, tid)) = self.exits.front()
            && (self.exits.len() > MAX_LINGERING || time.saturating_sub(exited) > LINGER)
        {
            self.exits.pop_front();
            if self.threads.get(&tid).is_some_and(|thread| thread.exited == Some(exited)) {
                self.remove(tid);
            }
        }
    }

    pub fn forget_numbers(&mut self) {
        self.threads.values_mut().for_each(|thread| thread.stated = None);
        self.processes.values_mut().for_each(|process| process.stated.clear());
    }

    fn add(&mut self, task: Task, name: Box<[u8]>) {
        if self.threads.len() >= MAX_THREADS {
            self.forget_idle_half();
        }
        self.processes.entry(task.pid).or_default().threads += 1;
        self.remove(task.tid);
        self.clock += 1;
        let thread =
            Thread { pid: task.pid, name, stated: None, exited: None, last_seen: self.clock };
        self.threads.insert(task.tid, thread);
    }

    fn remove(&mut self, tid: u32) {
        if let Some(thread) = self.threads.remove(&tid)
            && let Entry::Occupied(mut process) = self.processes.entry(thread.pid)
        {
            process.get_mut().threads -= 1;
            if process.get().threads == 0 {
                process.remove();
            }
        }
    }

    fn forget_idle_half(&mut self) {
        let mut ages: Vec<_> = self.threads.iter().map(|(&tid, it)| (it.last_seen, tid)).collect();
        ages.sort_unstable();
        ages[..MAX_THREADS / 2].iter().for_each(|&(_, tid)| self.remove(tid));
    }
}
