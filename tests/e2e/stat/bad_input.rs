//! Mistakes get a cause and a next step, run nothing, and lose nothing.

use std::fs;

use boardperf_testbed::need;
use boardperf_testbed::process::CommandExt;

use crate::record::profilable_workstation;

#[test]
fn mistakes_are_refused_before_the_command_runs() {
    let workstation = need!(profilable_workstation());
    fs::write(workstation.path("own.yaml"), "metrics:\n  switches:\n    formula: cs\n").unwrap();
    fs::write(workstation.path("counts.txt"), "kept").unwrap();
    for (args, words) in [
        ("-e page-fault", &["page-faults"][..]),
        ("-e {cs", &["{"]),
        ("--board own.yaml -M swiches", &["switches"]),
        ("--per-thread", &["-p"]),
        ("-p 4194304", &["no process 4194304"]),
        ("-C 9999", &["not online"]),
    ] {
        let mut stat = workstation.boardperf(&format!("stat -o counts.txt {args} -- touch ran"));
        stat.finish().assert_refused(words);
    }
    workstation.boardperf("stat -o no/folder -- touch ran").finish().assert_refused(&["no/folder"]);
    workstation.boardperf("stat -r 3").finish().assert_refused(&["--duration"]);
    workstation.boardperf("stat -- no-such-program").finish().assert_refused(&["no-such-program"]);
    for args in ["-I 0", "-j -x,", "-r 2 -I 10", "-A --per-thread", "--summary"] {
        let outcome = workstation.boardperf(&format!("stat {args} -- touch ran")).finish();
        assert_eq!(outcome.status.code(), Some(2), "{outcome}");
    }
    assert!(!workstation.path("ran").exists());
    assert_eq!(fs::read_to_string(workstation.path("counts.txt")).unwrap(), "kept");
}

#[test]
fn a_capture_is_not_written_over() {
    let workstation = need!(profilable_workstation());
    workstation.boardperf("record -- true").succeed();
    let before = fs::read(workstation.path("boardperf.data")).unwrap();
    workstation.boardperf("stat -o boardperf.data -- true").finish().assert_refused(&["capture"]);
    assert_eq!(fs::read(workstation.path("boardperf.data")).unwrap(), before);
}
