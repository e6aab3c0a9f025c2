//! The mean, percentiles and peak of each master over a run of any length, in bounded memory.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::traffic::{Figure, Gauge, Master, Snapshot, millions, percent};

/// Rates that agree in all but so many of their 52 bits, or within 0.03%, share a bucket.
const DROPPED_BITS: u32 = 40;

pub struct Summary {
    /// In seconds.
    interval: f64,
    length: f64,
    /// Intervals of about the usual length. A short one at the end would make a false peak.
    whole_intervals: u64,
    flagged_intervals: u64,
    masters: Vec<Tally>,
}

struct Tally {
    master: Master,
    read: Mean,
    write: Mean,
    both: Mean,
    buckets: BTreeMap<u64, u64>,
}

#[derive(Clone, Copy)]
struct Mean {
    amount: f64,
    length: f64,
    was_counted: bool,
}

impl Summary {
    pub fn new(interval: f64) -> Self {
        Self {
            interval,
            length: 0.0,
            whole_intervals: 0,
            flagged_intervals: 0,
            masters: Vec::new(),
        }
    }

    pub fn add(&mut self, snapshot: &Snapshot) {
        let is_whole = snapshot.length >= self.interval / 2.0 || self.whole_intervals == 0;
        for line in &snapshot.lines {
            let known = self.masters.iter().position(|tally| tally.master == line.master);
            let index = known.unwrap_or_else(|| {
                // It was idle until now.
                let idle = Mean { amount: 0.0, length: self.length, was_counted: false };
                let buckets = BTreeMap::from([(0, self.whole_intervals)]);
                self.masters.push(Tally {
                    master: line.master.clone(),
                    read: idle,
                    write: idle,
                    both: idle,
                    buckets,
                });
                self.masters.len() - 1
            });
            let tally = &mut self.masters[index];
            tally.read.add(line.read, snapshot.length);
            tally.write.add(line.write, snapshot.length);
            tally.both.add(line.both, snapshot.length);
            if let Some(rate) = line.both.fact().filter(|_| is_whole) {
                *tally.buckets.entry(bucket(rate)).or_default() += 1;
            }
        }
        self.length += snapshot.length;
        self.whole_intervals += u64::from(is_whole);
        self.flagged_intervals +=
            u64::from(snapshot.lines.iter().any(|line| line.is_implausible()));
    }

    /// The means of all reads, all writes and both.
    pub fn totals(&self) -> [Option<f64>; 3] {
        let total = self.masters.iter().find(|tally| tally.master.is_total());
        total.map_or([None; 3], |it| [it.read, it.write, it.both].map(Mean::get))
    }

    pub fn write(&self, out: &mut dyn Write, gauges: &[Gauge]) -> io::Result<()> {
        let Some(total) = self.masters.first() else { return Ok(()) };
        let interval = 1e3 * self.interval.min(self.length);
        writeln!(
            out,
            "\nDDR bandwidth over {:.2} s; percentiles and peak are of {interval:.0} ms intervals\n",
            self.length
        )?;
        let share = if total.master.peak.is_some() { "of peak" } else { "" };
        row(
            out,
            ["master", "read", "write", "mean", "p50", "p95", "p99", "peak", "unit", share]
                .map(String::from),
        )?;
        let mut tallies: Vec<_> = self.masters.iter().collect();
        tallies.sort_by_key(|tally| tally.master.rank(tally.both.get()));
        for tally in &tallies {
            let master = &tally.master;
            let [read, write, mean] =
                [tally.read, tally.write, tally.both].map(|mean| millions(mean.get()));
            let [p50, p95, p99, peak] =
                [0.5, 0.95, 0.99, 1.0].map(|share| millions(tally.percentile(share)));
            let share = percent(tally.both.get().and_then(|mean| master.share_of_peak(mean)), 1);
            let name =
                format!("{}{}", master.name, if master.members.is_empty() { "" } else { "*" });
            row(
                out,
                [name, read, write, mean, p50, p95, p99, peak, master.unit.mega().into(), share],
            )?;
        }

        writeln!(out)?;
        for group in tallies.iter().map(|it| &it.master).filter(|it| !it.members.is_empty()) {
            writeln!(out, "* {} includes {}", group.name, group.members.join(", "))?;
        }
        if self.flagged_intervals > 0 {
            writeln!(
                out,
                "Implausible figures (?) in {} intervals are left out.",
                self.flagged_intervals
            )?;
        }
        let gauges: Vec<_> = gauges.iter().filter_map(|it| it.describe(it.range?)).collect();
        if !gauges.is_empty() {
            writeln!(out, "{}", gauges.join(", "))?;
        }
        match total.master.peak {
            Some(peak) => {
                writeln!(out, "The board's peak is {:.0} MB/s; 1 MB is 10^6 bytes.", peak / 1e6)
            }
            None => writeln!(
                out,
                "The board's peak is not known: give it with --peak or in a board file. 1 MB is 10^6 bytes."
            ),
        }
    }
}

