//! The agent by itself, for a board with no network: it runs one job and is its own host.

mod capture;
mod counts;
mod options;
mod traffic;

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::path::Path;
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread;

use boardperf_capture::cannot_write;
use boardperf_wire::{Frame, Job, Message, Outcome, Problem};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

pub use options::{Task, USAGE};

use crate::command;
use crate::fetch::Shelf;
use crate::job::{Control, Supervisor};
use crate::outbox::{Outbox, Sink};

/// Where one task's results go.
trait Results {
    /// A block comes with its `frames`.
    fn take(&mut self, message: Message, frames: &[Frame]) -> Result<(), Problem>;
    fn finish(&mut self, outcome: &Outcome) -> Result<(), Problem>;
}

pub fn run(task: Task, words: &[std::ffi::OsString]) -> ExitCode {
    let outcome = options::parse(task, words).and_then(|options| {
        let output = options.output.as_deref();
        let mut results: Box<dyn Results> = match task {
            Task::Record => Box::new(capture::Capture::prepare(output, words)?),
            Task::Stat => {
                Box::new(counts::Counts::new(Text::open(output, io::stderr())?, &options))
            }
            Task::Ddr => Box::new(traffic::Traffic::new(Text::open(output, io::stdout())?)),
        };
        let outcome = follow(options.job, &mut *results)?;
        results.finish(&outcome).map(|()| outcome)
    });
    match outcome {
        Ok(outcome) => outcome.exit.map_or(ExitCode::SUCCESS, |exit| exit.status().into()),
        Err(problem) => {
            say("error", &problem);
            ExitCode::FAILURE
        }
    }
}

enum Arrival {
    Message(Message, Vec<Frame>),
    Ended(Result<Outcome, Problem>),
}

/// Hands results to the main thread, so that a slow card or console never holds up an instrument.
struct Queue {
    arrivals: mpsc::Sender<Arrival>,
    backlog: AtomicUsize,
}

impl Sink for Queue {
    fn take(&self, message: Message, frames: &[Frame]) {
        self.backlog.fetch_add(weight(&message), Relaxed);
        let _ = self.arrivals.send(Arrival::Message(message, frames.to_vec()));
    }

    fn backlog(&self) -> usize {
        self.backlog.load(Relaxed)
    }
}

/// About the memory that a message holds while it waits.
fn weight(message: &Message) -> usize {
    /// A block's frames take several times its compressed size.
    const EXPANSION: usize = 8;
    match message {
        Message::Block(block) => block.0.len() * EXPANSION,
        Message::Counts(boardperf_wire::Counts::Intervals(intervals)) => {
            intervals.iter().map(|interval| size_of_val(&interval.words[..])).sum()
        }
        _ => 0,
    }
}

fn follow(job: Job, results: &mut dyn Results) -> Result<Outcome, Problem> {
    let (post, arrivals) = mpsc::channel();
    let queue = Arc::new(Queue { arrivals: post.clone(), backlog: AtomicUsize::new(0) });
    let outbox = Outbox::new(queue.clone());
    let (control, controls) = mpsc::channel();
    let (exits, stops, stop) = (control.clone(), control.clone(), control.clone());
    let exited = move |exit| drop(exits.send(Control::CommandExited(exit)));
    let held = job.command.as_ref().map(|command| command::prepare(command, None, &outbox, exited));
    let held = held.transpose()?.map(|(held, _)| held);

    // SIGHUP keeps its action, so that nohup works.
    let mut signals = Signals::new([SIGINT, SIGTERM]).map_err(|e| Problem::new(e.to_string()))?;
    thread::spawn(move || signals.forever().try_for_each(|_| stops.send(Control::Stop)));
    let supervisor = Supervisor { outbox, shelf: Shelf::default(), control, controls };
    thread::spawn(move || drop(post.send(Arrival::Ended(supervisor.run(&job, held)))));

    let mut taken = Ok(());
    for arrival in arrivals {
        let (message, frames) = match arrival {
            Arrival::Message(message, frames) => (message, frames),
            Arrival::Ended(outcome) => return taken.and(outcome),
        };
        queue.backlog.fetch_sub(weight(&message), Relaxed);
        for frame in &frames {
            if let Frame::Note(note) = frame {
                say("note", note);
            }
        }
        taken = taken.and_then(|()| results.take(message, &frames));
        if taken.is_err() {
            let _ = stop.send(Control::Stop);
        }
    }
    Err(Problem::new("the measurement ended with no result"))
}

fn say(level: &str, problem: &Problem) {
    // There is nowhere left to report a failure to write to standard error.
    let _ = problem.write(level, &mut io::stderr().lock());
}

/// Lines for the console, or for the file that `-o` names.
struct Text {
    out: File,
    path: std::path::PathBuf,
}

impl Text {
    /// A file is added to, so that no earlier result is lost.
    fn open(path: Option<&Path>, console: impl AsFd) -> Result<Self, Problem> {
        let file = match path {
            Some(path) if boardperf_capture::holds_capture(path) => {
                let problem = Problem::new(format!("{} is a capture", path.display()));
                return Err(problem.help("give -o another name"));
            }
            Some(path) => File::options().append(true).create(true).open(path),
            None => console.as_fd().try_clone_to_owned().map(File::from),
        };
        let path = path.unwrap_or(Path::new("to the console")).to_owned();
        let out = file.map_err(|error| cannot_write(&path, &error))?;
        Ok(Self { out, path })
    }

    fn write(&mut self, text: &str) -> Result<(), Problem> {
        let written = self.out.write_all(text.as_bytes());
        written.map_err(|error| cannot_write(&self.path, &error))
    }
}
