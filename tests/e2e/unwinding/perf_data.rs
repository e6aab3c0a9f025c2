//! Captures that perf made, here and on the virtual board, against perf's own reports of them.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::process::Command;

use anyhow::Result;
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Compiler, Fixture, Workload, Workstation, need, skip};

use super::{is_cut, user_part, whole_share};
use crate::record::profilable_workstation;

const TABLE: &str = "report --stdio --quiet --sort symbol";

/// perf, with a home folder of its own.
fn perf(workstation: &Workstation, args: &str) -> Result<Command> {
    let mut perf = Command::new(skip::program("perf", "linux-perf")?);
    perf.args(args.split(' '))
        .current_dir(workstation.path("."))
        .env("HOME", workstation.path("."));
    Ok(perf)
}

/// The first percentage of each named function, once for each event that it has samples of.
fn percentages(report: &str) -> BTreeMap<&str, Vec<f64>> {
    let mut rows = BTreeMap::<_, Vec<f64>>::new();
    for line in report.lines() {
        let percent = line.split_once('%').and_then(|(percent, _)| percent.trim().parse().ok());
        let name = line.split_once("[.] ").and_then(|(_, name)| name.split_whitespace().next());
        if let Some((percent, name)) = percent.zip(name) {
            rows.entry(name).or_default().push(percent);
        }
    }
    rows
}

#[track_caller]
fn assert_agree(ours: &str, perfs: &str, functions: &[&str]) {
    let (our_rows, perf_rows) = (percentages(ours), percentages(perfs));
    for function in functions {
        let rows = our_rows.get(function).zip(perf_rows.get(function));
        let agree = rows.is_some_and(|(a, b)| {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| (a - b).abs() < 0.015)
        });
        assert!(agree, "{function}: {rows:?}\n{ours}\n{perfs}");
    }
}

#[test]
fn percentages_match_perfs_in_each_form() {
    let workstation = need!(profilable_workstation());
    let split = need!(Workload::build("split.c", Compiler::Native, &["-fno-omit-frame-pointer"]));
    let callers = ["leaf", "heavy", "light", "main"];
    let forms: [(&str, &[&str]); 6] = [
        ("-e cpu-clock --call-graph dwarf", &callers),
        ("-e cpu-clock --call-graph dwarf -z", &callers),
        ("-e cpu-clock -g", &["leaf"]),
        ("-e cpu-clock,task-clock --call-graph dwarf", &callers),
        ("-e {cpu-clock,task-clock}:S", &["leaf"]),
        ("-e cpu-clock --buildid-mmap -c 500000", &["leaf"]),
    ];
    for (flags, functions) in forms {
        let mut record = need!(perf(&workstation, &format!("record --no-bpf-event -N {flags} --")));
        record.arg(&split.path).arg("300").succeed();
        let flags = format!("{TABLE} --no-inline -g none --no-group");
        let perfs = need!(perf(&workstation, &flags)).succeed().stdout;
        let ours = workstation.boardperf(&format!("{TABLE} --no-inline -i perf.data")).succeed();
        assert_agree(&ours.stdout, &perfs, functions);
    }
}

#[test]
fn a_pipe_is_read_from_standard_input() {
    let workstation = need!(profilable_workstation());
    let split = need!(Workload::build("split.c", Compiler::Native, &[]));
    for flags in ["", " -z"] {
        let flags = format!("record --no-bpf-event -e cpu-clock --call-graph dwarf{flags} -o - --");
        let piped = need!(perf(&workstation, &flags)).arg(&split.path).arg("300").output().unwrap();
        fs::write(workstation.path("piped"), piped.stdout).unwrap();
        let mut report = workstation.boardperf(&format!("{TABLE} -i -"));
        let report = report.stdin(File::open(workstation.path("piped")).unwrap()).succeed();
        assert!(percentages(&report.stdout)["main"][0] > 90.0, "{report}");
    }
}

#[test]
fn a_cut_capture_shows_what_it_has_and_says_where_it_stops() {
    let workstation = need!(profilable_workstation());
    let split = need!(Workload::build("split.c", Compiler::Native, &[]));
    let mut record =
        need!(perf(&workstation, "record --no-bpf-event -N -e cpu-clock --call-graph dwarf --"));
    record.arg(&split.path).arg("300").succeed();
    let bytes = fs::read(workstation.path("perf.data")).unwrap();
    fs::write(workstation.path("half"), &bytes[..bytes.len() / 2 + 1]).unwrap();
    let report = workstation.boardperf("report --stdio -i half").succeed();
    assert!(report.stderr.contains("half is damaged near byte "), "{report}");
    fs::write(workstation.path("stub"), &bytes[..40]).unwrap();
    workstation.boardperf("report --stdio -i stub").finish().assert_refused(&["stub", "header"]);
}

