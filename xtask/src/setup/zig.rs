//! zig, which compiles and links for musl on any architecture, and cargo-zigbuild, which drives it.

use std::env;
use std::process::Command;

use anyhow::{Context, Result};
use boardperf_testbed::paths;
use boardperf_testbed::process::CommandExt;

use super::apt;
use crate::cargo;

const PACKAGES: [&str; 2] = ["ziglang==0.15.2", "cargo-zigbuild==0.24.1"];

/// A private cargo-zigbuild, installed from PyPI on first use.
pub fn cargo_zigbuild() -> Result<Command> {
    let folder = paths::cached(&paths::cache(), paths::ZIG, |folder| {
        if pip().arg("--version").read().is_err() {
            apt::install(&["python3-pip"])?;
        }
        eprintln!("Fetching {} from PyPI", PACKAGES.join(" and "));
        pip().args(["install", "--target"]).arg(folder).args(PACKAGES).read().map(drop)
    })?;
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([folder.join("ziglang")].into_iter().chain(env::split_paths(&path)));
    let mut command = cargo::front_end(folder.join("bin/cargo-zigbuild"));
    command.env("PATH", path.context("the cache folder cannot go on PATH")?);
    // It would first try to reach zig through Python, at each of its many starts.
    command.env("CARGO_ZIGBUILD_PYTHON_PATH", "false");
    Ok(command)
}

fn pip() -> Command {
    let mut python = Command::new("python3");
    python.args(["-m", "pip"]);
    python
}
