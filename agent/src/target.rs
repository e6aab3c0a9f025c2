//! The tasks and CPUs of a job, checked against this machine.

use std::fs::File;
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};

use boardperf_wire::{CpuTime, Job, Problem, Tasks, format_cpu_list};

use crate::access::{self, Access};
use crate::procfs::{self, Stat};
use crate::sys::{self, Attr, Event, Subject};

pub struct Target {
    pub watched: Watched,
    /// Online, and among those that the user chose.
    pub cpus: Vec<u32>,
    pub every_cpu: bool,
    pub inherit: bool,
    /// Events on the command should carry `enable_on_exec`, and not be enabled by hand.
    pub starts_at_exec: bool,
}

pub enum Watched {
    /// The held child that will become the command.
    Command(u32),
    Processes(Vec<u32>),
    Threads(Vec<u32>),
    Cgroup(File),
    All,
}

impl Target {
    pub fn resolve(
        job: &Job,
        command: Option<u32>,
        online: &[u32],
        access: Access,
    ) -> Result<Self, Problem> {
        let cpus = job.scope.cpus.clone().unwrap_or_else(|| online.to_vec());
        if let Some(cpu) = cpus.iter().find(|cpu| !online.contains(cpu)) {
            let problem = Problem::new(format!("CPU {cpu} is not online"));
            return Err(problem.help(format!("choose among {}", format_cpu_list(online))));
        }
        let watched = match &job.scope.tasks {
            Tasks::Command => {
                Watched::Command(command.ok_or_else(|| Problem::new("no command was given"))?)
            }
            Tasks::Processes(pids) => Watched::Processes(checked(pids, "process", |pid, _| pid)?),
            Tasks::Threads(tids) => Watched::Threads(checked(tids, "thread", |_, tid| tid)?),
            Tasks::Cgroup(_) | Tasks::All if !access.cpu_wide => {
                return Err(access::denied("watch whole CPUs", 0));
            }
            Tasks::Cgroup(name) => Watched::Cgroup(open_cgroup(name, online[0])?),
            Tasks::All => Watched::All,
        };
        Ok(Self {
            starts_at_exec: matches!(watched, Watched::Command(_)) && job.delay == 0,
            watched,
            every_cpu: cpus.len() == online.len(),
            cpus,
            inherit: job.scope.inherit,
        })
    }

    /// What to open an event on: each thread that exists now, or the one CPU-wide subject.
    pub fn subjects(&self) -> Vec<Subject<'_>> {
        match &self.watched {
            Watched::Command(pid) => vec![Subject::Task(*pid)],
            Watched::Processes(pids) => {
                pids.iter().flat_map(|&pid| procfs::threads(pid)).map(Subject::Task).collect()
            }
            Watched::Threads(tids) => tids.iter().copied().map(Subject::Task).collect(),
            Watched::Cgroup(folder) => vec![Subject::Cgroup(folder.as_fd())],
            Watched::All => vec![Subject::All],
        }
    }

    /// The tasks that were running before the job, whose end is the end of the job.
    pub fn attached(&self) -> Option<impl Iterator<Item = Option<Stat>>> {
        let (tasks, stat): (_, fn(u32) -> _) = match &self.watched {
            Watched::Processes(pids) => (pids, Stat::of_process),
            Watched::Threads(tids) => (tids, Stat::of_thread),
            _ => return None,
        };
        Some(tasks.iter().copied().map(stat))
    }

    /// A running total of the CPU time that the target used, where the kernel keeps one that
    /// covers the same tasks, CPUs and time as the events.
    pub fn consumed(&self) -> Option<CpuTime> {
        let whole = self.every_cpu && self.inherit;
        match self.watched {
            Watched::All => procfs::busy_time(&self.cpus),
            Watched::Command(_) if whole && self.starts_at_exec => {
                Some(sys::process::children_cpu())
            }
            _ if whole => self.attached()?.try_fold(CpuTime::default(), |sum, stat| {
                let cpu = stat?.cpu;
                Some(CpuTime { user: sum.user + cpu.user, kernel: sum.kernel + cpu.kernel })
            }),
            _ => None,
        }
    }
}

