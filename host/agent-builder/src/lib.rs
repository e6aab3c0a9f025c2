//! How a static agent is cross-compiled. `cargo xtask` installs tools and then comes here; a
//! `boardperf` that carries no agents comes here with the tools that the user has.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::str::FromStr;

/// The Cargo profile of the agent as it ships.
pub const SHIPPED_PROFILE: &str = "agent";

/// The architecture of a board's kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arch {
    Aarch64,
    Armv7,
    X86_64,
}

impl Arch {
    pub const ALL: [Self; 3] = [Self::Aarch64, Self::Armv7, Self::X86_64];

    pub fn name(self) -> &'static str {
        match self {
            Self::Aarch64 => "aarch64",
            Self::Armv7 => "armv7",
            Self::X86_64 => "x86_64",
        }
    }

    pub fn triple(self) -> &'static str {
        match self {
            Self::Aarch64 => "aarch64-unknown-linux-musl",
            Self::Armv7 => "armv7-unknown-linux-musleabihf",
            Self::X86_64 => "x86_64-unknown-linux-musl",
        }
    }

    /// The name under which the host looks for this agent.
    pub fn file_name(self) -> String {
        format!("boardperf-agent-{}", self.name())
    }

    /// Where Cargo leaves this agent.
    pub fn built(self, target_folder: &Path, profile: &str) -> PathBuf {
        target_folder.join(self.triple()).join(profile).join("boardperf-agent")
    }
}

impl FromStr for Arch {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let arch = Self::ALL.into_iter().find(|arch| arch.name() == name);
        arch.ok_or("the architectures are aarch64, armv7 and x86_64")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// cargo-zigbuild, with rustup's standard library for the target.
    Zig,
    /// cargo-zigbuild, with a standard library that Cargo compiles from `rust-src`.
    ZigFromSource,
    /// cross, which builds one target at a time in a container.
    Cross,
}

impl Route {
    /// The route that works on this machine, or else the command that would make one work.
    pub fn find(arch: Arch) -> Result<Self, String> {
        let has_zig = || runs("zig version") || runs("python3 -m ziglang version");
        let missing = if !runs("cargo --version") {
            return Err("rustup default stable".into());
        } else if !runs("cargo-zigbuild --version") {
            "pip install cargo-zigbuild".into()
        } else if !has_zig() {
            "pip install ziglang".into()
        } else if let Some(route) = Self::with_installed_library(&[arch]) {
            return Ok(route);
        } else {
            "rustup component add rust-src".into()
        };
        if runs("cross --version") { Ok(Self::Cross) } else { Err(missing) }
    }

    /// The route through zig for which Rust's standard library is at hand, if any. From source it
    /// makes the agent an eighth smaller.
    pub fn with_installed_library(arches: &[Arch]) -> Option<Self> {
        let rustlib = rustlib()?;
        if rustlib.join("src/rust/library/Cargo.lock").is_file() {
            return Some(Self::ZigFromSource);
        }
        let is_installed = |arch: &Arch| rustlib.join(arch.triple()).join("lib").is_dir();
        arches.iter().all(is_installed).then_some(Self::Zig)
    }

    pub fn program(self) -> &'static str {
        if self == Self::Cross { "cross" } else { "cargo-zigbuild" }
    }

    /// Completes `command`, which runs [`Self::program`] in the root of the workspace.
    pub fn configure(self, command: &mut Command, arches: &[Arch], profile: &str) {
        match self {
            Self::Cross => command.env("CROSS_CONFIG", "cross.toml").arg("build"),
            Self::Zig | Self::ZigFromSource => command.arg("zigbuild"),
        };
        let mut flags = Vec::new();
        if self == Self::ZigFromSource {
            command.env("RUSTC_BOOTSTRAP", "1");
            command.args(["-Zbuild-std=std,panic_abort", "-Zbuild-std-features=optimize_for_size"]);
            // Such a build has no musl of its own to link with: zig supplies it.
            flags.push("-Clink-self-contained=no");
        }
        for arch in arches.iter().filter(|_| !flags.is_empty()) {
            let key = arch.triple().to_uppercase().replace('-', "_");
            command.env(format!("CARGO_TARGET_{key}_RUSTFLAGS"), flags.join(" "));
        }
        // Flags that are meant for this machine, such as target-cpu=native, would also replace ours.
        command.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
        command.args(["--package", "boardperf-agent", "--bin", "boardperf-agent"]);
        command.args(["--profile", profile]);
        command.args(arches.iter().flat_map(|arch| ["--target", arch.triple()]));
    }
}

/// The folder of the Rust toolchain that has its targets and its source.
pub fn rustlib() -> Option<PathBuf> {
    let sysroot = Command::new("rustc").arg("--print=sysroot").output().ok()?.stdout;
    Some(Path::new(String::from_utf8(sysroot).ok()?.trim()).join("lib/rustlib"))
}

fn runs(command_line: &str) -> bool {
    let (program, args) = command_line.split_once(' ').unwrap_or((command_line, ""));
    Command::new(program).args(args.split(' ')).output().is_ok_and(|output| output.status.success())
}
