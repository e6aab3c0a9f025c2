//! From a list of events to the fields of `perf_event_attr`.

use boardperf_tables::{Catalog, Encoding, Event, EventKind, Modifiers, Rate, Reach};

use crate::systems::{System, assert_refused, catalog};

fn event(catalog: &Catalog, text: &str) -> Event {
    catalog.resolve(text).unwrap_or_else(|p| panic!("{text}: {p}")).remove(0).events.pop().unwrap()
}

/// Each case is an event, then `TYPE:CONFIG[:CONFIG1[:CONFIG2]]` in hex for each PMU.
#[track_caller]
fn check(catalog: &Catalog, cases: &[(&str, &str)]) {
    let show = |encoding: &Encoding| {
        let [config, config1, config2] = encoding.config;
        let extra = format!(":{config1:x}:{config2:x}");
        let mark = if encoding.missing.is_some() { "!" } else { "" };
        format!("{mark}{}:{config:x}{}", encoding.type_id, extra.trim_end_matches(":0"))
    };
    for (text, expected) in cases {
        let found: Vec<_> = event(catalog, text).encodings.iter().map(show).collect();
        assert_eq!(found.join(" "), *expected, "{text}");
    }
}

/// The names in each group that the kernel is given.
fn kernel_groups(catalog: &Catalog, text: &str) -> Vec<String> {
    let groups = catalog.resolve(text).unwrap();
    let split =
        groups.iter().flat_map(|group| group.per_pmu().into_iter().map(move |m| (group, m)));
    let show = |(group, members): (&boardperf_tables::EventGroup, Vec<(usize, &Encoding)>)| {
        members.iter().map(|&(index, _)| &*group.events[index].name).collect::<Vec<_>>().join(" ")
    };
    split.map(show).collect()
}

#[test]
fn imx8mp() {
    let catalog = catalog("imx8mp-evk");
    check(
        &catalog,
        &[
            ("cycles", "0:0"),
            ("branches", "0:4"),
            ("cs", "1:3"),
            ("L1-dcache-load-misses", "3:10000"),
            ("dtlb-miss-store", "3:10103"),
            ("r11", "4:11"),
            ("ld_dep_stall", "10:e7"),
            ("L2D_CACHE_REFILL", "10:17"),
            ("cpu_cycles/long/", "10:11:1"),
            ("armv8_cortex_a53/event=0x17,threshold=3/", "10:17:60"),
            ("armv8_cortex_a53/event=23/", "10:17"),
            ("armv8_cortex_a53/event=l2d_cache/", "10:16"),
            ("armv8_cortex_a53/r1b/", "10:1b"),
            ("armv8*/instructions/", "0:1"),
            ("br_return_retired", "!10:e"),
            ("read-cycles", "11:2a"),
            ("imx8_ddr0/cycles/", "11:0"),
            ("imx8_ddr/axid-read,axi_id=0x73,axi_mask=0xf/", "11:41:f0073"),
            ("imx8_ddr*/axi_channel=1,axid-write/", "11:42:0:8"),
            ("software/config=2/", "1:2"),
            ("mem:0x1000/2:w", "5:0:1000:2"),
        ],
    );
    assert_eq!(event(&catalog, "axid-read").encodings[0].reach, Reach::Uncore(vec![0]));
    assert_eq!(event(&catalog, "software/config=1/").kind, EventKind::Clock);
    assert_eq!(kernel_groups(&catalog, "{cycles,read-cycles,cs}"), ["cycles cs", "read-cycles"]);
}

#[test]
fn imx8mm_and_raspberry_pi_4() {
    check(&catalog("imx8mm-evk"), &[("imx8_ddr0/axid-read,axi_id=0xc,axi_mask=1/", "11:41:1000c")]);
    let pi = catalog("rpi4");
    check(&pi, &[("l1d_cache_refill_wr", "10:43"), ("inst_spec", "10:1b")]);
    assert_refused(pi.resolve("ld_dep_stall"), &["unknown event `ld_dep_stall`"]);
}

