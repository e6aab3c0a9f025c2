//! `boardperf stat`: counts events, and prints them as perf does.

mod args;
mod exporter;
mod lines;
mod printer;
mod records;
mod remarks;
mod text;

use std::process::ExitCode;

use anyhow::Result;
use boardperf_counts::{Feed, Repeats, Tally};
use boardperf_wire::{Counts, Exit, Frame, Job, Measurement, Message, Outcome, Problem};

pub use args::Args;
use printer::Printer;

use crate::link::{self, Event, Session, Streams};

struct Counting<'a> {
    args: &'a Args,
    session: Session,
    feed: Feed,
    printer: Printer<'a>,
    runs: Repeats,
}

pub fn run(args: Args) -> Result<ExitCode> {
    args.check()?;
    if let Some(address) = args.export.prometheus {
        return exporter::serve(address, &args);
    }
    let printer = Printer::new(&args)?;
    let mut session = Session::connect(&args.target)?;
    let measurements = vec![Measurement::Counting(args.settings())];
    let job = session.plan(&args.scope, &args.run, measurements, Streams::Through)?;
    let (feed, runs) = (Feed::new(args.split()), Repeats::default());
    let mut counting = Counting { args: &args, session, feed, printer, runs };
    let status = counting.repeat(&job);
    // The runs that did finish are worth having, whatever became of the last.
    if counting.runs.runs() > 0 && (args.interval_print.is_none() || args.summary) {
        counting.printer.totals(counting.feed.layout(), &counting.runs)?;
    }
    status
}

impl Counting<'_> {
    /// Gives the status of the first run that failed.
    fn repeat(&mut self, job: &Job) -> Result<ExitCode> {
        let wanted = u64::from(self.args.repeat.unwrap_or(1));
        let mut failures = Vec::new();
        loop {
            let (tally, outcome) = self.once(job)?;
            let interrupted = self.session.was_interrupted();
            // A run that was cut short would spoil the mean of the whole ones.
            if !interrupted || self.runs.runs() == 0 {
                self.runs.add(self.feed.layout(), &tally);
                failures.extend(outcome.exit.filter(|exit| exit.status() != 0).map(|_| outcome));
            }
            if interrupted || self.runs.runs() == wanted {
                break;
            }
        }
        if let Some(Exit::Signal(number)) = failures.first().and_then(|outcome| outcome.exit)
            && !self.session.was_interrupted()
        {
            self.printer.warn(&Problem::new(format!("the command was killed by signal {number}")));
        }
        if let (failed @ 1.., runs @ 2..) = (failures.len(), self.runs.runs()) {
            let message = format!("the command failed in {failed} of {runs} runs; all are counted");
            self.printer.warn(&Problem::new(message));
        }
        Ok(failures.first().map_or(ExitCode::SUCCESS, link::exit_code))
    }

    fn once(&mut self, job: &Job) -> Result<(Tally, Outcome)> {
        let first_run = self.runs.runs() == 0;
        let (mut sum, mut left) = (Tally::default(), self.args.interval_count.unwrap_or(u64::MAX));
        self.session.start(job)?;
        loop {
            match self.session.next()? {
                Event::Message(Message::Counts(counts)) => {
                    let mut tallies = Vec::new();
                    for (tally, _) in self.feed.take(&counts)?.into_iter().zip(0..left) {
                        sum.add(&tally);
                        tallies.push((sum.elapsed, tally));
                    }
                    if first_run && matches!(counts, Counts::Layout(_)) {
                        self.printer.begin(self.feed.layout());
                    }
                    if self.args.interval_print.is_some() && !tallies.is_empty() {
                        self.printer.intervals(self.feed.layout(), &tallies)?;
                        left -= tallies.len() as u64;
                        if left == 0 {
                            self.session.stop();
                        }
                    }
                }
                Event::Message(Message::Block(block)) if first_run => {
                    for frame in block.decode()? {
                        if let Frame::Note(note) = frame {
                            self.printer.warn(&note);
                        }
                    }
                }
                Event::Finished(outcome) => {
                    return Ok((Tally { command_cpu: outcome.command_cpu, ..sum }, outcome));
                }
                Event::Message(_) | Event::Tick | Event::Interrupted => {}
            }
        }
    }
}
