//! Each export, read by the program or the schema that it is for.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::skip::{self, Missing};
use boardperf_testbed::{Workstation, need, paths};

use super::workstation;

fn export(workstation: &Workstation, file: &str) -> PathBuf {
    workstation.boardperf(&format!("export -o {file}")).succeed();
    workstation.path(file)
}

/// Runs an installer once, with the folder to fill as its last argument.
fn installed(name: &str, installer: &mut Command) -> Result<PathBuf> {
    let install = |folder: &Path| installer.arg(folder).read().map(drop);
    let missing = |error| Missing(format!("cannot install {name}: {error:#}")).into();
    paths::cached(&paths::cache(), name, install).map_err(missing)
}

#[track_caller]
fn assert_has(text: &str, lines: &[&str]) {
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    lines.iter().for_each(|line| assert!(words.contains(line), "no {line:?} in:\n{text}"));
}

#[test]
fn pprof_reads_the_same_totals() {
    let (workstation, go) = (need!(workstation()), need!(skip::program("go", "golang-go")));
    let file = export(&workstation, "profile.pprof");
    let pprof = |flags: &[&str]| {
        Command::new(&go).args(["tool", "pprof"]).args(flags).arg(&file).succeed().stdout
    };
    assert_has(&pprof(&["-top"]), &["Type: cpu-clock", "of 1000ms total", "600ms 60.00% heavy"]);
    let top = pprof(&["-top", "-sample_index=samples", "-tagfocus=comm=worker"]);
    assert_has(
        &top,
        &["accounting for 200, 20.00% of 1000 total", "100 10.00% [cut: stack too deep]"],
    );
}

#[test]
fn a_trace_follows_the_schema_of_perfetto() {
    let (workstation, python) = (need!(workstation()), need!(skip::program("python3", "python3")));
    let pip = ["-m", "pip", "install", "perfetto==0.60.0", "protobuf", "--target"];
    let library = need!(installed("perfetto-0.60.0", Command::new(&python).args(pip)));
    let mut read = Command::new(&python);
    read.arg("-c").arg(include_str!("read_trace.py")).env("PYTHONPATH", library);
    let totals = read.arg(export(&workstation, "profile.pftrace")).succeed().stdout;
    let expected = [
        "app;main;heavy;leaf 600",
        "worker;[cut: stack too deep];read;vfs_read 100",
        "DDR read: all = 2e+09 bytes/s 10",
        "Temperature: soc = 61.5 °C 10",
    ];
    assert_has(&totals, &expected);
}

#[test]
fn the_firefox_profiler_loads_samples_and_counters() {
    let (workstation, npm) = (need!(workstation()), need!(skip::program("npm", "npm")));
    let install =
        ["install", "--ignore-scripts", "@firefox-devtools/profiler-cli@0.10.0", "--prefix"];
    let folder = need!(installed("profiler-cli-0.10.0", Command::new(npm).args(install)));
    // A short path, since it holds a socket.
    let sessions = tempfile::tempdir().unwrap();
    let profiler = |args: &str| {
        let mut command = Command::new(folder.join("node_modules/.bin/profiler-cli"));
        command.env("PROFILER_CLI_SESSION_DIR", sessions.path());
        command.env("PROFILER_CLI_NO_SYMBOLICATE", "1").current_dir(workstation.path(""));
        command.args(args.split(' ')).finish().to_string()
    };
    export(&workstation, "profile.json");
    let steps = [
        "load profile.json",
        "thread select t-0",
        "thread functions",
        "counter list",
        "thread markers --thread t-2",
        "stop",
    ];
    assert_has(
        &steps.map(profiler).concat(),
        &[
            "app!heavy - self: 0 (0.0%), total: 600 (75.0%)",
            "visible range: 2.00GB",
            "Temperature: soc",
        ],
    );
}

#[test]
fn the_flame_graph_zooms_searches_and_runs_no_name() {
    let (workstation, chromium) =
        (need!(workstation()), need!(skip::program("chromium", "chromium")));
    let file = export(&workstation, "flame.svg");
    let user = format!(
        "<script>{}</script></svg>",
        include_str!("use_flame_graph.js").replace('<', "&lt;").replace('>', "&gt;")
    );
    let picture = fs::read_to_string(&file).unwrap();
    fs::write(&file, format!("{}{user}", picture.strip_suffix("</svg>\n").unwrap())).unwrap();

    let mut browser = Command::new(chromium);
    browser.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--dump-dom"]);
    browser.args([
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
    ]);
    browser.arg("--host-resolver-rules=MAP * ~NOTFOUND");
    browser.arg(format!("--user-data-dir={}", workstation.path("chromium").display()));
    let is_root = fs::metadata(&file).unwrap().uid() == 0;
    let page = browser.args(is_root.then_some("--no-sandbox")).arg(&file).succeed().stdout;
    let seen =
        "light 20, zoomed 100, heavy 0, 80.0% matched, reset 20, hostile 10, hacked undefined";
    assert_has(&page, &[seen]);
}
