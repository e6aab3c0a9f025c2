//! Serves one host: takes its requests in turn, and cleans up when it leaves.

mod handshake;
mod presence;
mod resume;

use std::io;
use std::os::unix::net::UnixStream;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use boardperf_link::quic::Connection;
use boardperf_link::{Arrival, Inbox, Line, Post, Role, inbox};
use boardperf_wire::{Job, Message, Outcome, Problem, Request};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

pub use handshake::{Login, Quic};
use presence::Presence;
pub use resume::hand_over;

use crate::command::{self, Relay};
use crate::fetch::{self, Order, Shelf};
use crate::job::{Control, Supervisor};
use crate::outbox::Outbox;
use crate::upload::Upload;

pub struct Options {
    pub quic: Quic,
    pub allow_commands: bool,
    /// The agent is part of the image, and has no private folder of its own.
    pub built_in: bool,
}

pub enum Input {
    Link(Arrival<Request>),
    Accepted(Connection),
    Resumed(Login, UnixStream),
    Terminated,
    JobEnded(Result<Outcome, Problem>),
    OutputDrained(Result<Outcome, Problem>),
}

struct Session {
    presence: Presence,
    outbox: Outbox,
    post: Post<Input>,
    allow_commands: bool,
    upload: Upload,
    shelf: Shelf,
    fetcher: mpsc::Sender<Order>,
    job: Option<mpsc::Sender<Control>>,
    relay: Option<Relay>,
}

pub fn serve(mut login: Login, options: Options) -> io::Result<()> {
    let (post, inbox) = inbox();
    watch_signals(post.clone())?;
    let id = crate::sys::now() << 22 | u64::from(std::process::id());
    // Without Unix sockets the session can still be resumed over QUIC.
    let _ = resume::listen(id, post.clone());
    let _listening = login.greet(options.quic, id, &post)?;
    let (line, sender) = Line::new(Role::Agent, post.clone(), Input::Link);
    let (outbox, shelf) = (Outbox::new(std::sync::Arc::new(sender)), Shelf::default());
    let mut session = Session {
        presence: Presence::new(line),
        fetcher: fetch::start(shelf.clone(), outbox.clone()),
        outbox,
        post,
        allow_commands: options.allow_commands,
        upload: Upload::new(options.built_in),
        shelf,
        job: None,
        relay: None,
    };
    session.presence.attach_login(login, None)?;
    let ending = loop {
        let left = session.presence.time_left().unwrap_or(Duration::MAX);
        match inbox.recv_timeout(left).map(|input| session.take(input)) {
            Ok(Some(ending)) => break ending,
            Err(_) if left.is_zero() => break Err(io::Error::other("the host has gone")),
            _ => {}
        }
    };
    session.abandon_job(&inbox);
    ending
}

/// A terminal's signals reach a local agent too, but they are the host's to pass on. They are
/// caught and not ignored, since a command would inherit that.
fn watch_signals(post: Post<Input>) -> io::Result<()> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::spawn(move || {
        for _ in signals.forever().filter(|&signal| signal == SIGTERM) {
            let _ = post.send(Input::Terminated);
        }
    });
    Ok(())
}

impl Session {
    /// Gives a result when the session is over.
    fn take(&mut self, input: Input) -> Option<io::Result<()>> {
        match input {
            // Waiting would not help: the host would only say the same again.
            Input::Link(Arrival::Closed(_, cause))
                if cause.kind() == io::ErrorKind::InvalidData =>
            {
                let why = format!("the host cannot be understood; is it another release? {cause}");
                return Some(Err(io::Error::other(why)));
            }
            Input::Link(arrival) => {
                return self.presence.take(arrival).and_then(|request| self.answer(request));
            }
            Input::Accepted(connection) => self.presence.attach_quic(connection),
            // The host tries again if this login is of no use.
            Input::Resumed(login, waiting) => {
                drop(self.presence.attach_login(login, Some(waiting)))
            }
            Input::Terminated => match &self.job {
                // As under `timeout`, which signals the whole group: the results still count.
                Some(job) => drop(job.send(Control::Stop)),
                None => return Some(Err(io::Error::other("the agent was terminated"))),
            },
            Input::JobEnded(result) => self.job_ended(result),
            Input::OutputDrained(result) => self.report(result),
        }
        None
    }

