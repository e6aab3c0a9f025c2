//! The agent binaries that this host can upload.

use std::path::PathBuf;
use std::{env, fs};

use boardperf_wire::{Arch, Problem};
use ring::digest::{SHA256, digest};

const ARCHES: [Arch; 3] = [Arch::Aarch64, Arch::X86_64, Arch::Arm];

pub struct Agent {
    pub arch: Arch,
    /// Its file name on the board, which differs for every build.
    pub name: String,
    pub bytes: Vec<u8>,
}

pub fn available() -> Vec<Agent> {
    let load = |arch| {
        let bytes = fs::read(path(arch)).ok()?;
        let name = format!("agent-{}", hex::encode(&digest(&SHA256, &bytes).as_ref()[..8]));
        Some(Agent { arch, name, bytes })
    };
    ARCHES.into_iter().filter_map(load).collect()
}

/// Why a board whose `uname -m` says `machine` got no agent.
pub fn missing(machine: &str) -> Problem {
    let arch = match machine {
        "aarch64" | "arm64" | "armv8l" => Arch::Aarch64,
        "x86_64" => Arch::X86_64,
        "armv7l" => Arch::Arm,
        _ => {
            return Problem::new(format!("the board's architecture, {machine}, is not supported"))
                .help("use a board whose kernel is aarch64, armv7 or x86_64");
        }
    };
    Problem::new(format!("there is no agent for {}", arch.name()))
        .note(format!("looked for {}", path(arch).display()))
        .help(format!(
            "build it with `cargo xtask agent {}`, or set BOARDPERF_AGENT_DIR to the folder that has it",
            arch.name()
        ))
}

fn path(arch: Arch) -> PathBuf {
    let beside_us = || Some(env::current_exe().ok()?.parent()?.to_owned());
    let folder = env::var_os("BOARDPERF_AGENT_DIR").map(PathBuf::from).or_else(beside_us);
    folder.unwrap_or_default().join(format!("boardperf-agent-{}", arch.name()))
}
