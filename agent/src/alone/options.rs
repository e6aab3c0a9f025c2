//! The flags of `record`, `stat` and `ddr` on the board: the commonest of the host's.

use std::ffi::OsString;
use std::fs::File;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use boardperf_tables::load_board_choice;
use boardperf_wire::{
    BoardChoice, CallGraph, Command, Counting, DdrSettings, Job, Measurement, Nanoseconds, Problem,
    Program, Rate, Sampling, Scope, Series, Stdio, Tasks, parse_cpu_list,
};

pub const USAGE: &str = "\
With no network:
  boardperf-agent record [OPTIONS] [-- COMMAND]   Write a capture for `boardperf report`
      -e EVENTS  -F HZ  -c PERIOD  --call-graph auto|dwarf|fp|none  --ddr
  boardperf-agent stat [OPTIONS] [-- COMMAND]     Print counts and metrics
      -e EVENTS  -M METRICS  -d  -I MS  -x SEPARATOR
  boardperf-agent ddr [OPTIONS] [-- COMMAND]      Print memory bandwidth per bus master
      -I MS  --masters all|none|A,B
  All take -o FILE, --duration SECONDS and --board NAME|FILE; record and stat also -a, -p PIDS,
  -t TIDS, -C CPUS and -G CGROUP.";

const MILLISECOND: Nanoseconds = 1_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Record,
    Stat,
    Ddr,
}

pub struct Options {
    pub job: Job,
    pub output: Option<PathBuf>,
    /// `stat` writes CSV with it.
    pub separator: Option<String>,
    pub interval: Option<Nanoseconds>,
}

pub fn parse(task: Task, words: &[OsString]) -> Result<Options, Problem> {
    use Task::{Ddr, Record, Stat};
    let mut words = Words { rest: words, flag: String::new(), attached: None };
    let (mut sampling, mut counting) = (Sampling::default(), Counting::default());
    let (mut board, mut tasks, mut cpus) = (BoardChoice::Recognised, None, None);
    let (mut output, mut separator, mut interval, mut duration) = (None, None, None, None);
    let (mut masters, mut with_ddr) = (None, false);
    while let Some(flag) = words.next_flag() {
        match (flag.as_str(), task) {
            ("-o" | "--output", _) => output = Some(PathBuf::from(words.raw_value()?)),
            ("--duration", _) => duration = Some(words.parsed(seconds)?),
            ("--board", _) => board = load_board_choice(&words.value()?, |path| File::open(path))?,
            ("-a" | "--all-cpus", _) => words.only_scope(&mut tasks, Tasks::All)?,
            ("-p" | "--pid", Record | Stat) => {
                let chosen = Tasks::Processes(words.parsed(ids)?);
                words.only_scope(&mut tasks, chosen)?;
            }
            ("-t" | "--tid", Record | Stat) => {
                let chosen = Tasks::Threads(words.parsed(ids)?);
                words.only_scope(&mut tasks, chosen)?;
            }
            ("-G" | "--cgroup", Record | Stat) => {
                let chosen = Tasks::Cgroup(words.value()?);
                words.only_scope(&mut tasks, chosen)?;
            }
            ("-C" | "--cpu", Record | Stat) => cpus = Some(words.parsed(parse_cpu_list)?),
            ("-e" | "--event", Record) => sampling.events.push(words.value()?),
            ("-F" | "--freq", Record) => sampling.rate = Rate::Frequency(words.parsed(positive)?),
            ("-c" | "--count", Record) => sampling.rate = Rate::Period(words.parsed(positive)?),
            ("--call-graph", Record) => sampling.call_graph = words.parsed(call_graph)?,
            ("-g", Record) => {}
            ("--ddr", Record) => with_ddr = true,
            ("-e" | "--event", Stat) => counting.events.push(words.value()?),
            ("-M" | "--metrics", Stat) => counting.metrics.push(words.value()?),
            ("-d" | "--detailed", Stat) => counting.detail = counting.detail.saturating_add(1),
            ("-x" | "--field-separator", Stat) => separator = Some(words.value()?),
            ("-I" | "--interval", Stat | Ddr) => {
                interval = Some(words.parsed(positive)? * MILLISECOND)
            }
            ("--masters", Record | Ddr) => {
                (masters, with_ddr) = (master_names(&words.value()?), true)
            }
            _ => {
                return Err(misuse(format!("`{flag}` is not a flag of this command on the board")));
            }
        }
        if let Some(extra) = words.attached.take() {
            return Err(misuse(format!("`{flag}` takes no value, but has `{}`", extra.display())));
        }
    }
    let ddr = |interval, is_live| {
        Measurement::Ddr(DdrSettings { interval, masters, peak: None, is_live })
    };
    let measurements = match task {
        Record if with_ddr => vec![
            ddr(10 * MILLISECOND, false),
            Measurement::Sensors(100 * MILLISECOND),
            Measurement::Sampling(sampling),
        ],
        Record => vec![Measurement::Sampling(sampling)],
        Stat => vec![Measurement::Counting(Counting { interval, ..counting })],
        Ddr => vec![ddr(interval.unwrap_or(1000 * MILLISECOND), true)],
    };
    let command = words.command();
    // As in perf, a command is the subject only if nothing else is named.
    let own = command.is_some() && cpus.is_none() && task != Ddr;
    let tasks = tasks.unwrap_or(if own { Tasks::Command } else { Tasks::All });
    let scope = Scope { tasks, cpus, inherit: true };
    let job = Job { board, scope, command, delay: 0, duration, measurements };
    Ok(Options { job, output, separator, interval })
}

