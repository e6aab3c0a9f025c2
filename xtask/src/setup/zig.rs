//! zig, which compiles and links for musl on any architecture, and cargo-zigbuild, which drives it.

use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};
use boardperf_testbed::paths;
use boardperf_testbed::process::CommandExt;

use super::apt;
use crate::cargo;

const PACKAGES: [&str; 2] = ["ziglang==0.15.2", "cargo-zigbuild==0.24.1"];

/// A private cargo-zigbuild, installed from PyPI on first use.
pub fn cargo_zigbuild() -> Result<Command> {
    let folder = paths::cache().join("zig-0.15.2");
    if !folder.is_dir() {
        let pip = || {
            let mut python = Command::new("python3");
            python.args(["-m", "pip"]);
            python
        };
        if pip().arg("--version").read().is_err() {
            apt::install(&["python3-pip"])?;
        }
        eprintln!("Fetching {} from PyPI", PACKAGES.join(" and "));
        let partial = paths::cache().join("zig.partial");
        pip().args(["install", "--upgrade", "--target"]).arg(&partial).args(PACKAGES).read()?;
        fs::rename(partial, &folder)?;
    }
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([folder.join("ziglang")].into_iter().chain(env::split_paths(&path)));
    let mut command = cargo::front_end(folder.join("bin/cargo-zigbuild"));
    command.env("PATH", path.context("the cache folder cannot go on PATH")?);
    // It would first try to reach zig through Python, at each of its many starts.
    command.env("CARGO_ZIGBUILD_PYTHON_PATH", "false");
    Ok(command)
}
