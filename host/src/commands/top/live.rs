//! A running job's last few seconds, as a profile with names.

use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::Result;
use boardperf_profile::{Builder, Profile};
use boardperf_wire::{Frame, Message, Nanoseconds, Outcome};

use crate::collect::Collector;
use crate::link::{Event, Session};

/// How much of the end of the command's output is kept.
const OUTPUT_BYTES: usize = 16 << 10;

pub struct Live {
    session: Session,
    collector: Collector,
    builder: Builder,
    length: Nanoseconds,
    /// The latest time that the board has told, and when that was here.
    clock: (Nanoseconds, Instant),
    /// No sample before this counts: the start, or the end of the last pause.
    earliest: Nanoseconds,
    window: Range<Nanoseconds>,
    is_paused: bool,
    pub output: Vec<u8>,
    pub outcome: Option<Outcome>,
}

impl Live {
    /// Waits until the started job has named its events.
    pub fn new(
        session: Session,
        collector: Collector,
        builder: Builder,
        length: Duration,
    ) -> Result<Self> {
        let mut live = Self {
            session,
            collector,
            builder,
            length: crate::link::nanoseconds(length),
            clock: (0, Instant::now()),
            earliest: 0,
            window: 0..0,
            is_paused: false,
            output: Vec::new(),
            outcome: None,
        };
        while live.profile().events.is_empty() {
            anyhow::ensure!(live.outcome.is_none(), "the job ended before sampling began");
            live.step()?;
        }
        Ok(live)
    }

    pub fn profile(&self) -> &Profile {
        self.builder.profile()
    }

    /// Takes one event of the session, which has some 20 a second at least.
    pub fn step(&mut self) -> Result<()> {
        match self.session.next()? {
            Event::Message(Message::Block(block)) => {
                for frame in block.decode()? {
                    self.collector.observe(&frame);
                    self.add(frame)?;
                }
            }
            Event::Message(Message::Output { bytes, .. }) => {
                self.output.extend(bytes);
                self.output.drain(..self.output.len().saturating_sub(OUTPUT_BYTES));
            }
            Event::Message(message) => {
                if let Some(arrived) = self.collector.receive(message) {
                    let Profile { modules, symbolizer, .. } = self.profile();
                    modules
                        .iter()
                        .filter(|it| it.identity == arrived)
                        .for_each(|it| symbolizer.forget(it));
                }
            }
            Event::Finished(outcome) => self.outcome = Some(outcome),
            Event::Interrupted | Event::Tick => {}
        }
        let frames = self.collector.advance(&self.session, self.outcome.is_none());
        frames.into_iter().try_for_each(|frame| self.add(frame))
    }

    /// Moves the window up to now, and forgets all that is outside it.
    pub fn slide(&mut self) {
        if !self.is_paused {
            let ended = self.profile().ended.as_ref().map(|ending| ending.time);
            let end = ended.unwrap_or(self.now()).max(self.clock.0).saturating_add(1);
            self.window = end.saturating_sub(self.length).max(self.earliest).min(end)..end;
        }
        self.builder.retain(&self.window);
    }

    /// During a pause the window stands still, and new samples are dropped.
    pub fn toggle_pause(&mut self) {
        if self.outcome.is_none() {
            self.is_paused ^= true;
            self.earliest = self.now();
        }
    }

    pub fn stop(&mut self) {
        self.session.stop();
    }

    /// Whether the job has ended, and its names have come or a signal says not to wait for them.
    pub fn has_ended(&self) -> bool {
        self.outcome.is_some() && (self.fetching().is_none() || self.was_interrupted())
    }

    pub fn was_interrupted(&self) -> bool {
        self.session.was_interrupted()
    }

    /// The file that is on its way from the board.
    pub fn fetching(&self) -> Option<&str> {
        self.collector.outstanding().map(|(name, _)| name)
    }

    /// Such as `evk: the last 5.0 s`.
    pub fn title(&self) -> String {
        let seconds = (self.window.end - self.window.start) as f64 / 1e9;
        let state = match self.outcome.map(|outcome| outcome.exit) {
            Some(Some(exit)) => format!(", until the command ended with status {}", exit.status()),
            Some(None) => ", until the end".into(),
            None if self.is_paused => " before the pause".into(),
            None => String::new(),
        };
        format!("{}: the last {seconds:.1} s{state}", self.session.board.hostname)
    }

    /// Time goes on when nothing runs, and then the board tells none.
    fn now(&self) -> Nanoseconds {
        self.clock.0.saturating_add(self.clock.1.elapsed().as_nanos() as u64)
    }

    fn add(&mut self, frame: Frame) -> Result<()> {
        if let Frame::Started(time) = frame {
            (self.earliest, self.clock) = (time, (time, Instant::now()));
        }
        self.builder.add(frame)?;
        if let Some(&time) =
            self.profile().samples.times().last().filter(|&&time| time > self.clock.0)
        {
            self.clock = (time, Instant::now());
        }
        Ok(())
    }
}
