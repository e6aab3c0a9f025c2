//! The flight recorder's triggers.

use boardperf_testbed::board::{Master, Options};
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Fixture, Terminal, need};

use super::{EACH_FAULT, faults, pause, wait_until};
use crate::record::profilable_workstation;

#[test]
fn the_commands_exit_saves_only_the_last_seconds() {
    let workstation = need!(profilable_workstation());
    let [early, late] = [100, 50].map(|count| faults(count, 300).map(|line| line.join(" ")));
    let script = format!("{}; sleep 4; {}", need!(early), need!(late));
    workstation.boardperf(&format!("record {EACH_FAULT} --last 2 -- sh -c")).arg(script).succeed();
    assert_eq!(workstation.folded("").through(&["touch"]).samples(), 50);
}

#[test]
fn each_signal_saves_a_capture_of_its_own() {
    let workstation = need!(profilable_workstation());
    let script = format!("{}; echo resting; exec sleep 200", need!(faults(300, 300)).join(" "));
    let mut record = workstation.boardperf(&format!("record {EACH_FAULT} --last 200 -- sh -c"));
    let (mut record, mut saves) = (record.arg(script).start(), 0);
    record.wait_for("resting");
    wait_until("a save has every sample", || {
        saves += 1;
        record.signal(["USR1", "USR2"][saves % 2]);
        record.wait_for(&format!("saved boardperf.data.{saves} "));
        let script = workstation.boardperf(&format!("script -i boardperf.data.{saves}")).succeed();
        saves > 1 && script.stdout.matches(" touch+").count() == 300
    });
    record.signal("INT");
    record.finish();
}

#[test]
fn enter_saves() {
    let workstation = need!(profilable_workstation());
    let mut record = workstation.boardperf(&format!("record {EACH_FAULT} --last 30 --"));
    let terminal = need!(Terminal::start(record.args(need!(faults(20_000, 200)))));
    terminal.wait_until("samples", |screen| {
        screen.contains("samples") && !screen.contains(" 0 samples")
    });
    pause(1);
    terminal.press("Enter");
    terminal.wait_for("saved boardperf.data.1");
    assert!(workstation.folded("-i boardperf.data.1").through(&["touch"]).samples() > 0);
}

#[test]
fn a_burst_of_ddr_traffic_saves() {
    let fixture = need!(Fixture::alone(Options::IMX8MP));
    let mut record = fixture.remote("record -F 99 --last 2 --ddr --save-above 4GB/s -- sh -c");
    let mut record = record.arg("echo running; exec sleep 100").start();
    record.wait_for("running");
    pause(1);
    assert!(!fixture.workstation.path("boardperf.data.1").exists(), "saved without a burst");
    fixture.ddr().set_traffic(&[Master::steady(0x73, 5e9, 1e9)]);
    record.wait_for("saved boardperf.data.1 (DDR");
    record.signal("INT");
    record.finish();
    let report = fixture.local("report --stdio --header -i boardperf.data.1").succeed();
    assert!(report.stdout.contains("npu: mean"), "{report}");
}
