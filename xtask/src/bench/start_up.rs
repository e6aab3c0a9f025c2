//! What it costs to begin: the agent's size, and a recording of nothing.

use std::fs;

use anyhow::Result;
use boardperf_testbed::usage::Usage;

use super::{Bench, Table, Target, Unit};
use crate::agent::{self, Arch, Profile};

pub fn run(bench: &Bench) -> Result<()> {
    agent::build(&[Arch::Aarch64], Profile::Shipped)?;
    let size = fs::metadata(Profile::Shipped.built(Arch::Aarch64))?.len() as f64;
    let ours = Usage::best_of(bench.size(10, 2), &mut bench.boardperf("record -F 999 -- true"))?;
    let mut perf = bench.perf("record -F 999 --call-graph dwarf -- true")?;
    let perf = ("perf", Usage::best_of(bench.size(3, 1), &mut perf)?.wall_seconds);

    let table = Table::new("Starting");
    table.alone("Size of the aarch64 agent", Unit::BYTES, size, Target::AtMost(2.5e6));
    table.compare("`record -- true`", Unit::SECONDS, ours.wall_seconds, perf, Target::Times(10.0));
    Ok(())
}
