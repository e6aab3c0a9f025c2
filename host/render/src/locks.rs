//! Waits for locks, ranked by lock and by call stack, as text or as JSON.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};

use boardperf_profile::{Lock, LockWait, LockWaits, Names, Profile, Wanted, cut_marker};
use boardperf_wire::{Caller, Nanoseconds, NodeId, printable};
use serde_json::json;

use crate::table::{Align, Table};

/// The waits for one lock in one stack, or those of several such added up.
#[derive(Clone)]
struct Row {
    lock: Lock,
    kind: &'static str,
    comm: String,
    /// Innermost first.
    stack: Vec<String>,
    count: u64,
    total: Nanoseconds,
    longest: Nanoseconds,
    /// How many rows were added up.
    parts: usize,
}

pub struct Ranking<'a> {
    waits: &'a LockWaits,
    rows: Vec<Row>,
}

impl<'a> Ranking<'a> {
    pub fn new(profile: &Profile, waits: &'a LockWaits) -> Self {
        let stacks = waits.waits.iter().map(|wait| wait.stack);
        let names = Names::new(profile, stacks, Wanted { inlines: true, lines: false });
        let mut rows = HashMap::new();
        for &LockWait { lock, kind, thread, stack, length, .. } in &waits.waits {
            let row = rows.entry((lock, kind, stack)).or_insert_with(|| Row {
                lock,
                kind,
                comm: profile.thread(thread).comm.clone(),
                stack: functions(profile, &names, stack, lock),
                count: 0,
                total: 0,
                longest: 0,
                parts: 1,
            });
            row.add(1, length, length);
        }
        let rows: Vec<_> = rows.into_values().collect();
        let mut rows = ranked(&rows, |row| (row.lock, row.kind, &row.stack));
        rows.iter_mut().for_each(|row| row.parts = 1);
        Self { waits, rows }
    }

    /// At most `limit` locks, and as many stacks.
    pub fn write(&self, out: &mut impl Write, limit: usize) -> io::Result<()> {
        let LockWaits { waits, lost_events, unfinished, .. } = self.waits;
        writeln!(out, "# Waits for locks: {}. Times are in ms.", waits.len())?;
        writeln!(out, "# Left out, as their end was not seen: {unfinished}")?;
        writeln!(out, "# Lost events: {lost_events}")?;
        if waits.is_empty() {
            return Ok(());
        }
        let locks = ranked(&self.rows, |row| (row.lock, row.kind));
        writeln!(out, "\n# By lock ({} of {})\n#", locks.len().min(limit), locks.len())?;
        let shown = &locks[..locks.len().min(limit)];
        let table = tabulate(shown, "Lock", Row::lock_name);
        table.write_titles(out)?;
        (0..shown.len()).try_for_each(|row| table.write_row(out, row))?;

        let stacks = ranked(&self.rows, |row| (row.kind, &row.stack));
        writeln!(out, "\n# By call stack ({} of {})\n#", stacks.len().min(limit), stacks.len())?;
        let shown = &stacks[..stacks.len().min(limit)];
        let table = tabulate(shown, "Lock, and the stack", |row| match row.parts {
            1 => row.lock_name(),
            parts => format!("{} and {} more", row.lock_name(), parts - 1),
        });
        table.write_titles(out)?;
        for (index, row) in shown.iter().enumerate() {
            table.write_row(out, index)?;
            row.stack.iter().try_for_each(|name| writeln!(out, "{:12}{}", "", printable(name)))?;
            writeln!(out)?;
        }
        Ok(())
    }

    /// One object a line, for each lock and stack.
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        self.rows.iter().try_for_each(|row| {
            let object = json!({
                "address": format!("{:#x}", row.lock.address),
                "pid": row.lock.pid,
                "type": row.kind,
                "waits": row.count,
                "total_ns": row.total,
                "longest_ns": row.longest,
                "stack": row.stack,
            });
            writeln!(out, "{object}")
        })
    }
}

impl Row {
    fn add(&mut self, count: u64, total: Nanoseconds, longest: Nanoseconds) {
        self.count += count;
        self.total = self.total.saturating_add(total);
        self.longest = self.longest.max(longest);
    }

    fn lock_name(&self) -> String {
        match self.lock {
            Lock { pid: Some(pid), address } => format!("{address:#x} in {}:{pid}", self.comm),
            Lock { pid: None, address } => format!("{address:#x} in the kernel"),
        }
    }
}

/// Adds up the rows of each key, the longest total first. The first row of a key speaks for it.
fn ranked<'a, K: Ord>(rows: &'a [Row], key: impl Fn(&'a Row) -> K) -> Vec<Row> {
    let mut sums = BTreeMap::<K, Row>::new();
    for row in rows {
        let add = |sum: &mut Row| {
            sum.add(row.count, row.total, row.longest);
            sum.parts += 1;
        };
        sums.entry(key(row)).and_modify(add).or_insert_with(|| row.clone());
    }
    let mut sums: Vec<_> = sums.into_values().collect();
    sums.sort_by_key(|row| Reverse(row.total));
    sums
}

fn tabulate(rows: &[Row], last_title: &str, last: impl Fn(&Row) -> String) -> Table {
    let numbers = ["Waits", "Total", "Longest", "Mean"].map(|title| (title, Align::Right(8)));
    let texts = ["Type", last_title].map(|title| (title, Align::Left));
    let mut table = Table::new(numbers.into_iter().chain(texts), None);
    for row in rows {
        let [total, longest, mean] = [row.total, row.longest, row.total / row.count]
            .map(|time| format!("{:.3}", time as f64 / 1e6));
        let cells = [row.count.to_string(), total, longest, mean, row.kind.into(), last(row)];
        table.push(cells.into_iter());
    }
    table
}

/// A futex wait leaves out the kernel's frames, which are only the way to the tracepoint.
fn functions(profile: &Profile, names: &Names, stack: NodeId, lock: Lock) -> Vec<String> {
    let frames = profile.stack(stack).flat_map(|node| names.frames(node.location).iter().rev());
    let functions = frames.map(|frame| names.function(frame.function));
    let shown = functions.filter(|function| lock.pid.is_none() || !profile.is_kernel(function));
    let cut = profile.stack(stack).find_map(|node| match node.caller {
        Caller::None(end) => cut_marker(end),
        Caller::Node(_) => None,
    });
    shown.map(|function| &*function.name).chain(cut).map(String::from).collect()
}
