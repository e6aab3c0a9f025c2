//! System calls in the forms of `perf trace`: a line for each, and a table for each thread.

mod names;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};

use boardperf_wire::{Arch, Nanoseconds, Syscall, SyscallTotals, Thread, TracedCall, printable};

pub use names::named_calls;

use crate::table::{Align, Table};

const AT_FDCWD: i32 = -100;

pub struct Trace {
    arch: Arch,
    /// Lines give their times from here.
    pub start: Nanoseconds,
    pub lost: u64,
    threads: Vec<(Thread, BTreeMap<Syscall, SyscallTotals>)>,
    by_tid: HashMap<u32, usize>,
}

impl Trace {
    pub fn new(arch: Arch) -> Self {
        Self { arch, start: 0, lost: 0, threads: Vec::new(), by_tid: HashMap::new() }
    }

    pub fn name_thread(&mut self, thread: Thread) {
        match self.by_tid.get(&thread.tid).map(|&index| &mut self.threads[index].0) {
            Some(known) if known.pid == thread.pid => *known = thread,
            _ => {
                self.by_tid.insert(thread.tid, self.threads.len());
                self.threads.push((thread, BTreeMap::new()));
            }
        }
    }

    pub fn add(&mut self, tid: u32, call: Syscall, totals: &SyscallTotals) {
        if let Some(&index) = self.by_tid.get(&tid) {
            self.threads[index].1.entry(call).or_default().add(totals);
        }
    }

    /// `     1.532 ( 0.004 ms): dd/812 read(fd: 0, buf: 0x4a2000, count: 512) = 512`
    pub fn write_call(&self, out: &mut impl Write, call: &TracedCall) -> io::Result<()> {
        write!(out, "{:10.3} ", ms(call.time.saturating_sub(self.start)))?;
        match call.duration {
            Some(duration) => write!(out, "({:6.3} ms): ", ms(duration))?,
            None => write!(out, "(         ): ")?,
        }
        let comm = self.by_tid.get(&call.tid).map_or("", |&index| &self.threads[index].0.comm);
        let name = names::name(self.arch, call.call);
        let continued = if call.arguments.is_none() { " ... [continued]:" } else { "" };
        write!(out, "{}/{}{continued} {name}(", printable(comm), call.tid)?;
        let words = names::signature(&name).split_whitespace();
        for (index, (word, &value)) in words.zip(call.arguments.iter().flatten()).enumerate() {
            out.write_all(if index == 0 { b"" } else { b", " })?;
            write_argument(out, word, value, call.call)?;
        }
        match (call.result, call.errno()) {
            (None, _) => writeln!(out, ") = ?"),
            (_, Some(errno)) => writeln!(out, ") = -1 {}", names::error(errno)),
            (Some(address), _) if ["mmap", "mmap2", "mremap", "brk", "shmat"].contains(&&*name) => {
                writeln!(out, ") = {:#x}", unsigned(address as u64, call.call))
            }
            (Some(result), _) => writeln!(out, ") = {result}"),
        }
    }

    /// The busiest thread first, and in each the calls that took longest.
    pub fn write_summary(&self, out: &mut impl Write) -> io::Result<()> {
        let count = |calls: &BTreeMap<_, SyscallTotals>| {
            calls.values().map(|totals| u128::from(totals.calls)).sum::<u128>()
        };
        let mut threads: Vec<_> = self.threads.iter().filter(|it| !it.1.is_empty()).collect();
        threads.sort_by_cached_key(|(_, calls)| Reverse(count(calls)));
        let all: u128 = threads.iter().map(|(_, calls)| count(calls)).sum();
        writeln!(out, "\n# Summary of {all} system calls. Times are in ms.")?;
        writeln!(out, "# Lost events: {}", self.lost)?;
        for (Thread { comm, tid, .. }, calls) in threads {
            let (own, comm) = (count(calls), printable(comm));
            let share = 100.0 * own as f64 / all as f64;
            writeln!(out, "\n{comm} ({tid}), {own} calls, {share:.1}%\n")?;
            let numbers = ["calls", "errors", "total", "min", "avg", "max", "stddev"];
            let numbers = numbers.map(|title| (title, Align::Right(8)));
            let mut table = Table::new([("syscall", Align::Left)].into_iter().chain(numbers), None);
            let mut calls: Vec<_> = calls.iter().collect();
            calls.sort_by_key(|(_, totals)| Reverse(totals.time));
            for &(&call, totals) in &calls {
                let name = names::name(self.arch, call).into_owned();
                let head = [name, totals.calls.to_string(), totals.errors.to_string()];
                table.push(head.into_iter().chain(times(totals)));
            }
            table.write_titles(out)?;
            (0..calls.len()).try_for_each(|row| table.write_row(out, row))?;
        }
        Ok(())
    }
}

fn write_argument(out: &mut impl Write, word: &str, value: u64, call: Syscall) -> io::Result<()> {
    let (mark, name) = word.split_at(word.starts_with(['*', '#', '+', '%', '@']).into());
    let value = unsigned(value, call);
    match mark {
        "*" if value != 0 => write!(out, "{name}: {value:#x}"),
        "%" if value != 0 => write!(out, "{name}: 0{value:o}"),
        "#" => write!(out, "{name}: {value}"),
        "+" if !call.is_32_bit => write!(out, "{name}: {}", value as i64),
        "@" if value as i32 == AT_FDCWD => write!(out, "{name}: CWD"),
        _ => write!(out, "{name}: {}", value as i32),
    }
}

fn unsigned(value: u64, call: Syscall) -> u64 {
    if call.is_32_bit { value & u64::from(u32::MAX) } else { value }
}

/// The last is the standard error of the mean, as a share of it: what perf calls `stddev`.
fn times(totals: &SyscallTotals) -> [String; 5] {
    if totals.timed == 0 {
        return ["-"; 5].map(String::from);
    }
    let count = totals.timed as f64;
    let mean = totals.time as f64 / count;
    let variance = (totals.squares / count - mean * mean).max(0.0) / (count - 1.0).max(1.0);
    let [total, min, avg, max] =
        [ms(totals.time), ms(totals.shortest), mean / 1e6, ms(totals.longest)]
            .map(|time| format!("{time:.3}"));
    [total, min, avg, max, format!("{:.2}%", 100.0 * variance.sqrt() / mean.max(1.0))]
}

fn ms(time: Nanoseconds) -> f64 {
    time as f64 / 1e6
}
