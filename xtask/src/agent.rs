//! `cargo xtask agent`: static musl agents, by whichever route this machine has.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use boardperf_testbed::paths;
use boardperf_testbed::process::CommandExt;
use clap::ValueEnum;

use crate::cargo;
use crate::setup::{rust, zig};

#[derive(clap::Args)]
pub struct Args {
    /// The kernels' architectures [default: all, or aarch64 with --quick]
    arches: Vec<Arch>,
    /// Build incrementally and without LTO: a larger agent, for daily work
    #[arg(long)]
    quick: bool,
    /// Build in cross's containers, as cross.toml describes, and not with zig
    #[arg(long)]
    cross: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Arch {
    Aarch64,
    Armv7,
    #[value(name = "x86_64")]
    X86_64,
}

#[derive(Clone, Copy)]
pub enum Profile {
    Shipped,
    Quick,
}

pub fn run(args: Args) -> Result<()> {
    let profile = if args.quick { Profile::Quick } else { Profile::Shipped };
    let arches = match args.arches.as_slice() {
        [] if args.quick => &[Arch::Aarch64],
        [] => Arch::value_variants(),
        named => named,
    };
    if args.cross { build_with_cross(arches, profile) } else { build(arches, profile) }
}

/// Builds agents and leaves them beside the debug and the release `boardperf`.
pub fn build(arches: &[Arch], profile: Profile) -> Result<()> {
    let mut command = match zig::cargo_zigbuild() {
        Ok(command) => command,
        Err(_) if paths::which("cross").is_some() => return build_with_cross(arches, profile),
        Err(error) => return Err(error),
    };
    command.arg("zigbuild");
    let triples: Vec<_> = arches.iter().map(|arch| arch.triple()).collect();
    if let rust::Std::FromSource = rust::standard_library(&triples)? {
        command.env("RUSTC_BOOTSTRAP", "1");
        command.args(["-Zbuild-std=std,panic_abort", "-Zbuild-std-features=optimize_for_size"]);
        // Such a build has no musl of its own to link with: zig supplies it.
        for triple in &triples {
            let key = triple.to_uppercase().replace('-', "_");
            command.env(format!("CARGO_TARGET_{key}_RUSTFLAGS"), "-Clink-self-contained=no");
        }
    }
    compile(&mut command, arches, profile)
}

fn build_with_cross(arches: &[Arch], profile: Profile) -> Result<()> {
    // A container has the toolchain of one target.
    arches.iter().try_for_each(|&arch| {
        let mut cross = cargo::front_end("cross");
        compile(cross.env("CROSS_CONFIG", "cross.toml").arg("build"), &[arch], profile)
    })
}

fn compile(command: &mut Command, arches: &[Arch], profile: Profile) -> Result<()> {
    command.args(["--package", "boardperf-agent", "--bin", "boardperf-agent"]);
    command.args(["--profile", profile.name()]);
    command.args(arches.iter().flat_map(|arch| ["--target", arch.triple()])).run()?;
    for arch in arches {
        let built = arch.built(profile);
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

impl Arch {
    fn triple(self) -> &'static str {
        match self {
            Arch::Aarch64 => "aarch64-unknown-linux-musl",
            Arch::Armv7 => "armv7-unknown-linux-musleabihf",
            Arch::X86_64 => "x86_64-unknown-linux-musl",
        }
    }

    /// The name under which the host looks for this agent.
    pub fn file_name(self) -> String {
        let name = self.to_possible_value().expect("no variant is hidden");
        format!("boardperf-agent-{}", name.get_name())
    }

    /// Where Cargo leaves this agent.
    pub fn built(self, profile: Profile) -> PathBuf {
        paths::target().join(self.triple()).join(profile.name()).join("boardperf-agent")
    }
}

impl Profile {
    fn name(self) -> &'static str {
        match self {
            Profile::Shipped => "agent",
            Profile::Quick => "agent-quick",
        }
    }
}
