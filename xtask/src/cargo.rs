//! Running Cargo from inside `cargo run`.

use std::env;
use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use boardperf_testbed::paths;
use boardperf_testbed::process::CommandExt;

pub fn cargo() -> Command {
    front_end(env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// Cargo or a wrapper of it, in the root of the workspace.
pub fn front_end(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(paths::workspace());
    // `cargo run` describes xtask in these. Build scripts watch them (ring's does), so passing
    // them on would rebuild those crates after every build made by hand, and the other way round.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(name);
        }
    }
    command
}

/// Builds the optimized `boardperf` and returns its path.
pub fn build_release_host() -> Result<PathBuf> {
    cargo().args(["build", "--release", "--package", "boardperf"]).run()?;
    Ok(paths::target().join("release/boardperf"))
}
