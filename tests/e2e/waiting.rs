//! Tracepoints, off-CPU stacks, scheduler latency and marks.

use boardperf_testbed::board::Options;
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Compiler, Fixture, Workload, Workstation, need, tracefs};

fn waits() -> anyhow::Result<Workload> {
    Workload::build("waits.c", Compiler::Arm64, &[])
}

/// Runs the workload under `command`, and gives what it printed.
fn run(fixture: &Fixture, workload: &Workload, command: &str, args: &str) -> String {
    let mut command = fixture.remote(&format!("{command} --upload --"));
    command.arg(&workload.path).args(args.split(' ')).succeed().stdout
}

/// Checks each `PLACE MICROSECONDS` that the workload printed against the waiting stacks.
fn assert_waits_within(workstation: &Workstation, truth: &str, tolerance: f64) {
    let folded = workstation.folded("--off-cpu");
    assert!(truth.lines().count() >= 2, "{truth}");
    let places = truth.lines().filter(|line| !line.starts_with("elapsed"));
    for (place, expected) in places.filter_map(|line| line.split_once(' ')) {
        let (found, expected) =
            (folded.through(&[place]).samples(), expected.parse::<f64>().unwrap());
        assert!(
            (found as f64 / expected - 1.0).abs() < tolerance,
            "{place}: {found}, not {expected}"
        );
    }
}

#[test]
fn tracepoints_are_listed_counted_filtered_and_decoded() {
    let fixture = need!(Fixture::shared());
    let listed = fixture.remote("list sched:sched_sw*").succeed().stdout;
    assert!(listed.contains("sched:sched_switch"), "{listed}");

    let dd = "-- dd if=/dev/zero of=/dev/null bs=777 count=25";
    let events = "-e syscalls:sys_enter_writ? --filter count==777 -e sched:sched_process_ex*";
    let counted = fixture.remote(&format!("stat -x , {events} {dd}")).succeed().stderr;
    assert!(counted.contains("25,,syscalls:sys_enter_write,"), "{counted}");
    assert!(counted.contains("1,,sched:sched_process_exec,"), "{counted}");

    fixture.remote(&format!("record {events} {dd}")).succeed();
    fixture.local("archive -o copy.data").succeed();
    for file in ["boardperf.data", "copy.data"] {
        let script = fixture.local(&format!("script -i {file}")).succeed().stdout;
        let writes = script
            .lines()
            .filter(|line| line.contains("fd=1 buf=0x") && line.ends_with("count=777"));
        assert_eq!(writes.count(), 25, "{script}");
        assert!(script.contains("sched_process_exec: filename=/"), "{script}");
    }
}

#[test]
fn a_bad_tracepoint_or_filter_names_its_cause() {
    let fixture = need!(Fixture::shared());
    for (args, word) in [
        ("record -e sched:sched_swich", "sched:sched_switch"),
        ("record -e sched:sched_switch --filter colour==1", "prev_pid"),
        ("stat -e sched:sched_switch --filter prev_pid=", "refuses the filter"),
        ("record -e cpu-clock --filter pid==1", "no tracepoint"),
    ] {
        fixture.remote(&format!("{args} -- true")).finish().assert_refused(&[word]);
    }
    fixture.remote("record -- true").succeed();
    fixture.local("report --stdio --off-cpu").finish().assert_refused(&["record --off-cpu"]);
    fixture.local("sched latency").finish().assert_refused(&["nothing of the scheduler"]);
}

#[test]
fn a_system_wide_trace_leaves_out_the_agent() {
    let fixture = need!(Fixture::shared());
    fixture.remote("record --transport ssh -a -e raw_syscalls:sys_enter -- sleep 0.5").succeed();
    let script = fixture.local("script -F comm").succeed().stdout;
    assert!(script.contains("sleep"), "{script}");
    // Other tests have agents on this board too, so look for this one: the parent of `sleep`.
    let own =
        fixture.remote("record -a -e raw_syscalls:sys_enter -- sh -c").arg("echo $PPID").succeed();
    let traced = fixture.local("script -F pid").succeed().stdout;
    assert!(traced.split_whitespace().all(|pid| pid != own.stdout.trim()) && !traced.is_empty());
}

#[test]
fn sleeps_and_a_contended_mutex_go_to_their_stacks() {
    let (fixture, workload) = (need!(Fixture::alone(Options::IMX8MP)), need!(waits()));
    let truth = run(&fixture, &workload, "record --off-cpu", "naps");
    assert_waits_within(&fixture.workstation, &truth, 0.05);
    let waiting = fixture.workstation.folded("--off-cpu");
    assert!(waiting.through(&["long_nap"]).share(&["[sleeping]"]) > 0.8);
    assert!(waiting.share(&["[runnable]"]) > 0.0);
    assert!(fixture.workstation.folded("--wall").samples() > waiting.samples());
    assert_eq!(fixture.workstation.folded("").share(&["[sleeping]"]), 0.0);
}

#[test]
fn on_this_machine_too_waits_go_to_their_stacks() {
    need!(tracefs::require());
    let workstation = need!(Workstation::new());
    let workload = need!(Workload::build("waits.c", Compiler::Native, &[]));
    let mut record = workstation.boardperf("record --off-cpu --");
    let truth = tracefs::mounted_for(record.arg(&workload.path).arg("naps")).succeed().stdout;
    assert_waits_within(&workstation, &truth, 0.05);
}

