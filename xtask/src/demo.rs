//! `cargo xtask demo`: profiles a small camera pipeline on the virtual board.

use std::fs::{self, File};
use std::process::Command;

use anyhow::Result;
use boardperf_testbed::board::{self, Options, VirtualBoard};
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Compiler, Workload, paths};

use crate::agent::{self, Arch, Profile};
use crate::cargo;
use crate::setup::{self, apt};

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
    boardperf(&format!("record --target {} --upload -- ./camera 30", board::ROOT)).run()?;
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
