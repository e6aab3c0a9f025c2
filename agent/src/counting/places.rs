//! The tasks and CPUs to open a group on.

use boardperf_counts::CpuPlace;
use boardperf_tables::Reach;
use boardperf_wire::{Counting, parse_cpu_list};

use crate::instrument::Context;
use crate::procfs;
use crate::sys::Subject;
use crate::target::Watched;

#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub subject: Subject<'a>,
    pub cpu: Option<u32>,
    /// Into [`Places::thread_names`].
    pub thread: Option<usize>,
}

pub struct Places<'a> {
    /// Listed once: a thread that starts later inherits its counters, and must not get more.
    subjects: Vec<Subject<'a>>,
    cpus: &'a [u32],
    online: &'a [u32],
    tasks_per_cpu: bool,
    per_thread: bool,
}

impl<'a> Places<'a> {
    pub fn new(settings: &Counting, context: &Context<'a>) -> Self {
        let target = context.target;
        let subjects = match target.watched {
            Watched::All if settings.per_thread => procfs::processes()
                .into_iter()
                .flat_map(procfs::threads)
                .map(Subject::Task)
                .collect(),
            _ => target.subjects(),
        };
        Self {
            subjects,
            cpus: &target.cpus,
            online: &context.board.online_cpus,
            tasks_per_cpu: settings.per_cpu || !target.every_cpu,
            per_thread: settings.per_thread,
        }
    }

    pub fn within(&self, reach: &Reach) -> Vec<Place<'a>> {
        if let Reach::Uncore(cpus) = reach {
            let place = |&cpu| Place { subject: Subject::All, cpu: Some(cpu), thread: None };
            return cpus.iter().map(place).collect();
        }
        let mut places = Vec::new();
        for (index, &subject) in self.subjects.iter().enumerate() {
            let place = Place { subject, cpu: None, thread: self.per_thread.then_some(index) };
            if matches!(subject, Subject::Task(_)) && !self.tasks_per_cpu {
                places.push(place);
            } else {
                let reached = self.cpus.iter().filter(|&&cpu| reaches(reach, cpu));
                places.extend(reached.map(|&cpu| Place { cpu: Some(cpu), ..place }));
            }
        }
        places
    }

    /// The CPUs that a task's group can run on; none if that is all of them.
    pub fn confining(&self, place: Place, reach: &Reach) -> Vec<u32> {
        let allowed = |&cpu: &u32| reaches(reach, cpu) && place.cpu.is_none_or(|only| only == cpu);
        let cpus: Vec<_> = self.online.iter().copied().filter(allowed).collect();
        let confined = matches!(place.subject, Subject::Task(_)) && cpus.len() < self.online.len();
        if confined { cpus } else { Vec::new() }
    }

    pub fn thread_names(&self) -> Vec<String> {
        let name = |subject: &Subject| match subject {
            Subject::Task(tid) if self.per_thread => {
                let comm = procfs::text(format!("/proc/{tid}/comm")).unwrap_or_default();
                Some(format!("{comm}-{tid}"))
            }
            _ => None,
        };
        self.subjects.iter().filter_map(name).collect()
    }
}

pub fn reaches(reach: &Reach, cpu: u32) -> bool {
    !matches!(reach, Reach::Cores(cpus) if !cpus.contains(&cpu))
}

/// Arm kernels have no die, and some give -1 for the socket.
pub fn locate(cpu: u32) -> CpuPlace {
    let read = |name| procfs::text(format!("/sys/devices/system/cpu/cpu{cpu}/topology/{name}"));
    let number = |name| read(name).and_then(|text| text.parse().ok());
    let siblings = read("thread_siblings_list").and_then(|list| parse_cpu_list(&list));
    CpuPlace {
        cpu,
        socket: number("physical_package_id").unwrap_or(0),
        die: number("die_id").unwrap_or(0),
        core: number("core_id").unwrap_or(cpu),
        first_sibling: siblings.and_then(|cpus| cpus.first().copied()).unwrap_or(cpu),
    }
}
