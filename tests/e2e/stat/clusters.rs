//! A real kernel with one PMU for each type of core.

use boardperf_testbed::board::{Options, USER};
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Fixture, need};

use super::{Rows, assert_near, count, install_job, number};

/// A fifth of the work on the little core, and the rest on the big one.
const UNEVEN: &str = "0 10 0 1 1 1 1";

#[test]
fn a_task_that_moves_between_clusters_is_added_up_and_not_scaled() {
    let fixture = need!(Fixture::alone(Options::TWO_CLUSTERS));
    let job = need!(install_job(&fixture));
    let rows = Rows::of(
        &mut fixture.remote(&format!("stat -j -e task-clock,cycles -M ipc -- {job} {UNEVEN}")),
    );
    let (little, big) =
        (rows.count("armv8_cortex_a53/cycles/"), rows.count("armv8_cortex_a72/cycles/"));
    assert_eq!(rows.count("cycles"), little + big);
    assert_near(big / (little + big), 0.8, 0.05);
    // The board runs at 1 GHz, and takes two cycles for an instruction.
    assert_near(rows.count("cycles"), rows.count("task-clock") * 1e6, 0.02);
    for name in ["ipc", "ipc [armv8_cortex_a53]", "ipc [armv8_cortex_a72]"] {
        assert_near(rows.metric(&format!("per cycle  {name}")), 0.5, 0.02);
    }
    let events = rows.0.iter().filter(|row| row.get("event").is_some());
    assert!(events.into_iter().all(|row| row["pcnt-running"] == 100.0), "{rows:?}");
}

#[test]
fn ten_events_on_six_counters_are_scaled_on_each_cluster() {
    let fixture = need!(Fixture::alone(Options::TWO_CLUSTERS));
    let job = need!(install_job(&fixture));
    let events = ["instructions"; 10].join(",");
    let rows =
        Rows::of(&mut fixture.remote(&format!("stat -j -e task-clock,{events} -- {job} {UNEVEN}")));
    assert_eq!(rows.named("instructions").count(), 10);
    for row in rows.named("instructions") {
        assert_near(count(row), rows.count("task-clock") * 0.5e6, 0.02);
        assert_near(number(row, "pcnt-running"), 60.0, 0.2);
    }
}

#[test]
fn a_user_gets_each_cluster_too() {
    let fixture = need!(Fixture::on(Options::TWO_CLUSTERS));
    let job = need!(install_job(&fixture));
    let args = format!("stat --target {USER} -j -e cycles -- {job} 0 1 0 1");
    let rows = Rows::of(&mut fixture.remote(&args));
    let parts = ["armv8_cortex_a53/cycles/u", "armv8_cortex_a72/cycles/u"].map(|it| rows.count(it));
    assert_eq!(rows.count("cycles:u"), parts[0] + parts[1]);
}

#[test]
fn cores_with_one_number_stay_apart() {
    let fixture = need!(Fixture::on(Options::TWO_CLUSTERS));
    assert_eq!(fixture.sh("cat /sys/devices/system/cpu/cpu?/topology/core_id"), "0\n0\n");
    let rows = Rows::of(&mut fixture.remote("stat -j -a --per-core -e cycles -- true"));
    let cores: Vec<_> = rows.named("cycles").map(|row| row["core"].as_str().unwrap()).collect();
    assert_eq!(cores, ["S0-D0-C0", "S0-D0-C1"]);
}

#[test]
fn a_miswired_interrupt_is_found_by_doctor_and_survived_by_record() {
    let fixture = need!(Fixture::on(Options::TWO_CLUSTERS));
    let report = fixture.remote("doctor").succeed().stdout;
    for words in ["cycles advanced on CPU 0-1", "never interrupts", "interrupt-affinity"] {
        assert!(report.contains(words), "{report}");
    }
    let job = need!(install_job(&fixture));
    let said = fixture.remote(&format!("record -- {job} 0 10")).succeed().stderr;
    assert!(said.contains("sampling cpu-clock") && said.contains("never interrupts"), "{said}");
    assert!(fixture.workstation.folded("").through(&["main"]).samples() >= 20);
}
