//! What it costs to begin: the agent's size, a recording of nothing, and the wait for a board.

use std::fs;
use std::io::{self, Read};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use boardperf_testbed::board::{self, Options, VirtualBoard};
use boardperf_testbed::usage::Usage;

use super::loopback::Loopback;
use super::{Bench, Table, Target, Unit, median};
use crate::agent::{self, Arch, Profile};

pub fn run(bench: &Bench) -> Result<()> {
    agent::build(&[Arch::Aarch64], Profile::Shipped)?;
    let size = fs::metadata(Profile::Shipped.built(Arch::Aarch64))?.len() as f64;
    let ours = Usage::best_of(bench.size(10, 2), &mut bench.boardperf("record -F 999 -- true"))?;
    let mut perf = bench.perf("record -F 999 --call-graph dwarf -- true")?;
    let perf = ("perf", Usage::best_of(bench.size(3, 1), &mut perf)?.wall_seconds);

    let table = Table::part("Starting");
    table.alone("Size of the aarch64 agent", Unit::BYTES, size, Target::AtMost(2.5e6));
    table.compare("`record -- true`", Unit::SECONDS, ours.wall_seconds, perf, Target::Times(10.0));

    let loopback = Loopback::start()?;
    compare_with_login(bench, &table, "on loopback", "", |command| loopback.aim(&command))?;
    let board = VirtualBoard::boot(Options::IMX8MP)?;
    let port = format!("--port {}", board.access.take_port()?.number);
    compare_with_login(bench, &table, "on the virtual board", &port, |mut command| {
        command.env("BOARDPERF_SSH", board.access.ssh_command_line());
        command.env("BOARDPERF_TARGET", board::ROOT);
        command
    })
}

/// Sampling begins before the command does, so its first output is an upper bound.
fn compare_with_login(
    bench: &Bench,
    table: &Table,
    place: &str,
    flags: &str,
    aim: impl Fn(Command) -> Command,
) -> Result<()> {
    let mut login = Command::new("sh");
    login.args(["-c", "eval exec $BOARDPERF_SSH $BOARDPERF_TARGET /bin/echo"]);
    let mut login = aim(login);
    for transport in ["quic", "ssh"] {
        let record = format!("record -q --transport {transport} {flags} -- /bin/echo");
        let mut record = aim(bench.boardperf(&record));
        // This one uploads the agent.
        first_output(&mut record)?;
        let pair = |_| Ok((first_output(&mut record)?, first_output(&mut login)?));
        let (ours, ssh) = (0..bench.size(9, 1)).map(pair).collect::<Result<_>>()?;
        let what = format!("To the first sample {place}, over {transport}");
        table.compare(&what, Unit::SECONDS, median(ours), ("ssh login", median(ssh)), Target::None);
    }
    Ok(())
}

/// In seconds from the start.
fn first_output(command: &mut Command) -> Result<f64> {
    let start = Instant::now();
    let mut child =
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let mut output = child.stdout.take().context("no pipe")?;
    output.read_exact(&mut [0]).with_context(|| format!("{command:?} printed nothing"))?;
    let seconds = start.elapsed().as_secs_f64();
    io::copy(&mut output, &mut io::sink())?;
    ensure!(child.wait()?.success(), "{command:?} failed");
    Ok(seconds)
}