#[test]
fn imx93_with_either_encoding_of_the_counter() {
    let system = System::named("imx93-evk");
    let filtered = "imx9_ddr0/eddrtq_pm_rd_beat_filt,axi_id=3,axi_mask=0xf/";
    check(&system.catalog(), &[(filtered, "11:40049:3:f"), ("stall_backend_st", "10:e8")]);
    assert_refused(system.catalog().resolve("imx9_ddr0/event=0xb49/"), &["no counter 11"]);
    let earlier = system.with("imx9_ddr0/format event=config:0-7").catalog();
    check(&earlier, &[(filtered, "11:449:3:f"), ("ddrc_pm_0", "11:f")]);
    assert_refused(earlier.resolve("imx9_ddr0/event=0x49,counter=11/"), &["no counter 11"]);
}

#[test]
fn big_little_opens_each_cluster_with_its_own_type_and_raw_codes() {
    let catalog = catalog("rk3588-rock5b");
    check(
        &catalog,
        &[
            ("cycles", "10:11 11:11"),
            ("branches", "10:21 11:21"),
            ("LLC-load-misses", "10:37 11:37"),
            ("ref-cycles", "0:a00000009 0:b00000009"),
            ("r8", "10:8 11:8"),
            ("armv8_cortex_a76/cycles/", "11:11"),
            ("armv8_*/l1d_cache/", "10:4 11:4"),
            ("stall_backend_ld", "10:e7"),
        ],
    );
    let reach: Vec<_> = event(&catalog, "cycles").encodings.into_iter().map(|e| e.reach).collect();
    assert_eq!(reach, [Reach::Cores(vec![0, 1, 2, 3]), Reach::Cores(vec![4, 5, 6, 7])]);
    assert_eq!(event(&catalog, "stall_backend_ld").absent_on, ["armv8_cortex_a76"]);
    assert_eq!(event(&catalog, "armv8_*/stall_backend_ld/").absent_on, ["armv8_cortex_a76"]);
    assert_eq!(
        kernel_groups(&catalog, "{cycles,stall_backend_ld,faults}"),
        ["cycles stall_backend_ld faults", "cycles faults"]
    );
    // Inside a group that runs on one cluster only, the faults on the other would be lost.
    for one_cluster in ["stall_backend_ld", "armv8_cortex_a55/cycles/"] {
        assert_eq!(
            kernel_groups(&catalog, &format!("{{{one_cluster},faults}}")),
            [one_cluster, "faults"]
        );
    }
    let bytes = event(&catalog, "rockchip_ddr/read-bytes/");
    assert_eq!((bytes.scale, &*bytes.unit), (9.536743164e-07, "MiB"));
}

#[test]
fn alder_lake_encodes_a_name_for_each_type_of_core() {
    let catalog = catalog("alderlake");
    check(
        &catalog,
        &[
            ("cycles", "0:a00000000 0:400000000"),
            ("LLC-loads", "3:a00000002 3:400000002"),
            ("r1a8", "10:1a8 4:1a8"),
            ("topdown-retiring", "10:c2 4:8000"),
            ("mem-loads", "10:5d0:3 4:1cd:3"),
            ("cpu_core/event=0xa3,umask=4,cmask=4,inv/", "4:48004a3"),
            ("cpu_clk_unhalted.ref_tsc", "10:300 4:300"),
        ],
    );
    for list in ["topdown-retiring,topdown-fe-bound", "{topdown-retiring,slots,topdown-fe-bound}"] {
        let expected =
            ["slots topdown-retiring topdown-fe-bound", "topdown-retiring topdown-fe-bound"];
        assert_eq!(kernel_groups(&catalog, list), expected);
    }
    assert_eq!(
        kernel_groups(&catalog, "cpu_atom/topdown-retiring/"),
        ["cpu_atom/topdown-retiring/"]
    );
}

#[test]
fn zen_4_splits_the_code_over_two_ranges() {
    let catalog = catalog("zen4");
    check(
        &catalog,
        &[
            ("cpu/event=0x120,umask=1/", "4:100000120"),
            ("de_no_dispatch_per_slot.backend_stalls", "4:100001ea0"),
            ("de_no_dispatch_per_slot.backend_stalls/cmask=6/", "4:106001ea0"),
        ],
    );
    assert_refused(catalog.resolve("cpu/event=0x1000/"), &["too wide", "12 bits", "0xfff"]);
}

#[test]
fn an_emulated_core_has_only_what_it_lists() {
    let system = System::arm_core(0x410f_d034).with("armv8_pmuv3_0/events cpu_cycles=0x11");
    check(
        &system.catalog(),
        &[("cpu_cycles", "8:11"), ("l1d_cache", "!8:4"), ("ld_dep_stall", "!8:e7")],
    );
}

