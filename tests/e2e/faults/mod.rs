//! Bad links, crashes and long runs. `cargo xtask soak` runs the same tests at full size.

mod crashes;
mod flight;
mod links;
mod long_runs;
mod serve;

use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::Result;
use boardperf_testbed::process::{CommandExt, Outcome, Running};
use boardperf_testbed::relay::Relay;
use boardperf_testbed::skip::Missing;
use boardperf_testbed::{Compiler, Workload, Workstation, board, paths, tracefs};

use crate::record::profilable_workstation;

/// One sample for each fault of `faults.c`.
const EACH_FAULT: &str = "-e page-faults -c 1";
/// What two busy CPUs give at 999 Hz.
const RATE: u64 = 1998;

fn only_at_full_size() -> Result<()> {
    let why = || Missing("it takes minutes: `cargo xtask soak` runs it".into()).into();
    env::var_os("BOARDPERF_SOAK").map(drop).ok_or_else(why)
}

/// `short`, or `long` under `cargo xtask soak`.
fn size(short: u64, long: u64) -> u64 {
    only_at_full_size().map_or(short, |()| long)
}

/// The command line of `faults.c` for this machine.
fn faults(count: u64, per_second: u64) -> Result<[String; 3]> {
    let program = Workload::build("faults.c", Compiler::Native, &[])?.path;
    Ok([program.display().to_string(), count.to_string(), per_second.to_string()])
}

/// Checks that the capture has each of that many faults once.
#[track_caller]
fn assert_whole(workstation: &Workstation, outcome: &Outcome, count: u64) {
    assert!(outcome.status.success() && outcome.stderr.contains(" 0 lost"), "{outcome}");
    let stacks = workstation.folded("--sysroot /").through(&["touch"]);
    assert_eq!(stacks.samples(), count, "{outcome}");
    assert_eq!(stacks.through(&["main"]).samples(), count, "{stacks}");
    println!("{}", outcome.stderr);
}

/// From the last line: the samples that were kept, and those that were lost.
fn kept_and_lost(outcome: &Outcome) -> [u64; 2] {
    let line = outcome.stderr.lines().last().unwrap().replace(',', "");
    let mut numbers = line.split(' ').filter_map(|word| word.parse().ok());
    [(); 2].map(|()| numbers.next().unwrap_or_else(|| panic!("{outcome}")))
}

fn own_memory_in_kb(pid: u32) -> u64 {
    let status = proc_file(pid, "status");
    let field = status.lines().find_map(|line| line.strip_prefix("RssAnon:"));
    field.and_then(|it| it.split_whitespace().next()?.parse().ok()).expect("the process runs")
}

#[track_caller]
fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < Duration::from_secs(90), "waited in vain until {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

fn pause(seconds: u64) {
    thread::sleep(Duration::from_secs(seconds));
}

/// This machine as a board without ssh, behind a relay, and a workstation whose key it lists.
struct Served {
    server: Running,
    port: u16,
    relay: Relay,
    workstation: Workstation,
}

impl Served {
    fn start() -> Result<Self> {
        Self::with_flags("--allow-commands")
    }

    fn with_flags(flags: &str) -> Result<Self> {
        let workstation = profilable_workstation()?;
        let mut key = workstation.boardperf("key");
        key.env("BOARDPERF_CONFIG_DIR", workstation.path("config"));
        fs::write(workstation.path("hosts"), key.read()?)?;
        fs::create_dir(workstation.path("tmp"))?;
        let port = board::free_ports(1)[0];
        let server = Self::serve(&workstation, port, flags)?;
        Ok(Self { server, port, relay: Relay::to(port)?, workstation })
    }

    fn serve(workstation: &Workstation, port: u16, flags: &str) -> Result<Running> {
        let agent = paths::target().join("debug/boardperf-agent");
        if !agent.exists() {
            return Err(Missing("the agent is not built: use `cargo xtask test`".into()).into());
        }
        let mut command = Command::new(agent);
        command.current_dir(workstation.path("")).env("TMPDIR", workstation.path("tmp"));
        let line = format!("serve --hosts hosts --key board-key --port {port} {flags}");
        command.args(line.split_whitespace());
        if tracefs::require().is_ok() {
            command = tracefs::mounted_for(&command);
        }
        let mut server = command.start();
        server.wait_for("serving");
        Ok(server)
    }

    /// The sysroot spares each test the fetching of this machine's libraries.
    fn record(&self, args: &str) -> Command {
        let mut command = self.workstation.boardperf(&format!("record --sysroot / {args}"));
        command.env("BOARDPERF_TARGET", format!("quic://127.0.0.1:{}", self.relay.port));
        command.env("BOARDPERF_CONFIG_DIR", self.workstation.path("config"));
        command
    }

    /// The server, its agents and all that they started: they alone have this `TMPDIR`.
    fn processes(&self) -> Vec<u32> {
        let mark = format!("TMPDIR={}\0", self.workstation.path("tmp").display());
        let is_ours = |pid: &u32| proc_file(*pid, "environ").contains(&mark);
        let names = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.file_name());
        names.filter_map(|name| name.to_str()?.parse().ok()).filter(is_ours).collect()
    }

    fn agents(&self) -> Vec<u32> {
        let is_agent = |pid: &u32| proc_file(*pid, "cmdline").contains("\0link\0served\0");
        self.processes().into_iter().filter(is_agent).collect()
    }

    #[track_caller]
    fn assert_nothing_left(&self) {
        wait_until("only the server is left", || {
            pause(1);
            self.processes() == [self.server.child.id()]
        });
        assert_eq!(fs::read_dir(self.workstation.path("tmp")).unwrap().count(), 0);
    }
}

/// Empty if the process has gone.
fn proc_file(pid: u32, name: &str) -> String {
    String::from_utf8_lossy(&fs::read(format!("/proc/{pid}/{name}")).unwrap_or_default()).into()
}
