//! A file of `pmu-tables/`, or an entry under `tables` in a board file.

use serde::{Deserialize, Serialize};

use super::values::{Factor, List, Named, Names, Number};
use crate::ddr::Controller;

/// The events and metrics of one core or uncore PMU.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct TableFile {
    pub description: Option<String>,
    /// The tables that this one starts from. A later one overrides an earlier one.
    pub extends: Names,
    /// The hardware that gets this table. Not inherited.
    #[serde(rename = "match")]
    pub rule: TableRule,
    /// The PMU's usual name in sysfs.
    pub pmu: Option<String>,
    /// The PMU counts for the whole system, and not for a core or a task.
    pub uncore: Option<bool>,
    /// Where each term goes, as in `config:0-7`, for use with no board. A board's sysfs decides.
    pub formats: Named<String>,
    /// The numbers of the programmable counters.
    pub counters: Option<List>,
    /// Operations that the core can issue per cycle, where its PMU does not say.
    pub slots: Option<Number>,
    /// Events can run together only if their filters, `config1` and `config2`, are equal.
    pub shared_filter: Option<bool>,
    /// The term that takes the code's high byte, a counter number, where `event` has only 8 bits.
    pub counter_term: Option<String>,
    /// The events behind each of perf's generic names. The first that the core has is used.
    pub generic: Named<Names>,
    /// Inherit only these, and the events and metrics that this file names below.
    pub only: Selection,
    /// Inherit all but these.
    pub without: Selection,
    /// Who stands behind the inherited metrics on this core.
    pub origin: Option<Origin>,
    /// The trees for `-M topdown`, best first. The first that the board can count is used.
    pub topdown: Option<Vec<Breakdown>>,
    /// New events, and changes to inherited ones.
    pub events: Named<EventEntry>,
    /// New metrics, and changes to inherited ones.
    pub metrics: Named<MetricEntry>,
    /// How a memory controller's events give bandwidth.
    pub ddr: Option<Controller>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct TableRule {
    /// An Arm core, by the fields of its MIDR.
    pub midr: Option<Midr>,
    /// An x86 core.
    pub cpuid: Option<Cpuid>,
    /// The PMU's name in sysfs, without an instance number.
    pub pmu: Names,
    /// The content of the PMU's `identifier` file.
    pub identifier: Names,
}

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Midr {
    pub implementer: Number,
    pub part: Number,
}

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Cpuid {
    pub vendor: String,
    pub family: Number,
    pub models: List,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Selection {
    pub events: Option<Names>,
    pub metrics: Option<Names>,
}

/// One way to say where the time goes.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Breakdown {
    pub title: String,
    /// The metrics at the top. Their `children` form the rest of the tree.
    pub roots: Names,
}

/// An entry with a `code` replaces an inherited event but for its description. One without
/// changes only the keys that it has.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct EventEntry {
    /// The value of the `event` term.
    pub code: Option<Number>,
    pub umask: Option<Number>,
    /// Other terms of the PMU's format.
    pub terms: Named<Number>,
    /// The programmable counters that can count it, if not all; "" for none.
    pub counters: Option<List>,
    /// The dedicated counter that can count it.
    pub fixed_counter: Option<Number>,
    /// The event that must lead its group.
    pub leader: Option<String>,
    pub flags: Option<Vec<Flag>>,
    pub description: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Flag {
    /// The driver lists it in sysfs whenever the core has it.
    Listed,
    /// It can be sampled with the `p` modifier.
    Precise,
    /// It works only with the `p` modifier.
    PreciseOnly,
    Deprecated,
    /// The vendor knows of cases where it miscounts.
    Errata,
}

impl Flag {
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Listed => "listed in sysfs",
            Self::Precise => "can be sampled with :p",
            Self::PreciseOnly => "needs :p",
            Self::Deprecated => "deprecated",
            Self::Errata => "has errata",
        }
    }
}

/// An entry that names an inherited metric changes only the keys that it has.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct MetricEntry {
    /// Arithmetic over events and other metrics.
    pub formula: Option<String>,
    /// What the result is multiplied by when it is shown, and not in other formulas.
    pub scale: Option<Factor>,
    pub unit: Option<String>,
    /// The names under which `-M` finds it, besides its own.
    pub groups: Option<Names>,
    /// The metrics under it in a top-down tree. Those that a core lacks are left out.
    pub children: Option<Names>,
    pub origin: Option<Origin>,
    pub description: Option<String>,
}

/// Who stands behind a formula.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    /// The vendor or Linux publishes it for this hardware, or it is the user's own.
    #[default]
    Published,
    /// It is published for another core with the same events.
    Borrowed,
    /// The vendor names the metric and its events, but gives no formula.
    Inferred,
    /// It was written for this project.
    Derived,
}

impl Origin {
    /// What to tell the user beside the metric.
    pub fn caveat(self) -> Option<&'static str> {
        match self {
            Self::Published => None,
            Self::Borrowed => {
                Some("no vendor publishes this formula for this core; it is another core's")
            }
            Self::Inferred => {
                Some("no vendor publishes this formula; it is inferred from the metric's events")
            }
            Self::Derived => Some("no vendor publishes this metric; it is boardperf's own"),
        }
    }
}
