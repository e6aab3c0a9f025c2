//! Rust's standard library for the agents' targets.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use boardperf_testbed::process::CommandExt;

use super::conda;
use crate::cargo;

pub enum Std {
    /// Compiled, from rustup.
    Prebuilt,
    /// Cargo has to build it, with `-Zbuild-std`.
    FromSource,
}

/// Makes the standard library available for `triples`, and says in which form.
pub fn standard_library(triples: &[&str]) -> Result<Std> {
    let rustlib = PathBuf::from(rustc("--print=sysroot")?.trim()).join("lib/rustlib");
    if triples.iter().all(|triple| rustlib.join(triple).join("lib").is_dir()) {
        return Ok(Std::Prebuilt);
    }
    if rustlib.join("src/rust/library/Cargo.lock").is_file() {
        return Ok(Std::FromSource);
    }
    if cargo::front_end("rustup").args(["target", "add"]).args(triples).read().is_ok() {
        return Ok(Std::Prebuilt);
    }
    let banner = rustc("--version")?;
    let version = banner.split(' ').nth(1).context("rustc printed no version")?;
    let source = conda::fetch("rust-src", version, "lib/rustlib/src").with_context(|| {
        format!("neither `rustup target add {}` nor conda-forge worked", triples.join(" "))
    })?;
    Command::new("cp").arg("-r").arg(source).arg(rustlib).run()?;
    Ok(Std::FromSource)
}

fn rustc(flag: &str) -> Result<String> {
    cargo::front_end("rustc").arg(flag).read()
}
