//! `boardperf ddr`: who is using the memory bus.

mod args;
mod load;
mod metrics;
mod rows;
mod screen;
mod summary;
mod traffic;

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use boardperf_wire::{DdrSettings, Frame, Job, Measurement, Message, OutputStream, Problem};

pub use args::{Args, LONGEST_INTERVAL_MS, TrafficArgs};
use rows::Format;
use screen::Live;
use summary::Summary;
use traffic::{Decoder, Gauge, Snapshot};

use crate::link::{self, Event, RunArgs, ScopeArgs, Session, Streams};
use crate::prometheus::{self, Publisher};
use crate::{diagnostics, reading, terminal};

const LOAD_DURATION: Duration = Duration::from_secs(3);
/// How long to count before a load starts.
const BASELINE: Duration = Duration::from_millis(500);
/// A last interval below this share of the others goes into the summary only.
const SLIVER: f64 = 0.2;

/// Where a run's results go as they arrive.
trait Sink {
    fn show(&mut self, snapshot: &Snapshot, gauges: &[Gauge]) -> Result<()>;

    fn note(&mut self, note: Problem) {
        diagnostics::note(&note);
    }

    /// What the command printed, where it cannot go straight through.
    fn output(&mut self, _stream: OutputStream, bytes: &[u8]) -> Result<()> {
        Ok(io::stderr().write_all(bytes)?)
    }

    /// Called many times a second. False ends the run.
    fn tick(&mut self) -> Result<bool> {
        Ok(true)
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    if let Some(address) = args.export.prometheus {
        let interval = Duration::from_millis(args.interval.into());
        return prometheus::serve(
            address,
            interval,
            &args.target,
            &args.run,
            |session, mut publisher| {
                let job = plan(session, &args, Streams::Through)?;
                session.start(&job)?;
                Results::new(&args).follow(session, &mut publisher)
            },
        );
    }
    let format = match (args.json, args.csv) {
        (true, _) => Some(Format::Json),
        (_, true) => Some(Format::Csv),
        _ => (args.stdio || args.load.is_some() || !terminal::is_interactive())
            .then_some(Format::Plain),
    };
    let mut session = Session::connect(&args.target)?;
    let streams = if format == Some(Format::Plain) { Streams::Through } else { Streams::Captured };
    let job = plan(&mut session, &args, streams)?;
    let idle = args.load.map(|_| baseline(&mut session, &job, &args)).transpose()?;
    session.start(&job)?;

    let mut results = Results::new(&args);
    let status = match format {
        Some(mut format) => {
            reading::stdout(|out| format.header(out))?;
            results.follow(&mut session, &mut format)
        }
        None => {
            let mut live = Live::open(&session.board, results.interval)?;
            let status = results.follow(&mut session, &mut live);
            live.close().and(status)
        }
    };
    // What was measured is worth summing up even if the board was lost.
    let mut out: Box<dyn Write> = match format {
        Some(Format::Json | Format::Csv) => Box::new(io::stderr()),
        _ => Box::new(io::stdout()),
    };
    let gauges = &results.decoder.gauges;
    let written = results.summary.write(&mut out, gauges).and_then(|()| {
        idle.map_or(Ok(()), |idle| load::write(&mut out, gauges, idle, results.summary.totals()))
    });
    status.and_then(|status| Ok(written.map(|()| status)?))
}

fn plan(session: &mut Session, args: &Args, streams: Streams) -> Result<Job> {
    let settings = args.traffic.settings(args.interval, true);
    let mut measurements =
        vec![Measurement::Sensors(settings.interval), Measurement::Ddr(settings)];
    measurements.extend(args.load.map(|load| Measurement::MemoryLoad(load.into())));
    let duration = args.run.duration.or(args.load.map(|_| LOAD_DURATION));
    session.plan(
        &ScopeArgs::default(),
        &RunArgs { duration, ..args.run.clone() },
        measurements,
        streams,
    )
}

/// The traffic that is there without a load.
fn baseline(session: &mut Session, job: &Job, args: &Args) -> Result<[Option<f64>; 3]> {
    struct Quiet;
    impl Sink for Quiet {
        fn show(&mut self, _: &Snapshot, _: &[Gauge]) -> Result<()> {
            Ok(())
        }
    }
    let settings =
        DdrSettings { masters: Some(Vec::new()), ..args.traffic.settings(args.interval, true) };
    let duration = Some(BASELINE.as_nanos() as u64);
    session.start(&Job {
        duration,
        measurements: vec![Measurement::Ddr(settings)],
        ..job.clone()
    })?;
    let mut results = Results::new(args);
    // There is no command, and so no status.
    let _ = results.follow(session, &mut Quiet)?;
    Ok(results.summary.totals())
}

struct Results {
    /// In seconds.
    interval: f64,
    decoder: Decoder,
    summary: Summary,
    has_shown: bool,
}

impl Results {
    fn new(args: &Args) -> Self {
        let interval = f64::from(args.interval) / 1e3;
        Self {
            interval,
            decoder: Decoder::default(),
            summary: Summary::new(interval),
            has_shown: false,
        }
    }

    fn follow(&mut self, session: &mut Session, sink: &mut dyn Sink) -> Result<ExitCode> {
        loop {
            match session.next()? {
                Event::Message(Message::Block(block)) => {
                    block.decode()?.into_iter().try_for_each(|frame| self.take(frame, sink))?;
                }
                Event::Message(Message::Output { stream, bytes }) => sink.output(stream, &bytes)?,
                Event::Tick if !sink.tick()? => session.stop(),
                Event::Finished(outcome) => return Ok(link::exit_code(&outcome)),
                Event::Message(_) | Event::Tick | Event::Interrupted => {}
            }
        }
    }

    fn take(&mut self, frame: Frame, sink: &mut dyn Sink) -> Result<()> {
        if let Frame::Note(note) = frame {
            sink.note(note);
        } else if let Some(snapshot) = self.decoder.take(frame) {
            self.summary.add(&snapshot);
            if snapshot.length >= SLIVER * self.interval || !self.has_shown {
                self.has_shown = true;
                sink.show(&snapshot, &self.decoder.gauges)?;
            }
        }
        Ok(())
    }
}

impl Sink for Format {
    fn show(&mut self, snapshot: &Snapshot, _: &[Gauge]) -> Result<()> {
        reading::stdout(|out| self.write(out, snapshot))
    }
}

impl Sink for Publisher<'_> {
    fn show(&mut self, snapshot: &Snapshot, gauges: &[Gauge]) -> Result<()> {
        self.publish(|metrics| metrics::update(metrics, snapshot, gauges));
        Ok(())
    }

    fn note(&mut self, note: Problem) {
        diagnostics::note(&self.attribute(note));
    }
}