    fn answer(&mut self, request: Request) -> Option<io::Result<()>> {
        let relay = self.relay.as_ref();
        match request {
            Request::Patience(patience) => {
                self.presence.patience = patience.map(Duration::from_nanos)
            }
            Request::Upload { .. } if !self.allow_commands => {
                self.outbox.send(Message::Failed(no_commands()))
            }
            Request::Upload { name, chunk } => {
                let stored = self.upload.store(&name, chunk);
                self.outbox.send(stored.map_or_else(Message::Failed, |()| Message::Stored));
            }
            Request::Run(job) => self
                .start(*job)
                .unwrap_or_else(|problem| self.outbox.send(Message::Failed(problem))),
            Request::Stop => self.control(Control::Stop),
            Request::Signal(signal) => self.control(Control::Signal(signal)),
            Request::Input(bytes) => relay?.input(bytes),
            Request::OutputWritten { stream, bytes } => relay?.window(stream).acknowledge(bytes),
            Request::OutputClosed(stream) => relay?.window(stream).close(),
            Request::Fetch { resource, compress } => {
                drop(self.fetcher.send(Order::Open { resource, compress }))
            }
            Request::FetchMore => drop(self.fetcher.send(Order::More)),
            Request::Examine(board) => {
                let examination = crate::doctor::examine(&board);
                self.outbox.send(examination.map_or_else(Message::Failed, Message::Examined));
            }
            Request::List { board, events } => {
                let listing = crate::listing::answer(&board, events.as_deref());
                self.outbox.send(listing.map_or_else(Message::Failed, Message::Listing));
            }
            Request::Goodbye => return Some(Ok(())),
        }
        None
    }

    fn start(&mut self, job: Job) -> Result<(), Problem> {
        if self.job.is_some() {
            return Err(Problem::new("the agent is already measuring"));
        }
        if job.command.is_some() && !self.allow_commands {
            return Err(no_commands());
        }
        let (control, controls) = mpsc::channel();
        let exits = control.clone();
        let exited = move |exit| drop(exits.send(Control::CommandExited(exit)));
        let prepare =
            |command| command::prepare(command, self.upload.program(), &self.outbox, exited);
        let (held, relay) = job.command.as_ref().map(prepare).transpose()?.unzip();
        (self.job, self.relay) = (Some(control.clone()), relay.flatten());
        let supervisor = Supervisor {
            outbox: self.outbox.clone(),
            shelf: self.shelf.clone(),
            control,
            controls,
        };
        let post = self.post.clone();
        thread::spawn(move || drop(post.send(Input::JobEnded(supervisor.run(&job, held)))));
        Ok(())
    }

    fn control(&self, control: Control) {
        if let Some(job) = &self.job {
            let _ = job.send(control);
        }
    }

    fn job_ended(&mut self, result: Result<Outcome, Problem>) {
        self.job = None;
        let post = self.post.clone();
        match &mut self.relay {
            Some(relay) => relay.drain(move || drop(post.send(Input::OutputDrained(result)))),
            None => self.report(result),
        }
    }

    fn report(&mut self, result: Result<Outcome, Problem>) {
        self.relay = None;
        self.outbox.send(result.map_or_else(Message::Failed, Message::Finished));
    }

    fn abandon_job(&mut self, inbox: &Inbox<Input>) {
        self.control(Control::Stop);
        while self.job.is_some() && !matches!(inbox.recv(), Ok(Input::JobEnded(_)) | Err(_)) {}
    }
}

fn no_commands() -> Problem {
    Problem::new("this board's agent runs no commands")
        .help("measure with -a or -p and --duration, or start `boardperf-agent serve` with --allow-commands")
}