struct Words<'a> {
    rest: &'a [OsString],
    flag: String,
    /// The value in `-F99` or `--duration=5`.
    attached: Option<OsString>,
}

impl Words<'_> {
    /// `None` at the command, or at the end.
    fn next_flag(&mut self) -> Option<String> {
        let (word, rest) = self.rest.split_first().filter(|(word, _)| word.len() > 1)?;
        let (flag, attached) = match word.as_bytes() {
            b"--" => {
                self.rest = rest;
                return None;
            }
            long @ [b'-', b'-', ..] => match long.iter().position(|&byte| byte == b'=') {
                Some(equals) => (&long[..equals], Some(&long[equals + 1..])),
                None => (long, None),
            },
            short @ [b'-', ..] => {
                (&short[..2], Some(&short[2..]).filter(|value| !value.is_empty()))
            }
            _ => return None,
        };
        self.rest = rest;
        self.attached = attached.map(|value| std::ffi::OsStr::from_bytes(value).to_owned());
        self.flag = String::from_utf8_lossy(flag).into_owned();
        Some(self.flag.clone())
    }

    fn raw_value(&mut self) -> Result<OsString, Problem> {
        let value = self.attached.take().or_else(|| self.rest.split_off_first().cloned());
        value.ok_or_else(|| misuse(format!("`{}` needs a value", self.flag)))
    }

    fn value(&mut self) -> Result<String, Problem> {
        Ok(self.raw_value()?.to_string_lossy().into_owned())
    }

    fn parsed<T>(&mut self, parse: fn(&str) -> Option<T>) -> Result<T, Problem> {
        let text = self.value()?;
        parse(&text).ok_or_else(|| misuse(format!("`{}` cannot be `{text}`", self.flag)))
    }

    fn only_scope(&self, tasks: &mut Option<Tasks>, chosen: Tasks) -> Result<(), Problem> {
        match (tasks.replace(chosen), &*tasks) {
            (None, _) | (Some(Tasks::All), Some(Tasks::Cgroup(_))) => Ok(()),
            _ => Err(misuse(format!("`{}` follows another of -a, -p, -t and -G", self.flag))),
        }
    }

    fn command(&self) -> Option<Command> {
        let mut words = self.rest.iter().map(|word| word.as_bytes().to_vec());
        Some(Command {
            program: Program::Installed(words.next()?),
            arguments: words.collect(),
            environment: Vec::new(),
            directory: None,
            stdio: Stdio::Inherited,
        })
    }
}

fn misuse(message: String) -> Problem {
    Problem::new(message).help("`boardperf-agent --help` shows the flags")
}

/// Small enough to be multiplied into nanoseconds.
fn positive(text: &str) -> Option<u64> {
    text.parse().ok().filter(|number| (1..1 << 40).contains(number))
}

fn seconds(text: &str) -> Option<Nanoseconds> {
    let seconds = text.parse().ok().filter(|seconds: &f64| *seconds > 0.0 && seconds.is_finite());
    seconds.map(|seconds| (seconds * 1e9) as Nanoseconds)
}

fn ids(text: &str) -> Option<Vec<u32>> {
    text.split(',').map(|id| id.trim().parse().ok()).collect()
}

fn call_graph(text: &str) -> Option<CallGraph> {
    Some(match text.to_ascii_lowercase().as_str() {
        "auto" => CallGraph::Auto,
        "dwarf" => CallGraph::Dwarf,
        "fp" => CallGraph::FramePointers,
        "none" => CallGraph::None,
        _ => return None,
    })
}

fn master_names(text: &str) -> Option<Vec<String>> {
    let text = text.to_ascii_lowercase();
    let names = text.split(',').map(str::trim).filter(|name| !["", "none"].contains(name));
    (text != Series::TOTAL).then(|| names.map(str::to_owned).collect())
}
