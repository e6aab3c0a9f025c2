//! `record` on the board: the capture that a host would have written, but for the copies of
//! programs that a host keeps in its cache.

use std::ffi::OsString;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use boardperf_capture::{Kallsyms, KernelNames, Writer};
use boardperf_wire::block::Block;
use boardperf_wire::{Frame, KallsymsKey, Message, Module, Origin, Outcome, Problem};

use super::{Results, say};

pub struct Capture {
    path: PathBuf,
    writer: Writer,
    kallsyms: Kallsyms,
    key: Option<KallsymsKey>,
    names: KernelNames,
    /// Those of the current epoch.
    modules: Vec<Module>,
    samples: u64,
    lost: u64,
}

impl Capture {
    /// Reads the kernel's symbols now, as that would disturb the measurement.
    pub fn prepare(path: Option<&Path>, words: &[OsString]) -> Result<Self, Problem> {
        let path = path.unwrap_or(Path::new("boardperf.data")).to_owned();
        let mut capture = Self {
            writer: Writer::prepare(&path)?,
            path,
            kallsyms: functions(),
            key: None,
            names: KernelNames::default(),
            modules: Vec::new(),
            samples: 0,
            lost: 0,
        };
        let words = words.iter().map(|word| word.to_string_lossy().into_owned());
        capture.add(&[Frame::Origin(Origin {
            tool_version: env!("CARGO_PKG_VERSION").into(),
            command_line: ["boardperf-agent".into(), "record".into()]
                .into_iter()
                .chain(words)
                .collect(),
            // Never `None`: the machine that reads the capture is another one.
            target: Some(rustix::system::uname().nodename().to_string_lossy().into_owned()),
            transport: "file".into(),
            unix_seconds: SystemTime::now()
                .duration_since(UNIX_EPOCH)
                .map_or(0, |age| age.as_secs()),
        })])?;
        Ok(capture)
    }

    fn add(&mut self, frames: &[Frame]) -> Result<(), Problem> {
        self.writer.append(&Block::encode(frames).map_err(|e| Problem::new(e.to_string()))?)
    }

    fn observe(&mut self, frame: &Frame) {
        match frame {
            Frame::Epoch => self.modules.clear(),
            Frame::Module(module) => self.modules.push(module.clone()),
            Frame::Lost(loss) if loss.cause.is_of_samples() => {
                self.lost += loss.count;
            }
            Frame::Samples(batch) => {
                self.samples += batch.len() as u64;
                for location in batch.new_locations() {
                    let module = self.modules.get(location.module.0 as usize);
                    if let Some(module) = module.filter(|module| module.kind.is_kernel()) {
                        self.names.need(module, location.offset);
                    }
                }
            }
            _ => {}
        }
    }
}

impl Results for Capture {
    fn take(&mut self, message: Message, frames: &[Frame]) -> Result<(), Problem> {
        match message {
            Message::Started => self.writer.start()?,
            Message::Block(block) => self.writer.append(&block)?,
            Message::Kallsyms(key) => {
                // A second key means that a module was loaded or removed.
                if self.key.is_some() {
                    self.kallsyms = functions();
                }
                self.key = Some(key);
            }
            _ => {}
        }
        frames.iter().for_each(|frame| self.observe(frame));
        let mut symbols = Vec::new();
        if let Some(key) = &self.key {
            self.names.name(&self.kallsyms, key, &mut symbols);
        }
        if symbols.is_empty() { Ok(()) } else { self.add(&symbols) }
    }

    fn finish(&mut self, _: &Outcome) -> Result<(), Problem> {
        self.writer.sync()?;
        let Self { samples, lost, path, .. } = self;
        let (path, bytes) = (path.display(), self.writer.bytes());
        let summary =
            Problem::new(format!("{samples} samples, {lost} lost, in {path} ({bytes} bytes)"));
        say(
            "boardperf-agent",
            &summary.help("on a workstation: boardperf report -i FILE --sysroot DIR"),
        );
        Ok(())
    }
}

/// The functions of `/proc/kallsyms`, and the symbols that end them. Data would double the memory.
/// If it is missing or hidden, the sampler says so.
fn functions() -> Kallsyms {
    let lines =
        File::open("/proc/kallsyms").into_iter().flat_map(|file| BufReader::new(file).lines());
    let (mut text, mut after_code) = (String::new(), false);
    for line in lines.map_while(Result::ok) {
        let is_code = matches!(line.split(' ').nth(1), Some("t" | "T" | "w" | "W"));
        // A module's symbols are in no order.
        if is_code || after_code || line.ends_with(']') {
            text.extend([&line, "\n"]);
        }
        after_code = is_code;
    }
    Kallsyms::parse(text.into_bytes())
}
