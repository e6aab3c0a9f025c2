//! From metrics to groups and formulas.

use boardperf_tables::{Catalog, Counter, Origin, Plan, PlannedMetric};
use boardperf_wire::BoardChoice;

use crate::systems::{System, assert_refused, catalog};

/// The members of each group, the first as it is and the others sorted.
fn groups(plan: &Plan) -> Vec<String> {
    let names = |group: &boardperf_tables::EventGroup| {
        let mut names: Vec<_> = group.events.iter().map(|event| event.name.as_str()).collect();
        if names[0] != "slots" && names[0] != "topdown.slots" {
            names.sort_unstable();
        }
        names.join(" ")
    };
    plan.groups.iter().map(names).collect()
}

fn outline(plan: &Plan, section: usize) -> String {
    let line = |metric: &PlannedMetric| format!("{}{}", ">".repeat(metric.depth), metric.name);
    plan.sections[section].metrics.iter().map(line).collect::<Vec<_>>().join(" ")
}

/// A metric of one section, with counts by the event's PMU and name.
fn value(
    plan: &Plan,
    section: usize,
    name: &str,
    count: impl Fn(&str, &str) -> f64,
) -> Option<f64> {
    let metric = plan.sections[section].metrics.iter().find(|metric| metric.name == name).unwrap();
    metric.formula.as_ref().unwrap().evaluate(2.0, |Counter { group, event }| {
        let event = &plan.groups[group].events[event];
        Some(count(&event.encodings[0].pmu, &event.name))
    })
}

fn assert_together(plan: &Plan) {
    for metric in plan.sections.iter().filter(|s| s.pmus.len() == 1).flat_map(|s| &s.metrics) {
        let mut groups = metric.formula.as_ref().unwrap().counters().map(|counter| counter.group);
        let first = groups.next();
        assert!(groups.all(|group| Some(group) == first) && !metric.split, "{}", metric.name);
    }
}

#[test]
fn the_a53_breaks_its_stalls_down_in_two_groups() {
    let plan = catalog("imx8mp-evk").plan("topdown", false).unwrap();
    assert_eq!(
        outline(&plan, 0).replace("_percent", ""),
        "frontend_stalled_cycles >ic_dep_stall >iutlb_dep_stall >decode_dep_stall >other_iq_dep_stall \
         backend_stalled_cycles >ld_dep_stall >st_dep_stall >agu_dep_stall >simd_dep_stall >other_interlock_stall"
    );
    assert_eq!(plan.groups.len(), 2);
    assert_together(&plan);
    assert!(plan.sections[0].metrics.iter().all(|metric| metric.origin == Origin::Derived));
    let count = |_: &str, name: &str| if name == "cpu_cycles" { 1000.0 } else { 50.0 };
    assert_eq!(value(&plan, 0, "backend_stalled_cycles", count), Some(25.0));
    assert_eq!(value(&plan, 0, "ld_dep_stall_percent", count), Some(5.0));
    assert_eq!(value(&plan, 0, "ld_dep_stall_percent", |_, _| 0.0), None, "0 / 0 is not 0%");
}

#[test]
fn children_share_the_group_of_their_parent() {
    let plan = catalog("imx8mp-evk").plan("topdown,ipc,cache", false).unwrap();
    let cycles = |name| {
        let metric = plan.sections[0].metrics.iter().find(|metric| metric.name == name).unwrap();
        metric.formula.as_ref().unwrap().counters().last().unwrap()
    };
    assert_eq!(cycles("backend_stalled_cycles"), cycles("ld_dep_stall_percent"));
}

#[test]
fn six_events_and_the_cycles_fit_one_group_and_events_are_shared() {
    let list = "ipc,cpi,l1d_cache_miss_ratio,l1d_cache_mpki,l2_cache_miss_ratio,branch_mpki";
    let system = System::named("imx8mm-evk");
    assert_eq!(
        groups(&system.catalog().plan(list, false).unwrap()),
        [
            "br_mis_pred cpu_cycles inst_retired l1d_cache l1d_cache_refill l2d_cache l2d_cache_refill"
        ]
    );
    let watched =
        system.with("/proc/sys/kernel nmi_watchdog=1").catalog().plan(list, false).unwrap();
    assert_eq!(watched.groups.len(), 2, "the watchdog holds a counter");
    assert_together(&watched);
}

#[test]
fn the_search_beats_taking_the_first_group_with_room() {
    // Sizes 3, 3, 2, 2, 2, 2 fill two groups of 7 only as 3 + 2 + 2.
    let mut codes = 0x40..;
    let mut yaml = "tables:\n  cortex-a72:\n    counters: 0-6\nmetrics:\n".to_owned();
    for (index, size) in [3, 3, 2, 2, 2, 2].into_iter().enumerate() {
        let events: Vec<_> = codes.by_ref().take(size).map(|code| format!("r{code:x}")).collect();
        yaml += &format!("  m{index}: {{formula: {}, groups: mine}}\n", events.join(" + "));
    }
    let plan = System::named("rpi4").with_file(&yaml).unwrap().plan("mine", false).unwrap();
    assert_eq!(plan.groups.len(), 2);
    assert_together(&plan);
}

