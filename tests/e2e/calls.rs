//! System calls and waits for locks.

use boardperf_testbed::board::{Options, USER};
use boardperf_testbed::process::{CommandExt, Outcome};
use boardperf_testbed::{Compiler, Fixture, Workload, Workstation, need, tracefs};
use serde_json::Value;

fn calls(compiler: Compiler) -> anyhow::Result<Workload> {
    Workload::build("calls.c", compiler, &["-static", "-funwind-tables"])
}

fn run(fixture: &Fixture, workload: &Workload, command: &str, args: &str) -> Outcome {
    let mut command = fixture.remote(&format!("{command} --upload --"));
    command.arg(&workload.path).args(args.split(' ')).succeed()
}

/// The words after `first`, on the first line that begins with it.
fn row<'a>(text: &'a str, first: &str) -> Vec<&'a str> {
    let mut rows = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    let row = rows.find(|words| words.first() == Some(&first));
    row.unwrap_or_else(|| panic!("no {first} in {text}"))[1..].into()
}

fn assert_near(found: f64, expected: &str) {
    let ratio = found / expected.parse::<f64>().unwrap();
    assert!((ratio - 1.0).abs() < 0.05, "{found}, not {expected}");
}

fn objects(json: &str) -> Vec<Value> {
    json.lines().filter(|line| line.starts_with('{')).map(|line| line.parse().unwrap()).collect()
}

fn passes(wait: &Value, part: &str) -> bool {
    wait["stack"].as_array().unwrap().iter().any(|name| name.as_str().unwrap().contains(part))
}

/// Gives the summary.
fn assert_counts(Outcome { stdout, stderr, .. }: Outcome) -> String {
    assert_eq!(row(&stderr, "getppid")[..2], ["3000", "0"], "{stderr}");
    assert_eq!(row(&stderr, "exit_group")[..3], ["1", "0", "-"], "{stderr}");
    let helper = &stderr[stderr.find("helper (").expect(&stderr)..];
    assert_eq!(row(helper, "fchdir")[..2], ["7", "7"], "{stderr}");
    assert!(stderr.contains("Lost events: 0") && !stderr.contains("syscall_"), "{stderr}");
    let slept_ms: f64 = row(&stderr, "clock_nanosleep")[2].parse().unwrap();
    assert_near(slept_ms * 1e3, row(&stdout, "slept")[0]);
    stderr
}

#[test]
fn calls_are_counted_exactly_and_timed() {
    let (fixture, workload) =
        (need!(Fixture::alone(Options::IMX8MP)), need!(calls(Compiler::Arm64)));
    assert_counts(run(&fixture, &workload, "trace -s", "count 3000"));
}

#[test]
fn on_this_machine_too_calls_are_counted_and_mutexes_timed() {
    need!(tracefs::require());
    let (workstation, workload) = (need!(Workstation::new()), need!(calls(Compiler::Native)));
    let run = |command, args: &[&str]| {
        tracefs::mounted_for(workstation.boardperf(command).arg(&workload.path).args(args))
            .succeed()
    };
    assert_counts(run("trace -s --", &["count", "3000"]));
    assert_mutexes(&workstation, &run("lock --", &["locks"]).stdout);
}

#[test]
fn a_32_bit_task_has_its_own_names_on_either_kernel() {
    let workload = need!(calls(Compiler::Armhf));
    for options in [Options::IMX8MP, Options::ARMHF] {
        let fixture = need!(Fixture::alone(options));
        let summary = assert_counts(run(&fixture, &workload, "trace -s", "count 3000"));
        assert_eq!(row(&summary, "set_tls")[0], "1");
        let live = run(&fixture, &workload, "trace --failure", "count 1").stderr;
        assert_eq!(live.matches(" fchdir(fd: -5) = -1 EBADF\n").count(), 7, "{live}");
    }
}

#[test]
fn chosen_calls_are_shown_with_arguments_and_results() {
    let (fixture, workload) = (need!(Fixture::shared()), need!(calls(Compiler::Arm64)));
    let live = run(&fixture, &workload, "trace -e FCHDIR,getpp*", "count 20").stderr;
    assert_eq!(live.matches(" getppid() = ").count(), 20, "{live}");
    let failed = |line: &&str| line.contains("ms): helper/") && line.ends_with("-5) = -1 EBADF");
    assert_eq!(live.lines().filter(failed).count(), 7, "{live}");
    assert_eq!(live.lines().count(), 27, "{live}");

    let slow = run(&fixture, &workload, "trace -e getppid,*sleep --slower-than 290", "count 20");
    assert!(slow.stderr.lines().count() == 1 && slow.stderr.contains("sleep("), "{slow}");

    run(&fixture, &workload, "trace -e !getppid -o calls.txt", "count 20");
    let rest = std::fs::read_to_string(fixture.workstation.path("calls.txt")).unwrap();
    assert!(!rest.contains("getppid") && rest.ends_with("exit_group(status: 0) = ?\n"), "{rest}");
}

