//! The `ddr` sections of tables and board files: how events give bandwidth, and whose it is.

use serde::Deserialize;

use crate::Result;
pub use crate::file::values::{Named, Names, Number};
use crate::file::yaml::Place;
use crate::suggest::unknown;

/// A memory controller's totals, filter and bus masters.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Controller {
    /// The event that counts the controller's clock.
    pub clock: Option<String>,
    /// The bytes that one count of each event adds to all traffic.
    pub total: Option<Directions<Named<f64>>>,
    pub filter: Option<Filter>,
    pub masters: Named<Master>,
    /// Masters that are shown as one.
    pub groups: Named<Names>,
}

/// A board's DRAM, and its additions to the controller's masters.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Memory {
    /// The type, rate and width of the DRAM, for people to read.
    pub memory: Option<String>,
    /// Transfers per second times the bytes of the bus, over all controllers.
    pub peak_bytes_per_s: Option<Number>,
    pub masters: Named<Master>,
    /// Masters that are shown as one.
    pub groups: Named<Names>,
}

/// A controller has `read` and `write`, or only `both` if it cannot tell them apart.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Directions<T: Default> {
    pub read: T,
    pub write: T,
    pub both: T,
}

/// How the traffic of one master is picked out.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Filter {
    /// The events that obey a filter.
    pub events: Directions<Names>,
    /// What a set bit of `axi_mask` means.
    pub mask: Option<MaskPolarity>,
    /// Without it, a count is a burst of unknown size.
    pub bytes_per_count: Option<Number>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum MaskPolarity {
    /// That bit of the ID is ignored.
    Ignore,
    /// That bit of the ID is compared.
    Compare,
}

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Master {
    pub description: Option<String>,
    /// The terms that select it. The counts of several filters are added.
    pub filters: Vec<Named<Number>>,
}

impl Controller {
    /// Takes what an extending table says.
    pub(crate) fn update(&mut self, newer: &Self) {
        self.clock = newer.clock.clone().or(self.clock.take());
        self.total = newer.total.clone().or(self.total.take());
        self.filter = newer.filter.clone().or(self.filter.take());
        self.masters.update(&newer.masters);
        self.groups.update(&newer.groups);
    }

    /// Takes a board's masters and groups, and checks them. `place` is their `ddr` key.
    pub(crate) fn add_board(
        &mut self,
        memory: &Memory,
        place: &Place,
        check_term: impl Fn(&str, u64) -> Result<()>,
    ) -> Result<()> {
        for (name, master) in memory.masters.iter() {
            for (term, value) in master.filters.iter().flat_map(Named::iter) {
                let blame = |problem| place.key("masters").key(name).key("filters").blame(problem);
                check_term(term, value.0).map_err(blame)?;
            }
        }
        self.masters.update(&memory.masters);
        for (group, members) in memory.groups.iter() {
            if let Some(typed) = members.iter().find(|name| self.masters.get(name).is_none()) {
                let known = self.masters.iter().map(|(name, _)| name);
                let help = "`boardperf list master` shows the masters";
                let problem = unknown(format!("unknown master `{typed}`"), typed, known, help);
                return Err(place.key("groups").key(group).blame(problem));
            }
        }
        self.groups.update(&memory.groups);
        Ok(())
    }
}

impl Memory {
    /// Takes what an extending board file says.
    pub(crate) fn update(&mut self, newer: &Self) {
        self.memory = newer.memory.clone().or(self.memory.take());
        self.peak_bytes_per_s = newer.peak_bytes_per_s.or(self.peak_bytes_per_s);
        self.masters.update(&newer.masters);
        self.groups.update(&newer.groups);
    }
}
