//! Packages from conda-forge, for what apt does not have.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use boardperf_testbed::paths;
use boardperf_testbed::process::CommandExt;

/// Unpacks one package, without its dependencies, into a folder of its own, and returns `file` in it.
pub fn fetch(package: &str, version: &str, file: &str) -> Result<PathBuf> {
    let prefix = paths::cache().join(format!("{package}-{version}"));
    if !prefix.join(file).exists() {
        eprintln!("Fetching {package} {version} from conda-forge");
        let micromamba = paths::which("micromamba").context("micromamba is not installed")?;
        Command::new(micromamba)
            .args(["create", "--quiet", "--yes", "--no-deps", "--channel", "conda-forge"])
            .arg("--prefix")
            .arg(&prefix)
            .arg(format!("{package}={version}"))
            .read()?;
    }
    Ok(prefix.join(file))
}
