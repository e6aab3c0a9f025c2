//! The exporter, judged by Prometheus's own server and linter.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;
use std::thread;
use std::time::Duration;

use boardperf_testbed::board::{self, Options, free_ports};
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Fixture, Workstation, need, skip};
use serde_json::Value;

fn get(port: u16, path: &str) -> Option<String> {
    let mut stream = TcpStream::connect(("127.0.0.1", port)).ok()?;
    write!(stream, "GET {path} HTTP/1.0\r\n\r\n").ok()?;
    let mut answer = String::new();
    stream.read_to_string(&mut answer).ok()?;
    Some(answer.split_once("\r\n\r\n")?.1.into())
}

#[track_caller]
fn page_with(port: u16, path: &str, text: &str) -> String {
    let found = (0..600).find_map(|_| {
        thread::sleep(Duration::from_millis(100));
        get(port, path).filter(|page| page.contains(text))
    });
    found.unwrap_or_else(|| panic!("no {text:?} in {:?}", get(port, path)))
}

fn lint(workstation: &Workstation, metrics: &str) {
    let path = workstation.path("metrics.txt");
    fs::write(&path, metrics).unwrap();
    Command::new("promtool")
        .args(["check", "metrics"])
        .stdin(fs::File::open(path).unwrap())
        .succeed();
}

#[test]
fn a_server_scrapes_the_bandwidth_of_one_board_while_another_is_down() {
    need!(skip::program("prometheus", "prometheus"));
    need!(skip::program("promtool", "prometheus"));
    let fixture = need!(Fixture::alone(Options::IMX8MP));
    let [ours, theirs] = free_ports(2)[..] else { unreachable!() };
    let config = format!(
        "scrape_configs: [{{job_name: boards, scrape_interval: 300ms, static_configs: [targets: ['127.0.0.1:{ours}']]}}]"
    );
    fs::write(fixture.workstation.path("prometheus.yml"), config).unwrap();
    let mut server = Command::new("prometheus");
    server
        .args(["--config.file=prometheus.yml", "--storage.tsdb.path=data"])
        .current_dir(fixture.workstation.path(""));
    let _server = server.arg(format!("--web.listen-address=127.0.0.1:{theirs}")).start();

    // The second login has no right to count.
    let boards = format!("--target {},{} --transport ssh", board::ROOT, board::USER);
    let mut ddr = fixture.remote(&format!("ddr --prometheus {ours} {boards}")).start();
    ddr.wait_for(&format!("serving http://127.0.0.1:{ours}/metrics"));
    ddr.wait_for("trying again");
    let metrics = page_with(ours, "/metrics", "master=\"npu\"");
    assert!(
        metrics.contains("boardperf_up{board=\"root@evk\"} 1")
            && metrics.contains("boardperf_up{board=\"user@evk\"} 0"),
        "{metrics}"
    );
    lint(&fixture.workstation, &metrics);

    let query = "/api/v1/query?query=boardperf_ddr_master_bytes_per_second%7Bmaster=%22lcdif1%22,direction=%22read%22%7D";
    let answer: Value = serde_json::from_str(&page_with(theirs, query, "root@evk")).unwrap();
    let rate: f64 = answer["data"]["result"][0]["value"][1].as_str().unwrap().parse().unwrap();
    assert!((rate / 500e6 - 1.0).abs() < 0.1, "{answer}");
    ddr.signal("INT");
    ddr.finish();
}

#[test]
fn stat_serves_counts_and_comes_back_after_its_agent_is_lost() {
    need!(skip::program("promtool", "prometheus"));
    let fixture = need!(Fixture::shared());
    let port = free_ports(1)[0];
    let folder = fixture.board_path("exported");
    fixture.sh(&format!("mkdir -p {folder}"));
    let args = format!(
        "stat -A -e cpu-clock,cs -I 200 --transport ssh --remote-dir {folder} --prometheus {port}"
    );
    let mut stat = fixture.remote(&args).start();
    let metrics = page_with(
        port,
        "/metrics",
        "boardperf_events_total{board=\"root@evk\",cpu=\"1\",event=\"cs\"",
    );
    lint(&fixture.workstation, &metrics);
    fixture.remote(&args).finish().assert_refused(&["cannot listen", "--prometheus"]);

    // Only this test's agent runs from that folder.
    fixture.sh(&format!("for p in /proc/[0-9]*; do case $(readlink $p/exe) in {folder}/*) kill -9 ${{p#/proc/}} || true;; esac; done"));
    stat.wait_for("trying again");
    page_with(port, "/metrics", "boardperf_up{board=\"root@evk\"} 1");
    stat.signal("INT");
    stat.succeed();
}
