//! The flags of `ddr`, and those that it shares with `record --ddr`.

use boardperf_tables::ddr::SLOWEST_MEMORY;
use boardperf_wire::{DdrSettings, LoadPattern, Series};
use clap::{ValueEnum, value_parser};

use crate::link::{RunArgs, TargetArgs};
use crate::{bandwidth, prometheus};

/// The agent keeps every visit of an interval.
pub const LONGEST_INTERVAL_MS: i64 = 600_000;

#[derive(clap::Args)]
#[command(mut_arg("prometheus", |flag| flag.conflicts_with_all(["form", "load"])))]
pub struct Args {
    /// The length of an interval, up to ten minutes
    #[arg(short = 'I', long, value_name = "MS", default_value_t = 1000, value_parser = value_parser!(u32).range(1..=LONGEST_INTERVAL_MS))]
    pub interval: u32,

    #[command(flatten)]
    pub traffic: TrafficArgs,

    /// Have the agent load the memory, and compare what it moves with what is counted [default
    /// duration: 3 s]
    #[arg(long, value_enum, ignore_case = true, value_name = "HOW", conflicts_with_all = ["command", "delay"])]
    pub load: Option<Load>,

    /// Print plain rows, even on a terminal
    #[arg(long, group = "form", help_heading = "Output")]
    pub stdio: bool,

    /// Print comma-separated values, under a header
    #[arg(long, group = "form", help_heading = "Output")]
    pub csv: bool,

    /// Print a JSON object for each interval and master, one a line
    #[arg(short, long, group = "form", help_heading = "Output")]
    pub json: bool,

    #[command(flatten, next_help_heading = "Output")]
    pub export: prometheus::Args,

    #[command(flatten)]
    pub target: TargetArgs,
    #[command(flatten)]
    pub run: RunArgs,
}

#[derive(clap::Args)]
pub struct TrafficArgs {
    /// The bus masters or groups to measure; `none` counts only the total. A single master gets all
    /// the time [default: all]
    #[arg(long, value_name = "all|none|A,B", value_delimiter = ',')]
    pub masters: Vec<String>,

    /// The most that the board's memory can move, such as 12.8GB/s [default: from the board file]
    #[arg(long, value_name = "BANDWIDTH", value_parser = peak)]
    pub peak: Option<f64>,
}

#[derive(ValueEnum, Clone, Copy)]
pub enum Load {
    Read,
    Write,
    Copy,
}

impl TrafficArgs {
    pub fn settings(&self, interval_ms: u32, is_live: bool) -> DdrSettings {
        let typed = self.masters.iter().map(|name| name.trim().to_ascii_lowercase());
        let mut names: Vec<_> = typed.filter(|name| !name.is_empty()).collect();
        let is_all = names.is_empty() || names.iter().any(|name| name == Series::TOTAL);
        names.retain(|name| name != "none");
        let interval = u64::from(interval_ms) * 1_000_000;
        DdrSettings { interval, masters: (!is_all).then_some(names), peak: self.peak, is_live }
    }
}

impl From<Load> for LoadPattern {
    fn from(load: Load) -> Self {
        match load {
            Load::Read => Self::Read,
            Load::Write => Self::Write,
            Load::Copy => Self::Copy,
        }
    }
}

fn peak(text: &str) -> Result<f64, &'static str> {
    let peak = Some(bandwidth::parse(text)?).filter(|peak| *peak >= SLOWEST_MEMORY as f64);
    peak.ok_or("no DRAM is that slow; give the unit, as in 12.8GB/s")
}
