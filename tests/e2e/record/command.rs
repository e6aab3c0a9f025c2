//! The profiled command behaves as if it were run directly.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::os::unix::ffi::OsStrExt;

use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Compiler, Fixture, Workload, need};

use super::{
    BRIEF, assert_nothing_left, assert_recorded_split, install_split, profilable_workstation,
    report,
};

#[test]
fn arguments_pass_through_no_shell() {
    let fixture = need!(Fixture::shared());
    let odd = [
        "",
        "two words",
        "$HOME `id` $(id)",
        "a;b|c&d>e",
        "'\"\\",
        "*",
        "line\nbreak",
        "--help",
        "é",
    ];
    let outcome = fixture.remote("record -- printf [%s]").args(odd).succeed();
    assert_eq!(outcome.stdout, odd.map(|word| format!("[{word}]")).concat());

    let mut record = fixture.remote("record --env GREETING=a=b --cwd /usr -- sh -c");
    record
        .arg("echo $GREETING $PWD; printf %s \"$0\" | xxd -p")
        .arg(OsStr::from_bytes(b"\xff\xfe"));
    assert_eq!(record.succeed().stdout, "a=b /usr\nfffe\n");
}

#[test]
fn the_streams_and_the_exit_status_go_through() {
    let fixture = need!(Fixture::shared());
    // More than one window's worth, so that flow control has its say.
    let input: String = (0..120_000).map(|number| format!("{number}\n")).collect();
    let path = fixture.workstation.path("input");
    fs::write(&path, &input).unwrap();
    for transport in ["quic", "ssh"] {
        let mut record = fixture.remote(&format!("record --transport {transport} -- sh -c"));
        record.arg("cat; echo complaint >&2; exit 7").stdin(File::open(&path).unwrap());
        let outcome = record.finish();
        assert!(outcome.stderr.contains("complaint\n"), "{transport}: {}", outcome.stderr);
        assert!(
            outcome.stdout == input,
            "{transport}: {} of {} bytes",
            outcome.stdout.len(),
            input.len()
        );
        assert_eq!(outcome.status.code(), Some(7), "{transport}: {}", outcome.stderr);
    }
}

#[test]
fn a_local_command_has_our_streams_and_status() {
    let workstation = need!(profilable_workstation());
    let outcome =
        workstation.boardperf("record -- sh -c").arg("echo out; echo err >&2; exit 3").finish();
    assert!(outcome.stdout == "out\n" && outcome.stderr.contains("err\n"), "{outcome}");
    assert_eq!(outcome.status.code(), Some(3), "{outcome}");
}

#[test]
fn a_crash_gives_the_status_that_a_shell_would() {
    let fixture = need!(Fixture::shared());
    let outcome = fixture.remote("record -- sh -c").arg("kill -SEGV $$").finish();
    assert_eq!(outcome.status.code(), Some(128 + 11), "{outcome}");
}

#[test]
fn ctrl_c_reaches_the_command_and_the_capture_is_whole() {
    let fixture = need!(Fixture::shared());
    let split = need!(install_split(&fixture));
    let script = format!(
        "trap 'echo tidied; exit 5' INT; {split} {BRIEF}; echo running; while :; do sleep 1; done"
    );
    let mut record = fixture.remote("record -- sh -c").arg(script).start();
    record.wait_for("running");
    record.signal("INT");
    let outcome = record.finish();
    assert!(outcome.stdout.ends_with("tidied\n") && outcome.status.code() == Some(5), "{outcome}");
    assert_recorded_split(&fixture.workstation);
    assert!(!report(&fixture.workstation, "").contains("cut short"));
}

#[test]
fn duration_ends_the_command() {
    let fixture = need!(Fixture::shared());
    let sleep = format!("sleep 9{}", fixture.port());
    fixture.remote("record --duration 0.3 -- sh -c").arg(format!("{sleep} & {sleep}")).succeed();
    assert_nothing_left(&fixture, &sleep);
}

#[test]
fn upload_works_as_a_cargo_runner() {
    let fixture = need!(Fixture::shared());
    let split = need!(Workload::build("split.c", Compiler::Arm64, &[]));
    fs::create_dir(fixture.workstation.path("my build")).unwrap();
    let program = fixture.workstation.path("my build/split");
    fs::copy(&split.path, &program).unwrap();
    fixture.remote("record --upload --").arg("my build/split").arg(BRIEF).succeed();
    // The next build replaces the file; the capture must keep its names.
    fs::write(program, "another build").unwrap();
    assert_recorded_split(&fixture.workstation);
}

#[test]
fn an_earlier_capture_is_kept_as_old() {
    let workstation = need!(profilable_workstation());
    workstation.boardperf("record -- true first").succeed();
    let first = fs::read(workstation.path("boardperf.data")).unwrap();
    workstation.boardperf("record -- true second").succeed();
    assert_eq!(fs::read(workstation.path("boardperf.data.old")).unwrap(), first);
    assert!(report(&workstation, "--header-only").contains("true second"));
}
