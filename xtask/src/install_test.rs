//! `cargo xtask test-install`: each way of getting boardperf, tried outside the checkout. It builds
//! everything several times over, so it is not a part of `cargo xtask test`.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use boardperf_testbed::board::{self, Access, Options, VirtualBoard};
use boardperf_testbed::paths;
use boardperf_testbed::process::CommandExt;
use clap::ValueEnum;

use crate::agent::Arch;
use crate::cargo::cargo;
use crate::dist;
use crate::setup::{self, apt, rust, zig};

/// A machine with ssh and the usual tools, and no Rust.
const PLAIN_PATH: &str = "/usr/bin:/bin";

#[derive(clap::Args)]
pub struct Args {
    /// [default: all]
    checks: Vec<Check>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Check {
    /// The archive and the .deb of `cargo xtask dist` profile a board
    Release,
    /// `cargo install --git` of the last commit builds its agent and profiles a board
    Git,
    /// Every published crate builds from its own package
    Packages,
    /// The host passes `cargo check` for macOS and Windows
    Platforms,
}

pub fn run(args: Args) -> Result<()> {
    apt::install(setup::BOARD_PACKAGES)?;
    let checks = if args.checks.is_empty() { Check::value_variants() } else { &args.checks };
    for check in checks {
        let elsewhere = tempfile::tempdir()?;
        match check {
            Check::Release => release(elsewhere.path()),
            Check::Git => git(elsewhere.path()),
            Check::Packages => packages(elsewhere.path()),
            Check::Platforms => platforms(),
        }?;
        println!("{check:?}: passed");
    }
    Ok(())
}

fn release(folder: &Path) -> Result<()> {
    let release = dist::run()?;
    Command::new("tar")
        .args(["--strip-components=1", "-xf"])
        .arg(release.archive)
        .current_dir(folder)
        .run()?;
    for file in [
        "man/man1/boardperf-record.1",
        "bash-completion/completions/boardperf",
        "doc/boardperf/LICENSE-MIT",
    ] {
        ensure!(folder.join("share").join(file).is_file(), "the archive lacks {file}");
    }
    for options in [Options::IMX8MP, Options::ARMHF] {
        let board = VirtualBoard::boot(options)?;
        profile(&board.access, &folder.join("bin/boardperf"), PLAIN_PATH.as_ref(), folder)?;
    }
    let deb = release.deb.context("there is no dpkg here")?;
    Command::new("dpkg").arg("--extract").args([&deb, folder]).run()?;
    let board = VirtualBoard::boot(Options::IMX8MP)?;
    profile(&board.access, &folder.join("usr/bin/boardperf"), PLAIN_PATH.as_ref(), folder)
}

fn git(folder: &Path) -> Result<()> {
    let url = format!("file://{}", paths::workspace().display());
    let mut install = cargo();
    install.args(["install", "--debug", "--locked", "--git", &url, "boardperf", "--root"]);
    install.arg(folder).current_dir(folder).run()?;
    let (program, board) = (folder.join("bin/boardperf"), VirtualBoard::boot(Options::IMX8MP)?);

    let path = std::env::var_os("PATH").unwrap_or_default();
    if paths::which("cargo-zigbuild").or(paths::which("cross")).is_none() {
        let refusal = profile(&board.access, &program, &path, folder).err();
        let refusal = refusal.context("it found an agent that it should not have")?.to_string();
        ensure!(refusal.contains("pip install cargo-zigbuild"), "{refusal}");
    }
    rust::standard_library(&[Arch::Aarch64])?;
    profile(&board.access, &program, &zig::path()?, folder)?;
    // The agent is cached now, and no tool is needed any more.
    profile(&board.access, &program, PLAIN_PATH.as_ref(), folder)
}

/// Records on the board with this `PATH`, and expects kernel functions in the report.
fn profile(board: &Access, program: &Path, path: &OsStr, folder: &Path) -> Result<()> {
    let port = board.take_port()?;
    let boardperf = |args: &str| {
        let mut command = crate::cargo::front_end(program);
        command.env("PATH", path).env("BOARDPERF_CACHE_DIR", folder.join("cache"));
        command.env("BOARDPERF_SSH", board.ssh_command_line()).env_remove("BOARDPERF_AGENT_DIR");
        command.args(args.split(' ')).current_dir(folder).read()
    };
    let work = "dd if=/dev/urandom of=/dev/null bs=1M count=30";
    boardperf(&format!("record --target {} --port {} -- {work}", board::ROOT, port.number))?;
    let report = boardperf("report --stdio")?;
    ensure!(report.contains("vfs_read"), "the report is wrong:\n{report}");
    Ok(fs::remove_file(folder.join("boardperf.data"))?)
}

/// In a new build folder: Cargo takes a packaged version for immutable, and would check against
/// the crates of an earlier run.
fn packages(folder: &Path) -> Result<()> {
    let unpublished =
        ["xtask", "boardperf-testbed", "rust-chains"].map(|it| format!("--exclude={it}"));
    cargo()
        .args(["package", "--workspace", "--allow-dirty"])
        .args(unpublished)
        .arg("--target-dir")
        .arg(folder)
        .run()
}

fn platforms() -> Result<()> {
    rust::source()?;
    // zig compiles the C parts of dependencies, which even a check builds.
    let mut check = zig::cargo_zigbuild()?;
    check.env("RUSTC_BOOTSTRAP", "1").args(["check", "-Zbuild-std", "--package", "boardperf"]);
    check.args(["--target", "aarch64-apple-darwin", "--target", "x86_64-pc-windows-gnu"]).run()
}
