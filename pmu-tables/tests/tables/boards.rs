//! Recognising a board, its SoC and its cores.

use std::sync::{Arc, Mutex};

use boardperf_tables::{Catalog, Files, Machine};
use boardperf_wire::BoardChoice;

use crate::systems::{System, assert_refused};

/// The board, then the tables.
fn in_use(system: &System) -> String {
    let in_use = system.catalog().in_use();
    format!("{}: {}", in_use.board.unwrap_or_default(), in_use.tables.join(" "))
}

#[test]
fn the_seven_systems_get_their_tables() {
    for (system, expected) in [
        ("imx8mp-evk", "imx8mp-evk: cortex-a53 imx8mp_ddr"),
        ("imx8mm-evk", "imx8mm-evk: cortex-a53 imx8mm_ddr"),
        ("imx93-evk", "imx93-11x11-evk: cortex-a55 imx93_ddr"),
        ("rk3588-rock5b", "rock-5b: cortex-a55 cortex-a76 rockchip_ddr"),
        ("rpi4", "rpi-4-b: cortex-a72"),
        ("alderlake", ": alderlake-e alderlake-p"),
        ("zen4", ": amdzen4"),
    ] {
        assert_eq!(in_use(&System::named(system)), expected);
    }
}

#[test]
fn a_custom_carrier_gets_its_soc_but_not_the_peak_of_the_evk() {
    let evk = System::named("imx8mp-evk");
    let peak =
        |system: &System| system.catalog().board().unwrap().ddr.peak_bytes_per_s.map(|n| n.0);
    assert_eq!(peak(&evk), Some(16_000_000_000));
    let carrier = evk.with("/proc/device-tree compatible=acme,camera;fsl,imx8mp;");
    assert_eq!(in_use(&carrier), "imx8mp: cortex-a53 imx8mp_ddr");
    assert_eq!(peak(&carrier), None);

    let old_driver = carrier.clone().without("imx8_ddr0/identifier").without("/proc/device-tree");
    assert_eq!(in_use(&old_driver), "imx8mp: cortex-a53 imx8mp_ddr", "by soc_id");
    let unknown = carrier.without("/proc/device-tree").without("/sys/devices/soc0");
    assert_eq!(in_use(&unknown), ": cortex-a53 imx8mp_ddr", "by MIDR and identifier");
}

#[test]
fn the_silicon_goes_before_the_board_file() {
    let machine = Machine::new(System::named("rpi4").0);
    let catalog = Catalog::new(machine, &BoardChoice::Named("IMX8MP-EVK".into())).unwrap();
    assert_eq!(catalog.in_use().tables, ["cortex-a72"]);
    assert_refused(
        Catalog::offline(&BoardChoice::Named("imx8pm-evk".into()), None),
        &["`imx8mp-evk`"],
    );
}

#[test]
fn a_32_bit_kernel_has_no_midr_file() {
    let mut system = System::default().with("armv7_cortex_a9 type=6 cpus=0");
    let cpuinfo = "processor\t: 0\nCPU implementer\t: 0x41\nCPU variant\t: 0x2\nCPU part\t: 0xc09\nCPU revision\t: 10\n";
    system.0.insert("/proc/cpuinfo".into(), cpuinfo.into());
    assert_eq!(in_use(&system), ": cortex-a9");
}

#[test]
fn an_unknown_arm_core_gets_the_events_that_its_driver_confirms() {
    let system =
        System::arm_core(0x511f_8050).with("armv8_pmuv3_0/events cpu_cycles=0x11 inst_retired=0x8");
    assert_eq!(in_use(&system), ": arm-generic");
    let plan = system.catalog().plan("ipc,l1d_cache_mpki", false).unwrap();
    let [ipc, mpki] = &plan.sections[0].metrics[..] else { panic!("{plan:?}") };
    assert!(ipc.formula.is_ok() && ipc.origin.caveat().is_some());
    assert!(mpki.formula.as_ref().unwrap_err().contains("l1d_cache_refill"));
}

#[test]
fn known_cores_without_a_pmu_keep_their_names_and_count_nothing() {
    let system = System::named("rpi4").without("armv8_cortex_a72");
    assert_eq!(in_use(&system), "rpi-4-b: cortex-a72");
    let groups = system.catalog().resolve("l2d_cache_refill").unwrap();
    assert_eq!(groups[0].events[0].missing(), Some("the kernel has no PMU for the cores"));
    assert!(groups[0].per_pmu().is_empty());
}

struct Watched(System, Arc<Mutex<Vec<String>>>);

impl Files for Watched {
    fn read(&self, path: &str) -> Option<String> {
        self.1.lock().unwrap().push(path.to_owned());
        self.0.0.read(path)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.0.0.list(folder)
    }
}

#[test]
fn generic_events_need_neither_the_cpus_id_nor_a_format() {
    let reads = Arc::default();
    let machine = Machine::new(Watched(System::named("zen4"), Arc::clone(&reads)));
    let catalog = Catalog::new(machine, &BoardChoice::Recognised).unwrap();
    catalog.resolve("task-clock,cycles,instructions,branch-misses").unwrap();
    let reads = reads.lock().unwrap();
    assert!(
        !reads.iter().any(|path| path.contains("cpuinfo") || path.contains("format")),
        "{reads:?}"
    );
}
