//! Flags, bad input and exit statuses.

use std::fs;
use std::process::Stdio;

use boardperf_testbed::need;
use boardperf_testbed::process::CommandExt;

use super::{sketch, workstation, write_capture};

#[test]
fn report_filters_as_perf_does() {
    let workstation = need!(workstation());
    let rows = |flags: &str| {
        let mut report = workstation.boardperf(&format!("report --stdio -q -t , {flags}"));
        report.succeed().stdout.trim().replace('\n', " ")
    };
    assert_eq!(rows("--no-children -s comm -n"), "80.00%,800,app 20.00%,200,worker");
    assert_eq!(rows("--no-children -s comm --tid 101"), "20.00%,worker");
    assert_eq!(rows("--no-children -s comm -c worker --percentage relative"), "100.00%,worker");
    assert_eq!(rows("-s sym -S heavy,light"), "60.00%,0.00%,[.] heavy 20.00%,0.00%,[.] light");
    assert_eq!(rows("-s sym -S light --time 1.4,1.7995"), "50.00%,0.00%,[.] light");
    assert_eq!(rows("-s dso -d libc.so.6"), "10.00%,0.00%,libc.so.6");
    let callers = rows("--callers leaf");
    assert!(callers.contains("--60.00%--heavy") && callers.contains("--20.00%--light"));
}

#[test]
fn no_text_view_lets_an_escape_code_through() {
    let workstation = need!(workstation());
    let diff = "diff boardperf.data boardperf.data";
    for view in ["report --stdio -g", "script", "export --format folded", diff] {
        let text = workstation.boardperf(view).succeed().stdout;
        assert!(text.contains("\\u{1b}[31m") && !text.contains('\x1b'), "{view}: {text}");
    }
}

#[test]
fn bad_input_is_refused_and_harms_nothing() {
    let workstation = need!(workstation());
    fs::write(workstation.path("notes.txt"), "some notes").unwrap();
    for (args, words) in [
        ("report --stdio -i absent.data", "absent.data does not exist"),
        ("report --stdio -i notes.txt", "notes.txt is not a capture"),
        ("report --stdio -i .", "folder"),
        ("script --time soon", "`soon` is not a range of time"),
        ("script --event cycles", "cpu-clock"),
        ("export -o notes.txt", "--format"),
        ("export --format svg -i absent.data -o notes.txt", "absent.data"),
        ("export --format svg -o boardperf.data", "is a capture"),
        ("export --format svg -o /dev/full", "the disk is full"),
        ("diff notes.txt boardperf.data", "neither a capture nor"),
    ] {
        workstation.boardperf(args).finish().assert_refused(&[words]);
    }
    assert_eq!(fs::read(workstation.path("notes.txt")).unwrap(), b"some notes");
    assert_eq!(workstation.folded("").samples(), 1000);
}

#[test]
fn a_cut_capture_opens_and_says_so() {
    let workstation = need!(workstation());
    let bytes = fs::read(workstation.path("boardperf.data")).unwrap();
    fs::write(workstation.path("boardperf.data"), &bytes[..bytes.len() - 5]).unwrap();
    let outcome = workstation.boardperf("report --stdio").succeed();
    assert!(outcome.stdout.contains("Samples: 1000") && outcome.stderr.contains("cut short"));
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let workstation = need!(workstation());
    let exports =
        ["folded", "svg", "pprof", "firefox", "perfetto"].map(|f| format!("export -f {f}"));
    for view in exports.iter().map(String::as_str).chain(["report --stdio", "script"]) {
        let (_, closed) = std::io::pipe().unwrap();
        let output = workstation.boardperf(view).stdout(closed).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{view}: {output:?}");
    }
}

#[test]
fn diff_sets_the_status_even_if_nobody_reads_it() {
    let workstation = need!(workstation());
    let slower = workstation.path("slower.data");
    write_capture(&slower, sketch().add(500, &["main", "checksum"])).unwrap();
    let diff = |flags| workstation.boardperf(&format!("diff boardperf.data slower.data {flags}"));
    diff("--threshold 40").succeed();
    let failed = diff("--threshold 5% --svg diff.svg").finish();
    assert!(failed.stderr.contains("checksum: +33.33%"), "{failed}");
    assert!(fs::read_to_string(workstation.path("diff.svg")).unwrap().contains("MORE"));
    let (_, closed) = std::io::pipe().unwrap();
    let unread = diff("--threshold 5").stdout(closed).stderr(Stdio::null()).status().unwrap();
    assert_eq!([failed.status.code(), unread.code()], [Some(3); 2]);
}