#[test]
fn a_formula_too_large_for_the_counters_is_split_along_its_parts() {
    let yaml = "metrics:\n  stalled: {formula: frontend_stalled_cycles + backend_stalled_cycles}";
    let plan = System::named("imx8mp-evk").with_file(yaml).unwrap().plan("stalled", false).unwrap();
    assert!(plan.sections[0].metrics[0].split);
    assert!(
        groups(&plan).iter().all(|group| group.contains("cpu_cycles")) && plan.groups.len() == 2
    );
}

#[test]
fn big_little_is_summed_and_shown_per_type() {
    let plan = catalog("rk3588-rock5b").plan("IPC", false).unwrap();
    let pmus: Vec<_> = plan.sections.iter().map(|section| section.pmus.join("+")).collect();
    assert_eq!(pmus, ["armv8_cortex_a55+armv8_cortex_a76", "armv8_cortex_a55", "armv8_cortex_a76"]);
    let count = |pmu: &str, name: &str| match (pmu.ends_with("a55"), name) {
        (true, "cpu_cycles") => 18.0,
        (true, _) => 9.0,
        (false, "cpu_cycles") => 82.0,
        (false, _) => 164.0,
    };
    let values: Vec<_> =
        (0..3).map(|section| value(&plan, section, "ipc", count).unwrap()).collect();
    assert_eq!(values, [1.73, 0.5, 2.0]);

    let tree = catalog("rk3588-rock5b").plan("topdown", false).unwrap();
    assert_eq!(outline(&tree, 0), "frontend_stalled_cycles backend_stalled_cycles");
    assert!(
        outline(&tree, 1).contains(">stall_backend_ld_percent >>stall_backend_ld_cache_percent")
    );
    assert_eq!(outline(&tree, 2), outline(&tree, 0));
    assert_together(&tree);
}

#[test]
fn the_a55_needs_three_groups_for_its_fourteen_stall_events() {
    let plan = catalog("imx93-evk").plan("topdown", false).unwrap();
    assert_eq!(plan.groups.iter().map(|group| group.events.len() - 1).sum::<usize>(), 14);
    assert_eq!(plan.groups.len(), 3);
}

#[test]
fn a_core_without_stall_events_says_so() {
    let pi = catalog("rpi4");
    let plan = pi.plan("topdown", false).unwrap();
    assert!(plan.sections[0].title.as_ref().unwrap().starts_with("No stall events"));
    assert_together(&plan);
    assert_refused(pi.plan("stalls", false), &["cortex-a72", "topdown"]);
    assert_refused(pi.plan("cahce", false), &["`cache`"]);
}

#[test]
fn slots_are_used_only_where_their_number_is_known() {
    let a710 = System::arm_core(0x410f_d470).with("armv8_pmuv3_0/caps slots=0x00000000");
    let plan = a710.catalog().plan("topdown,retiring", false).unwrap();
    assert!(outline(&plan, 0).starts_with("frontend_stalled_cycles"));
    assert!(plan.sections[0].note.as_ref().unwrap().contains("slots per cycle"));
    assert!(plan.sections[1].metrics[0].formula.is_err());

    let plan =
        a710.with("armv8_pmuv3_0/caps slots=0x0000000a").catalog().plan("topdown", false).unwrap();
    let count = |_: &str, name: &str| if name == "cpu_cycles" { 100.0 } else { 250.0 };
    assert_eq!(value(&plan, 0, "backend_bound", count), Some(25.0));
}

#[test]
fn neoverse_n2_is_corrected_before_r0p3() {
    let count = |_: &str, name: &str| match name {
        "cpu_cycles" => 100.0,
        "stall_slot_frontend" => 250.0,
        _ => 0.0,
    };
    for (midr, expected) in [(0x410f_d492, 30.0), (0x410f_d493, 50.0), (0x411f_d490, 50.0)] {
        let plan = System::arm_core(midr).catalog().plan("frontend_bound", false).unwrap();
        assert_eq!(value(&plan, 0, "frontend_bound", count), Some(expected));
    }
}

#[test]
fn alder_lake_has_slots_lead_on_its_big_cores_only() {
    let plan = catalog("alderlake").plan("TopdownL1", false).unwrap();
    let [atom, core] = &groups(&plan)[..] else { panic!("{:?}", groups(&plan)) };
    assert_eq!(
        atom,
        "cpu_clk_unhalted.core topdown_be_bound.all topdown_fe_bound.all topdown_retiring.all"
    );
    assert!(core.starts_with("slots topdown-") && core.matches("slots").count() == 1, "{core}");
    assert_together(&plan);
    let tree = catalog("alderlake").plan("topdown", false).unwrap();
    assert_eq!(tree.sections.len(), 2, "the two types divide their slots differently");
    assert!(outline(&tree, 1).contains("tma_backend_bound >tma_core_bound >tma_memory_bound"));
}

