//! A file of `boards/`, or the user's own.

use serde::Deserialize;

use super::table::{MetricEntry, TableFile};
use super::values::{List, Named, Names};
use crate::ddr::Memory;

/// A board or a SoC: how to recognise it, its tables and its memory.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct BoardFile {
    pub description: Option<String>,
    /// The name of a shipped board or SoC, or the path of a YAML file from this file's folder.
    pub extends: Option<String>,
    /// How a shipped file is recognised. A file given with `--board` needs none.
    #[serde(rename = "match")]
    pub rule: BoardRule,
    /// The table of each type of core, with its CPUs. A core's own ID goes before this.
    pub cores: Option<Named<List>>,
    /// The table of each uncore PMU, by the PMU's name in sysfs.
    pub uncore: Named<String>,
    /// The board's DRAM and bus masters.
    pub ddr: Memory,
    /// Metrics for every PMU that has their events. Software events need no PMU.
    pub metrics: Named<MetricEntry>,
    /// New tables. One with the name of a shipped table extends it and takes its place.
    pub tables: Named<TableFile>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct BoardRule {
    /// Entries of the device tree's root `compatible`.
    pub compatible: Names,
    /// Contents of `/sys/devices/soc0/soc_id`.
    pub soc_id: Names,
}
