//! The views that a user moves about in: the page, the terminal browser, and `top`.

mod browser;
mod page;
mod top;

use anyhow::Result;
use boardperf_profile::Sketch;
use boardperf_profile::capture::Writer;
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Compiler, Workload, Workstation};
use boardperf_wire::block::Block;
use boardperf_wire::{
    Frame, Rate, Reading, Readings, SampledEvent, Series, SeriesId, SeriesKind, StackEnd, Thread,
};

const HOSTILE: &str = "</script><img src=x onerror=alert(1)>\"'\x1b[2J";
const HOSTILE_AS_SHOWN: &str = r#"</script><img src=x onerror=alert(1)>"'\u{1b}[2J"#;

/// Two seconds. In the first, the clock's samples: 600 ms under `heavy` and 200 under `light`,
/// then on another thread and CPU 100 hostile and 100 in the kernel. In the second, two more events.
fn sketch() -> Sketch {
    let mut sketch = Sketch::default();
    let counter =
        |name: &str| SampledEvent { name: name.into(), rate: Rate::Period(1), is_clock: false };
    sketch.events.extend(["cycles", "instructions"].map(counter));
    sketch.add(600, &["main", "heavy", "leaf"]).add(200, &["main", "light", "leaf"]);
    (sketch.thread, sketch.cpu) = (Thread { pid: 100, tid: 101, comm: "<b>worker".into() }, 1);
    sketch.add(100, &["start", HOSTILE]).end = StackEnd::TooDeep;
    sketch.add(100, &["/lib/libc.so.6!read", "[kernel.kallsyms]!vfs_read"]);
    // These periods do not fit 32 bits.
    (sketch.end, sketch.event, sketch.period) = (StackEnd::Whole, 1, 8_000_000_000);
    sketch.add(50, &["start", "leaf"]);
    (sketch.event, sketch.period) = (2, 10_000_000_000);
    sketch.add(60, &["start", "leaf"]);
    sketch
}

/// The NPU reads 2 GB/s for half a second, nothing for the next half, and is then not counted.
fn traffic() -> Vec<Frame> {
    let series = |id, name: &str| {
        let (unit, members) = (Series::BYTES_PER_SECOND.into(), Vec::new());
        let (id, kind) = (SeriesId(id), SeriesKind::DdrRead);
        Frame::Series(Series { id, kind, name: name.into(), unit, peak: None, members })
    };
    let interval = |(half, npu): (u64, Option<f64>)| {
        let all = Reading::exact(SeriesId(0), 1e9 + npu.unwrap_or(0.0));
        let readings = vec![all, Reading { series: SeriesId(1), value: npu, ..all }];
        Frame::Readings(Readings {
            start: half * 500_000_000,
            end: (half + 1) * 500_000_000,
            readings,
        })
    };
    let readings = (2..).zip([Some(2e9), Some(0.0), None, None]).map(interval);
    [series(0, Series::TOTAL), series(1, "npu")].into_iter().chain(readings).collect()
}

fn with_capture(frames: &[Frame]) -> Result<Workstation> {
    let workstation = Workstation::new()?;
    let mut writer = Writer::prepare(&workstation.path("boardperf.data"))?;
    writer.start()?;
    writer.append(&Block::encode(frames)?)?;
    Ok(workstation)
}

fn with_sketch() -> Result<Workstation> {
    with_capture(&[sketch().frames(), traffic()].concat())
}

/// A real capture of `split.c`, whose time goes to one line of `leaf`.
fn with_recording() -> Result<(Workstation, Workload)> {
    let (workstation, program) =
        (Workstation::new()?, Workload::build("split.c", Compiler::Native, &[])?);
    let mut record = workstation.boardperf("record -e cpu-clock:u --upload --");
    record.arg(&program.path).arg("300").read()?;
    Ok((workstation, program))
}
