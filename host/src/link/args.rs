//! The flags of every command that reaches a board.

use std::ffi::OsString;
use std::fs::File;
use std::path::Path;
use std::time::Duration;

use boardperf_tables::load_board_choice;
use boardperf_wire::{BoardChoice, Problem, Scope, Tasks, parse_cpu_list};
use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::{Args, ValueEnum};

#[derive(Args, Clone)]
#[command(next_help_heading = "Board")]
pub struct TargetArgs {
    /// The board, as ssh knows it [default: this machine]
    ///
    /// BOARDPERF_SSH names the ssh command and its options, as in "ssh -p 2222 -i key".
    /// quic://HOST[:PORT] reaches a board that runs `boardperf-agent serve` and has no ssh.
    #[arg(long, env = "BOARDPERF_TARGET", value_name = "[USER@]HOST")]
    pub target: Option<String>,

    /// What carries the data; auto takes QUIC if UDP gets through, else the ssh channel
    #[arg(long, value_enum, default_value_t = TransportChoice::Auto, ignore_case = true)]
    pub transport: TransportChoice,

    /// The UDP port that the agent listens on [default: 7447, or any if that is taken]
    #[arg(long, env = "BOARDPERF_PORT", value_name = "UDP_PORT")]
    pub port: Option<u16>,

    /// A shipped board's name or your own YAML file [default: recognise the board]
    #[arg(long, value_name = "NAME|FILE")]
    pub board: Option<String>,

    /// Run the agent, and so the command, through sudo
    #[arg(long)]
    pub sudo: bool,

    /// How long both sides hold on when the link is down
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub reconnect: Duration,

    /// Where to keep the agent on the board [default: the first usable temporary folder]
    #[arg(long, value_name = "DIR")]
    pub remote_dir: Option<String>,
}

impl TargetArgs {
    /// `None` is this machine, which an empty `--target` selects despite `BOARDPERF_TARGET`.
    pub fn remote(&self) -> Option<&str> {
        self.target.as_deref().filter(|target| !target.is_empty())
    }

    pub fn board_choice(&self) -> Result<BoardChoice, Problem> {
        let load = |name| load_board_choice(name, |path| File::open(path));
        self.board.as_deref().map_or(Ok(BoardChoice::Recognised), load)
    }
}

#[derive(ValueEnum, Clone, Copy, PartialEq, Eq)]
pub enum TransportChoice {
    Auto,
    Quic,
    Ssh,
}

/// Whose activity is measured.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "What to measure")]
pub struct ScopeArgs {
    /// The whole system [default when there is no command]
    #[arg(short = 'a', long, conflicts_with_all = ["pid", "tid"])]
    pub all_cpus: bool,

    /// Running processes, with all their threads
    #[arg(short, long, value_delimiter = ',', value_name = "PID,...", conflicts_with = "tid")]
    pub pid: Vec<u32>,

    /// Running threads
    #[arg(short, long, value_delimiter = ',', value_name = "TID,...")]
    pub tid: Vec<u32>,

    /// Everything on these CPUs, such as 0-1,4; with -p or -t, those tasks on these CPUs
    #[arg(short = 'C', long, value_name = "LIST", value_parser = cpu_list)]
    pub cpu: Option<CpuList>,

    /// Everything in this cgroup, such as system.slice/camera.service
    #[arg(short = 'G', long, value_name = "NAME", conflicts_with_all = ["pid", "tid"])]
    pub cgroup: Option<String>,

    /// Leave out the threads and processes that the tasks start
    #[arg(long)]
    pub no_inherit: bool,
}

#[derive(Clone)]
pub struct CpuList(pub Vec<u32>);

impl ScopeArgs {
    /// As in perf, a command is the subject only if nothing else is named.
    pub fn scope(&self, has_command: bool) -> Scope {
        let tasks = if !self.pid.is_empty() {
            Tasks::Processes(self.pid.clone())
        } else if !self.tid.is_empty() {
            Tasks::Threads(self.tid.clone())
        } else if let Some(name) = &self.cgroup {
            Tasks::Cgroup(name.clone())
        } else if has_command && !self.all_cpus && self.cpu.is_none() {
            Tasks::Command
        } else {
            Tasks::All
        };
        Scope { tasks, cpus: self.cpu.clone().map(|list| list.0), inherit: !self.no_inherit }
    }
}

/// How long to measure, and the command to run meanwhile.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "How long, and the command")]
pub struct RunArgs {
    /// Stop after this long, and end the command
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub duration: Option<Duration>,

    /// Start measuring this long after the command starts
    #[arg(short = 'D', long, value_name = "MS", default_value_t = 0, hide_default_value = true)]
    pub delay: u32,

    /// The program is a local file: copy it to the board, and take its names from here
    #[arg(long, requires = "command")]
    pub upload: bool,

    /// Set a variable for the command; a NAME alone passes its value from here
    #[arg(long, value_name = "NAME=VALUE", requires = "command")]
    #[arg(value_parser = OsStringValueParser::new().try_map(variable))]
    pub env: Vec<(Vec<u8>, Vec<u8>)>,

    /// The command's working folder [default: the login's]
    #[arg(long, value_name = "DIR", requires = "command")]
    pub cwd: Option<OsString>,

    /// The program and its arguments, which no shell sees; with -a, -p, -t, -C or -G it only
    /// sets the length
    #[arg(trailing_var_arg = true)]
    pub command: Vec<OsString>,
}

impl RunArgs {
    /// The file that `--upload` names.
    pub fn local_program(&self) -> Option<&Path> {
        self.command.first().filter(|_| self.upload).map(Path::new)
    }
}

fn cpu_list(text: &str) -> Result<CpuList, &'static str> {
    parse_cpu_list(text).map(CpuList).ok_or("expected CPU numbers and ranges, such as 0-1,4")
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let length = text.trim_suffix('s').parse().ok();
    let length = length.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    length.filter(|length| !length.is_zero()).ok_or("expected seconds above 0, such as 10 or 0.5")
}

fn variable(text: OsString) -> Result<(Vec<u8>, Vec<u8>), &'static str> {
    let bytes = text.as_encoded_bytes();
    match bytes.iter().position(|&byte| byte == b'=') {
        Some(0) => Err("expected NAME=VALUE"),
        Some(at) => Ok((bytes[..at].to_vec(), bytes[at + 1..].to_vec())),
        None => match std::env::var_os(&text) {
            Some(value) => Ok((bytes.to_vec(), value.into_encoded_bytes())),
            None => Err("it is not set here; write NAME=VALUE"),
        },
    }
}
