//! What applications write to `trace_marker`.
//!
//! Marks go to the kernel's own trace buffer and to no perf event, so they are read from there.
//! Its clock is not ours, and changing that would clear the buffer. Instead the agent writes marks
//! of its own, which tell how the two clocks differ.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Write};
use std::os::unix::fs::OpenOptionsExt;

use boardperf_wire::{Frame, Mark, Nanoseconds, Problem};

use crate::instrument::{Context, Instrument, RingMemory};
use crate::outbox::Outbox;
use crate::stop::Stop;
use crate::{procfs, sys};

/// The buffer holds only some 100 marks for each CPU until the kernel first traces something.
const INTERVAL: Nanoseconds = 20_000_000;
const OWN_MARK: &str = "boardperf clock ";
const READ_LIMIT: u64 = 1 << 20;

pub struct Marks {
    pipe: File,
    marker: File,
    /// Our time less the buffer's. Until it is known, marks are from before the start.
    offset: Option<i64>,
}

impl Marks {
    pub fn open(context: &Context) -> Result<Self, Problem> {
        let root = context.catalog.machine().tracefs()?;
        let is = |name, value| {
            procfs::text(format!("{root}/{name}")).is_some_and(|it| it.trim() == value)
        };
        if !is("current_tracer", "nop") || !is("events/enable", "0") {
            return Err(Problem::new(
                "cannot read marks: that would empty another tracer's buffer",
            )
            .help(format!(
                "stop it: echo nop > {root}/current_tracer; echo 0 > {root}/events/enable"
            )));
        }
        if !is("tracing_on", "1") {
            return Err(Problem::new("cannot read marks: the trace buffer is switched off")
                .help(format!("echo 1 > {root}/tracing_on")));
        }
        let open = |name, options: &mut OpenOptions| {
            options
                .custom_flags(libc::O_NONBLOCK)
                .open(format!("{root}/{name}"))
                .map_err(cannot_read)
        };
        let pipe = open("trace_pipe", File::options().read(true))?;
        Ok(Self { pipe, marker: open("trace_marker", File::options().write(true))?, offset: None })
    }

    fn tell_time(&mut self) -> io::Result<()> {
        self.marker.write_all(format!("{OWN_MARK}{}", sys::now()).as_bytes())
    }

    fn read(&mut self) -> Vec<Mark> {
        let mut bytes = Vec::new();
        // It ends in `WouldBlock`, with what was there in `bytes`.
        let _ = (&self.pipe).take(READ_LIMIT).read_to_end(&mut bytes);
        let mut marks = Vec::new();
        for (tid, time, text) in String::from_utf8_lossy(&bytes).lines().filter_map(parse) {
            match text.strip_prefix(OWN_MARK).and_then(|ours| ours.parse::<i64>().ok()) {
                // A delay between reading our clock and writing makes the offset too small, so
                // believe a smaller one only as far as the clocks could have drifted.
                Some(ours) => {
                    let drifted = self.offset.map(|offset| offset - INTERVAL as i64 / 2000);
                    self.offset = drifted.max(Some(ours - time));
                }
                None => marks.extend(self.offset.map(|offset| Mark {
                    time: (time + offset) as u64,
                    tid,
                    text: text.into(),
                })),
            }
        }
        marks
    }
}

impl Instrument for Marks {
    fn enable(&mut self) -> Result<(), Problem> {
        self.read();
        self.offset = None;
        self.tell_time().map_err(cannot_read)
    }

    fn run(mut self: Box<Self>, stop: &Stop, outbox: &Outbox) -> Result<RingMemory, Problem> {
        loop {
            let is_last = stop.is_requested();
            let marks = self.read();
            if !marks.is_empty() {
                outbox.emit(&[Frame::Marks(marks)])?;
            }
            if is_last {
                return Ok(RingMemory::default());
            }
            // Somebody may have switched the buffer off, which ends the marks and nothing else.
            let _ = self.tell_time();
            stop.sleep_until(sys::now() + INTERVAL);
        }
    }
}

fn cannot_read(error: io::Error) -> Problem {
    Problem::new(format!("cannot read marks from tracefs: {error}"))
        .help("run as root, and stop any other reader of trace_pipe")
}

/// `  camera-812     [002] ..... 53.412345: tracing_mark_write: frame start`
fn parse(line: &str) -> Option<(u32, i64, &str)> {
    let (head, text) = line.split_once(": tracing_mark_write: ")?;
    let (seconds, microseconds) = head.rsplit(' ').next()?.split_once('.')?;
    let time = seconds.parse::<i64>().ok()?.checked_mul(1_000_000_000)?;
    let task = head.rsplit_once(" [")?.0;
    // An option of the tracer adds the process, as `(  812)`.
    let task = task.strip_suffix(')').and_then(|it| it.rsplit_once('(')).map_or(task, |it| it.0);
    let tid = task.trim_end().rsplit_once('-')?.1.parse().ok()?;
    Some((tid, time + i64::from(microseconds.parse::<u32>().ok()?) * 1000, text))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_line_is_read_whatever_the_thread_is_called() {
        for task in ["a-b [1]-812    ", "<...>-812 (-------)"] {
            let line = format!(" {task} [002] ..... 53.412345: tracing_mark_write: B|1|frame: 2");
            assert_eq!(super::parse(&line), Some((812, 53_412_345_000, "B|1|frame: 2")));
        }
    }
}
