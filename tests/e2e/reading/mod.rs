//! The commands that read a capture, on one whose every sample is known.

mod commands;
mod exports;

use std::path::Path;

use anyhow::Result;
use boardperf_profile::Sketch;
use boardperf_profile::capture::Writer;
use boardperf_testbed::Workstation;
use boardperf_wire::block::Block;
use boardperf_wire::{
    Ending, Frame, Reading, Readings, Series, SeriesId, SeriesKind, StackEnd, Thread,
};

const HOSTILE: &str = "</text></script>]]><script>window.hacked=1</script>\"'&;\x1b[31m";

/// 1000 samples: 600 under `heavy`, 200 under `light`, 100 hostile, and 100 cut in the kernel.
fn sketch() -> Sketch {
    let mut sketch = Sketch::default();
    sketch.add(600, &["main", "heavy", "leaf"]).add(200, &["main", "light", "leaf"]);
    sketch.thread = Thread { pid: 100, tid: 101, comm: "worker".into() };
    sketch.add(100, &["start", HOSTILE]).end = StackEnd::TooDeep;
    sketch.add(100, &["/lib/libc.so.6!read", "[kernel.kallsyms]!vfs_read"]);
    sketch
}

/// Beside the samples: ten readings each of 2 GB/s and of 61.5 °C.
fn write_capture(path: &Path, sketch: &Sketch) -> Result<()> {
    let series = [(SeriesKind::DdrRead, "all", "bytes/s"), (SeriesKind::Temperature, "soc", "°C")];
    let mut rest = Vec::new();
    for (id, ((kind, name, unit), value)) in (0..).zip(series.into_iter().zip([2e9, 61.5])) {
        let (id, value) = (SeriesId(id), Some(value));
        let series = Series {
            id,
            kind,
            name: name.into(),
            unit: unit.into(),
            peak: None,
            members: Vec::new(),
        };
        rest.push(Frame::Series(series));
        for start in (10..20).map(|tenth| tenth * 100_000_000) {
            let reading =
                Reading { series: id, value, coverage: 1.0, uncertainty: 0.0, implausible: false };
            let readings = Readings { start, end: start + 100_000_000, readings: vec![reading] };
            rest.push(Frame::Readings(readings));
        }
    }
    let (time, consumed) = (2_000_000_000, None);
    let ending = Ending { time, consumed, agent_cpu: 0, agent_memory_bytes: 0, ring_bytes: 0 };
    rest.push(Frame::Ended(ending));
    let mut writer = Writer::prepare(path)?;
    writer.start()?;
    writer.append(&Block::encode(&sketch.frames())?)?;
    Ok(writer.append(&Block::encode(&rest)?)?)
}

fn workstation() -> Result<Workstation> {
    let workstation = Workstation::new()?;
    write_capture(&workstation.path("boardperf.data"), &sketch())?;
    Ok(workstation)
}
