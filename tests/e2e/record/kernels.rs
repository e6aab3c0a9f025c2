//! Kernels that are older, or have less, than the virtual board's.

use anyhow::Result;
use boardperf_testbed::board::{self, Options};
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Compiler, Fixture, Login, Workload, need};

use super::{BRIEF, assert_recorded_split, install_split, report, sysroot_flag};

/// Records `split` under these rules, checks its stacks, and returns what `record` said.
fn record_under(fixture: &Fixture, prelude: &str, rules: &str) -> Result<String> {
    let split = install_split(fixture)?;
    let outcome = Login::picky(fixture, prelude, rules)?
        .remote(&format!("record -- {split} {BRIEF}"))
        .succeed();
    assert_recorded_split(&fixture.workstation);
    Ok(outcome.stderr)
}

#[test]
fn linux_5_4_is_enough() {
    let fixture = need!(Fixture::shared());
    let split = need!(Workload::build("split.c", Compiler::Arm64, &[]));
    let on_board = need!(fixture.install(&need!(split.stripped())));
    let mut login = need!(Login::picky(&fixture, "", "linux-5.4"));
    for user in [board::ROOT, board::USER] {
        login.remote(&format!("record --target {user} -- {on_board} {BRIEF}")).succeed();
        // Such a kernel gives no build IDs, yet the names are found by them.
        let stacks =
            fixture.workstation.folded(&format!("--debug-dir {}", split.folder().display()));
        assert!(stacks.through(&["main", "heavy", "leaf"]).samples() >= 15, "{user}: {stacks}");
    }
    login.wait_for("refused: build-id");
}

#[test]
fn each_newer_feature_can_be_missing_alone() {
    for rule in ["build-id", "lost", "attr-size,flags,sample-type,syscalls"] {
        need!(record_under(&need!(Fixture::shared()), "", rule));
    }
}

#[test]
fn the_default_event_is_cycles_or_else_cpu_clock_with_the_reason() {
    let hide_pmu = "mount -t tmpfs none /sys/bus/event_source/devices";
    for (prelude, rule, reason) in
        [(hide_pmu, "no-pmu", "no PMU"), ("", "no-interrupt", "interrupt")]
    {
        let fixture = need!(Fixture::shared());
        let said = need!(record_under(&fixture, prelude, rule));
        assert!(said.contains("cpu-clock") && said.contains(reason), "{rule}: {said}");
    }
    let fixture = need!(Fixture::shared());
    need!(record_under(&fixture, "", "no-exclude"));
    let table = report(&fixture.workstation, "");
    assert!(table.contains("'cycles'") && !table.contains("'cpu-clock'"), "{table}");
}

#[test]
fn a_small_allowance_of_locked_memory_gives_smaller_rings() {
    let fixture = need!(Fixture::shared());
    let split = need!(install_split(&fixture));
    let login = Login::start(&fixture, "ulimit -l 0", "");
    login.remote(&format!("record --target {} -F 499 -- {split} {BRIEF}", board::USER)).succeed();
    assert_recorded_split(&fixture.workstation);
}

#[test]
fn a_rate_above_the_kernels_limit_is_lowered_and_reported() {
    let fixture = need!(Fixture::alone(Options::IMX8MP));
    let split = need!(install_split(&fixture));
    // The kernel takes a new limit only while it may lower it further by itself.
    let set_limit = |hertz: u32| {
        fixture.sh(&format!(
            "cd /proc/sys/kernel; echo 25 >perf_cpu_time_max_percent
             echo {hertz} >perf_event_max_sample_rate; echo 0 >perf_cpu_time_max_percent"
        ))
    };
    set_limit(750);
    let outcome = fixture.remote(&format!("record -F 20000 -- {split} {BRIEF}")).finish();
    set_limit(100_000);
    assert!(outcome.status.success() && outcome.stderr.contains("750"), "{outcome}");
    assert_recorded_split(&fixture.workstation);
}

#[test]
fn time_with_interrupts_masked_is_explained() {
    let fixture = need!(Fixture::shared());
    // Two processes that wake each other spend their time in the scheduler, under its locks.
    // QEMU's PMU interrupts come late, at a place of their own; its timer's do not.
    let record = format!("record -e cpu-clock {}", sysroot_flag(&fixture));
    fixture.remote(&format!("{record} -- taskset 1 perf bench sched pipe -l 10000")).succeed();
    let table = report(&fixture.workstation, "--no-children");
    assert!(table.contains("interrupts masked"), "{table}");
}

#[test]
fn a_32_bit_kernel_gets_its_own_agent() {
    let fixture = need!(Fixture::on(Options::ARMHF));
    let split = need!(Workload::build("split.c", Compiler::Armhf, &["-funwind-tables"]));
    fixture.remote("record --transport quic --upload --").arg(&split.path).arg(BRIEF).succeed();
    assert_recorded_split(&fixture.workstation);
}
