//! The traffic that the virtual board's bus masters are imagined to cause.

use std::ops::Range;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Read,
    Write,
}

/// One bus master. It moves its bytes per second for the first `duty` of each `period`, then rests.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Master {
    pub axi_id: u16,
    pub read_bytes_per_s: f64,
    pub write_bytes_per_s: f64,
    /// In seconds.
    pub period: f64,
    /// From 0 to 1.
    pub duty: f64,
}

impl Master {
    pub const fn steady(axi_id: u16, read_bytes_per_s: f64, write_bytes_per_s: f64) -> Self {
        Self { axi_id, read_bytes_per_s, write_bytes_per_s, period: 1.0, duty: 1.0 }
    }

    /// Busy `hertz` times a second. The mean rate becomes `duty` times the steady one.
    pub const fn bursting(self, hertz: f64, duty: f64) -> Self {
        Self { period: 1.0 / hertz, duty, ..self }
    }

    fn bytes(&self, direction: Direction, seconds: &Range<f64>) -> f64 {
        let burst = self.period * self.duty;
        let busy_until = |t: f64| (t / self.period).floor() * burst + (t % self.period).min(burst);
        let rate = match direction {
            Direction::Read => self.read_bytes_per_s,
            Direction::Write => self.write_bytes_per_s,
        };
        rate * (busy_until(seconds.end) - busy_until(seconds.start))
    }
}

impl FromStr for Master {
    type Err = anyhow::Error;

    /// `AXI_ID:READ:WRITE[:HERTZ:DUTY]`: an ID in hex, and bytes per second.
    fn from_str(text: &str) -> Result<Self> {
        const FORM: &str =
            "write a master as AXI_ID:READ:WRITE[:HERTZ:DUTY], such as 73:250e6:50e6";
        let (id, rest) = text.split_once(':').context(FORM)?;
        let id = u16::from_str_radix(id.trim_start_matches("0x"), 16).context(FORM)?;
        let numbers: Result<Vec<f64>, _> = rest.split(':').map(str::parse).collect();
        match numbers.context(FORM)?[..] {
            [read, write] => Ok(Self::steady(id, read, write)),
            [read, write, hertz, duty] => {
                ensure!(hertz > 0.0 && (0.0..=1.0).contains(&duty), "HERTZ > 0, DUTY from 0 to 1");
                Ok(Self::steady(id, read, write).bursting(hertz, duty))
            }
            _ => bail!(FORM),
        }
    }
}

/// Every set of masters that has been active, with the second at which it took over.
#[derive(Default)]
pub struct History(Vec<(f64, Vec<Master>)>);

impl History {
    pub fn push(&mut self, since: f64, masters: &[Master]) {
        self.0.push((since, masters.to_vec()));
    }

    /// The bytes that the `selected` masters moved.
    pub fn bytes(
        &self,
        selected: impl Fn(u16) -> bool,
        direction: Direction,
        seconds: Range<f64>,
    ) -> f64 {
        let (mut total, mut end) = (0.0, seconds.end);
        for (since, masters) in self.0.iter().rev().filter(|(since, _)| *since < seconds.end) {
            let span = since.max(seconds.start)..end;
            let masters = masters.iter().filter(|master| selected(master.axi_id));
            total += masters.map(|master| master.bytes(direction, &span)).sum::<f64>();
            if *since <= seconds.start {
                break;
            }
            end = *since;
        }
        total
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_adds_up_each_set_of_masters_for_its_own_time() {
        let mut history = History::default();
        history.push(0.0, &[Master::steady(1, 100.0, 0.0), Master::steady(2, 7.0, 0.0)]);
        history.push(2.0, &["1:40:0:2:0.5".parse().unwrap()]);
        history.push(9.0, &[]);
        assert_eq!(history.bytes(|id| id == 1, Direction::Read, 1.0..2.375), 100.0 + 10.0);
        assert_eq!(history.bytes(|_| true, Direction::Read, 0.0..20.0), 214.0 + 140.0);
        assert_eq!(history.bytes(|_| true, Direction::Write, 0.0..20.0), 0.0);
    }
}