const RECORD_ON_BOARD: &str =
    "perf record --no-bpf-event -N -e cpu-clock -F 499 --call-graph dwarf";

/// Records `command` with the board's perf, and gives the flags that read the capture here.
fn record_on_board(fixture: &Fixture, command: &str) -> Result<String> {
    let capture = fixture.board_path("perf.data");
    fixture
        .sh(&format!("mkdir -p $(dirname {capture}); {RECORD_ON_BOARD} -o {capture} -- {command}"));
    fixture.board.download(&capture, &fixture.workstation.path("perf.data"))?;
    Ok(format!("-i perf.data --sysroot {}", fixture.board.sysroot().display()))
}

#[test]
fn python_on_the_board_has_perfs_percentages_and_at_least_its_whole_stacks() {
    let fixture = need!(Fixture::shared());
    let python = r#"python3 -c 'import json, os
for _ in range(25): json.loads(json.dumps([str(n) for n in range(2000)])); os.urandom(1 << 18)'"#;
    let input = need!(record_on_board(&fixture, python));
    need!(fixture.board.download("/proc/kallsyms", &fixture.workstation.path("kallsyms")));
    let input = format!("{input} --kallsyms kallsyms --no-inline");
    let on_board =
        |args: &str| fixture.sh(&format!("perf {args} -i {}", fixture.board_path("perf.data")));

    let ours = fixture.local(&format!("{TABLE} --no-children {input}")).succeed().stdout;
    let perfs = on_board(&format!("{TABLE} --no-children --no-inline -g none"));
    // perf sometimes splits this function over two rows, each rounded by itself.
    let [our_rows, perf_rows] =
        [&ours, &perfs].map(|it| percentages(it)["_PyEval_EvalFrameDefault"].clone());
    let difference = our_rows[0] - perf_rows.iter().sum::<f64>();
    assert!(our_rows.len() == 1 && difference.abs() < 0.015, "{ours}\n{perfs}");
    let hottest_in_kernel = perfs.lines().find(|line| line.contains("[k] ")).unwrap();
    let words: Vec<_> = hottest_in_kernel.split_whitespace().take(3).collect();
    assert!(
        ours.lines().any(|line| line.split_whitespace().take(3).eq(words.clone())),
        "{ours}\n{perfs}"
    );

    let script = on_board("script --no-inline -F comm,ip,sym");
    let samples: Vec<_> = script.split("\n\n").filter(|sample| !sample.trim().is_empty()).collect();
    let whole_for_perf =
        samples.iter().filter(|sample| sample.trim_end().ends_with(" _start")).count();
    let imported = fixture.workstation.folded(&input);
    assert_eq!(imported.samples(), samples.len() as u64);
    assert!(
        imported.filter(|frames| !is_cut(frames)).samples() >= whole_for_perf as u64,
        "{imported}"
    );

    fixture.remote("record -e cpu-clock -F 499 -- sh -c").arg(python).succeed();
    let stacks = user_part(&fixture.workstation.folded(""));
    let perfs_share = whole_for_perf as f64 / samples.len() as f64;
    assert!(
        whole_share(&stacks) >= perfs_share.min(0.99),
        "{perfs_share} {}",
        stacks.filter(is_cut)
    );
}

#[test]
fn a_thumb_program_that_perf_cannot_unwind_is_whole_here() {
    let fixture = need!(Fixture::shared());
    let split = need!(Workload::build("split.c", Compiler::Armhf, &[]));
    let program = need!(fixture.install(&need!(split.stripped())));
    let input = need!(record_on_board(&fixture, &format!("{program} 800")));
    let stacks =
        fixture.workstation.folded(&format!("{input} --debug-dir {}", split.folder().display()));
    let stacks = stacks.through(&["leaf"]);
    assert!(stacks.samples() >= 20 && whole_share(&stacks) == 1.0, "{stacks}");
    assert_eq!(stacks.share(&["main"]), 1.0, "{stacks}");
}
