//! The few things that the agent reads from `/proc` and `/sys`.

use std::fs;
use std::path::Path;

use boardperf_wire::CpuTime;

/// A small file's text, without the line break or NUL that ends it.
pub fn text(path: impl AsRef<Path>) -> Option<String> {
    let bytes = fs::read(path).ok()?;
    Some(String::from_utf8_lossy(&bytes).trim_end_matches(['\n', '\0']).to_owned())
}

/// A number under `/proc/sys/kernel`.
pub fn kernel_setting(name: &str) -> Option<i64> {
    text(format!("/proc/sys/kernel/{name}"))?.parse().ok()
}

/// The first number after `name:` in a file such as `/proc/meminfo` or `/proc/PID/status`.
pub fn field(path: impl AsRef<Path>, name: &str) -> Option<u64> {
    let text = text(path)?;
    let value = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':'))?;
    value.split_whitespace().next()?.parse().ok()
}

/// One of the agent's own figures in `/proc/self/status`, in bytes.
pub fn own_memory(name: &str) -> u64 {
    field("/proc/self/status", name).unwrap_or(0) << 10
}

pub fn processes() -> Vec<u32> {
    numbered_entries("/proc")
}

pub fn threads(pid: u32) -> Vec<u32> {
    numbered_entries(&format!("/proc/{pid}/task"))
}

/// The process that a thread belongs to.
pub fn process_of(tid: u32) -> Option<u32> {
    field(format!("/proc/{tid}/status"), "Tgid")?.try_into().ok()
}

fn numbered_entries(folder: &str) -> Vec<u32> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
}

#[derive(Debug, PartialEq, Eq)]
pub struct Stat {
    /// False for a zombie with no thread left.
    pub running: bool,
    pub parent: u32,
    pub cpu: CpuTime,
}

impl Stat {
    pub fn of_process(pid: u32) -> Option<Self> {
        Self::parse(&text(format!("/proc/{pid}/stat"))?)
    }

    pub fn of_thread(tid: u32) -> Option<Self> {
        Self::parse(&text(format!("/proc/{tid}/task/{tid}/stat"))?)
    }

    fn parse(line: &str) -> Option<Self> {
        // The name, in brackets, may hold anything. proc(5) numbers the state that follows it 3.
        let fields: Vec<_> = line.rsplit_once(") ")?.1.split(' ').collect();
        let number = |position: usize| fields.get(position - 3)?.parse::<u64>().ok();
        Some(Self {
            running: !matches!(fields[0], "Z" | "X") || number(20)? > 1,
            parent: number(4)? as u32,
            cpu: CpuTime { user: from_ticks(number(14)?), kernel: from_ticks(number(15)?) },
        })
    }
}

/// The time that these CPUs were not idle.
pub fn busy_time(cpus: &[u32]) -> Option<CpuTime> {
    let mut busy = CpuTime::default();
    for line in text("/proc/stat")?.lines() {
        let mut fields = line.split(' ');
        let cpu = fields.next().and_then(|name| name.strip_prefix("cpu")?.parse().ok());
        if cpu.is_some_and(|cpu| cpus.contains(&cpu)) {
            let ticks: Vec<u64> = fields.map_while(|field| field.parse().ok()).collect();
            let [user, nice, system, _idle, _iowait, irq, softirq, ..] = ticks[..] else {
                return None;
            };
            busy.user += from_ticks(user + nice);
            busy.kernel += from_ticks(system + irq + softirq);
        }
    }
    Some(busy)
}

fn from_ticks(ticks: u64) -> u64 {
    ticks * (1_000_000_000 / rustix::param::clock_ticks_per_second())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_with_brackets_and_spaces_does_not_shift_the_fields() {
        let stat = Stat::parse("7 (a) Z (b) S 3 7 7 0 -1 0 0 0 0 0 200 100 0 0 20 0 1 0").unwrap();
        let cpu = CpuTime { user: from_ticks(200), kernel: from_ticks(100) };
        assert_eq!(stat, Stat { running: true, parent: 3, cpu });
    }

    #[test]
    fn a_process_outlives_its_first_thread() {
        let with_threads =
            |threads| format!("7 (a) Z 3 7 7 0 -1 0 0 0 0 0 2 1 0 0 20 0 {threads} 0");
        assert!(Stat::parse(&with_threads(2)).unwrap().running);
        assert!(!Stat::parse(&with_threads(1)).unwrap().running);
    }
}
