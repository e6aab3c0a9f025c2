//! Values over time, on the samples' clock: bandwidth, metrics, frequencies, temperatures.

use serde::{Deserialize, Serialize};

use crate::Nanoseconds;

/// Unique within a capture.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SeriesId(pub u32);

/// Comes before its first reading, which may be at any time: a bus master appears when it wakes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Series {
    pub id: SeriesId,
    pub kind: SeriesKind,
    /// The bus master, metric, clock, thermal zone or cooling device.
    pub name: String,
    /// Exactly what a value measures: `bytes/s`, `bursts/s`, `%`, `Hz`, `°C`.
    pub unit: String,
    /// The most that the hardware can reach, where known.
    pub peak: Option<f64>,
    /// For a group of bus masters, the series that it adds up: do not stack it on top of them.
    pub members: Vec<String>,
}

impl Series {
    /// The name of the DDR series that count all traffic.
    pub const TOTAL: &str = "all";
    /// The name of the DDR series for traffic that no listed master explains.
    pub const UNEXPLAINED: &str = "other";
    pub const BYTES_PER_SECOND: &str = "bytes/s";
    /// For masters whose counts are transfers of no known size.
    pub const BURSTS_PER_SECOND: &str = "bursts/s";
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum SeriesKind {
    DdrRead,
    DdrWrite,
    /// From a controller that cannot tell reads from writes.
    DdrReadWrite,
    Metric,
    CpuFrequency,
    DdrFrequency,
    Temperature,
    /// Above 0 while a cooling device holds a clock down.
    Throttling,
}

/// The values of some series over one interval.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Readings {
    pub start: Nanoseconds,
    pub end: Nanoseconds,
    pub readings: Vec<Reading>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    pub series: SeriesId,
    /// `None` is "not counted", which is not 0.
    pub value: Option<f64>,
    /// The share of the interval that was measured, 0 to 1.
    pub coverage: f32,
    /// The truth lies this close to `value` in 9 intervals of 10.
    pub uncertainty: f32,
    /// The counts contradict each other or the hardware's limits.
    pub implausible: bool,
}

impl Reading {
    /// A value that was measured all through its interval.
    pub fn exact(series: SeriesId, value: f64) -> Self {
        Self { series, value: Some(value), coverage: 1.0, uncertainty: 0.0, implausible: false }
    }
}

impl SeriesKind {
    pub fn is_ddr_traffic(self) -> bool {
        matches!(self, Self::DdrRead | Self::DdrWrite | Self::DdrReadWrite)
    }
}
