//! `list`, and through it the `perf_event_attr` that the agent builds.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Fixture, Workstation, need, skip};
use serde_json::Value;

/// Without a field that is 0, as perf prints it.
type Attr = BTreeMap<&'static str, u64>;

const FIELDS: [&str; 13] = [
    "type",
    "config",
    "config1",
    "config2",
    "bp_type",
    "pinned",
    "exclusive",
    "exclude_user",
    "exclude_kernel",
    "exclude_hv",
    "exclude_idle",
    "exclude_host",
    "precise_ip",
];

/// Each line is one run of perf, which stops at the first event that it may not open.
const ANY_MACHINE: &str = "
    cpu-clock,task-clock,page-faults,faults,minor-faults,major-faults,cs,context-switches,migrations,\
      cpu-migrations,alignment-faults,emulation-faults,dummy,cgroup-switches,software/config=3/,\
      cs:u,cs:k,cs:h,cs:uk,cs:I,cs:G,cs:H,cs:GH,cs:D,cs:pp,faults/period=7,name=mine/k,\
      {cs,faults:k}:u,{task-clock,cs,faults}:D,{cs:u,faults}
    cycles,cpu-cycles:u,instructions:k,cache-references,cache-misses,branches,branch-instructions,\
      branch-misses,bus-cycles,stalled-cycles-frontend,idle-cycles-backend,ref-cycles,r11,r8:u,\
      L1-dcache-loads,L1-dcache-load-misses,L1-dcache-stores,L1-dcache-prefetch-misses,l1d-write-miss,\
      L1-icache-load-misses,LLC-loads,LLC-store-misses,dTLB-load-misses,iTLB-loads,branch-load-misses,\
      node-stores
    mem:0x1000,mem:0x2000/8:w,mem:0x3000/2:rw:u,mem:0x4000:x";

const IMX8MP: &str = "
    cpu_cycles,ld_dep_stall,ext_mem_req:u,IC_DEP_STALL,bus_access_rd:k,{cycles,instructions}:u,\
      armv8_pmuv3/event=0x11/,armv8_pmuv3/event=17,long/u,armv8_pmuv3/cpu_cycles,long=1/,\
      armv8_pmuv3/config=0x11,config1=1/,armv8_pmuv3/r11/,cpu_cycles/long/
    imx8_ddr0/cycles/,imx8_ddr0/read-cycles/,imx8_ddr0/event=0x2b/,imx8_ddr0/refresh/,imx8_ddr/write/,\
      imx8_ddr0/axid-read,axi_id=0x73/,imx8_ddr0/axid-write,axi_mask=0xffff,axi_id=0/,\
      imx8_ddr0/axid-read,axi_channel=1,axi_id=0x20,axi_mask=0xf/,imx8_ddr0/read-activate/";

/// The distinct attributes that `perf stat -vv` tried to count with.
fn by_perf(log: &str) -> Vec<Attr> {
    let blocks =
        log.split("perf_event_attr:\n").skip(1).filter(|block| block.contains("TOTAL_TIME"));
    let attr = |block: &str| {
        let lines = block.lines().take_while(|line| line.starts_with("  "));
        let field = |line: &str| {
            // As in `{ bp_addr, config1 }  0x1000` and `config  0x3 (PERF_COUNT_SW_...)`.
            let line = line
                .rsplit_once(", ")
                .filter(|_| line.contains('{'))
                .map_or(line, |(_, rest)| rest);
            let mut words = line.split_whitespace().filter(|word| *word != "}");
            let (name, value) = (words.next()?, words.next()?);
            let hex = value.strip_prefix("0x").map(|hex| u64::from_str_radix(hex, 16));
            let value = hex.unwrap_or_else(|| value.parse()).ok().filter(|&value| value != 0)?;
            Some((*FIELDS.iter().find(|field| **field == name)?, value))
        };
        lines.filter_map(field).collect()
    };
    distinct(blocks.map(attr).collect())
}

fn by_us(json: &str) -> Vec<Attr> {
    let attr = |event: Value| {
        let fields = FIELDS.iter().filter_map(|&name| Some((name, event[name].as_u64()?)));
        fields.filter(|&(_, value)| value != 0).collect()
    };
    distinct(objects(json).into_iter().map(attr).collect())
}

fn distinct(mut attrs: Vec<Attr>) -> Vec<Attr> {
    attrs.sort();
    attrs.dedup();
    attrs
}

