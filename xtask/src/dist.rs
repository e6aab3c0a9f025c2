//! `cargo xtask dist`: what a user needs, in one folder.

use std::fs;

use anyhow::Result;
use boardperf_testbed::paths;
use clap::ValueEnum;

use crate::agent::{self, Arch, Profile};
use crate::cargo;

pub fn run() -> Result<()> {
    let dist = paths::target().join("dist");
    fs::create_dir_all(&dist)?;
    let arches = Arch::value_variants();
    agent::build(arches, Profile::Shipped)?;
    for arch in arches {
        agent::install(&arch.built(Profile::Shipped), &dist.join(arch.file_name()))?;
    }
    agent::install(&cargo::build_release_host()?, &dist.join("boardperf"))?;
    println!("boardperf and its agents are in {}", dist.display());
    Ok(())
}
