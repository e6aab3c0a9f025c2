//! Repeats, intervals, threads, files and exit statuses, on this machine.

use std::fs;
use std::process::{Command, Stdio};

use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Compiler, Workload, need};

use super::{Rows, assert_near, count, native_job, number};
use crate::record::profilable_workstation;

#[test]
fn the_command_keeps_its_output_and_its_status() {
    let workstation = need!(profilable_workstation());
    let outcome = workstation.boardperf("stat -r 2 -- sh -c").arg("echo hi; exit 7").finish();
    assert_eq!((outcome.status.code(), outcome.stdout.as_str()), (Some(7), "hi\nhi\n"));
    for words in ["(2 runs)", "+-", "failed in 2 of 2"] {
        assert!(outcome.stderr.contains(words), "{outcome}");
    }
}

#[test]
fn children_count_unless_told_otherwise() {
    let (workstation, job) = (need!(profilable_workstation()), need!(native_job()));
    let faults = |flag: &str| {
        let mut stat = workstation.boardperf(&format!("stat -j -e faults:u {flag} -- sh -c"));
        Rows::of(stat.arg(format!("{job} 10000 0; {job} 10000 0; true"))).count("faults:u")
    };
    assert_near(faults(""), 20000.0, 0.03);
    assert!(faults("--no-inherit") < 1000.0);
}

#[test]
fn a_delay_leaves_the_start_out() {
    let (workstation, job) = (need!(profilable_workstation()), need!(native_job()));
    let mut stat = workstation.boardperf("stat -j -e faults:u -D 1000 -- sh -c");
    let rows = Rows::of(stat.arg(format!("{job} 2000 0; sleep 1.5; {job} 10000 0")));
    assert_near(rows.count("faults:u"), 10000.0, 0.03);
}

#[test]
fn intervals_add_up_and_each_has_its_own_metric() {
    let (workstation, job) = (need!(profilable_workstation()), need!(native_job()));
    let metric = "metrics:\n  twice:\n    formula: faults + faults\n    unit: faults\n";
    fs::write(workstation.path("own.yaml"), metric).unwrap();
    let args = format!("stat -j --board own.yaml -M twice -I 5 --summary -- {job} 30000 20");
    let mut rows = Rows::of(&mut workstation.boardperf(&args)).0;
    let summary = rows.pop().unwrap();
    rows.retain(|row| row["counter-value"] != "<not counted>");
    assert!(rows.len() > 2 && rows.is_sorted_by_key(|row| number(row, "interval")), "{rows:?}");
    assert_eq!(rows.iter().map(count).sum::<f64>(), count(&summary));
    assert_near(count(&summary), 30000.0, 0.02);
    for row in &rows {
        assert_eq!(row["metric-unit"], "faults  twice");
        assert_eq!(number(row, "metric-value"), 2.0 * count(row));
    }
}

#[test]
fn threads_get_a_row_each_until_ctrl_c() {
    let workstation = need!(profilable_workstation());
    let program = need!(Workload::build("two_threads.c", Compiler::Native, &[]));
    let mut running = Command::new(&program.path).stdin(Stdio::piped()).start();
    let said = running.wait_for("ready");
    let ids: Vec<_> = said.split(' ').collect();
    let args = format!("stat -j --per-thread -e task-clock:u -I 50 --summary -p {}", ids[0]);
    let mut stat = workstation.boardperf(&args).start();
    stat.wait_for("interval");
    stat.signal("INT");
    let mut rows = Rows::parse(&stat.succeed().stderr).0;
    rows.retain(|row| row.get("interval").is_none());
    let mut busy: Vec<_> = rows[..2].iter().map(|row| row["thread"].as_str().unwrap()).collect();
    busy.sort();
    assert_eq!(busy, [format!("first-{}", ids[1]), format!("second-{}", ids[2])]);
    assert!(count(&rows[1]) > 0.0 && rows.len() == 3, "{rows:?}");
}

#[test]
fn a_thread_name_stays_one_cell_of_text() {
    let workstation = need!(profilable_workstation());
    let script = r#"printf '=a,"\033\n' >/proc/$$/comm; echo ready; read line"#;
    let mut shell = Command::new("sh").args(["-c", script]).stdin(Stdio::piped()).start();
    shell.wait_for("ready");
    let args = format!("stat -x, --per-thread -e cs:u -p {} -- true", shell.child.id());
    let said = workstation.boardperf(&args).succeed().stderr;
    assert!(said.starts_with(r#""'=a,"""#) && !said.contains('\x1b'), "{said}");
    assert_eq!(said.lines().count(), 1, "{said}");
}

#[test]
fn saved_runs_can_be_compared() {
    let (workstation, job) = (need!(profilable_workstation()), need!(native_job()));
    for (file, pages) in [("old.json", 9), ("old.json", 5000), ("new.json", 10000)] {
        let args = format!("stat -j -r 3 -e faults:u -o {file} -- {job} {pages} 0");
        assert_eq!(workstation.boardperf(&args).succeed().stderr, "");
    }
    let table = workstation.boardperf("diff old.json new.json").succeed().stdout;
    assert!(table.lines().any(|line| line.contains("faults:u") && line.contains("+9")), "{table}");
}

#[test]
fn a_default_run_says_what_to_try_next() {
    let said = need!(profilable_workstation()).boardperf("stat -- sleep 0.2").succeed().stderr;
    assert!(said.contains("boardperf record --off-cpu"), "{said}");
}
