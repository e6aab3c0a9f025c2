//! The `ddr` sections of tables and board files: how events give bandwidth, and whose it is.

use boardperf_wire::Problem;
use serde::Deserialize;

pub use crate::file::values::{Named, Names, Number};
use crate::file::yaml::Place;
use crate::suggest::unknown;
use crate::{Result, Source};

/// A peak below this many bytes per second was meant in another unit.
pub const SLOWEST_MEMORY: u64 = 1_000_000;

/// A memory controller's totals, filter and bus masters.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Controller {
    /// The event that counts the controller's clock.
    pub clock: Option<String>,
    /// The bytes that one count of each event adds to all traffic.
    pub total: Option<Directions<Named<f64>>>,
    /// The most that one cycle of the clock can move.
    pub bytes_per_cycle: Option<Number>,
    /// The width of the DRAM bus that `total` and `bytes_per_cycle` assume, if they depend on it.
    pub bus_bits: Option<Number>,
    /// What a kernel needs in order to show this PMU.
    pub driver: Option<String>,
    /// Why the driver counts nothing on some boards. With it, a total of 0 is a fault.
    pub silence: Option<String>,
    /// Starting an event resets all counts, and stopping one halts them all.
    pub restarts_together: Option<bool>,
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
    /// The width of the DRAM bus, where it is not that of the SoC's reference board.
    pub bus_bits: Option<Number>,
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
    /// The file of the PMU's sysfs folder that reads 1 if the driver programs the filter.
    pub needs: Option<String>,
    /// The file that reads 1 if `bytes_per_count` holds. Otherwise counts are bursts.
    pub bytes_need: Option<String>,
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
    /// Other masters whose traffic these filters pass too.
    #[serde(default)]
    pub includes: Names,
}

impl Controller {
    /// Takes what an extending table says.
    pub(crate) fn update(&mut self, newer: &Self) {
        self.clock = newer.clock.clone().or(self.clock.take());
        self.total = newer.total.clone().or(self.total.take());
        self.bytes_per_cycle = newer.bytes_per_cycle.or(self.bytes_per_cycle);
        self.bus_bits = newer.bus_bits.or(self.bus_bits);
        self.driver = newer.driver.clone().or(self.driver.take());
        self.silence = newer.silence.clone().or(self.silence.take());
        self.restarts_together = newer.restarts_together.or(self.restarts_together);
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
        memory.check_numbers(place)?;
        for (name, master) in memory.masters.iter() {
            check_name(name, &place.key("masters").key(name))?;
            if master.filters.iter().all(|terms| terms.0.is_empty()) {
                let problem = Problem::new(format!("the master `{name}` has no filter"))
                    .help("write one as in `filters: [{axi_id: 0x73}]`");
                return Err(place.key("masters").key(name).blame(problem));
            }
            for (term, value) in master.filters.iter().flat_map(Named::iter) {
                let blame = |problem| place.key("masters").key(name).key("filters").blame(problem);
                check_term(term, value.0).map_err(blame)?;
            }
        }
        self.masters.update(&memory.masters);
        for (group, members) in memory.groups.iter() {
            let place = place.key("groups").key(group);
            check_name(group, &place)?;
            if self.masters.get(group).is_some() {
                return Err(place.mistake(format!("`{group}` is already a master")));
            }
            if members.0.is_empty() {
                return Err(place.mistake(format!("the group `{group}` has no members")));
            }
            if let Some(typed) = members.iter().find(|name| self.masters.get(name).is_none()) {
                let known = self.masters.iter().map(|(name, _)| name);
                let help = "`boardperf list master` shows the masters";
                let problem = unknown(format!("unknown master `{typed}`"), typed, known, help);
                return Err(place.blame(problem));
            }
        }
        self.groups.update(&memory.groups);
        Ok(())
    }
}

impl Source {
    /// The largest value of a term, if the PMU has it.
    pub fn largest(&self, term: &str) -> Option<u64> {
        Some(u64::MAX >> (64 - self.format(term)?.width()))
    }
}

/// A name must survive `--masters`, and must not pass for one of the rows that are no master.
fn check_name(name: &str, place: &Place) -> Result<()> {
    let is_plain = name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "_.-".contains(c));
    if !is_plain || ["all", "none", "other"].contains(&name) {
        let problem = Problem::new(format!("`{name}` cannot name a master or a group"));
        return Err(place
            .blame(problem.help(
                "use letters, digits, `_`, `.` and `-`; `all`, `none` and `other` are taken",
            )));
    }
    Ok(())
}

impl Memory {
    fn check_numbers(&self, place: &Place) -> Result<()> {
        if let Some(Number(peak @ ..SLOWEST_MEMORY)) = self.peak_bytes_per_s {
            let problem = Problem::new(format!("no DRAM is as slow as {peak} bytes per second"));
            return Err(place
                .key("peak_bytes_per_s")
                .blame(problem.help("write 12.8 GB/s as 12.8e9")));
        }
        if self.bus_bits.is_some_and(|bits| !(8..=512).contains(&bits.0) || bits.0 % 8 != 0) {
            return Err(place.key("bus_bits").mistake("`bus_bits` is a width such as 16 or 32"));
        }
        Ok(())
    }
    /// Takes what an extending board file says.
    pub(crate) fn update(&mut self, newer: &Self) {
        self.memory = newer.memory.clone().or(self.memory.take());
        self.bus_bits = newer.bus_bits.or(self.bus_bits);
        self.peak_bytes_per_s = newer.peak_bytes_per_s.or(self.peak_bytes_per_s);
        self.masters.update(&newer.masters);
        self.groups.update(&newer.groups);
    }
}
