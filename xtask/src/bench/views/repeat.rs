//! Makes a long recording out of a short one, by playing it again and again.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use boardperf_testbed::process::CommandExt;

use crate::cargo;

/// Longer than any short recording.
const ROUND_NANOSECONDS: u64 = 100_000_000_000;

pub fn capture(path: &Path, samples: usize) -> Result<()> {
    let mut example = cargo::cargo();
    example.args("run --quiet --release --package boardperf --example repeat_capture".split(' '));
    example.arg("--").arg(path).args([samples.to_string(), ROUND_NANOSECONDS.to_string()]).run()
}

const DATA_OFFSET_AT: usize = 40;
const DATA_SIZE_AT: usize = 48;
const FEATURE_BITS: std::ops::Range<usize> = 72..104;
const RECORD_SAMPLE: u8 = 9;
const RECORD_FINISHED_ROUND: u8 = 68;
/// With one event, a sample starts with its header, address and thread.
const TIME_AT: usize = 24;

pub fn perf_data(path: &Path, samples: usize) -> Result<()> {
    let mut bytes = fs::read(path)?;
    let start = word(&bytes, DATA_OFFSET_AT)? as usize;
    let end = start + word(&bytes, DATA_SIZE_AT)? as usize;
    let (mut round, mut times) = (Vec::new(), Vec::new());
    let mut rest = &bytes[start..end];
    while let [kind, _, _, _, _, _, low, high, ..] = *rest {
        let record;
        (record, rest) = rest.split_at(u16::from_le_bytes([low, high]).into());
        if kind == RECORD_SAMPLE {
            times.push(round.len() + TIME_AT);
        }
        if [RECORD_SAMPLE, RECORD_FINISHED_ROUND].contains(&kind) {
            round.extend_from_slice(record);
        }
    }
    ensure!(!times.is_empty(), "perf recorded no samples");
    let more_rounds = samples.div_ceil(times.len()) - 1;

    // The table after the data says where each feature's section is, and these all move.
    let growth = (more_rounds * round.len()) as u64;
    let features: u32 = bytes[FEATURE_BITS].iter().map(|byte| byte.count_ones()).sum();
    for at in (end..).step_by(16).take(features as usize).chain([DATA_SIZE_AT]) {
        add(&mut bytes, at, growth)?;
    }
    let mut out = BufWriter::new(File::create(path)?);
    out.write_all(&bytes[..end])?;
    for _ in 0..more_rounds {
        times.iter().try_for_each(|&at| add(&mut round, at, ROUND_NANOSECONDS))?;
        out.write_all(&round)?;
    }
    out.write_all(&bytes[end..])?;
    Ok(out.flush()?)
}

fn word(bytes: &[u8], at: usize) -> Result<u64> {
    let word = bytes.get(at..).and_then(|rest| rest.first_chunk());
    Ok(u64::from_le_bytes(*word.context("perf.data is cut short")?))
}

fn add(bytes: &mut [u8], at: usize, amount: u64) -> Result<()> {
    let sum = word(bytes, at)? + amount;
    bytes[at..at + 8].copy_from_slice(&sum.to_le_bytes());
    Ok(())
}
