//! Serves one host: takes its requests in turn, and cleans up when it leaves.

mod handshake;

use std::fs::File;
use std::io;
use std::sync::mpsc;
use std::thread;

use boardperf_link::quic::{self, Connection};
use boardperf_link::{Arrival, Inbox, Post, inbox};
use boardperf_wire::{Job, Message, Outcome, Problem, Request};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

use handshake::Link;
pub use handshake::Quic;

use crate::command::{self, Relay};
use crate::fetch::{self, Order, Shelf};
use crate::job::{Control, Supervisor};
use crate::outbox::Outbox;
use crate::upload::Upload;

enum Input {
    Ssh(Arrival<Request>),
    Quic(Arrival<Request>),
    Accepted(Connection),
    /// ssh closed a while ago, when this many bytes had come over QUIC.
    CheckHost(u64),
    Terminated,
    JobEnded(Result<Outcome, Problem>),
    OutputDrained(Result<Outcome, Problem>),
}

struct Session {
    link: Link,
    outbox: Outbox,
    post: Post<Input>,
    upload: Upload,
    shelf: Shelf,
    fetcher: mpsc::Sender<Order>,
    job: Option<mpsc::Sender<Control>>,
    relay: Option<Relay>,
}

pub fn serve(input: File, output: File, quic: Quic) -> io::Result<()> {
    let (post, mut inbox) = inbox();
    watch_signals(post.clone())?;
    let Some(link) = handshake::greet(input, output, quic, &post, &mut inbox)? else {
        return Ok(());
    };
    let (outbox, shelf) = (Outbox(link.sender.clone()), Shelf::default());
    let fetcher = fetch::start(shelf.clone(), outbox.clone());
    let upload = Upload::default();
    let mut session =
        Session { link, outbox, post, upload, shelf, fetcher, job: None, relay: None };
    let ending = loop {
        match inbox.blocking_recv().map_or(Some(Ok(())), |input| session.take(input)) {
            Some(ending) => break ending,
            None => continue,
        }
    };
    session.abandon_job(&mut inbox);
    ending
}

/// A terminal's signals reach a local agent too, but they are the host's to pass on. They are
/// caught and not ignored, since a command would inherit that.
fn watch_signals(post: Post<Input>) -> io::Result<()> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::spawn(move || {
        for _ in signals.forever().filter(|&signal| signal == SIGTERM) {
            let _ = post.blocking_send(Input::Terminated);
        }
    });
    Ok(())
}

impl Session {
    /// Gives a result when the session is over.
    fn take(&mut self, input: Input) -> Option<io::Result<()>> {
        let heard = self.link.quic.as_ref().map(|(traffic, _)| traffic.received_bytes());
        match (input, heard) {
            (
                Input::Ssh(Arrival::Message(request, _))
                | Input::Quic(Arrival::Message(request, _)),
                _,
            ) => {
                return self.answer(request);
            }
            // Either the login alone has dropped or the host has died; only the first keeps talking.
            (Input::Ssh(Arrival::Closed(_)), Some(bytes)) => self.check_host_later(bytes),
            (Input::CheckHost(before), Some(bytes)) if bytes > before => {
                self.check_host_later(bytes)
            }
            (Input::Ssh(_) | Input::Quic(_) | Input::CheckHost(_), _) => return Some(Ok(())),
            (Input::Terminated, _) => match &self.job {
                // As under `timeout`, which signals the whole group: the results still count.
                Some(job) => drop(job.send(Control::Stop)),
                None => return Some(Err(io::Error::other("the agent was terminated"))),
            },
            (Input::JobEnded(result), _) => self.job_ended(result),
            (Input::OutputDrained(result), _) => self.report(result),
            (Input::Accepted(_), _) => {}
        }
        None
    }

    fn answer(&mut self, request: Request) -> Option<io::Result<()>> {
        let relay = self.relay.as_ref();
        match request {
            Request::Hello => {}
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
        let (control, controls) = mpsc::channel();
        let exits = control.clone();
        let exited = move |exit| drop(exits.send(Control::CommandExited(exit)));
        let prepare =
            |command| command::prepare(command, self.upload.program(), &self.link.sender, exited);
        let (held, relay) = job.command.as_ref().map(prepare).transpose()?.unzip();
        (self.job, self.relay) = (Some(control.clone()), relay.flatten());
        let supervisor = Supervisor {
            outbox: self.outbox.clone(),
            shelf: self.shelf.clone(),
            control,
            controls,
        };
        let post = self.post.clone();
        thread::spawn(move || {
            drop(post.blocking_send(Input::JobEnded(supervisor.run(&job, held))))
        });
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
            Some(relay) => {
                relay.drain(move || drop(post.blocking_send(Input::OutputDrained(result))))
            }
            None => self.report(result),
        }
    }

    fn report(&mut self, result: Result<Outcome, Problem>) {
        self.relay = None;
        self.outbox.send(result.map_or_else(Message::Failed, Message::Finished));
    }

    fn check_host_later(&self, bytes: u64) {
        let post = self.post.clone();
        thread::spawn(move || {
            thread::sleep(quic::KEEP_ALIVE * 5 / 2);
            let _ = post.blocking_send(Input::CheckHost(bytes));
        });
    }

    fn abandon_job(&mut self, inbox: &mut Inbox<Input>) {
        self.control(Control::Stop);
        while self.job.is_some()
            && !matches!(inbox.blocking_recv(), Some(Input::JobEnded(_)) | None)
        {}
    }
}
