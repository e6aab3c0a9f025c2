//! Each mistake gives one clear error, harms no earlier capture and leaves nothing running.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use boardperf_testbed::board::{self, Options};
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Compiler, Fixture, Workload, Workstation, need, skip};

use super::{assert_nothing_left, profilable_workstation};

const EARLIER: [(&str, &str); 2] =
    [("boardperf.data", "the last capture"), ("boardperf.data.old", "the one before")];

#[track_caller]
fn assert_harmless_refusal(workstation: &Workstation, record: &mut Command, words: &[&str]) {
    for (name, text) in EARLIER {
        fs::write(workstation.path(name), text).unwrap();
    }
    record.finish().assert_refused(words);
    for (name, text) in EARLIER {
        assert_eq!(
            fs::read(workstation.path(name)).unwrap(),
            text.as_bytes(),
            "{name} has changed"
        );
    }
}

/// Each case is the arguments of `record`, and what the error must mention.
#[track_caller]
fn assert_board_refuses(fixture: &Fixture, cases: &[(&str, &[&str])]) {
    let sleep = format!("sleep 9{}", fixture.port());
    for (args, words) in cases {
        let mut record = fixture.remote(&format!("record {}", args.replace("COMMAND", &sleep)));
        assert_harmless_refusal(&fixture.workstation, &mut record, words);
    }
    assert_nothing_left(fixture, &sleep);
}

#[test]
fn an_unreachable_board() {
    let workstation = need!(Workstation::new());
    need!(skip::program("ssh", "openssh-client"));
    let mut record = workstation.boardperf("record --target 127.0.0.1 -- true");
    record.env("BOARDPERF_SSH", format!("ssh -F none -p {}", board::free_ports(1)[0]));
    assert_harmless_refusal(&workstation, &mut record, &["cannot reach 127.0.0.1", "refused"]);
}

#[test]
fn a_refused_login() {
    let cases: [(_, &[_]); 1] = [("--target nobody@evk -- COMMAND", &["nobody@evk", "login"])];
    assert_board_refuses(&need!(Fixture::shared()), &cases);
}

#[test]
fn an_unsupported_architecture() {
    let workstation = need!(Workstation::new());
    // An ssh that runs the remote command here, beside a `uname` of another machine.
    let ssh =
        "[ \"$1\" = -G ] && exit 1; for last; do :; done; PATH=$PWD:$PATH exec sh -c \"$last\"";
    for (name, script) in [("uname", "echo riscv64"), ("mock-ssh", ssh)] {
        fs::write(workstation.path(name), format!("#!/bin/sh\n{script}\n")).unwrap();
        fs::set_permissions(workstation.path(name), Permissions::from_mode(0o755)).unwrap();
    }
    let mut record = workstation.boardperf("record --target evk -- true");
    assert_harmless_refusal(
        &workstation,
        record.env("BOARDPERF_SSH", "sh mock-ssh"),
        &["riscv64", "aarch64"],
    );
}

#[test]
fn a_program_that_cannot_run() {
    let fixture = need!(Fixture::shared());
    assert_board_refuses(
        &fixture,
        &[
            ("-- ./no-such-app", &["no-such-app", "--upload"]),
            ("-- /etc/passwd", &["/etc/passwd"]),
            ("--upload -- ./not-built", &["not-built"]),
            ("--cwd /nowhere -- COMMAND", &["/nowhere"]),
        ],
    );
    if cfg!(target_arch = "x86_64") {
        let native = need!(Workload::build("split.c", Compiler::Native, &[]));
        let mut record = fixture.remote("record --upload --");
        assert_harmless_refusal(&fixture.workstation, record.arg(native.path), &["aarch64"]);
    }
}

#[test]
fn an_unknown_task_cpu_cgroup_or_event() {
    assert_board_refuses(
        &need!(Fixture::shared()),
        &[
            ("-p 4000000 -- COMMAND", &["process 4000000"]),
            ("-t 4000000", &["thread 4000000"]),
            ("-C 7", &["CPU 7", "0-1"]),
            ("-G no-such.slice", &["no-such.slice"]),
            ("-e cyclse -- COMMAND", &["cyclse", "cycles"]),
        ],
    );
}

#[test]
fn a_denied_permission() {
    const LEVEL: &str = "/proc/sys/kernel/perf_event_paranoid";
    let fixture = need!(Fixture::alone(Options::IMX8MP));
    assert_board_refuses(
        &fixture,
        &[
            ("--target user@evk -a -- COMMAND", &["perf_event_paranoid is 2"]),
            ("--target user@evk -e cycles:k -- COMMAND", &["perf_event_paranoid is 2"]),
            ("--target user@evk -p 1", &["permission denied"]),
        ],
    );
    fixture.sh(&format!("echo 3 >{LEVEL}"));
    let outcome = fixture.remote("record --target user@evk -- true").finish();
    assert_eq!(fixture.sh(&format!("cat {LEVEL}; echo 2 >{LEVEL}")), "3\n");
    outcome.assert_refused(&["perf_event_paranoid is 3"]);
}

#[test]
fn a_full_disk() {
    let workstation = need!(profilable_workstation());
    let private = ["--map-root-user", "--mount"];
    if Command::new("unshare").args(private).arg("true").read().is_err() {
        return skip::report("this user may not make a mount namespace");
    }
    let boardperf = workstation.boardperf("");
    // One disk is full from the start, and one fills up during the recording.
    for (size, command) in [("4k", "true"), ("8k", "timeout 100 sh -c 'while :; do :; done'")] {
        let script = format!(
            "mkdir -p disk; mount -t tmpfs -o size={size} tmpfs disk; echo earlier >disk/boardperf.data
             \"$0\" record -F 5000 -o disk/boardperf.data -- {command}; status=$?
             grep -lx earlier disk/*; exit $status"
        );
        let mut unshare = Command::new("unshare");
        unshare.args(private).args(["sh", "-c", &script]).arg(boardperf.get_program());
        let outcome = unshare
            .env("XDG_CACHE_HOME", workstation.path(".cache"))
            .env_remove("BOARDPERF_TARGET")
            .current_dir(workstation.path(""))
            .finish();
        outcome.assert_refused(&["disk/boardperf.data", "space"]);
        assert!(
            outcome.stdout.starts_with("disk/boardperf.data"),
            "the earlier capture is lost: {outcome}"
        );
    }
}

#[test]
fn a_file_that_is_no_capture() {
    let workstation = need!(Workstation::new());
    fs::write(workstation.path("notes.txt"), "These are not the frames you are looking for.\n")
        .unwrap();
    fs::write(workstation.path("empty"), "").unwrap();
    for command in ["report --stdio", "export --format svg -o flame.svg"] {
        for input in ["notes.txt", "empty", "absent"] {
            workstation
                .boardperf(&format!("{command} -i {input}"))
                .finish()
                .assert_refused(&[input]);
        }
    }
    assert!(!workstation.path("flame.svg").exists());
}
