//! What counting costs: to start, and to report every 10 ms.

use std::process::Command;

use anyhow::{Context, Result};
use boardperf_testbed::board::{Options, ROOT, VirtualBoard};
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::usage::Usage;

use super::{Bench, Table, Target, Unit};
use crate::agent::{self, Arch, Profile};

const OFTEN: &str = "stat -a -I 10";
/// Prints the CPU time that all other tasks take while it sleeps, as a share of one CPU.
const OTHERS_CPU: &str = "import glob, os, sys, time
def used():
    files = glob.glob('/proc/[0-9]*/task/*/schedstat')
    return {f: int(open(f).read().split()[0]) for f in files if f.split('/')[2] != str(os.getpid())}
time.sleep(1); before = used(); start = time.monotonic_ns(); time.sleep(int(sys.argv[1]))
print(sum(ns - before.get(f, 0) for f, ns in used().items()) / (time.monotonic_ns() - start))";

pub fn run(bench: &Bench) -> Result<()> {
    let table = Table::part("Counting");
    let (runs, seconds) = (bench.size(50, 3), bench.size(5, 1));
    let ours = Usage::best_of(runs, &mut bench.boardperf("stat -- true"))?.wall_seconds;
    let perf = Usage::best_of(runs, &mut bench.perf("stat -- true")?)?.wall_seconds;
    table.compare("`stat -- true`", Unit::SECONDS, ours, ("perf", perf), Target::Times(1.0));

    let args = format!("{OFTEN} -o counts.txt -- sleep {seconds}");
    let share = |mut command: Command| -> Result<f64> {
        Ok(Usage::of(&mut command)?.cpu_seconds / f64::from(seconds))
    };
    let (ours, perf) = (share(bench.boardperf(&args))?, share(bench.perf(&args)?)?);
    let what = format!("CPU of `{OFTEN}`, host and agent on one machine");
    table.compare(&what, Unit::PERCENT, ours, ("perf", perf), Target::Times(1.0));

    agent::build(&[Arch::Aarch64], Profile::Shipped)?;
    let board = VirtualBoard::boot(Options::IMX8MP)?;
    let (access, port) = (&board.access, board.access.take_port()?);
    let share = |command: &mut Command| -> Result<f64> {
        command.read()?.trim().parse().context("the board printed no figure")
    };
    let on_board =
        format!("perf {OFTEN} -o /tmp/counts.txt -- python3 -c \"{OTHERS_CPU}\" {seconds}");
    let perf = ("perf, to a file in RAM", share(&mut access.ssh(ROOT, &on_board))?);
    for transport in ["quic", "ssh"] {
        let link = format!("--target {ROOT} --port {} --transport {transport}", port.number);
        let mut stat = bench.boardperf(&format!("{OFTEN} {link} -o counts.txt -- python3 -c"));
        stat.env("BOARDPERF_SSH", access.ssh_command_line());
        let ours = share(stat.arg(OTHERS_CPU).arg(seconds.to_string()))?;
        let what = format!("CPU of `{OFTEN}` on the virtual board, over {transport}");
        table.compare(&what, Unit::PERCENT, ours, perf, Target::Times(1.0));
    }
    Ok(())
}