fn objects(json: &str) -> Vec<Value> {
    json.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn compare(lists: &str, perf: impl Fn(&str) -> String, mut list: impl FnMut() -> Command) {
    for events in lists.split_whitespace() {
        let ours = by_us(&list().args(["--json", "-e", events]).succeed().stdout);
        let log = perf(events);
        assert!(ours.len() >= 4, "{ours:?}");
        assert_eq!(ours, by_perf(&log), "{events}\n{log}");
    }
}

#[test]
fn the_attributes_equal_perfs_on_this_machine() {
    let (workstation, perf) =
        (need!(Workstation::new()), need!(skip::program("perf", "linux-perf")));
    let run = |events: &str| {
        Command::new(&perf).args(["stat", "-vv", "-e", events, "true"]).finish().stderr
    };
    if by_perf(&run("cs:k")).len() != 1 || !run("cs:k").contains("seconds time elapsed") {
        return skip::report("this user may not count in the kernel");
    }
    compare(ANY_MACHINE, run, || workstation.boardperf("list"));
}

#[test]
fn the_attributes_equal_perfs_on_the_board() {
    let fixture = need!(Fixture::alone(boardperf_testbed::board::Options::IMX8MP));
    let run =
        |events: &str| fixture.sh(&format!("perf stat -vv -a -e '{events}' true 2>&1 || true"));
    compare(&[ANY_MACHINE, IMX8MP].concat(), run, || fixture.remote("list"));
}

#[test]
fn the_board_is_recognised_and_what_it_cannot_count_is_marked() {
    let fixture = need!(Fixture::shared());
    let all = objects(&fixture.remote("list --json").succeed().stdout);
    let find = |name: &str| all.iter().find(|object| object["name"] == name).unwrap();
    for name in
        ["cpu-cycles", "cpu_cycles", "task-clock", "read-cycles", "npu", "imx8mp_ddr_read.npu"]
    {
        assert_eq!(find(name)["supported"], true, "{name}");
    }
    // The emulated core has no caches and no stall events.
    for name in
        ["cache-misses", "node-loads", "l1d_cache_refill", "ld_dep_stall", "backend_stalled_cycles"]
    {
        assert!(find(name)["supported"] == false && find(name)["reason"].is_string(), "{name}");
    }
    assert_eq!(find("ld_dep_stall")["table"], "cortex-a53");

    let text = fixture.remote("list --supported cycles").succeed().stdout;
    assert!(text.starts_with("Board: imx8mp") && text.contains("read-cycles"), "{text}");
    assert!(!text.contains("not supported") && !text.contains("page-faults"), "{text}");
}

#[test]
fn a_users_file_travels_to_the_board() {
    let fixture = need!(Fixture::shared());
    let write = |name, text| fs::write(fixture.workstation.path(name), text).unwrap();
    write("base.yaml", "extends: imx8mp\nddr:\n  groups:\n    vision: [isi1, npu]\n");
    write(
        "mine.yaml",
        "\u{feff}extends: base.yaml\r\nmetrics:\r\n  giga: {formula: cycles / 1e9}\r\n",
    );
    let text = fixture.remote("list --board mine.yaml --supported").succeed().stdout;
    assert!(text.contains("isi1 + npu") && text.contains("= cycles / 1e9"), "{text}");
    write("mine.yaml", "extends: base.yaml\nmetrics:\n  giga: {formula: cpu_cylces / 1e9}\n");
    fixture
        .remote("list --board mine.yaml")
        .finish()
        .assert_refused(&["mine.yaml:3:", "`cpu_cycles`"]);
}

#[test]
fn tables_and_boards_are_listed_with_no_board_at_hand() {
    let workstation = need!(Workstation::new());
    let list = |args: &str| {
        let mut command = workstation.boardperf(&format!("list {args}"));
        command.env("BOARDPERF_TARGET", "unused").env("BOARDPERF_SSH", "false").finish()
    };
    let events = objects(&list("--table amdzen4 --json de_no_dispatch_per_slot.back*").stdout);
    assert_eq!((events.len(), &events[0]["pmu"]), (1, &"cpu".into()));
    assert_eq!(
        ["config", "config1", "config2"].map(|key| events[0][key].as_u64()),
        [Some(0x1_0000_1ea0), Some(0), Some(0)]
    );
    let metrics = list("--board RPI-3-B metric stall").stdout;
    assert!(metrics.contains("ld_dep_stall_percent") && metrics.contains("no vendor publishes"));
    assert!(!metrics.contains("Events of"), "{metrics}");
    assert!(list("--tables").stdout.contains("neoverse-v3"));
    assert!(list("--boards rockchip").stdout.contains("rk3588"));
    list("--table cortex-a54").assert_refused(&["unknown table", "cortex-a53"]);
    list("--table cortex-a53 ld_dep_stlal").assert_refused(&["nothing matches", "ld_dep_stall"]);

    let yaml = "metrics:\n  m: {formula: cs, description: \"\\e[2Jboo\\nfake\"}\n";
    fs::write(workstation.path("loud.yaml"), yaml).unwrap();
    assert!(list("--board loud.yaml metric").stdout.contains("\\u{1b}[2Jboo\\nfake"));
}
