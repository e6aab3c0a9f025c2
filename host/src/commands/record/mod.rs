//! `boardperf record`: samples a board, and writes the capture as it arrives.

mod args;
mod flight;
mod probes;
mod series;
mod status;
mod store;
mod tally;
mod triggers;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::Result;
use boardperf_symbols::Search;
use boardperf_wire::block::Block;
use boardperf_wire::{
    Frame, Measurement, Message, Origin, Outcome, Pairing, Problem, Sampling, Scheduling, printable,
};
use indicatif::DecimalBytes;

pub use args::{SamplingArgs, ring_size};
use series::{MetricRecorder, SeriesArgs};
use status::StatusLine;
use store::{Store, StoreArgs};
use tally::Tally;

use crate::collect::Collector;
use crate::diagnostics;
use crate::link::{self, Event, RunArgs, ScopeArgs, Session, TargetArgs, Transport};

#[derive(clap::Args)]
pub struct Args {
    /// Print only errors, and the command's own output
    #[arg(short, long)]
    quiet: bool,

    /// Do not fetch from the board the programs and libraries that this folder has [repeatable]
    #[arg(long, value_name = "DIR")]
    pub sysroot: Vec<PathBuf>,

    /// Also record the time that threads spend off the CPU, with the stacks that they wait in
    #[arg(long)]
    off_cpu: bool,

    /// Also record what applications write to trace_marker
    #[arg(long)]
    marks: bool,

    /// Sample each entry and return of a kernel function, or of one in a file on the board
    /// [repeatable]
    #[arg(long, value_name = "[PATH:]FUNCTION", conflicts_with = "count")]
    probe: Vec<String>,

    /// Set by `sched`.
    #[arg(skip)]
    pub scheduling: Option<Scheduling>,
    /// Set by `lock`.
    #[arg(skip)]
    pub pairing: Option<Pairing>,

    #[command(flatten)]
    pub store: StoreArgs,
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    scope: ScopeArgs,
    #[command(flatten)]
    sampling: SamplingArgs,
    #[command(flatten)]
    series: SeriesArgs,
    #[command(flatten)]
    run: RunArgs,
}

struct Recording {
    session: Session,
    store: Store,
    collector: Collector,
    tally: Tally,
    metrics: MetricRecorder,
    quiet: bool,
    /// Not so when only waits for locks are sampled.
    expects_samples: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut store = Store::prepare(&args.store)?;
    let search = Search::new(args.sysroot.clone(), Vec::new())?;
    let for_probes = Search { this_machine: args.target.remote().is_none(), ..search.clone() };
    let probes = args.probe.iter().map(|probe| probes::locate(probe, &for_probes));
    let probes = probes.collect::<Result<_>>()?;
    let collector = Collector::new(search, args.run.local_program())?;
    let mut session = Session::connect(&args.target)?;
    if let (Transport::Ssh(Some(why)), false) = (&session.transport, args.quiet) {
        diagnostics::say("note", &format!("using the ssh channel: {why}"));
    }
    store.add(Frame::Origin(origin(&args.target, &session)))?;
    let mut measurements = args.series.measurements();
    measurements.extend(args.marks.then_some(Measurement::Marks));
    let expects_samples = args.pairing.is_none();
    measurements.push(Measurement::Sampling(Sampling {
        epoch: store.epoch_length(),
        probes,
        pairing: args.pairing,
        scheduling: args.off_cpu.then_some(Scheduling::OffCpu).or(args.scheduling),
        ..args.sampling.settings()
    }));
    let job = session.plan(&args.scope, &args.run, measurements, store.streams())?;
    session.start(&job)?;
    store.start()?;

    let mut recording = Recording {
        session,
        store,
        collector,
        tally: Tally::default(),
        metrics: MetricRecorder::new(),
        quiet: args.quiet,
        expects_samples,
    };
    let outcome = recording.follow();
    if let Err(error) = &outcome {
        // For whoever reads it later. If the disk is what failed, the reader sees the cut.
        let why = Problem::new(format!("the recording broke off: {error:#}"));
        let _ = recording.store.add(Frame::Note(why));
    }
    recording.sum_up()?;
    Ok(link::exit_code(&outcome?))
}

