//! The board, its cores and its PMUs, as sysfs and the tables describe them.

use std::fs;

use boardperf_tables::{Catalog, Reach, Source};
use boardperf_wire::{Board, Finding, Problem, format_cpu_list};

use crate::procfs;

const DEVICE_TREE: &str = "/sys/firmware/devicetree/base";

pub fn board(board: &Board, catalog: &Catalog) -> Finding {
    let name = if board.model.is_empty() { &board.hostname } else { &board.model };
    let mut finding = Finding::fine(
        "board",
        format!(
            "{name}: Linux {} on {}, {} MiB, {} KiB pages",
            board.kernel_release,
            board.arch.name(),
            board.memory_bytes >> 20,
            board.page_size >> 10
        ),
    );
    let compatible = catalog.machine().compatible();
    finding.detail.notes.extend(match (catalog.board(), compatible.first()) {
        (Some(known), _) => Some(format!("board file {}: {}", known.name, known.description)),
        (None, Some(id)) => Some(format!("no board file names {id}; the cores choose the tables")),
        (None, None) => None,
    });
    finding
}

pub fn cores(board: &Board, catalog: &Catalog) -> Result<Vec<Finding>, Problem> {
    let cpus_of = |source: &Source| match source.pmu.reach() {
        Reach::Cores(cpus) => cpus.clone(),
        _ => board.online_cpus.clone(),
    };
    let mut findings = Vec::new();
    let mut uncounted = board.online_cpus.clone();
    for source in catalog.cores()? {
        let (cpus, pmu) = (cpus_of(source), source.pmu.name());
        let list = format_cpu_list(&cpus);
        findings.push(match &source.table {
            Some(table) => Finding::fine(
                "cores",
                format!("CPU {list}: {} (table {})", table.description, table.name),
            ),
            None => Finding::limited(
                "cores",
                Problem::new(format!("CPU {list}: no table, so only generic and raw events"))
                    .help("write a table for this core, and name it in a file for --board"),
            ),
        });
        if source.absence.is_none() {
            uncounted.retain(|cpu| !cpus.contains(cpu));
            findings.push(Finding::fine("core PMU", format!("{pmu} on CPU {list}")));
        }
    }
    if findings.is_empty() {
        let list = format_cpu_list(&board.online_cpus);
        findings.push(Finding::fine("cores", format!("CPU {list}: of a type that has no table")));
    }
    if let Some(problem) = why_no_core_pmu(catalog) {
        findings.push(Finding::limited("core PMU", problem));
    } else if !uncounted.is_empty() {
        let problem = Problem::new(format!("CPU {} has no PMU", format_cpu_list(&uncounted))).help(
            "give each type of core a PMU node in the device tree, and list every CPU in its \
             `interrupts` and `interrupt-affinity`",
        );
        findings.push(Finding::limited("core PMU", problem));
    }
    Ok(findings)
}

pub fn has_core_pmu(catalog: &Catalog) -> bool {
    catalog.machine().pmus().iter().any(|pmu| pmu.is_core())
}

/// `None` if the kernel has one.
pub fn why_no_core_pmu(catalog: &Catalog) -> Option<Problem> {
    if has_core_pmu(catalog) {
        return None;
    }
    let cpu_flags = procfs::text("/proc/cpuinfo").unwrap_or_default();
    let virtual_machine = cpu_flags.split_whitespace().any(|flag| flag == "hypervisor")
        || catalog.machine().compatible().iter().any(|id| id == "linux,dummy-virt");
    let table = catalog.in_use().tables.into_iter().find(|name| name.starts_with("cortex-"));
    let cause = match pmu_node() {
        _ if virtual_machine => Cause::Hypervisor,
        Some(node) => node,
        None if cfg!(target_arch = "x86_64") => Cause::Driver("CONFIG_PERF_EVENTS"),
        None => Cause::Driver("CONFIG_ARM_PMU_ACPI"),
    };
    Some(cause.explain(table.as_deref()))
}

