//! Where a recording's blocks go: straight to the capture, or through the flight recorder.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use boardperf_profile::capture::Writer;
use boardperf_wire::block::Block;
use boardperf_wire::{Frame, Nanoseconds};

use super::flight::Window;
use super::triggers::Triggers;
use crate::link::Streams;
use crate::reading::Threshold;

/// Ten minutes of a busy board are some tens of megabytes.
const LONGEST_WINDOW: Duration = Duration::from_secs(3600);

#[derive(clap::Args)]
#[command(next_help_heading = "Capture")]
pub struct StoreArgs {
    /// The capture to write; an existing one is kept as FILE.old
    #[arg(short, long, value_name = "FILE", default_value = "boardperf.data")]
    pub output: PathBuf,

    /// Flight recorder: keep only the last SECONDS, and write them at the end
    ///
    /// Enter, SIGUSR1 or SIGUSR2 saves them meanwhile, as FILE.1, FILE.2 and so on.
    #[arg(long, value_name = "SECONDS", value_parser = window_length)]
    last: Option<Duration>,

    /// With --last, also save when DDR bandwidth is above this: 2GB/s, 40%, or npu=500MB/s
    #[arg(long, value_name = "[MASTER=]RATE", requires = "last", requires = "ddr")]
    save_above: Option<Threshold>,
}

pub struct Store {
    path: PathBuf,
    capture: Writer,
    flight: Option<(Window, Triggers)>,
}

impl Store {
    /// Checks that the capture can be written. Nothing on disk changes yet.
    pub fn prepare(args: &StoreArgs) -> Result<Self> {
        let flight = |length| {
            Triggers::new(length, args.save_above.clone()).map(|it| (Window::new(length), it))
        };
        let capture = Writer::prepare(&args.output)?;
        Ok(Self { path: args.output.clone(), capture, flight: args.last.map(flight).transpose()? })
    }

    pub fn epoch_length(&self) -> Option<Nanoseconds> {
        self.flight.as_ref().map(|(window, _)| window.epoch_length())
    }

    pub fn streams(&self) -> Streams {
        if self.flight.is_some() && Triggers::takes_keyboard() {
            Streams::OutputOnly
        } else {
            Streams::Through
        }
    }

    /// Recording has really begun.
    pub fn start(&mut self) -> Result<()> {
        if self.flight.is_none() {
            self.capture.start()?;
        }
        Ok(())
    }

    /// `frames` are those of `block`.
    pub fn append(&mut self, block: &Block, frames: &[Frame]) -> Result<()> {
        let Some((window, triggers)) = &mut self.flight else {
            return Ok(self.capture.append(block)?);
        };
        window.push(block, frames);
        Ok(frames.iter().try_for_each(|frame| triggers.observe(frame))?)
    }

    /// For what the host itself has to say.
    pub fn add(&mut self, frame: Frame) -> Result<()> {
        let frames = [frame];
        self.append(&Block::encode(&frames)?, &frames)
    }

    pub fn begin_epoch(&mut self, time: Nanoseconds) -> Result<()> {
        self.flight.as_mut().map_or(Ok(()), |(window, _)| window.begin_epoch(time))
    }

    /// Gives a line for the user if a trigger has fired.
    pub fn save_if_triggered(&mut self) -> Result<Option<String>> {
        let Some((window, triggers)) = &mut self.flight else { return Ok(None) };
        let Some(reason) = triggers.fired() else { return Ok(None) };
        let path = first_free_number(&self.path);
        write(window, &mut Writer::prepare(&path)?)?;
        Ok(Some(format!("saved {} ({reason})", path.display())))
    }

    /// Says where the samples are, and gives the size of that file.
    pub fn finish(&mut self) -> Result<(String, u64)> {
        let mut place = "in";
        if let Some((window, _)) = &mut self.flight {
            write(window, &mut self.capture)?;
            place = "the last of them in";
        }
        Ok((format!("{place} {}", self.path.display()), self.capture.bytes()))
    }
}

fn write(window: &mut Window, capture: &mut Writer) -> Result<()> {
    let blocks = window.snapshot()?;
    capture.start()?;
    Ok(blocks.iter().try_for_each(|block| capture.append(block))?)
}

fn first_free_number(path: &Path) -> PathBuf {
    let numbered = (1u32..).map(|number| {
        let mut name = path.as_os_str().to_owned();
        name.push(format!(".{number}"));
        PathBuf::from(name)
    });
    numbered.into_iter().find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}

fn window_length(text: &str) -> Result<Duration, &'static str> {
    let length = crate::link::seconds(text)?;
    if length > LONGEST_WINDOW {
        Err("the flight recorder holds 3600 seconds at most")
    } else {
        Ok(length)
    }
}
