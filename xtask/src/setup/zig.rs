//! zig, which compiles and links for musl on any architecture, and cargo-zigbuild, which drives it.

use std::env;
use std::ffi::OsString;
use std::process::Command;

use anyhow::{Context, Result};
use boardperf_testbed::paths;
use boardperf_testbed::process::CommandExt;

use super::apt;
use crate::cargo;

const PACKAGES: [&str; 2] = ["ziglang==0.17.1", "cargo-zigbuild==0.25.1"];

pub fn cargo_zigbuild() -> Result<Command> {
    let mut command = cargo::front_end("cargo-zigbuild");
    // It would first try to reach zig through Python, at each of its many starts.
    command.env("PATH", path()?).env("CARGO_ZIGBUILD_PYTHON_PATH", "false");
    Ok(command)
}

/// `PATH` with private copies of both, which are installed from PyPI on first use.
pub fn path() -> Result<OsString> {
    let folder = paths::cached(&paths::cache(), paths::ZIG, |folder| {
        if pip().arg("--version").read().is_err() {
            apt::install(&["python3-pip"])?;
        }
        eprintln!("Fetching {} from PyPI", PACKAGES.join(" and "));
        pip().args(["install", "--target"]).arg(folder).args(PACKAGES).read().map(drop)
    })?;
    let path = env::var_os("PATH").unwrap_or_default();
    let ours = ["bin", "ziglang"].map(|name| folder.join(name));
    env::join_paths(ours.into_iter().chain(env::split_paths(&path)))
        .context("the cache folder cannot go on PATH")
}

fn pip() -> Command {
    let mut python = Command::new("python3");
    python.args(["-m", "pip"]);
    python
}