#[test]
fn a_trace_of_the_whole_board_leaves_out_the_agent() {
    let fixture = need!(Fixture::shared());
    let traced = fixture.remote("trace -a -s -- sh -c").arg("echo $PPID $$").succeed();
    let (agent, shell) = traced.stdout.trim().split_once(' ').unwrap();
    assert!(traced.stderr.contains(&format!("sh ({shell}),")), "{traced}");
    assert!(!traced.stderr.contains(&format!(" ({agent}),")), "{traced}");
}

#[test]
fn every_event_is_either_counted_or_told_as_lost() {
    let (fixture, workload) = (need!(Fixture::shared()), need!(calls(Compiler::Arm64)));
    // The agent stands still while the calls overflow its smallest ring.
    let script = format!(
        "kill -STOP $PPID; {} count 2000; kill -CONT $PPID",
        fixture.install(&workload.path).unwrap()
    );
    let summary = fixture.remote("trace -s -e getppid -m 1 -- sh -c").arg(script).succeed().stderr;
    let lost = summary.lines().find_map(|line| line.strip_prefix("# Lost events: "));
    let lost: u64 = lost.unwrap().parse().unwrap();
    let counted = summary.lines().filter_map(|line| line.trim().strip_prefix("getppid "));
    let counted: u64 =
        counted.map(|row| row.split_whitespace().next().unwrap().parse::<u64>().unwrap()).sum();
    // The shell asks for its parent too, and a loss may cut a call in two on each CPU.
    assert!(lost > 0 && (3990..=4012).contains(&(2 * counted + lost)), "{summary}");
    assert!(summary.contains("warning:"), "{summary}");
}

/// `shown` is what the workload and `lock` printed.
fn assert_mutexes(workstation: &Workstation, shown: &str) {
    let waits = objects(&workstation.boardperf("lock -i boardperf.data --json").succeed().stdout);
    for place in ["wait_briefly", "wait_long"] {
        let truth = row(shown, place);
        let own: Vec<_> = waits.iter().filter(|wait| wait["address"] == truth[1]).collect();
        assert!(own.len() == 1 && passes(own[0], place), "{shown}");
        assert_near(own[0]["total_ns"].as_f64().unwrap() / 1e3, truth[0]);
    }
    let first = shown.lines().find(|line| line.contains(" futex ")).unwrap();
    assert!(first.contains(row(shown, "wait_long")[1]), "{shown}");
}

#[test]
fn contended_mutexes_go_to_their_addresses_and_stacks() {
    let fixture = need!(Fixture::alone(Options::IMX8MP));
    for compiler in [Compiler::Arm64, Compiler::Armhf] {
        let shown = run(&fixture, &need!(calls(compiler)), "lock", "locks").stdout;
        assert_mutexes(&fixture.workstation, &shown);
    }
}

#[test]
fn kernel_locks_are_told_with_the_stacks_that_wait() {
    let (fixture, workload) = (need!(Fixture::shared()), need!(calls(Compiler::Arm64)));
    let json = run(&fixture, &workload, "lock --json", "crowd 60").stdout;
    let is_mapping = |wait: &Value| {
        wait["pid"].is_null()
            && wait["type"].as_str().unwrap().starts_with("rwsem")
            && passes(wait, "rwsem_down")
            && passes(wait, "map_pages")
    };
    assert!(objects(&json).iter().any(is_mapping), "{json}");
}

#[test]
fn bad_input_names_its_cause() {
    let fixture = need!(Fixture::shared());
    fixture.remote("record -- true").succeed();
    for (args, word) in [
        ("trace -e opne", "opne"),
        ("trace -C 0", "-C"),
        ("trace -o boardperf.data", "is a capture"),
        (&format!("trace --target {USER}"), "root"),
        (&format!("lock --target {USER}"), "root"),
    ] {
        fixture.remote(&format!("{args} -- true")).finish().assert_refused(&[word]);
    }
    fixture.local("lock -i boardperf.data").finish().assert_refused(&["nothing of locks"]);
}
