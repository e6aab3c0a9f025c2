//! Kernels and users that cannot count everything.

use boardperf_testbed::board::{Options, USER};
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Fixture, Login, need};

use super::Rows;

const UNSUPPORTED: &str = "<not supported>";

#[test]
fn an_old_kernel_with_a_poor_pmu_still_counts() {
    let fixture = need!(Fixture::shared());
    let login = need!(Login::picky(&fixture, "", "linux-5.4,no-interrupt,no-exclude"));
    let rows = Rows::of(&mut login.remote("stat -j -e cycles,cycles:u,faults -- true"));
    assert!(rows.count("cycles") > 0.0 && rows.count("faults") > 0.0, "{rows:?}");
    assert_eq!(rows.row("cycles:u")["counter-value"], UNSUPPORTED);
    let said = login.remote("stat -e cycles:u -- true").succeed().stderr;
    assert!(said.contains("cannot tell user from kernel") && !said.contains("paranoid"), "{said}");
}

#[test]
fn without_a_core_pmu_the_rest_is_counted_and_the_cause_is_named() {
    let fixture = need!(Fixture::shared());
    let hide = "mount -t tmpfs none /sys/bus/event_source/devices";
    let login = need!(Login::picky(&fixture, hide, "no-pmu"));
    let said = login.remote("stat -- true").succeed().stderr;
    for words in
        ["task-clock", "<not supported>      cycles", "no PMU for the cores: the hypervisor"]
    {
        assert!(said.contains(words), "{said}");
    }
    login.remote("stat -M topdown -- true").finish().assert_refused(&["no PMU"]);
    let report = login.remote("doctor").succeed().stdout;
    assert!(
        report.contains("cpu-clock gave a sample") && report.contains("CONFIG_FSL_IMX8_DDR_PMU"),
        "{report}"
    );
}

#[test]
fn a_user_gets_labelled_counts_and_no_false_zero() {
    let fixture = need!(Fixture::shared());
    let stat = |args: &str| fixture.remote(&format!("stat --target {USER} {args} -- sleep 0.01"));
    let rows = Rows::of(&mut stat("-j"));
    assert!(rows.count("cycles:u") > 0.0 && rows.count("page-faults:u") > 0.0, "{rows:?}");
    assert_eq!(rows.row("context-switches:u")["counter-value"], UNSUPPORTED);
    for (args, level) in [("-a", 0), ("-e cycles:k", 1), ("-e imx8_ddr0/read-cycles/", 0)] {
        stat(args).finish().assert_refused(&[&format!("perf_event_paranoid={level}")]);
    }
}

#[test]
fn two_names_for_one_event_are_pointed_out() {
    let fixture = need!(Fixture::shared());
    let said = fixture.remote("stat -e cycles,r11 -- true").succeed().stderr;
    assert!(said.contains("cycles and r11 are the same event"), "{said}");
}

#[test]
fn a_group_too_large_is_refused_unless_it_is_weak() {
    let fixture = need!(Fixture::shared());
    let group = format!("{{{}}}", ["cycles"; 9].join(","));
    fixture.remote(&format!("stat -e {group} -- true")).finish().assert_refused(&[":W"]);
    let rows = Rows::of(&mut fixture.remote(&format!("stat -j -e {group}:W -- true")));
    assert_eq!(rows.0.len(), 9, "{rows:?}");
}

#[test]
fn the_ddr_pmu_is_counted_once_for_all_cpus() {
    let fixture = need!(Fixture::shared());
    let rows = Rows::of(&mut fixture.remote("stat -j -a -A -e imx8_ddr0/read-cycles/,cs -- true"));
    assert_eq!([rows.named("imx8_ddr0/read-cycles/").count(), rows.named("cs").count()], [1, 2]);
}

#[test]
fn a_32_bit_kernel_counts() {
    let fixture = need!(Fixture::on(Options::ARMHF));
    let rows = Rows::of(&mut fixture.remote("stat -j -- true"));
    assert!(rows.count("task-clock") > 0.0 && rows.count("page-faults") > 0.0, "{rows:?}");
}

#[test]
fn a_cgroup_counts_only_its_own_tasks() {
    let fixture = need!(Fixture::shared());
    let job = need!(super::install_job(&fixture));
    fixture.sh("cd /sys/fs/cgroup; echo +pids >cgroup.subtree_control; mkdir -p counted");
    let enter = "echo $$ >/sys/fs/cgroup/counted/cgroup.procs";
    let mut stat = fixture.remote("stat -j -e faults -G counted -- sh -c");
    let rows = Rows::of(stat.arg(format!("{job} 3000 0; {enter}; exec {job} 5000 0")));
    assert_eq!(rows.row("faults")["cgroup"], "counted");
    super::assert_near(rows.count("faults"), 5000.0, 0.02);
}
