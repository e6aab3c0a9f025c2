//! What the host asks about the memory bus.

use serde::{Deserialize, Serialize};

use crate::Nanoseconds;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DdrSettings {
    pub interval: Nanoseconds,
    /// Names of masters and groups. `None` is all that the SoC has.
    pub masters: Option<Vec<String>>,
    /// In bytes per second, in place of the board file's.
    pub peak: Option<f64>,
    /// Someone is watching. Otherwise readings are held back, which makes them better and cheaper.
    pub is_live: bool,
}

/// How the agent loads the memory bus.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum LoadPattern {
    Read,
    Write,
    Copy,
}

impl LoadPattern {
    /// The names of the series that tell what a load achieved.
    pub const READ_SERIES: &str = "load read";
    pub const WRITE_SERIES: &str = "load write";
}