/// Checks that each task exists and may be watched. `choose` picks from its pid and its tid.
fn checked(tasks: &[u32], noun: &str, choose: fn(u32, u32) -> u32) -> Result<Vec<u32>, Problem> {
    let mut chosen = Vec::new();
    for &task in tasks {
        let running = Stat::of_process(task).is_some_and(|stat| stat.running);
        let Some(pid) = procfs::process_of(task).filter(|_| running) else {
            let problem = Problem::new(format!("there is no {noun} {task}"));
            return Err(problem
                .help("look its number up with ps or pidof, on the machine that is profiled"));
        };
        let opened = Event::open(&Attr::dummy(), Subject::Task(task), None, None);
        if opened.is_err_and(|error| error.kind() == std::io::ErrorKind::PermissionDenied) {
            return Err(Problem::new(format!("cannot watch {noun} {task}: permission denied"))
                .note("it belongs to another user, or has changed its privileges")
                .help("run as its owner or as root, or add --sudo"));
        }
        chosen.push(choose(pid, task));
    }
    chosen.sort_unstable();
    chosen.dedup();
    Ok(chosen)
}

fn open_cgroup(name: &str, online_cpu: u32) -> Result<File, Problem> {
    let mounts = procfs::text("/proc/self/mounts").unwrap_or_default();
    let root = cgroup_root(&mounts).ok_or_else(|| {
        Problem::new("no cgroup file system has the perf_event controller")
            .help("build the kernel with CONFIG_CGROUP_PERF=y, then: mount -t cgroup2 none /sys/fs/cgroup")
    })?;
    let name = Path::new(name);
    let folder = root.join(name.strip_prefix(&root).or(name.strip_prefix("/")).unwrap_or(name));
    let cgroup = File::open(&folder).map_err(|error| {
        Problem::new(format!("cannot open the cgroup {}: {error}", folder.display())).help(format!(
            "name a folder below {}; /proc/PID/cgroup shows a process's",
            root.display()
        ))
    })?;
    // Version 2 hands the controller down only once some other has been, as systemd does at boot.
    let opened =
        Event::open(&Attr::dummy(), Subject::Cgroup(cgroup.as_fd()), Some(online_cpu), None);
    if opened.is_err_and(|error| error.kind() == std::io::ErrorKind::NotFound) {
        let root = root.display();
        return Err(Problem::new(format!("perf events do not reach the cgroup {}", folder.display()))
            .help(format!("enable any controller, which brings them along: echo +pids >{root}/cgroup.subtree_control")));
    }
    Ok(cgroup)
}

/// A version 1 hierarchy that has the controller takes it away from version 2.
fn cgroup_root(mounts: &str) -> Option<PathBuf> {
    let find = |wanted: fn(&str, &str) -> bool| {
        mounts.lines().find_map(|line| match line.split(' ').collect::<Vec<_>>()[..] {
            [_, folder, kind, options, ..] if wanted(kind, options) => Some(folder.into()),
            _ => None,
        })
    };
    find(|kind, options| {
        kind == "cgroup" && options.split(',').any(|option| option == "perf_event")
    })
    .or_else(|| find(|kind, _| kind == "cgroup2"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hierarchy_with_the_controller_wins() {
        let unified = "cgroup /c/cpu cgroup rw,cpu 0 0\ncgroup2 /c/unified cgroup2 rw 0 0\n";
        assert_eq!(cgroup_root(unified), Some("/c/unified".into()));
        let hybrid = format!("{unified}cgroup /c/perf cgroup rw,perf_event 0 0\n");
        assert_eq!(cgroup_root(&hybrid), Some("/c/perf".into()));
        assert_eq!(cgroup_root("proc /proc proc rw 0 0"), None);
    }
}
