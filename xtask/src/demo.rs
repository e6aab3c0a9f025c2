//! `cargo xtask demo`: profiles a small camera pipeline on the virtual board.

use std::fs::{self, File};
use std::process::Command;

use anyhow::Result;
use boardperf_testbed::board::{self, Master, Options, VirtualBoard};
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Compiler, Workload, paths};

use crate::agent::{self, Arch, Profile};
use crate::cargo;
use crate::setup::{self, apt};

/// The CPUs, the display, the image signal processor and the NPU.
const CAMERA_TRAFFIC: [Master; 4] = [
    Master::steady(0x00, 400e6, 100e6),
    Master::steady(0x68, 1e9, 0.0).bursting(60.0, 0.5),
    Master::steady(0x6d, 400e6, 900e6).bursting(30.0, 0.4),
    Master::steady(0x73, 4e9, 1e9).bursting(30.0, 0.25),
];

pub fn run() -> Result<()> {
    apt::install(&[setup::BOARD_PACKAGES, &["g++-aarch64-linux-gnu"]].concat())?;
    agent::build(&[Arch::Aarch64], Profile::Shipped)?;
    let program = cargo::build_release_host()?;
    let folder = paths::target().join("demo");
    fs::create_dir_all(&folder)?;
    fs::copy(Workload::build("camera.cpp", Compiler::Arm64, &[])?.path, folder.join("camera"))?;

    println!("\nBooting a virtual i.MX8MP");
    let board = VirtualBoard::boot(Options::IMX8MP)?;
    let port = board.access.take_port()?;
    let boardperf = |args: &str| {
        println!("\n$ boardperf {args}");
        let mut command = Command::new(&program);
        command.env("BOARDPERF_SSH", board.access.ssh_command_line());
        command.env("BOARDPERF_PORT", port.number.to_string());
        command.args(args.split(' ')).current_dir(&folder);
        command
    };
    board.ddr.set_traffic(&CAMERA_TRAFFIC);
    boardperf(&format!("ddr --target {} --stdio --duration 3", board::ROOT)).run()?;
    boardperf(&format!("record --target {} --ddr --upload -- ./camera 30", board::ROOT)).run()?;
    boardperf("report --stdio --no-children --percent-limit 1").run()?;
    boardperf("report --stdio --header -g")
        .stdout(File::create(folder.join("report.txt"))?)
        .run()?;
    boardperf("export --format svg -o flame.svg").run()?;

    println!("\nIn {}:", folder.display());
    println!("  report.txt      the whole report, with call graphs");
    println!("  flame.svg       a flame graph: open it in a browser");
    println!("  boardperf.data  the capture, for other commands of {}", program.display());
    Ok(())
}
