//! Every shipped file.

use boardperf_tables::{Catalog, Detail, NoKernel, board_names, table_names};
use boardperf_wire::BoardChoice;

use crate::systems::System;

fn offline(table: &str) -> Catalog {
    Catalog::offline(&BoardChoice::Recognised, Some(table)).unwrap()
}

fn is_x86(catalog: &Catalog) -> bool {
    catalog.cores().unwrap().iter().any(|source| source.pmu.name().starts_with("cpu"))
}

/// A listing encodes every event and binds every formula.
#[test]
fn every_table_encodes_plans_and_describes_all_that_it_has() {
    for table in table_names() {
        let catalog = offline(table);
        let listing = catalog.listing(&NoKernel).unwrap_or_else(|p| panic!("{table}: {p}"));
        let own = listing.parts.iter().filter(|part| part.table.is_some());
        let mut groups = Vec::new();
        for entry in own.flat_map(|part| &part.entries) {
            let name = &entry.name;
            let needs_a_board =
                |why: &String| why.contains("slots per cycle") || why.contains("peak");
            assert!(entry.missing.as_ref().is_none_or(needs_a_board), "{table}: {entry:?}");
            match entry.detail {
                Detail::Group { .. } => groups.push(name.as_str()),
                Detail::Event { .. } if is_x86(&catalog) => {}
                _ => assert!(!entry.description.is_empty(), "{table}: {name} is not described"),
            }
        }
        if groups.is_empty() {
            continue;
        }
        let plan = catalog.plan(&groups.join(","), false).unwrap();
        for event in plan.groups.iter().flat_map(|group| &group.events) {
            let name = event.name.split(',').next().unwrap();
            let described = &catalog.table(table).unwrap().events[name].description;
            assert!(!described.is_empty(), "{table}: a metric uses {name}, which is not described");
        }
    }
}

#[test]
fn every_core_has_a_top_down_view() {
    for table in table_names().filter(|name| !["intel-common", "amd-common"].contains(name)) {
        let catalog = offline(table);
        if !catalog.cores().unwrap().is_empty() {
            let plan = catalog.plan("topdown", false).unwrap();
            let metrics = &plan.sections[0].metrics;
            assert!(metrics.len() >= 2 && metrics.iter().all(|m| m.formula.is_ok()), "{table}");
        }
    }
}

#[test]
fn every_board_loads_and_is_recognised_by_each_name_it_claims() {
    for name in board_names() {
        let catalog = Catalog::offline(&BoardChoice::Named(name.into()), None).unwrap();
        assert!(!catalog.cores().unwrap().is_empty(), "{name}");
        assert!(!catalog.board().unwrap().description.is_empty(), "{name}");
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../boards");
        let read = |sub| std::fs::read_to_string(format!("{folder}/{sub}{name}.yaml"));
        let text = read("").or_else(|_| read("soc/")).unwrap();
        let line = text.lines().find(|line| line.contains("compatible:")).unwrap();
        let claims: Vec<_> = line.split('"').skip(1).step_by(2).collect();
        assert!(!claims.is_empty(), "{name}");
        for claim in claims {
            let system = System::default().with(&format!("/proc/device-tree compatible={claim};"));
            assert_eq!(system.catalog().board().unwrap().name, name);
        }
    }
}

#[test]
fn every_arm_core_is_recognised_by_its_midr() {
    for table in table_names().filter(|name| name.starts_with("cortex") || name.starts_with("neov"))
    {
        let path = format!("{}/arm/{table}.yaml", env!("CARGO_MANIFEST_DIR"));
        let text = std::fs::read_to_string(path).unwrap();
        let part = u32::from_str_radix(&text.split_once("part: 0x").unwrap().1[..3], 16).unwrap();
        assert_eq!(System::arm_core(0x412f_0001 | part << 4).catalog().in_use().tables, [table]);
    }
}
