//! Lengthens a capture in place by playing it again and again, for the benchmark of the views.
//! Each round is an epoch and states its stacks again, as in a real long capture.

use std::fs::File;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use boardperf_profile::capture::{Reader, Writer};
use boardperf_wire::Frame;
use boardperf_wire::block::Block;
use clap::Parser;

#[derive(Parser)]
struct Args {
    path: PathBuf,
    /// Stop after the round that reaches this many samples
    samples: usize,
    /// From the start of one round to that of the next
    round_nanoseconds: u64,
}

fn main() -> Result<()> {
    let Args { path, samples, round_nanoseconds } = Args::parse();
    let reader = Reader::new(File::open(&path)?, "the short capture")?;
    let blocks: Result<Vec<_>, _> = reader.map_while(Result::ok).map(|b| b.decode()).collect();
    let blocks = blocks?;
    let mut writer = Writer::prepare(&path)?;
    writer.start()?;
    let mut written = 0;
    for round in 0.. {
        writer.append(&Block::encode(&[Frame::Epoch])?)?;
        for mut frames in blocks.clone() {
            for frame in &mut frames {
                if let Frame::Samples(packed) = frame {
                    let mut batch = std::mem::take(packed).unpack()?;
                    batch.samples.iter_mut().for_each(|s| s.time += round * round_nanoseconds);
                    written += batch.samples.len();
                    *packed = batch.pack();
                }
            }
            writer.append(&Block::encode(&frames)?)?;
        }
        ensure!(written > 0, "the short capture has no samples");
        if written >= samples {
            break;
        }
    }
    Ok(())
}