impl Tally {
    fn percentile(&self, share: f64) -> Option<f64> {
        self.both.get()?;
        let wanted = (share * self.buckets.values().sum::<u64>() as f64).ceil().max(1.0) as u64;
        let mut seen = 0;
        let (bucket, _) = self.buckets.iter().find(|(_, count)| {
            seen += **count;
            seen >= wanted
        })?;
        Some(f64::from_bits(bucket << DROPPED_BITS))
    }
}

impl Mean {
    fn add(&mut self, figure: Figure, length: f64) {
        if let Some(rate) = figure.fact() {
            *self = Self {
                amount: self.amount + rate * length,
                length: self.length + length,
                was_counted: true,
            };
        }
    }

    fn get(self) -> Option<f64> {
        self.was_counted.then(|| self.amount / self.length)
    }
}

/// The bits of floats that are not negative sort as the floats do.
fn bucket(rate: f64) -> u64 {
    (rate.abs().to_bits() + (1 << (DROPPED_BITS - 1))) >> DROPPED_BITS
}

fn row(out: &mut dyn Write, cells: [String; 10]) -> io::Result<()> {
    let [name, numbers @ .., unit, share] = cells;
    let numbers = numbers.map(|number| format!("{number:>8}")).join(" ");
    writeln!(out, "{}", format!("{name:<17} {numbers} {unit:<9} {share:>7}").trim_end())
}

#[cfg(test)]
mod tests {
    use super::super::traffic::{Line, Unit};
    use super::*;

    fn snapshot(length: f64, rates: &[(&str, f64)]) -> Snapshot {
        let line = |&(name, rate): &(&str, f64)| {
            let master =
                Master { name: name.into(), unit: Unit::Bytes, members: Vec::new(), peak: None };
            let both =
                Figure { rate: Some(rate * 1e6), implausible: rate > 1e5, ..Figure::default() };
            Line { master, read: Figure::default(), write: Figure::default(), both }
        };
        Snapshot { time: 0.0, length, lines: rates.iter().map(line).collect() }
    }

    #[test]
    fn a_late_master_was_idle_and_neither_a_sliver_nor_a_flagged_figure_is_the_peak() {
        let mut summary = Summary::new(1.0);
        (1..=99).for_each(|rate| summary.add(&snapshot(1.0, &[("all", rate.into())])));
        summary.add(&snapshot(1.0, &[("all", 100.0), ("npu", 50.0)]));
        summary.add(&snapshot(1.0, &[("all", 1e6)]));
        summary.add(&snapshot(0.001, &[("all", 900.0)]));
        let mut text = Vec::new();
        summary.write(&mut text, &[]).unwrap();
        let text =
            String::from_utf8(text).unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(
            text.contains(
                "all - - 50.5 50.0 95.0 99.0 100.0 MB/s npu - - 0.5 0.0 0.0 0.0 50.0 MB/s"
            ),
            "{text}"
        );
        assert!(text.contains("in 1 intervals") && !text.contains('%'));
    }
}
