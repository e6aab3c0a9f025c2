//! Who gets in, and what gets run.

use std::os::unix::fs::PermissionsExt;
use std::{fs, thread};

use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Fixture, board, need};

use super::{EACH_FAULT, RATE, Served, assert_whole, faults};

#[test]
fn a_host_that_is_not_listed_gets_nothing() {
    let served = need!(Served::start());
    let mut record = served.record("-- touch ran");
    record.env("BOARDPERF_CONFIG_DIR", served.workstation.path("stranger"));
    record.finish().assert_refused(&["did not let us in", "boardperf key"]);
    assert!(!served.workstation.path("ran").exists());
    served.assert_nothing_left();
}

#[test]
fn without_leave_a_host_measures_but_runs_nothing() {
    let served = need!(Served::with_flags(""));
    served.record("-- touch ran").finish().assert_refused(&["--allow-commands"]);
    served.record("--upload -- /bin/true").finish().assert_refused(&["--allow-commands"]);
    assert!(!served.workstation.path("ran").exists());
    served.record(&format!("-p {} --duration 0.2", served.server.child.id())).succeed();
    served.assert_nothing_left();
    for private in ["boardperf.data", "board-key", "config/key"] {
        let mode = served.workstation.path(private).metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o077, 0, "{private}");
    }
}

#[test]
fn a_board_whose_key_has_changed_is_refused() {
    let mut served = need!(Served::start());
    assert!(served.record("-- true").succeed().stderr.contains("pinned"));
    assert!(!served.record("-- true").succeed().stderr.contains("pinned"));
    served.server.child.kill().and_then(|()| served.server.child.wait()).unwrap();
    fs::remove_file(served.workstation.path("board-key")).unwrap();
    served.server = need!(Served::serve(&served.workstation, served.port, "--allow-commands"));
    served.record("-- touch ran").finish().assert_refused(&["pinned", "known_boards"]);
    assert!(!served.workstation.path("ran").exists());
}

#[test]
fn the_project_file_names_the_board() {
    let served = need!(Served::start());
    let project = format!("\u{feff}target: quic://127.0.0.1:{}\r\n", served.relay.port);
    fs::write(served.workstation.path("boardperf.yaml"), project).unwrap();
    let record = |args| served.record(args).env_remove("BOARDPERF_TARGET").succeed().stderr;
    assert!(record("-- true").contains("over quic"));
    assert!(!record("--target= -- true").contains("over quic"));
}

#[test]
fn eight_boards_at_once_each_give_their_own_result() {
    let boards: Vec<_> = need!((0..8).map(|_| Served::start()).collect::<anyhow::Result<_>>());
    let host = &boards[0].workstation;
    thread::scope(|scope| {
        for (served, count) in boards.iter().zip(1000..) {
            scope.spawn(move || {
                let mut record = served.record(&format!("{EACH_FAULT} --"));
                record.env("XDG_CACHE_HOME", host.path(".cache"));
                let outcome = record.args(faults(count, RATE / 4).unwrap()).finish();
                assert_whole(&served.workstation, &outcome, count);
            });
        }
    });
}

#[test]
fn an_agent_that_another_user_planted_is_never_run() {
    let fixture = need!(Fixture::shared());
    let place = fixture.board_path("shared");
    let record = || fixture.remote(&format!("record --remote-dir {place} -e cpu-clock:u -- true"));
    fixture.sh(&format!("mkdir -p {place}; chmod 1777 {place}"));
    record().succeed();
    let name = fixture.sh(&format!("cd {place}/.boardperf-0; echo -n agent-*; rm -r $PWD"));
    let plant = format!(
        "mkdir {place}/.boardperf-0; cd {place}/.boardperf-0
         for file in probe {name}; do echo 'touch {place}/ran' >$file; chmod 755 $file; done"
    );
    fixture.board.ssh(board::USER, &plant).succeed();
    record().finish().assert_refused(&["--remote-dir"]);
    assert_eq!(fixture.sh(&format!("ls {place}")), "");
}
