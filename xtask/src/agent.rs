//! `cargo xtask agent`: static musl agents, with their tools installed first.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
pub use boardperf_agent_builder::Arch;
use boardperf_agent_builder::{Route, SHIPPED_PROFILE};
use boardperf_testbed::paths;
use boardperf_testbed::process::CommandExt;

use crate::cargo;
use crate::setup::{rust, zig};

#[derive(clap::Args)]
pub struct Args {
    /// aarch64, armv7 or x86_64 [default: all, or aarch64 with --quick]
    arches: Vec<Arch>,
    /// Build incrementally and without LTO: a larger agent, for daily work
    #[arg(long)]
    quick: bool,
    /// Build in cross's containers, as cross.toml describes, and not with zig
    #[arg(long)]
    cross: bool,
}

#[derive(Clone, Copy)]
pub enum Profile {
    Shipped,
    Quick,
}

impl Profile {
    /// Where Cargo leaves such an agent.
    pub fn built(self, arch: Arch) -> PathBuf {
        arch.built(&paths::target(), self.name())
    }

    fn name(self) -> &'static str {
        match self {
            Profile::Shipped => SHIPPED_PROFILE,
            Profile::Quick => "agent-quick",
        }
    }
}

pub fn run(args: Args) -> Result<()> {
    let profile = if args.quick { Profile::Quick } else { Profile::Shipped };
    let arches = match args.arches.as_slice() {
        [] if args.quick => &[Arch::Aarch64],
        [] => &Arch::ALL[..],
        named => named,
    };
    if args.cross { build_with_cross(arches, profile) } else { build(arches, profile) }
}

/// Builds agents and leaves them beside the debug and the release `boardperf`.
pub fn build(arches: &[Arch], profile: Profile) -> Result<()> {
    match zig::cargo_zigbuild() {
        Ok(command) => compile(command, rust::standard_library(arches)?, arches, profile),
        Err(_) if paths::which("cross").is_some() => build_with_cross(arches, profile),
        Err(error) => Err(error),
    }
}

fn build_with_cross(arches: &[Arch], profile: Profile) -> Result<()> {
    let one = |&arch| compile(cargo::front_end("cross"), Route::Cross, &[arch], profile);
    arches.iter().try_for_each(one)
}

fn compile(mut command: Command, route: Route, arches: &[Arch], profile: Profile) -> Result<()> {
    route.configure(&mut command, arches, profile.name());
    command.run()?;
    for &arch in arches {
        let built = profile.built(arch);
        for folder in ["debug", "release"] {
            install(&built, &paths::target().join(folder).join(arch.file_name()))?;
        }
        eprintln!("{}: {} bytes", arch.file_name(), fs::metadata(built)?.len());
    }
    Ok(())
}

/// Copies a program by way of a rename, which works even while the old one runs.
pub fn install(from: &Path, to: &Path) -> Result<()> {
    let partial = to.with_extension("partial");
    fs::create_dir_all(to.parent().context("a program lies in a folder")?)?;
    fs::copy(from, &partial).with_context(|| format!("cannot copy {}", from.display()))?;
    Ok(fs::rename(partial, to)?)
}
