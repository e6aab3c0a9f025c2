//! Gathers the agent's series into one line for each master and interval.

use std::collections::HashMap;

use boardperf_wire::{Frame, Nanoseconds, Reading, Readings, Series, SeriesId, SeriesKind};

/// The figures of one interval.
#[derive(Debug, Clone)]
pub struct Snapshot {
    /// Of the interval's end, in seconds from the start of the measurement.
    pub time: f64,
    pub length: f64,
    /// The total first.
    pub lines: Vec<Line>,
}

/// The total, a master, a group, or the traffic that no master explains.
#[derive(Debug, Clone)]
pub struct Line {
    pub master: Master,
    /// Not counted where the controller cannot tell reads from writes.
    pub read: Figure,
    pub write: Figure,
    pub both: Figure,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Master {
    /// Only characters that mean nothing to a terminal or a spreadsheet.
    pub name: String,
    pub unit: Unit,
    pub members: Vec<String>,
    pub peak: Option<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Bytes,
    Bursts,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Figure {
    /// Per second. `None` is "not counted".
    pub rate: Option<f64>,
    pub uncertainty: f64,
    pub coverage: f64,
    pub implausible: bool,
}

/// Any series that is not traffic.
#[derive(Debug, Clone)]
pub struct Gauge {
    pub series: Series,
    pub latest: Figure,
    /// The lowest and the highest plausible value.
    pub range: Option<(f64, f64)>,
}

#[derive(Default)]
pub struct Decoder {
    /// Of the first interval.
    start: Option<Nanoseconds>,
    traffic: HashMap<SeriesId, (Master, SeriesKind)>,
    pub gauges: Vec<Gauge>,
}

impl Decoder {
    pub fn take(&mut self, frame: Frame) -> Option<Snapshot> {
        match frame {
            Frame::Series(series) if series.kind.is_ddr_traffic() => {
                self.traffic.insert(series.id, (Master::new(&series), series.kind));
            }
            Frame::Series(series) => {
                self.gauges.push(Gauge { series, latest: Figure::default(), range: None })
            }
            Frame::Readings(readings) => return self.read(&readings),
            _ => {}
        }
        None
    }

    fn read(&mut self, readings: &Readings) -> Option<Snapshot> {
        let mut lines: Vec<Line> = Vec::new();
        for reading in &readings.readings {
            let figure = Figure::from(reading);
            let Some((master, kind)) = self.traffic.get(&reading.series) else {
                let gauges = self.gauges.iter_mut().filter(|it| it.series.id == reading.series);
                gauges.for_each(|gauge| gauge.set(figure));
                continue;
            };
            let [read, write, both] = Default::default();
            let line = lines.pop_if(|line| line.master == *master);
            let mut line = line.unwrap_or(Line { master: master.clone(), read, write, both });
            match kind {
                SeriesKind::DdrRead => line.read = figure,
                SeriesKind::DdrWrite => (line.write, line.both) = (figure, line.read.plus(figure)),
                _ => line.both = figure,
            }
            lines.push(line);
        }
        if lines.is_empty() {
            return None;
        }
        let start = *self.start.get_or_insert(readings.start);
        let seconds = |from: Nanoseconds| readings.end.saturating_sub(from) as f64 / 1e9;
        let snapshot = Snapshot { time: seconds(start), length: seconds(readings.start), lines };
        (snapshot.length > 0.0).then_some(snapshot)
    }
}

impl Line {
    pub fn is_implausible(&self) -> bool {
        [self.read, self.write, self.both].iter().any(|figure| figure.implausible)
    }

    pub fn share_of_peak(&self) -> Option<f64> {
        self.master.share_of_peak(self.both.fact()?)
    }
}

impl Master {
    fn new(series: &Series) -> Self {
        let is_bytes = series.unit == Series::BYTES_PER_SECOND;
        Self {
            name: plain(&series.name),
            unit: if is_bytes { Unit::Bytes } else { Unit::Bursts },
            members: series.members.iter().map(|name| plain(name)).collect(),
            peak: series.peak.filter(|peak| *peak > 0.0),
        }
    }

    pub fn is_total(&self) -> bool {
        self.name == Series::TOTAL
    }

    /// Never above 1.
    pub fn share_of_peak(&self, rate: f64) -> Option<f64> {
        Some((rate / self.peak?).min(1.0))
    }

    /// Sorts the total first, the rest last, and the busiest masters before the others.
    pub fn rank(&self, rate: Option<f64>) -> impl Ord + use<> {
        let rate = std::cmp::Reverse(rate.unwrap_or(0.0) as u64);
        (!self.is_total(), self.name == Series::UNEXPLAINED, rate, self.members.is_empty())
    }
}

impl Unit {
    pub fn word(self) -> &'static str {
        match self {
            Self::Bytes => "bytes",
            Self::Bursts => "bursts",
        }
    }

    /// The label of [`millions`].
    pub fn mega(self) -> &'static str {
        match self {
            Self::Bytes => "MB/s",
            Self::Bursts => "Mbursts/s",
        }
    }
}

