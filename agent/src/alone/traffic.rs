//! `ddr` on the board: a line for each busy master and interval, narrow enough for a serial console.

use std::fmt::Write;

use boardperf_wire::{
    Frame, Message, Nanoseconds, Outcome, Problem, Reading, Readings, Series, SeriesKind,
};

use super::{Results, Text};

const HEADER: &str =
    "      time  master                    read         write  unit      coverage\n";

pub struct Traffic {
    text: Text,
    series: Vec<Series>,
    /// Of the first interval.
    start: Option<Nanoseconds>,
}

impl Traffic {
    pub fn new(text: Text) -> Self {
        Self { text, series: Vec::new(), start: None }
    }

    fn table(&mut self, readings: &Readings) -> String {
        let mut text = String::from(if self.start.is_none() { HEADER } else { "" });
        let seconds =
            readings.end.saturating_sub(*self.start.get_or_insert(readings.start)) as f64 / 1e9;
        let known = |reading| {
            self.series.iter().find(|series| is_of(reading, series)).map(|series| (series, reading))
        };
        let figures: Vec<_> = readings.readings.iter().filter_map(known).collect();
        for master in figures.chunk_by(|(a, _), (b, _)| a.name == b.name) {
            let series = master[0].0;
            let readings = || master.iter().map(|(_, reading)| reading);
            if series.name != Series::TOTAL && readings().all(|reading| reading.value == Some(0.0))
            {
                continue;
            }
            let (divisor, unit) = match series.unit.as_str() {
                Series::BYTES_PER_SECOND => (1e6, "MB/s"),
                other => (1.0, other),
            };
            let _ = write!(text, "{seconds:10.3}  {:16}", series.name);
            for reading in readings() {
                let _ = match reading.value {
                    _ if reading.implausible => write!(text, "{:>14}", "implausible"),
                    Some(value) => write!(text, "{:14.1}", value / divisor),
                    None => write!(text, "{:>14}", "not counted"),
                };
            }
            if series.kind == SeriesKind::DdrReadWrite {
                text.push_str("  with writes ");
            }
            let coverage = readings().map(|reading| reading.coverage).fold(1.0, f32::min);
            let _ = writeln!(text, "  {unit:8}{:9.1}%", f64::from(coverage) * 100.0);
        }
        text
    }
}

fn is_of(reading: &Reading, series: &Series) -> bool {
    series.id == reading.series
}

impl Results for Traffic {
    fn take(&mut self, _: Message, frames: &[Frame]) -> Result<(), Problem> {
        for frame in frames {
            match frame {
                Frame::Series(series) if series.kind.is_ddr_traffic() => {
                    self.series.push(series.clone())
                }
                Frame::Readings(readings) => {
                    let table = self.table(readings);
                    self.text.write(&table)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn finish(&mut self, _: &Outcome) -> Result<(), Problem> {
        Ok(())
    }
}
