//! `ddr` and `record --ddr` through the kernel's own driver, against the modelled traffic.
//!
//! The tolerances leave room for a loaded machine; `cargo xtask bench ddr` measures the errors.

use std::fs;

use boardperf_testbed::board::{self, Master, Options};
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Fixture, Terminal, Workstation, need};
use serde_json::Value;

const A53: Master = Master::steady(0x00, 400e6, 100e6);
/// A mean of 500 MB/s read and 200 MB/s written.
const NPU: Master = Master::steady(0x73, 2e9, 800e6).bursting(37.0, 0.25);

struct Rows(Vec<Value>);

impl Rows {
    fn parse(text: &str) -> Self {
        Self(text.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
    }

    fn of(&self, master: &str) -> Vec<&Value> {
        self.0.iter().filter(|row| row["master"] == master).collect()
    }

    /// Of the intervals, so that a stall of the whole emulator in one of them does not count.
    fn median(&self, master: &str, key: &str) -> f64 {
        let mut values: Vec<_> =
            self.of(master).iter().filter_map(|row| row[key].as_f64()).collect();
        assert!(!values.is_empty(), "{master} has no {key} in {:?}", self.0);
        values.sort_by(f64::total_cmp);
        values[values.len() / 2]
    }

    #[track_caller]
    fn assert_near(&self, master: &str, key: &str, truth: f64, tolerance: f64) {
        let value = self.median(master, key);
        assert!(
            (value - truth).abs() <= tolerance * truth,
            "{master} {key} is {value}, not {truth}: {:?}",
            self.of(master)
        );
    }
}

#[test]
fn an_imx8mp_gives_each_master_its_bytes_and_the_rest_a_row_of_its_own() {
    let fixture = need!(Fixture::alone(Options::IMX8MP));
    let display = Master::steady(0x68, 1e9, 0.0).bursting(60.0, 0.5);
    fixture.ddr().set_traffic(&[A53, NPU, display, Master::steady(0x40, 0.0, 900e6)]);
    let file = "\u{feff}extends: imx8mp-evk\r\nddr:\r\n  groups:\r\n    Vision: [NPU, lcdif1]\r\n";
    fs::write(fixture.workstation.path("own.yaml"), file).unwrap();
    let outcome = fixture.remote("ddr --json --board own.yaml --duration 4").succeed();
    let rows = Rows::parse(&outcome.stdout);

    rows.assert_near("all", "read_bytes_per_s", 1400e6, 0.03);
    rows.assert_near("all", "write_bytes_per_s", 1200e6, 0.03);
    rows.assert_near("all", "share_of_peak", 2.6 / 16.0, 0.03);
    rows.assert_near("a53", "read_bytes_per_s", 400e6, 0.1);
    rows.assert_near("lcdif1", "read_bytes_per_s", 500e6, 0.1);
    rows.assert_near("npu", "total_bytes_per_s", 700e6, 0.1);
    rows.assert_near("vision", "read_bytes_per_s", 1000e6, 0.1);
    rows.assert_near("other", "write_bytes_per_s", 900e6, 0.1);
    assert!(rows.median("all", "coverage") > 0.99 && rows.median("npu", "coverage") < 0.9);
    assert!(rows.of("vpu1").is_empty());
    assert!(outcome.stderr.contains("p95") && outcome.stderr.contains("16000 MB/s"), "{outcome}");
}

#[test]
fn an_imx8mm_gives_its_masters_bursts_and_never_bytes() {
    let fixture = need!(Fixture::alone(Options::IMX8MM));
    fixture.ddr().set_traffic(&[A53, Master { axi_id: 0x01, ..NPU }]);
    let outcome = fixture.remote("ddr --json --duration 3").succeed();
    let rows = Rows::parse(&outcome.stdout);

    rows.assert_near("all", "read_bytes_per_s", 900e6, 0.03);
    rows.assert_near("a53", "read_bursts_per_s", 400e6 / 16.0, 0.1);
    rows.assert_near("vpu", "read_bursts_per_s", 500e6 / 16.0, 0.1);
    let is_in_bursts =
        |row: &&Value| row["read_bytes_per_s"].is_null() && row["share_of_peak"].is_null();
    assert!(rows.of("vpu").iter().all(is_in_bursts));
    let summary = outcome.stderr.lines().find(|line| line.starts_with("vpu")).unwrap();
    assert!(summary.ends_with("Mbursts/s"), "{summary}");
}

#[test]
fn one_master_gets_all_the_time_and_its_frames_show() {
    let fixture = need!(Fixture::alone(Options::IMX8MP));
    fixture.ddr().set_traffic(&[A53, NPU.bursting(10.0, 0.4)]);
    let outcome = fixture
        .remote("ddr --csv --masters NPU -I 5 --board imx8mp -- sh -c")
        .arg("echo hello; sleep 1; exit 3")
        .finish();
    assert_eq!(outcome.status.code(), Some(3), "{outcome}");
    assert!(outcome.stderr.contains("hello") && !outcome.stdout.contains("hello"));
    assert!(
        outcome.stderr.contains("peak is not known") && !outcome.stderr.contains('%'),
        "{outcome}"
    );

    let rows: Vec<Vec<_>> = outcome.stdout.lines().map(|line| line.split(',').collect()).collect();
    let column = |name| rows[0].iter().position(|title| *title == name).unwrap();
    let npu: Vec<_> = rows.iter().filter(|row| row[column("master")] == "npu").collect();
    assert!(
        npu.iter()
            .all(|row| row[column("coverage")] == "1.0000"
                && row[column("share_of_peak")].is_empty())
    );
    let rates: Vec<f64> = npu.iter().map(|row| row[column("read")].parse().unwrap()).collect();
    assert!(
        rates.array_windows().filter(|&&[now, next]| now > 0.0 && next == 0.0).count() >= 5,
        "{rates:?}"
    );
}

#[test]
fn a_master_that_wakes_is_shown_and_other_users_of_the_pmu_are_noticed() {
    let fixture = need!(Fixture::alone(Options::IMX8MP));
    fixture.ddr().set_traffic(&[A53]);
    let mut ddr = fixture.remote("ddr -I 200").start();
    assert!(!ddr.wait_for("a53").contains("npu"));
    fixture.ddr().set_traffic(&[A53, NPU]);
    ddr.wait_for("npu");

    fixture
        .remote("ddr --transport ssh --duration 1")
        .finish()
        .assert_refused(&["another program", "DDR counters"]);
    fixture.sh("perf stat -a -e imx8_ddr0/axid-read,axi_id=0x70/ sleep 1 2>&1");
    ddr.wait_for("another program is using the DDR PMU");
    ddr.signal("INT");
    assert!(ddr.succeed().stdout.contains("DDR bandwidth over"));
}

#[test]
fn a_load_is_shown_beside_its_count_and_more_than_the_peak_is_flagged() {
    let fixture = need!(Fixture::alone(Options::IMX8MP));
    let text = fixture.remote("ddr --load read --masters none --duration 0.5").succeed().stdout;
    let numbers = |direction| -> Vec<f64> {
        let line = text.lines().find(|line| line.starts_with(direction)).unwrap();
        line.split_whitespace().filter_map(|word| word.parse().ok()).collect()
    };
    // The model's traffic is not caused by the guest.
    let (read, write) = (numbers("read"), numbers("write"));
    assert!(read[0] > 0.0 && write[0] == 0.0 && (read[1] / 1150.0 - 1.0).abs() < 0.1, "{text}");

    let outcome = fixture.remote("ddr --masters none --peak 0.5GB/s --duration 0.3").succeed();
    let total = outcome.stdout.lines().nth(1).unwrap();
    assert!(total.contains('?') && total.ends_with("MB/s          100%"), "{outcome}");
    assert!(outcome.stderr.contains("than the peak allows"), "{outcome}");
}

#[test]
fn a_recording_tells_what_ran_while_the_bus_was_busy() {
    let fixture = need!(Fixture::alone(Options::IMX8MP));
    fixture.ddr().set_traffic(&[A53]);
    let file =
        "extends: imx8mp-evk\nmetrics:\n  switches: {formula: cs / duration_time, unit: /s}\n";
    fs::write(fixture.workstation.path("own.yaml"), file).unwrap();
    let script = "for name in calm busy; do printf $name >/proc/$$/comm; echo $name begins
        until [ -e /tmp/$name.done ]; do :; done; rm /tmp/$name.done; done";
    let mut record = fixture
        .remote("record --board own.yaml --ddr -M switches -F 199 --call-graph none -- sh -c")
        .arg(script)
        .start();
    record.wait_for("calm begins");
    fixture.sh("sleep 0.5; touch /tmp/calm.done");
    record.wait_for("busy begins");
    fixture.ddr().set_traffic(&[A53, Master::steady(0x73, 6e9, 0.0)]);
    fixture.sh("sleep 1.5; touch /tmp/busy.done");
    record.succeed();

    let report = |args: &str| fixture.local(&format!("report --stdio --sort comm {args}")).finish();
    assert!(report("").stdout.contains("calm"));
    for threshold in ["5GB/s", "30%", "npu=4000MB/s"] {
        let busy = report(&format!("--ddr-above {threshold}"));
        let share = |comm| {
            busy.stdout
                .lines()
                .find(|line| line.ends_with(comm))
                .map_or(0.0, |line| line.split('%').next().unwrap().trim().parse().unwrap())
        };
        assert!(share("busy") > 90.0 && busy.stderr.contains("was above"), "{busy}");
    }
    let header = report("--header").stdout;
    assert!(header.contains("a53: mean") && header.contains("switches: mean"), "{header}");
    report("--ddr-above 900GB/s").assert_refused(&["never above", "highest"]);
    report("--ddr-above vpu1=1MB/s").assert_refused(&["vpu1", "a53"]);
}

#[test]
fn the_live_screen_ranks_the_masters_and_gives_the_terminal_back() {
    let fixture = need!(Fixture::alone(Options::IMX8MP));
    let terminal = need!(Terminal::start(&fixture.remote("ddr -I 200")));
    let screen = terminal.wait_until("all masters", |screen| {
        ["a53", "lcdif1", "npu"].iter().all(|name| screen.contains(name))
    });
    assert!(screen.contains("of 16000 MB/s") && screen.contains("▶ all"), "{screen}");
    terminal.press("Down Down Down");
    terminal.wait_for("npu, MB/s");
    terminal.resize(30, 20);
    terminal.wait_for("master total\n");
    terminal.resize(110, 30);
    terminal.press("q");
    let screen = terminal.wait_for("[exit 0]");
    assert!(screen.contains("p95") && !screen.contains("q quit"), "{screen}");
}

#[test]
fn refusals_on_the_board_name_the_cause_and_the_fix() {
    let fixture = need!(Fixture::shared());
    let refused = |args: &str, words| {
        fixture.remote(&format!("ddr --duration 1 {args}")).finish().assert_refused(words)
    };
    refused("--masters npy", &["unknown bus master", "did you mean `npu`", "lcdif1"][..]);
    refused(&format!("--target {}", board::USER), &["permission denied", "perf_event_paranoid"]);
    let file =
        "extends: imx8mp\nuncore: {imx8_ddr0: plain}\ntables: {plain: {extends: imx8qxp_ddr}}\n";
    fs::write(fixture.workstation.path("own.yaml"), file).unwrap();
    refused("--board own.yaml --masters npu", &["no filter", "--masters"]);
}

#[test]
fn a_machine_without_a_ddr_pmu_is_told_the_kernel_options() {
    let workstation = need!(Workstation::new());
    let refused = |args: &str, words| workstation.boardperf(args).finish().assert_refused(words);
    refused("ddr -- true", &["no DDR PMU", "CONFIG_FSL_IMX8_DDR_PMU"][..]);
    refused("ddr --board imx93 -- true", &["imx9_ddr0", "CONFIG_FSL_IMX9_DDR_PMU"]);
    refused("record --ddr -- true", &["no DDR PMU"]);
    assert!(!workstation.path("boardperf.data").exists());
}
