//! Rust's standard library for other targets than this machine.

use std::process::Command;

use anyhow::{Context, Result, anyhow};
use boardperf_agent_builder::{Arch, Route, rustlib};
use boardperf_testbed::process::CommandExt;

use super::conda;
use crate::cargo;

/// Makes the standard library available for these agents, and returns the route that uses it.
pub fn standard_library(arches: &[Arch]) -> Result<Route> {
    let installed = source();
    let advice = "cannot install rust-src; `rustup target add` for each agent will do too";
    Route::with_installed_library(arches).ok_or_else(|| match installed {
        Ok(()) => anyhow!("the rust-src component is incomplete"),
        Err(error) => error.context(advice),
    })
}

/// Installs `rust-src`, from which Cargo can compile the standard library for any target.
pub fn source() -> Result<()> {
    let rustlib = rustlib().context("rustc does not run")?;
    let add = || cargo::front_end("rustup").args(["component", "add", "rust-src"]).read();
    if rustlib.join("src/rust").exists() || add().is_ok() {
        return Ok(());
    }
    let banner = cargo::front_end("rustc").arg("--version").read()?;
    let version = banner.split(' ').nth(1).context("rustc printed no version")?;
    let source = conda::fetch("rust-src", version, "lib/rustlib/src")?;
    Command::new("cp").arg("-r").arg(source).arg(rustlib).run()
}
