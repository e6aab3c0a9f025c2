//! What the default set of counts suggests, and the command that would test it.

use crate::{EventRow, Sheet};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Suggestion {
    /// What was counted, and at most what that may mean.
    pub finding: String,
    /// A subcommand with its flags.
    pub test: &'static str,
}

const MAX_SUGGESTIONS: usize = 3;
/// Below this, starting the program outweighs what it does.
const BRIEF_SECONDS: f64 = 0.05;
const WAITING_BELOW_CPUS: f64 = 0.6;
const KERNEL_SHARE: f64 = 0.3;
/// For each second of CPU time. At a microsecond or more each, they cost some percent.
const MANY_FAULTS: f64 = 30_000.0;
const MANY_SWITCHES: f64 = 5_000.0;
/// Under half of what the narrowest cores can issue.
const LOW_IPC: f64 = 0.7;
const BRANCH_MISS_SHARE: f64 = 0.05;
/// A figure that was counted for less of the time proves too little.
const LEAST_COVERAGE: f64 = 0.25;

impl Sheet<'_> {
    /// The weightiest first.
    pub fn suggestions(&self) -> Vec<Suggestion> {
        let rows = self.events();
        let find = |name| {
            let trusted = |row: &&EventRow| row.is(name) && row.count.coverage() >= LEAST_COVERAGE;
            rows.iter().find(trusted)
        };
        let ratio = |part, whole| {
            let row = find(part)?;
            Some(row.value.number()? / self.partner(&rows, row, whole).filter(|&it| it > 0.0)?)
        };
        let mut found = Vec::new();
        let mut suggest = |finding, test| found.push(Suggestion { finding, test });
        let seconds = self.tally.elapsed as f64 / 1e9;
        if seconds < BRIEF_SECONDS {
            return found;
        }
        let clock = find("task-clock").or(find("cpu-clock"));
        let cpu_seconds = clock.and_then(|row| row.count.value()).unwrap_or(0.0) / 1e9;
        let (tasks, busy) = (!self.layout.includes_idle, cpu_seconds / seconds);
        if tasks && busy < WAITING_BELOW_CPUS {
            let percent = 100.0 * busy;
            let finding =
                format!("It ran for {percent:.0}% of the time, and else slept or waited.");
            suggest(finding, "record --off-cpu");
        }
        if cpu_seconds < BRIEF_SECONDS {
            return found;
        }
        if let Some(cpu) = self.tally.command_cpu.filter(|_| tasks) {
            let share = cpu.kernel as f64 / (cpu.user + cpu.kernel).max(1) as f64;
            if share > KERNEL_SHARE {
                let percent = 100.0 * share;
                let finding = format!(
                    "{percent:.0}% of its CPU time was in the kernel, perhaps in system calls."
                );
                suggest(finding, "trace -s");
            }
        }
        let rate = |name| Some(find(name)?.value.number()? / cpu_seconds);
        if let Some(rate) = rate("page-faults").filter(|&rate| rate > MANY_FAULTS) {
            let finding =
                format!("{rate:.0} page faults per CPU second: it may keep touching new memory.");
            suggest(finding, "record -e page-faults");
        }
        if let Some(rate) = rate("context-switches").filter(|&rate| rate > MANY_SWITCHES) {
            let finding = format!(
                "{rate:.0} context switches per CPU second: threads may be waking each other."
            );
            suggest(finding, "sched");
        }
        if let Some(ipc) = ratio("instructions", "cycles").filter(|&ipc| ipc < LOW_IPC) {
            let finding = format!(
                "{ipc:.2} instructions per cycle: the cores may stall; these counts cannot say why."
            );
            suggest(finding, "stat -M topdown");
        }
        if let Some(share) = ratio("branch-misses", "branches").filter(|&it| it > BRANCH_MISS_SHARE)
        {
            let finding = format!("{:.1}% of branches were mispredicted.", 100.0 * share);
            suggest(finding, "record -e branch-misses");
        }
        if tasks && busy >= WAITING_BELOW_CPUS {
            suggest(format!("It kept {busy:.1} CPUs busy; samples would show where."), "record");
        }
        found.truncate(MAX_SUGGESTIONS);
        found
    }
}
