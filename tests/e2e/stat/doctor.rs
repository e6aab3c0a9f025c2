//! Each problem that `doctor` finds comes with its fix.

use std::fs;
use std::process::Command;

use boardperf_testbed::board::USER;
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Compiler, Fixture, Login, Workload, need};

use super::Rows;

/// Gives the findings, having checked that each problem has a fix and that the status agrees.
#[track_caller]
fn examine(doctor: &mut Command) -> Rows {
    let outcome = doctor.arg("--json").finish();
    let rows = Rows::parse(&outcome.stdout);
    assert!(rows.0.iter().all(|row| row["status"] == "ok" || row["fix"].is_string()), "{outcome}");
    let broken = rows.0.iter().any(|row| row["status"] == "broken");
    assert_eq!(outcome.status.success(), !broken, "{outcome}");
    rows
}

#[track_caller]
fn assert_found(rows: &Rows, topic: &str, status: &str, words: &str) {
    let mut found = rows.0.iter().filter(|row| row["topic"] == topic && row["status"] == status);
    assert!(
        found.any(|row| row.to_string().contains(words)),
        "no {topic} {status} {words}: {rows:?}"
    );
}

#[test]
fn a_sound_board_passes() {
    let fixture = need!(Fixture::shared());
    let rows =
        examine(fixture.remote("doctor --transport quic --sysroot").arg(fixture.board.sysroot()));
    for (topic, words) in [
        ("board", "imx8mp-evk"),
        ("cores", "Cortex-A53"),
        ("DDR PMU", "imx8_ddr0"),
        ("counting", "cycles"),
        ("sampling", "cycles"),
        ("kernel names", "kallsyms"),
        ("tracefs", "/sys/kernel/tracing"),
        ("link", "QUIC"),
        ("sysroot", "matches"),
    ] {
        assert_found(&rows, topic, "ok", words);
    }
}

#[test]
fn a_poor_login_learns_each_fix() {
    let fixture = need!(Fixture::shared());
    let login =
        Login::start(&fixture, "ulimit -l 0; ulimit -n 200; umount /sys/kernel/tracing", "");
    let rows = examine(&mut login.remote(&format!("doctor --target {USER}")));
    for (topic, words) in [
        ("permissions", "perf_event_paranoid=0"),
        ("limits", "perf_event_mlock_kb"),
        ("limits", "200 open files"),
        ("kernel names", "kptr_restrict"),
        ("tracefs", "mount -t tracefs"),
    ] {
        assert_found(&rows, topic, "limited", words);
    }
}

#[test]
fn another_builds_sysroot_and_a_closed_port_are_noticed() {
    let fixture = need!(Fixture::shared());
    let other = need!(Workload::build("fixed_job.c", Compiler::Arm64, &[]));
    let shell = fixture.sh("readlink /proc/$$/exe");
    let copy = fixture.workstation.path(&format!("root{}", shell.trim()));
    fs::create_dir_all(copy.parent().unwrap()).unwrap();
    fs::copy(&other.path, copy).unwrap();
    // A port of our own on the loopback, which answers nothing and leads to no board.
    let deaf = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    let port = deaf.local_addr().unwrap().port();
    let mut doctor =
        fixture.local(&format!("doctor --sysroot root --target root@evk --port {port}"));
    let rows = examine(doctor.env("BOARDPERF_SSH", fixture.board.ssh_command_line()));
    assert_found(&rows, "sysroot", "broken", &format!("another build: {}", shell.trim()));
    assert_found(&rows, "link", "limited", "firewall");
}