#[test]
fn modifiers_say_only_what_the_user_asked_for() {
    let catalog = catalog("rpi4");
    let modifiers = |text| event(&catalog, text).modifiers;
    assert_eq!(modifiers("cycles"), Modifiers::default());
    let (yes, no) = (Some(true), Some(false));
    let levels = |m: Modifiers| [m.exclude_user, m.exclude_kernel, m.exclude_hv, m.exclude_guest];
    assert_eq!(levels(modifiers("cycles:u")), [no, yes, yes, None]);
    assert_eq!(levels(modifiers("{cs,cycles:k}:u")), [no, no, yes, None]);
    assert_eq!(levels(modifiers("armv8_cortex_a72/r11/H")), [None, None, None, yes]);
    assert_eq!(levels(modifiers("mem:0x10:rw:k")), [yes, no, yes, None]);
    assert_eq!(modifiers("cycles:ppu").precise_ip, 2);
    let group = catalog.resolve("{cycles,cs}:D").unwrap().remove(0).events;
    assert_eq!([group[0].modifiers.pinned, group[1].modifiers.pinned], [true, false]);
    let named = event(&catalog, "cycles/period=0x100,name='a,b'/u");
    assert_eq!((&*named.name, named.rate), ("a,b", Some(Rate::Period(256))));
}

#[test]
fn two_names_for_one_raw_event_and_cores_left_out_are_reported() {
    let warnings = |system, list| {
        let catalog = catalog(system);
        let found = catalog.caveats(&catalog.resolve(list).unwrap()).unwrap();
        found.into_iter().map(|problem| problem.message).collect::<Vec<_>>()
    };
    assert_eq!(
        warnings("imx8mp-evk", "cycles,cache-misses,L1-dcache-load-misses,branch-misses"),
        ["cache-misses and L1-dcache-load-misses are the same event on armv8_cortex_a53"]
    );
    assert_eq!(
        warnings("rk3588-rock5b", "branch-misses,branch-load-misses"),
        [
            "branch-misses and branch-load-misses are the same event on armv8_cortex_a55, armv8_cortex_a76"
        ]
    );
    assert_eq!(
        warnings("rk3588-rock5b", "stall_backend_ld,armv8_cortex_a55/cycles/"),
        ["stall_backend_ld leaves out armv8_cortex_a76, which has no such event"]
    );
    assert_eq!(warnings("alderlake", "bus-cycles,ref-cycles").len(), 1);
    assert!(
        warnings("imx8mp-evk", "cycles,cpu-cycles,cache-misses:u,L1-dcache-load-misses:k")
            .is_empty()
    );
}

#[test]
fn mistakes_name_their_cause() {
    let catalog = catalog("imx8mp-evk");
    for (text, words) in [
        ("cylces", &["unknown event `cylces`", "`cycles`"][..]),
        ("l1d-cache-refil", &["`l1d_cache_refill`"]),
        ("imx8_drr0/cycles/", &["unknown PMU", "`imx8_ddr0`"]),
        ("imx8_ddr0/axid-raed/", &["`axid-read`"]),
        ("imx8_ddr0/axid-read,axi_di=1/", &["no term `axi_di`", "`axi_id`"]),
        ("imx8_ddr0/axid-read,axi_id=0x10000/", &["too wide", "16 bits"]),
        ("imx8_ddr0/axid-read,axi_id=npu/", &["`npu` is not a number"]),
        ("imx8_ddr0/read,write/", &["two events"]),
        ("imx8_ddr0/read", &["the closing `/`"]),
        ("{cycles,instructions", &["the closing `}`"]),
        ("{cycles,{cs}}", &["expected an event"]),
        ("cycles,,cs", &["cycles,,cs\n       ^"]),
        ("cycles:z", &["modifiers"]),
        ("cycles:pppp", &["three"]),
        ("cycles/period=0/", &["at least 1"]),
        ("mem:here", &["an address"]),
        ("mem:0x10:wx", &["both data and execution"]),
        ("mem:0x10/16", &["16 bytes"]),
        ("", &["expected an event"]),
        (&"cs,".repeat(1025), &["1024 events"]),
        (&"c".repeat(70_000), &["64 KiB"]),
    ] {
        assert_refused(catalog.resolve(text), words);
    }
}
