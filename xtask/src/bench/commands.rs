//! Each command that measures, from Enter to its answer: on this machine and over each transport,
//! around a job that does nothing and around one that nothing was tuned to.

use std::process::Command;

use anyhow::Result;
use boardperf_testbed::board::{Options, ROOT, VirtualBoard};
use boardperf_testbed::tracefs;
use boardperf_testbed::usage::Usage;

use super::{Bench, Table, Target, Unit};
use crate::agent::{self, Arch, Profile};

/// Our steps to an answer, and perf's. A step that ends in `--` takes the job.
struct Case {
    ours: &'static [&'static str],
    perf: &'static [&'static str],
}

const fn case(ours: &'static [&'static str], perf: &'static [&'static str]) -> Case {
    Case { ours, perf }
}

const WITHOUT_JOB: &[Case] = &[case(&["list"], &["list"]), case(&["doctor"], &[])];
const WITH_JOB: &[Case] = &[
    case(&["stat --"], &["stat --"]),
    case(
        &["record -F 999 --", "report --stdio --no-inline"],
        &["record -F 999 --call-graph dwarf --", "report --stdio --no-inline -g none"],
    ),
    case(&["top --"], &[]),
    case(&["sched --"], &["sched record --", "sched latency"]),
    case(&["trace -s --"], &["trace -s --"]),
    case(&["lock --"], &["lock record --", "lock contention"]),
];
const DDR: Case =
    case(&["ddr --"], &["stat -a -e imx8_ddr0/read-cycles/,imx8_ddr0/write-cycles/ --"]);

const NOTHING: &str = "true";
/// Three programs and two pipes, from BusyBox on the board.
const PIPELINE: &str = "find /usr/lib/python3.*/ -name \"*.py\" | xargs cat | gzip >/dev/null";

pub fn run(bench: &Bench) -> Result<()> {
    tracefs::require()?;
    agent::build(&[Arch::Aarch64], Profile::Shipped)?;
    let board = VirtualBoard::boot(Options::IMX8MP)?;
    let port = board.access.take_port()?;

    let here = |command: Command| Ok(tracefs::mounted_for(&command));
    let ours_here = |step: &str, job: &str| here(with_job(bench.boardperf(step), step, job));
    let perf_here = |step: &str, job: &str| here(with_job(bench.perf(step)?, step, job));
    let ours_over = |transport: &str, step: &str, job: &str| {
        let (name, rest) = step.split_once(' ').unwrap_or((step, ""));
        let link = format!("--target {ROOT} --port {} --transport {transport}", port.number);
        let link = if name == "report" { "" } else { &link };
        let mut command = bench.boardperf(&format!("{name} {link} {rest}"));
        command.env("BOARDPERF_SSH", board.access.ssh_command_line());
        Ok(with_job(command, step, job))
    };
    let perf_there = |step: &str, job: &str| {
        let job = if step.ends_with("--") { format!("sh -c '{job}'") } else { String::new() };
        // perf would take a pipe on either side for the place of its capture.
        Ok(board.access.ssh(ROOT, &format!("cd /tmp; perf {step} {job} </dev/null >/dev/null")))
    };

    for (job, title) in [(NOTHING, "`true`"), (PIPELINE, "a pipeline")] {
        let cases = || WITHOUT_JOB.iter().filter(|_| job == NOTHING).chain(WITH_JOB);
        let runs = bench.size(if job == NOTHING { 5 } else { 2 }, 1);
        let timer = Timer { job, runs };

        let bare = timer.best(&["--"], |_, job| here(with_job(Command::new("env"), "--", job)))?;
        let table = Table::part(&format!("Commands on this machine, around {title}"));
        table.alone("The job alone", Unit::SECONDS, bare, Target::None);
        for case in cases() {
            let perf = timer.best(case.perf, perf_here)?;
            case.show(&table, "", timer.best(case.ours, ours_here)?, perf);
        }

        let bare = timer.best(&["--"], |_, job| Ok(board.access.ssh(ROOT, job)))?;
        let table = Table::part(&format!("Commands on the virtual board, around {title}"));
        table.alone("The job alone, through ssh", Unit::SECONDS, bare, Target::None);
        for case in cases().chain([&DDR]) {
            let perf = Timer { runs: runs.div_ceil(2), ..timer }.best(case.perf, perf_there)?;
            for transport in ["quic", "ssh"] {
                let ours = timer.best(case.ours, |step, job| ours_over(transport, step, job))?;
                case.show(&table, &format!(", over {transport}"), ours, perf);
            }
        }
    }
    Ok(())
}

fn with_job(mut command: Command, step: &str, job: &str) -> Command {
    if step.ends_with("--") {
        command.args(["sh", "-c", job]);
    }
    command
}

#[derive(Clone, Copy)]
struct Timer {
    job: &'static str,
    runs: usize,
}

impl Timer {
    /// The seconds that the steps take, each at its best.
    fn best(self, steps: &[&str], command: impl Fn(&str, &str) -> Result<Command>) -> Result<f64> {
        let time =
            |step| Ok(Usage::best_of(self.runs, &mut command(step, self.job)?)?.wall_seconds);
        steps.iter().copied().map(time).sum()
    }
}

impl Case {
    fn show(&self, table: &Table, link: &str, ours: f64, perf: f64) {
        let names = self.ours.iter().filter_map(|step| step.split(' ').next());
        let what = format!("`{}`{link}", Vec::from_iter(names).join("` and `"));
        match self.perf {
            [] => table.alone(&what, Unit::SECONDS, ours, Target::None),
            _ => table.compare(&what, Unit::SECONDS, ours, ("perf", perf), Target::None),
        }
    }
}