impl Figure {
    /// The rate, unless it is flagged.
    pub fn fact(self) -> Option<f64> {
        self.rate.filter(|_| !self.implausible)
    }

    /// In millions, with a `?` if it is flagged.
    pub fn text(self) -> String {
        millions(self.rate) + if self.implausible { "?" } else { "" }
    }

    /// In the coverage of a sum, each part weighs as much as its rate.
    fn plus(self, other: Self) -> Self {
        let coverage = match (self.rate, other.rate) {
            (Some(a), Some(b)) if a + b > 0.0 => (a * self.coverage + b * other.coverage) / (a + b),
            _ => self.coverage.max(other.coverage),
        };
        Self {
            rate: self.rate.zip(other.rate).map(|(a, b)| a + b),
            // A master's reads and writes come in the same bursts, so their errors may well agree.
            uncertainty: self.uncertainty + other.uncertainty,
            coverage,
            implausible: self.implausible || other.implausible,
        }
    }
}

impl From<&Reading> for Figure {
    fn from(reading: &Reading) -> Self {
        Self {
            rate: reading.value.filter(|value| value.is_finite()),
            uncertainty: reading.uncertainty.into(),
            coverage: reading.coverage.into(),
            implausible: reading.implausible,
        }
    }
}

impl Gauge {
    fn set(&mut self, figure: Figure) {
        self.latest = figure;
        if let Some(value) = figure.fact() {
            let (low, high) = self.range.unwrap_or((value, value));
            self.range = Some((low.min(value), high.max(value)));
        }
    }

    /// Such as `cpu0 1200-1800 MHz`. Nothing for a throttle that was never used.
    pub fn describe(&self, (low, high): (f64, f64)) -> Option<String> {
        let name = plain(&self.series.name);
        let (name, scale, unit) = match self.series.kind {
            SeriesKind::CpuFrequency => (name, 1e6, "MHz"),
            SeriesKind::DdrFrequency => (format!("DDR {name}"), 1e6, "MHz"),
            SeriesKind::Temperature => (name, 1.0, "°C"),
            SeriesKind::Throttling if high > 0.0 => return Some(format!("THROTTLED by {name}")),
            _ => return None,
        };
        // A clock that is counted wavers by the error of timing the count.
        Some(match (low / scale, high / scale) {
            (low, high) if high - low < (0.01 * high).max(1.0) => {
                format!("{name} {:.0} {unit}", (low + high) / 2.0)
            }
            (low, high) => format!("{name} {low:.0}-{high:.0} {unit}"),
        })
    }
}

/// With a second and third decimal only where the first would show nothing.
pub fn millions(rate: Option<f64>) -> String {
    match rate.map(|rate| rate / 1e6) {
        None => "-".into(),
        Some(rate) if rate > 0.0 && rate < 0.095 => format!("{rate:.3}"),
        Some(rate) => format!("{rate:.1}"),
    }
}

pub fn percent(share: Option<f64>, decimals: usize) -> String {
    share.map(|share| format!("{:.decimals$}%", 100.0 * share)).unwrap_or_default()
}

fn plain(name: &str) -> String {
    let keep = |(index, c): (usize, char)| {
        if c.is_ascii_alphanumeric() || index > 0 && ".-".contains(c) { c } else { '_' }
    };
    name.chars().take(64).enumerate().map(keep).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_from_the_board_is_neither_an_escape_nor_a_formula() {
        assert_eq!(plain("=1+1,\"\x1b[2J"), "_1_1____2J");
        assert_eq!(plain("-cpu-thermal.0"), "_cpu-thermal.0");
    }

    #[test]
    fn a_sum_with_a_part_that_was_not_counted_is_not_counted() {
        let counted = Figure { rate: Some(5.0), coverage: 1.0, ..Figure::default() };
        assert_eq!(counted.plus(Figure::default()).text(), "-");
        assert_eq!(counted.plus(counted).rate, Some(10.0));
    }
}