#[test]
fn intel_events_keep_to_the_counters_that_they_can_use() {
    // Each of the five can use only counters 0 to 3 of the eight.
    let list = "tma_info_memory_l?mpki,tma_info_inst_mix_ipload,tma_info_inst_mix_ipstore";
    let plan =
        Catalog::offline(&BoardChoice::Recognised, Some("alderlake-p")).unwrap().plan(list, false);
    assert_eq!(plan.unwrap().groups.len(), 2);
}

#[test]
fn skylake_counts_only_the_branch_that_applies() {
    let skylake =
        System::named("zen4").x86("GenuineIntel", 6, 0x5e, 4).with("cpu/format any=config:21");
    let events = |system: &System, core_wide| {
        groups(&system.catalog().plan("tma_retiring", core_wide).unwrap())
    };
    assert_eq!(events(&skylake, false), ["cpu_clk_unhalted.thread uops_retired.retire_slots"]);
    let smt = skylake.with("/sys/devices/system/cpu/smt active=1");
    assert_eq!(events(&smt, true), ["cpu_clk_unhalted.thread_any uops_retired.retire_slots"]);
    assert!(events(&smt, false)[0].contains("one_thread_active"));
}

#[test]
fn zen_4_has_six_counters_and_no_fixed_one() {
    let plan = catalog("zen4").plan("PipelineL1", false).unwrap();
    assert_eq!(plan.groups.iter().map(|group| group.events.len()).collect::<Vec<_>>(), [6]);
    let tree = catalog("zen4").plan("topdown", false).unwrap();
    assert!(tree.groups.iter().all(|group| group.events.len() <= 6));
    assert_together(&tree);
    let count = |_: &str, name: &str| if name == "ls_not_halted_cyc" { 100.0 } else { 150.0 };
    assert_eq!(value(&tree, 0, "retiring", count), Some(25.0));
}

#[test]
fn masters_on_a_shared_filter_get_a_group_each() {
    let plan = catalog("imx8mp-evk").plan("imx8mp_ddr_*.npu,imx8mp_ddr_*.3d", false).unwrap();
    let filters = |group: &boardperf_tables::EventGroup| {
        group.events.iter().map(|event| event.encodings[0].config[1]).collect::<Vec<_>>()
    };
    assert_eq!(plan.groups.iter().map(filters).collect::<Vec<_>>(), [[0x73, 0x73], [0x70, 0x70]]);
    assert_eq!(value(&plan, 0, "imx8mp_ddr_read.npu", |_, _| 2048.0), Some(2.0));
    let bursts = catalog("imx8mm-evk").plan("imx8mm_ddr_read.3d", false).unwrap();
    assert_eq!(bursts.sections[0].metrics[0].unit, "bursts");
}

#[test]
fn ddr_metrics_follow_the_boards_bus_and_the_drivers_capabilities() {
    let evk = System::named("imx8mp-evk");
    let total = "imx8mp_ddr_read.all_from_cycles";
    for (yaml, kib) in [("extends: imx8mp", 16.0), ("extends: imx8mp\nddr: {bus_bits: 16}", 8.0)] {
        let plan = evk.with_file(yaml).unwrap().plan(total, false).unwrap();
        assert_eq!(value(&plan, 0, total, |_, _| 1024.0), Some(kib));
    }
    let plain = evk.with("imx8_ddr0/caps enhanced_filter=0").catalog();
    assert_eq!(
        plain.plan("imx8mp_ddr_read.npu", false).unwrap().sections[0].metrics[0].unit,
        "bursts"
    );
}

#[test]
fn bandwidth_usage_needs_the_boards_own_peak() {
    let evk = System::named("imx93-evk");
    let plan = evk.catalog().plan("imx93_bandwidth_usage.lpddr4x", false).unwrap();
    assert_eq!(plan.groups.iter().map(|group| group.events.len()).collect::<Vec<_>>(), [9]);
    let count = |_: &str, name: &str| if name == "ddrc_pm_0" { 7_466e6 / 16.0 } else { 7.0 };
    assert_eq!(value(&plan, 0, "imx93_bandwidth_usage", count), Some(50.0));
    let carrier = evk.with("/proc/device-tree compatible=acme,one;fsl,imx93;").catalog();
    let plan = carrier.plan("imx93_bandwidth_usage", false).unwrap();
    assert!(plan.groups.is_empty());
    assert!(plan.sections[0].metrics[0].formula.as_ref().unwrap_err().contains("peak"));
}

#[test]
fn a_plan_survives_the_wire() {
    let plan = catalog("rk3588-rock5b").plan("topdown,cache,ddr", true).unwrap();
    assert_eq!(
        postcard::from_bytes_exact::<Plan>(&postcard::to_vec(&plan).unwrap()).unwrap(),
        plan
    );
}
