//! Getting the agent onto the board, and its frames back.

use std::net::UdpSocket;

use boardperf_testbed::board::{self, Options};
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Fixture, Login, need, paths};

use super::{BRIEF, assert_nothing_left, assert_recorded_split, install_split, report};

#[test]
fn the_agent_is_uploaded_only_once() {
    let fixture = need!(Fixture::shared());
    let folder = fixture.board_path("home");
    fixture.sh(&format!("mkdir -p {folder}"));
    let record_and_list = || {
        fixture.remote(&format!("record --remote-dir {folder} -- true")).succeed();
        fixture.sh(&format!("find {folder} -name 'agent-*' -exec stat -c '%n %i %y' {{}} +"))
    };
    let first = record_and_list();
    assert_eq!(first.lines().count(), 1, "{first}");
    assert_eq!(record_and_list(), first);
}

#[test]
fn ssh_carries_the_frames_where_udp_does_not_get_through() {
    let fixture = need!(Fixture::shared());
    let split = need!(install_split(&fixture));
    // Not forwarded to the board, and as silent as a firewall that drops.
    let silent = UdpSocket::bind(("127.0.0.1", board::free_ports(1)[0])).unwrap();
    let port = silent.local_addr().unwrap().port();
    let record = |args: String| {
        let mut record =
            fixture.local(&format!("record --target {} --port {port} {args}", board::ROOT));
        record.env("BOARDPERF_SSH", fixture.board.ssh_command_line()).finish()
    };
    let outcome = record(format!("-- {split} {BRIEF}"));
    assert!(outcome.status.success(), "{outcome}");
    assert_recorded_split(&fixture.workstation);
    let header = report(&fixture.workstation, "--header-only");
    assert!(header.contains("ssh") && !header.to_lowercase().contains("quic"), "{header}");

    record("--transport quic -- true".into()).assert_refused(&["UDP", &port.to_string()]);
    assert_nothing_left(&fixture, &format!("link quic {port}"));
}

#[test]
fn a_read_only_root_and_a_noexec_tmp_are_enough() {
    let fixture = need!(Fixture::shared());
    let split = need!(install_split(&fixture));
    let mounts = "mount -t tmpfs -o noexec tmpfs /tmp; mount -t tmpfs tmpfs /dev/shm; mount -o remount,bind,ro /";
    let login = Login::start(&fixture, mounts, "");
    login.remote(&format!("record -- {split} {BRIEF}")).succeed();
    assert_recorded_split(&fixture.workstation);
}

#[test]
fn an_agent_in_the_image_needs_no_writable_folder() {
    let fixture = need!(Fixture::shared());
    let agent = need!(fixture.install(&paths::target().join("debug/boardperf-agent-aarch64")));
    let split = need!(install_split(&fixture));
    let mounts = format!(
        "cp -a /usr/sbin {agent}.sbin; cp {agent} {agent}.sbin/boardperf-agent
         mount --bind {agent}.sbin /usr/sbin
         for folder in /tmp /dev/shm /run /dev /; do mount -o remount,bind,ro $folder; done"
    );
    Login::start(&fixture, &mounts, "").remote(&format!("record -- {split} {BRIEF}")).succeed();
    assert_recorded_split(&fixture.workstation);
}

#[test]
fn a_board_with_no_room_for_the_agent_says_so() {
    let fixture = need!(Fixture::shared());
    let mounts =
        "for folder in /tmp /dev/shm /run; do mount -t tmpfs -o size=16k tmpfs $folder; done
                  mount -o remount,bind,ro /dev; mount -o remount,bind,ro /";
    Login::start(&fixture, mounts, "")
        .remote("record -- true")
        .finish()
        .assert_refused(&["full", "--remote-dir"]);
}

#[test]
fn a_clock_that_is_decades_off_and_steps_does_no_harm() {
    let fixture = need!(Fixture::alone(Options::IMX8MP));
    let split = need!(install_split(&fixture));
    let now = fixture.sh("date +%s; date -s 1971-01-01 >/dev/null");
    let script = format!("{split} 300; date -s 2061-01-01; {split} 300");
    let outcome = fixture.remote("record --transport quic -- sh -c").arg(script).finish();
    fixture.sh(&format!("date -s @{now}"));
    assert!(outcome.status.success(), "{outcome}");
    assert_recorded_split(&fixture.workstation);
    let later = fixture.workstation.folded("--time +600,+9999999999");
    assert_eq!(later.samples(), 0, "the step shows in the samples' times");
}

#[test]
fn the_agent_and_the_command_go_when_the_host_is_killed() {
    let fixture = need!(Fixture::shared());
    let sleep = format!("sleep 9{}", fixture.port());
    let mut record =
        fixture.remote("record -- sh -c").arg(format!("echo running; {sleep}")).start();
    record.wait_for("running");
    drop(record);
    assert_nothing_left(&fixture, &sleep);
}