#[test]
fn sched_agrees_with_perf_on_the_same_run() {
    let (fixture, workload) = (need!(Fixture::alone(Options::IMX8MP)), need!(waits()));
    let (program, data) = (need!(fixture.install(&workload.path)), fixture.board_path("perf.data"));
    // `perf sched record` takes `sched_waking`, which Debian 12's `perf sched latency` ignores.
    let events =
        ["switch", "wakeup", "wakeup_new", "stat_runtime"].map(|it| format!("-e sched:sched_{it}"));
    let perf = format!("perf record -a -c 1 {} -o {data}", events.join(" "));
    fixture.remote(&format!("sched -- {perf} -- {program} rivals")).succeed();
    let theirs = fixture.sh(&format!("perf sched latency -p -i {data} && rm {data}"));
    let json = fixture.local("sched latency --json").succeed().stdout;
    for name in ["hare", "tortoise"] {
        let mut rows = json.lines().map(|line| line.parse::<serde_json::Value>().unwrap());
        let ours = rows.find(|row| row["comm"] == name).expect(&json);
        let row = theirs.lines().find(|line| line.trim().starts_with(name)).expect(&theirs);
        let figures: Vec<f64> =
            row.split([' ', '|']).filter_map(|word| word.parse().ok()).collect();
        let (delays, ms) = (&ours["delays"], 1e6);
        let pairs = [
            (&ours["runtime_ns"], ms),
            (&delays["count"], 1.0),
            (&delays["mean_ns"], ms),
            (&delays["worst_ns"], ms),
        ];
        for ((found, unit), expected) in pairs.into_iter().zip(figures) {
            assert!(
                (found.as_f64().unwrap() / unit / expected - 1.0).abs() < 0.05,
                "{ours}\n{row}"
            );
        }
    }
}

#[test]
fn a_thread_that_switches_all_the_time_hides_no_other() {
    let (fixture, workload) = (need!(Fixture::alone(Options::IMX8MP)), need!(waits()));
    let truth = run(&fixture, &workload, "record --off-cpu", "chatter 4000");
    assert_waits_within(&fixture.workstation, &truth, 0.15);
}

#[test]
fn sched_counts_switches_and_names_the_waker() {
    let (fixture, workload) = (need!(Fixture::shared()), need!(waits()));
    let table = run(&fixture, &workload, "sched", "chatter 500");
    assert!(table.contains("ran instead") && table.contains("Lost events: 0"), "{table}");
    let json = fixture.local("sched latency --json").succeed().stdout;
    let rows: Vec<serde_json::Value> = json.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(rows.len(), 3, "{json}");
    let echo = rows.iter().find(|row| row["comm"] == "echo").unwrap();
    let switches = ["voluntary_switches", "forced_switches"].map(|key| echo[key].as_u64().unwrap());
    assert!((500..1500).contains(&(switches[0] + switches[1])), "{echo}");
    let waker = echo["woken_by"][0]["name"].as_str().unwrap();
    assert_eq!(waker, format!("waits:{}", echo["pid"]));
}

#[test]
fn marks_select_the_time_inside_frames() {
    let (fixture, workload) = (need!(Fixture::shared()), need!(waits()));
    run(&fixture, &workload, "record --marks", "frames");
    let mut export = fixture.local("export --format folded --between");
    let inside = export.args(["frame start", "frame end"]).succeed().stdout;
    let inside = boardperf_testbed::Folded::parse(&inside);
    let all = fixture.workstation.folded("").through(&["in_frame"]).samples();
    assert!(inside.share(&["between_frames"]) < 0.05);
    let kept = inside.through(&["in_frame"]).samples();
    assert!(kept * 100 > all * 95 && all > 50, "{kept} of {all}");
}

#[test]
fn probes_time_a_kernel_function_and_one_of_a_stripped_program() {
    let (fixture, workload) = (need!(Fixture::shared()), need!(waits()));
    let on_board = need!(fixture.install(&need!(workload.stripped())));
    let in_sysroot = fixture.workstation.path(&format!("sysroot{on_board}"));
    std::fs::create_dir_all(in_sysroot.parent().unwrap()).unwrap();
    std::fs::copy(&workload.path, &in_sysroot).unwrap();
    let record = |probes: &str| {
        fixture.remote(&format!("record --sysroot sysroot {probes} -- {on_board} naps")).finish()
    };
    let recorded = record(&format!("--probe hrtimer_nanosleep --probe {on_board}:long_nap"));
    assert!(recorded.status.success(), "{recorded}");
    let report = fixture.local("report --stdio --sysroot sysroot").succeed().stdout;
    assert!(report.contains("'probe:hrtimer_nanosleep': 31 calls"), "{report}");
    assert!(report.contains("'probe:long_nap': 1 calls"), "{report}");
    assert!(report.contains("524.3ms to      1.0s         1 |@"), "{report}");

    record("--probe no_such_function").assert_refused(&["cannot probe no_such_function"]);
    record(&format!("--probe {on_board}:absent")).assert_refused(&["has no function absent"]);
    let rebuilt = need!(Workload::build("waits.c", Compiler::Arm64, &["-O1"]));
    std::fs::copy(&rebuilt.path, &in_sysroot).unwrap();
    record(&format!("--probe {on_board}:long_nap")).assert_refused(&["another build"]);
}
