//! Chooses the table for each PMU.

use crate::Catalog;
use crate::file::table::TableRule;
use crate::machine::CpuId;
use crate::pmu::{Pmu, stem};

/// The table for an Arm core that has none of its own.
const ANY_ARM_CORE: &str = "arm-generic";

impl Catalog {
    /// A PMU's name follows the device tree and a board file can be the wrong one, so the core's
    /// own ID goes first. `pmu` is empty where the kernel has none.
    pub(crate) fn core_table(&self, cpu: u32, pmu: &str) -> Option<String> {
        let id = self.machine().cpu_id(cpu);
        let cores = self.board().into_iter().flat_map(|board| board.cores.iter());
        let listed =
            cores.into_iter().find(|(_, cpus)| cpus.0.contains(&cpu)).map(|(name, _)| name);
        let is_own = |name: &&str| {
            self.library().own().iter().any(|own| own.name == *name)
                && !crate::table_names().any(|shipped| shipped == *name)
        };
        let hint = match &id {
            Some(CpuId::Arm { part, .. }) => format!("{part:#x}"),
            Some(CpuId::X86 { vendor, .. }) => vendor.clone(),
            None => {
                return listed
                    .or(pmu.starts_with("armv").then_some(ANY_ARM_CORE))
                    .map(str::to_owned);
            }
        };
        let by_id = self.library().matching(&hint, &|rule| match (&id, &rule.midr, &rule.cpuid) {
            (Some(CpuId::Arm { implementer, part, .. }), Some(midr), _) => {
                midr.implementer.0 == *implementer && midr.part.0 == *part
            }
            (Some(CpuId::X86 { vendor, family, model }), _, Some(cpuid)) => {
                cpuid.vendor.eq_ignore_ascii_case(vendor)
                    && cpuid.family.0 == *family
                    && cpuid.models.0.iter().any(|&listed| u64::from(listed) == *model)
                    && (rule.pmu.0.is_empty() || pmu.is_empty() || rule.pmu.contains(pmu))
            }
            _ => false,
        });
        let fallback = match id {
            // Apple's cores have a PMU of their own design.
            Some(CpuId::Arm { .. }) if !pmu.starts_with("apple") => listed.or(Some(ANY_ARM_CORE)),
            _ => None,
        };
        listed.filter(is_own).or(by_id).or(fallback).map(str::to_owned)
    }

    /// The user's own table goes first, then what the driver says it is, then the board's.
    pub(crate) fn uncore_table(&self, pmu: &Pmu) -> Option<String> {
        let family = stem(pmu.name());
        let uncore = || self.board().into_iter().flat_map(|board| board.uncore.iter());
        let listed = uncore().find(|(name, _)| *name == pmu.name());
        let listed = listed.or_else(|| uncore().find(|(name, _)| stem(name) == family));
        let listed = listed.map(|(_, table)| table.as_str());
        let is_own = |name: &&str| {
            self.library().own().iter().any(|own| own.name.eq_ignore_ascii_case(name))
        };
        let is_ours = |rule: &TableRule| rule.pmu.contains(family) || rule.pmu.contains(pmu.name());
        let identified = pmu.attribute("identifier").and_then(|id| {
            self.library().matching(family, &|rule| is_ours(rule) && rule.identifier.contains(&id))
        });
        let by_family = || {
            self.library().matching(family, &|rule| is_ours(rule) && rule.identifier.0.is_empty())
        };
        let name = listed.filter(is_own).or(identified).or(listed).or_else(by_family);
        name.map(str::to_ascii_lowercase)
    }
}
