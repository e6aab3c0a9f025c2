//! The agent by itself on the board, with no host.

use boardperf_testbed::board::{Master, Options};
use boardperf_testbed::{Fixture, need};

/// With blocks this large, the time goes to the kernel's `read` and not to `dd` itself.
const SPIN: &str = "dd if=/dev/zero of=/dev/null bs=16M";

/// A shell prefix that enters a fresh folder with the agent in it as `./agent`.
fn installed(fixture: &Fixture, test: &str) -> String {
    let agent = boardperf_testbed::paths::target().join("debug/boardperf-agent-aarch64");
    let (agent, folder) = (fixture.install(&agent).unwrap(), fixture.board_path(test));
    fixture.sh(&format!("mkdir {folder} && ln -s {agent} {folder}/agent"));
    format!("cd {folder};")
}

fn fetch(fixture: &Fixture, enter: &str, name: &str) {
    let hex = fixture.sh(&format!("{enter} od -An -v -tx1 {name}"));
    let bytes: Vec<_> =
        hex.split_whitespace().map(|byte| u8::from_str_radix(byte, 16).unwrap()).collect();
    std::fs::write(fixture.workstation.path("boardperf.data"), bytes).unwrap();
}

#[test]
fn a_capture_written_on_the_board_has_kernel_names_even_if_the_agent_is_killed() {
    let fixture = need!(Fixture::shared());
    let enter = installed(&fixture, "record");
    let assert_kernel_is_named = || {
        let stacks = fixture.workstation.folded("");
        assert!(stacks.share(&["ksys_read", "vfs_read"]) > 0.1, "{stacks}");
    };

    let said = fixture
        .sh(&format!("{enter} ./agent record -F499 -- {SPIN} count=100 2>&1; stat -c %a *.data"));
    fetch(&fixture, &enter, "boardperf.data");
    let summary = format!(": {} samples, ", fixture.workstation.folded("").samples());
    assert!(said.contains(&summary) && said.trim_end().ends_with("600"), "{said}");
    assert_kernel_is_named();

    fixture.sh(&format!(
        "{enter} ./agent record -e cpu-clock -F499 --duration 60 -o cut.data {SPIN} 2>/dev/null & \
         for block in $(seq 12); do size=$(cat cut.data | wc -c); \
           while kill -0 $! && [ \"$(cat cut.data | wc -c)\" = \"$size\" ]; do sleep 0.2; done; \
         done 2>/dev/null; \
         kill -9 $!"
    ));
    fetch(&fixture, &enter, "cut.data");
    assert_kernel_is_named();

    let said = fixture.sh(&format!(
        "{enter} cp cut.data was; ./agent record -o cut.data -e cylces true 2>&1; cmp cut.data was"
    ));
    assert!(said.contains("did you mean `cycles`"), "{said}");
}

#[test]
fn stat_counts_as_perf_does_and_passes_the_status_on() {
    let fixture = need!(Fixture::shared());
    let enter = installed(&fixture, "stat");
    // Over a thousand faults, so that the one or two that vary from run to run do not matter.
    // In an empty environment, as perf adds to it and the job must be the same for both.
    let job = "-x, -e page-faults,ld_dep_stall env -i /usr/bin/python3 -B -c 'import json' 2>&1";
    // The first run fills the page cache, and so has more.
    let [_, ours, perfs] =
        ["perf", "./agent", "perf"].map(|tool| fixture.sh(&format!("{enter} {tool} stat {job}")));
    let faults = |csv: &str| {
        csv.split(',').next().unwrap().parse::<f64>().unwrap_or_else(|_| panic!("{csv}"))
    };
    assert!((faults(&ours) / faults(&perfs) - 1.0).abs() < 0.02, "{ours}{perfs}");
    assert!(ours.contains("<not supported>,,ld_dep_stall"), "{ours}");

    let said = fixture.sh(&format!(
        "{enter} ./agent stat -e cs -I 100 -o log sh -c 'sleep 0.5; exit 3'; echo $?; cat log"
    ));
    assert!(said.starts_with("3\n") && said.matches(" cs").count() >= 3, "{said}");
    for (flags, word) in [
        ("-F 9", "not a flag"),
        ("-I 0", "cannot be `0`"),
        ("-a -p 1", "follows"),
        ("-e", "needs a value"),
    ] {
        let said = fixture.sh(&format!("{enter} ./agent stat {flags} 2>&1; echo $?"));
        assert!(said.contains(word) && said.ends_with("1\n"), "{said}");
    }
}

#[test]
fn ddr_prints_the_modelled_traffic_on_the_console() {
    let fixture = need!(Fixture::alone(Options::IMX8MP));
    let enter = installed(&fixture, "ddr");
    fixture.ddr().set_traffic(&[Master::steady(0x73, 300e6, 100e6)]);
    let text = fixture.sh(&format!("{enter} ./agent ddr --masters NPU --duration 3.2"));
    for master in ["all", "npu"] {
        let rows = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
        let row = rows.filter(|row| row[1] == master).nth(1).unwrap_or_else(|| panic!("{text}"));
        let near =
            |cell: &str, truth: f64| (cell.parse::<f64>().unwrap() / truth - 1.0).abs() < 0.1;
        assert!(near(row[2], 300.0) && near(row[3], 100.0) && row[4] == "MB/s", "{text}");
    }
}
