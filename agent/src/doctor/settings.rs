//! The kernel's settings and options that profiling depends on.

use std::io::ErrorKind;

use boardperf_tables::Machine;
use boardperf_wire::{Board, Finding, Problem};
use rustix::process::{Resource, geteuid, getrlimit};

use crate::access::{self, Access};
use crate::procfs;
use crate::sampling::kernel;

/// `record`'s default.
const WANTED_RATE: i64 = 999;
/// For each CPU: a ring that holds some tens of milliseconds of stacks, and one for mappings.
const WANTED_LOCKED_KIB: u64 = 1536;
const WANTED_FILES: u64 = 1024;

pub fn permissions(access: Access) -> Finding {
    let limited = |what: &str| {
        let problem = access::explain_limit(Problem::new(format!("this user {what}")), 0);
        Finding::limited("permissions", problem)
    };
    match (access.kernel, access.cpu_wide) {
        (true, true) => Finding::fine("permissions", "every task and CPU, kernel time included"),
        (true, false) => limited("may watch their own tasks, but not whole CPUs or DDR traffic"),
        (false, true) => limited("may not watch the kernel"),
        (false, false) => limited("may watch only their own tasks, and only in user space"),
    }
}

pub fn limits(board: &Board, machine: &Machine) -> Vec<Finding> {
    let mut problems = Vec::new();
    let rate = procfs::kernel_setting("perf_event_max_sample_rate").unwrap_or(0);
    if (1..WANTED_RATE).contains(&rate) {
        problems.push(
            Problem::new(format!("the kernel allows only {rate} samples a second"))
                .note("it lowers the limit by itself when sampling interrupts take long")
                .help("sysctl kernel.perf_event_max_sample_rate=10000"),
        );
    }
    let locked = locked_kib_per_cpu(board.online_cpus.len() as u64);
    if let Some(kib) = locked.filter(|&kib| kib < WANTED_LOCKED_KIB) {
        problems.push(
            Problem::new(format!("rings may take only {kib} KiB a CPU, so samples may be lost"))
                .help("run as root, raise ulimit -l, or: sysctl kernel.perf_event_mlock_kb=4608"),
        );
    }
    let files = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX);
    if files < WANTED_FILES {
        problems.push(
            Problem::new(format!("only {files} open files, and each event takes one a thread"))
                .help("raise the hard limit of the login, which `ulimit -Hn` shows"),
        );
    }
    if !problems.is_empty() {
        return problems.into_iter().map(|problem| Finding::limited("limits", problem)).collect();
    }
    let rings = locked.map_or("any size".into(), |kib| format!("{kib} KiB a CPU"));
    let text = format!("{rate} samples a second, rings of {rings}, {files} open files");
    let mut finding = Finding::fine("limits", text);
    if machine.watchdog_on() {
        let note = "the lockup detector may hold a counter; sysctl kernel.nmi_watchdog=0 frees it";
        finding.detail.notes.push(note.into());
    }
    vec![finding]
}

/// `None` is no limit. What exceeds perf's own allowance is charged to the process's.
fn locked_kib_per_cpu(cpus: u64) -> Option<u64> {
    if geteuid().is_root() || procfs::kernel_setting("perf_event_paranoid") < Some(0) {
        return None;
    }
    let allowance = procfs::kernel_setting("perf_event_mlock_kb").unwrap_or(0).unsigned_abs();
    Some(allowance + (getrlimit(Resource::Memlock).current? >> 10) / cpus)
}

pub fn kernel_symbols() -> Finding {
    match kernel::layout().text_start {
        0 => Finding::limited("kernel names", kernel::why_unnamed()),
        _ => Finding::fine("kernel names", "/proc/kallsyms shows addresses"),
    }
}

pub fn tracing(machine: &Machine) -> Vec<Finding> {
    let has = |name: &str| machine.pmus().iter().any(|pmu| pmu.name() == name);
    let probes = [("kprobe", "CONFIG_KPROBE_EVENTS=y"), ("uprobe", "CONFIG_UPROBE_EVENTS=y")];
    let (lacking, options): (Vec<_>, Vec<_>) = probes.into_iter().filter(|it| !has(it.0)).unzip();
    let probes = match lacking.is_empty() {
        true => Finding::fine("probes", "kernel and user functions can be probed"),
        false => Finding::limited(
            "probes",
            Problem::new(format!("the kernel has no {} events", lacking.join(" or ")))
                .help(format!("build it with {}", options.join(" and "))),
        ),
    };
    vec![tracefs(machine).unwrap_or_else(|problem| Finding::limited("tracefs", problem)), probes]
}

fn tracefs(machine: &Machine) -> Result<Finding, Problem> {
    let root = machine.tracefs()?;
    for (event, option) in [
        ("sched/sched_switch", "CONFIG_ENABLE_DEFAULT_TRACERS"),
        ("raw_syscalls/sys_enter", "CONFIG_FTRACE_SYSCALLS"),
    ] {
        std::fs::read(format!("{root}/events/{event}/id")).map_err(|error| match error.kind() {
            ErrorKind::NotFound => Problem::new(format!("{root} has no event {event}"))
                .help(format!("build the kernel with {option}=y")),
            _ => Problem::new(format!("cannot read {root}: {error}"))
                .help("run as root, or add --sudo"),
        })?;
    }
    Ok(Finding::fine("tracefs", format!("{root}, with scheduler and system call events")))
}