/// What only the host knows about a run.
pub fn origin(target: &TargetArgs, session: &Session) -> Origin {
    // A variable's value may be a secret, and captures get shared.
    let mut after_env = false;
    let without_values = |word: String| {
        let named = std::mem::replace(&mut after_env, word == "--env").then_some(0);
        let start = named.or(word.starts_with("--env=").then_some("--env=".len()));
        let end = start.and_then(|start| Some(start + word[start..].find('=')?));
        word[..end.unwrap_or(word.len())].to_owned()
    };
    Origin {
        tool_version: env!("CARGO_PKG_VERSION").into(),
        command_line: std::env::args_os()
            .map(|word| word.to_string_lossy().into_owned())
            .map(without_values)
            .collect(),
        target: target.remote().map(str::to_owned),
        transport: session.transport.name().into(),
        unix_seconds: SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |age| age.as_secs()),
    }
}

impl Recording {
    /// Until the job has finished and the last file has come.
    fn follow(&mut self) -> Result<Outcome> {
        let mut status = (!self.quiet).then(|| StatusLine::new(self.session.received_bytes()));
        let mut finished = None;
        loop {
            match (self.session.next()?, finished) {
                (Event::Message(Message::Block(block)), _) => self.take(&block)?,
                (Event::Message(Message::Counts(counts)), _) => {
                    let frames = self.metrics.frames(&counts)?;
                    self.take(&Block::encode(&frames)?)?;
                }
                (Event::Message(Message::Epoch(time)), _) => self.store.begin_epoch(time)?,
                (Event::Message(message), _) => drop(self.collector.receive(message)),
                (Event::Finished(outcome), _) => finished = Some(outcome),
                (Event::Interrupted, Some(outcome)) => {
                    let unfetched =
                        Problem::new("some files were not fetched, so their frames have no names");
                    self.warn(&unfetched.help("give the report a --sysroot"));
                    return Ok(outcome);
                }
                (Event::Tick | Event::Interrupted, _) => {}
            }
            for frame in self.collector.advance(&self.session, finished.is_none()) {
                self.take(&Block::encode(&[frame])?)?;
            }
            match self.store.save_if_triggered() {
                Ok(saved) => saved
                    .filter(|_| !self.quiet)
                    .iter()
                    .for_each(|line| diagnostics::say("boardperf", line)),
                // The window is still in memory, and the next save may work.
                Err(error) => diagnostics::warn(&Problem::new(format!("{error:#}"))),
            }
            let fetching = finished.and(self.collector.outstanding());
            if let (Some(outcome), None) = (finished, fetching) {
                return Ok(outcome);
            }
            if let Some(status) = &mut status {
                let (bytes, transport) =
                    (self.session.received_bytes(), self.session.transport.name());
                status.update(bytes, transport, || self.progress(fetching));
            }
        }
    }

    fn progress(&self, fetching: Option<(&str, u64)>) -> String {
        match (self.session.outage(), fetching) {
            (Some(outage), _) => format!(
                "{}  no answer for {} s (Ctrl-C gives up)",
                self.tally.brief(),
                outage.as_secs()
            ),
            (None, Some((name, bytes))) => {
                format!("fetching {} ({}; Ctrl-C skips)", printable(name), DecimalBytes(bytes))
            }
            (None, None) => self.tally.brief(),
        }
    }

    fn take(&mut self, block: &Block) -> Result<()> {
        let frames = block.decode()?;
        self.store.append(block, &frames)?;
        for frame in &frames {
            self.tally.count(frame);
            self.collector.observe(frame);
            if let (Frame::Note(note), false) = (frame, self.quiet) {
                diagnostics::note(note);
            }
        }
        Ok(())
    }

    fn sum_up(&mut self) -> Result<()> {
        let (place, size) = self.store.finish()?;
        if self.quiet {
            return Ok(());
        }
        self.tally.warnings().for_each(|warning| self.warn(&warning));
        if self.expects_samples && self.tally.samples + self.tally.steps == 0 {
            let empty = Problem::new(
                "no samples were taken: the tasks hardly ran, or the event never happened",
            );
            self.warn(
                &empty
                    .help("record for longer; for an event that is sampled by frequency, raise -F"),
            );
        }
        let link = match &self.session.transport {
            Transport::Local { .. } => String::new(),
            remote => {
                format!("; {} over {}", DecimalBytes(self.session.received_bytes()), remote.name())
            }
        };
        diagnostics::say(
            "boardperf",
            &format!("{}, {place} ({}{link})", self.tally.brief(), DecimalBytes(size)),
        );
        Ok(())
    }

    fn warn(&self, warning: &Problem) {
        if !self.quiet {
            diagnostics::warn(warning);
        }
    }
}