enum Cause {
    Hypervisor,
    NoNode,
    DisabledNode(String),
    Driver(&'static str),
}

/// `None` without a device tree.
fn pmu_node() -> Option<Cause> {
    let top = fs::read_dir(DEVICE_TREE).ok()?.flatten().map(|entry| entry.path());
    let below = |node: &std::path::Path| fs::read_dir(node).into_iter().flatten().flatten();
    let nodes =
        top.flat_map(|node| below(&node).map(|it| it.path()).chain([node]).collect::<Vec<_>>());
    let is_core_pmu = |id: &str| {
        id == "arm,armv8-pmuv3"
            || ["arm,cortex-", "arm,neoverse-"].iter().any(|it| id.starts_with(it))
                && id.ends_with("-pmu")
    };
    let mut nodes = nodes.filter(|node| {
        procfs::text(node.join("compatible")).is_some_and(|ids| ids.split('\0').any(is_core_pmu))
    });
    Some(match nodes.next() {
        None => Cause::NoNode,
        Some(node) if procfs::text(node.join("status")).is_some_and(|it| !it.starts_with("ok")) => {
            Cause::DisabledNode(node.to_string_lossy().replace(DEVICE_TREE, ""))
        }
        Some(_) => Cause::Driver("CONFIG_ARM_PMU"),
    })
}

impl Cause {
    fn explain(self, cortex: Option<&str>) -> Problem {
        let because =
            |why: &str| Problem::new(format!("the kernel has no PMU for the cores: {why}"));
        match self {
            Self::Hypervisor => because("the hypervisor passes none on")
                .help("turn on its virtual PMU; with QEMU and KVM that is -cpu host,pmu=on"),
            Self::NoNode => {
                let id = cortex.map_or("arm,armv8-pmuv3".into(), |core| format!("arm,{core}-pmu"));
                because("the device tree has no node for it").help(format!(
                    "add one, with the interrupt that the SoC's manual gives:\n\
                     pmu {{ compatible = \"{id}\"; interrupts = <GIC_PPI 7 IRQ_TYPE_LEVEL_HIGH>; }};"
                ))
            }
            Self::DisabledNode(node) => because("its device-tree node is disabled")
                .help(format!("set status = \"okay\" in {node}")),
            Self::Driver(option) => because("its driver is missing or gave up").help(format!(
                "build the kernel with {option}=y, and read: dmesg | grep -i 'perf.*events'"
            )),
        }
    }
}

/// Those that have a table. They are not tried: on some, that would disturb a running count.
pub fn uncore(catalog: &Catalog) -> Result<Vec<Finding>, Problem> {
    let memory = catalog.board().map(|board| &board.ddr);
    let finding = |source: &Source| {
        let (table, pmu) = (source.table.as_ref()?, source.pmu.name());
        let topic = if table.ddr.is_some() { "DDR PMU" } else { "other PMU" };
        if let Some(absence) = &source.absence {
            let driver = table.ddr.as_ref().and_then(|ddr| ddr.driver.as_deref());
            let help =
                format!("enable {}", driver.unwrap_or("its driver and its device-tree node"));
            return Some(Finding::limited(topic, Problem::new(absence).help(help)));
        }
        let found = format!("{pmu}: {} (table {})", table.description, table.name);
        if table.ddr.is_none() {
            return Some(Finding::fine(topic, found));
        }
        Some(match memory.and_then(|memory| memory.peak_bytes_per_s) {
            Some(peak) => {
                Finding::fine(topic, format!("{found}, peak {} MB/s", peak.0 / 1_000_000))
            }
            None => Finding::limited(
                topic,
                Problem::new(format!("{found}, but the board's peak bandwidth is not known"))
                    .help("give `ddr: peak_bytes_per_s:` in a file for --board"),
            ),
        })
    };
    Ok(catalog.others()?.iter().filter_map(finding).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_node_is_spelled_out_for_the_core() {
        let help = |core| Cause::NoNode.explain(core).help.unwrap();
        assert!(help(Some("cortex-a76")).contains(r#"compatible = "arm,cortex-a76-pmu""#));
        assert!(help(None).contains(r#"compatible = "arm,armv8-pmuv3""#));
    }
}
