//! A session with an agent, on a board or on this machine.
//!
//! ```text
//! let mut session = Session::connect(&target)?;
//! let job = session.plan(&scope, &run, measurements, Streams::Through)?;
//! session.start(&job)?;
//! loop { match session.next()? { Event::Finished(outcome) => break, ... } }
//! ```
//! The session itself relays the command's streams and passes on Ctrl-C.

mod agents;
mod args;
mod bootstrap;
mod connect;
mod door;
mod plan;
mod process;
mod search;
mod served;
mod signals;
mod ssh;
mod stdio;
mod tether;

use std::collections::VecDeque;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use boardperf_link::{Arrival, Inbox, Line, Role, Sender, Window, inbox};
use boardperf_wire::block::Block;
use boardperf_wire::{
    Board, BoardChoice, Frame, Job, Message, Outcome, OutputStream, Problem, Request, Stdio,
};

pub use args::{RunArgs, ScopeArgs, TargetArgs, seconds};
pub use connect::Transport;
pub use plan::nanoseconds;
pub use served::host_key;
use signals::Caught;
use stdio::Output;
pub use stdio::wait_for_foreground;
use tether::{News, Tether};

/// The first argument that makes this program act as the agent.
#[cfg(target_os = "linux")]
pub const LOCAL_AGENT: &str = "--be-agent";

const TICK: Duration = Duration::from_millis(50);

pub struct Session {
    pub board: Board,
    pub board_choice: BoardChoice,
    pub transport: Transport,
    tether: Tether,
    sender: Sender<Request>,
    inbox: Inbox<Input>,
    /// What came before [`Message::Started`].
    early: VecDeque<Message>,
    next_tick: Instant,
    streams: Streams,
    job: Option<RunningJob>,
    /// Our standard input goes to the first command only.
    input: Option<Arc<Window>>,
    interrupts: u32,
    /// Nobody is waited for at the end.
    abandoned: bool,
    _signals: signals::Listener,
}

/// Where the command's standard streams go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Streams {
    /// To ours, as if it were run directly.
    Through,
    /// To ours, but it gets no input.
    OutputOnly,
    /// For a screen that owns the terminal: no input, and output as [`Message::Output`].
    Captured,
}

pub enum Event {
    Message(Message),
    /// Comes about 20 times a second.
    Tick,
    Finished(Outcome),
    /// Ctrl-C while no job was running.
    Interrupted,
}

enum Input {
    Link(Arrival<Message>),
    Signal(Caught),
}

struct RunningJob {
    /// `None` without a command.
    stdio: Option<Stdio>,
    outputs: Option<[Output; 2]>,
    stopping: bool,
}

impl Session {
    pub fn connect(args: &TargetArgs) -> Result<Self> {
        let board_choice = args.board_choice()?;
        let mut connected = connect::connect(args)?;
        let board = connected.entered.welcome.board.clone();
        let transport = std::mem::replace(&mut connected.transport, Transport::Quic);
        let (post, inbox) = inbox();
        let (line, sender) = Line::new(Role::Host, post.clone(), Input::Link);
        let tether = Tether::new(line, connected, args.reconnect);
        sender.send(Request::Patience(tether.patience.map(plan::nanoseconds)));
        Ok(Self {
            board,
            board_choice,
            transport,
            tether,
            sender,
            inbox,
            early: VecDeque::new(),
            next_tick: Instant::now(),
            streams: Streams::Through,
            job: None,
            input: None,
            interrupts: 0,
            abandoned: false,
            _signals: signals::listen(move |caught| drop(post.send(Input::Signal(caught))))?,
        })
    }

    pub fn send(&self, request: Request) {
        self.sender.send(request);
    }

    /// Waits for the agent's answer to a request.
    pub fn receive(&mut self) -> Result<Message> {
        loop {
            match self.next()? {
                Event::Message(message) => return Ok(message),
                Event::Interrupted => bail!(Problem::new("interrupted")),
                Event::Tick | Event::Finished(_) => {}
            }
        }
    }

    /// Returns once measuring has begun and the command is running. Nothing was lost if it fails.
    pub fn start(&mut self, job: &Job) -> Result<()> {
        let stdio = job.command.as_ref().map(|command| command.stdio);
        let relayed = matches!(stdio, Some(Stdio::Relayed { .. }));
        let through = relayed && self.streams != Streams::Captured;
        let output = |stream| Output::start(stream, self.sender.clone());
        let outputs = through.then(|| [OutputStream::Stdout, OutputStream::Stderr].map(output));
        self.job = Some(RunningJob { stdio, outputs, stopping: false });
        self.send(Request::Run(Box::new(job.clone())));
        let mut early = VecDeque::new();
        loop {
            match self.receive()? {
                Message::Started => break,
                _ if early.len() > 1000 => bail!("the agent talks but does not start"),
                message => early.push_back(message),
            }
        }
        self.early = early;
        if relayed && self.streams == Streams::Through && self.input.is_none() {
            stdio::send_input(self.sender.clone(), self.input.insert(Arc::default()).clone());
        } else if relayed {
            self.send(Request::Input(Vec::new()));
        }
        Ok(())
    }

    /// The bytes of the file at this path on the board, if it is the agent that we brought.
    pub fn agent_at(&self, path: &str) -> Option<&[u8]> {
        self.tether.door.uploaded_to(path)
    }

    /// Ends the job; its last results and [`Event::Finished`] still follow.
    pub fn stop(&mut self) {
        if let Some(job) = &mut self.job {
            job.stopping = true;
            self.send(Request::Stop);
        }
    }

    pub fn next(&mut self) -> Result<Event> {
        if let Some(message) = self.early.pop_front() {
            return Ok(Event::Message(message));
        }
        loop {
            let left = self.next_tick.checked_duration_since(Instant::now());
            let event = match left.map(|left| self.inbox.recv_timeout(left)) {
                Some(Ok(Input::Link(Arrival::Message(message)))) => self.take(message)?,
                Some(Ok(Input::Link(Arrival::Closed(id, cause)))) => {
                    self.tether.closed(id, &cause).inspect_err(|_| self.abandoned = true)?;
                    None
                }
                Some(Ok(Input::Signal(caught))) => self.interrupt(caught)?,
                Some(Err(_)) => self.check_link()?,
                None => {
                    self.next_tick = Instant::now() + TICK;
                    Some(Event::Tick)
                }
            };
            if let Some(event) = event {
                return Ok(event);
            }
        }
    }

    /// Whether the user has pressed Ctrl-C, or another signal to end has come.
    pub fn was_interrupted(&self) -> bool {
        self.interrupts > 0
    }

    /// Everything that came from the agent; over QUIC, with the packets' own overhead.
    pub fn received_bytes(&self) -> u64 {
        self.tether.received_bytes()
    }

    /// How long the agent has been out of reach, while it is.
    pub fn outage(&self) -> Option<Duration> {
        self.tether.outage()
    }

    /// Passes news of the link on as notes, which every command shows or stores like the agent's.
    fn check_link(&mut self) -> Result<Option<Event>> {
        let note = match self.tether.check()? {
            None => return Ok(None),
            Some(News::Silent) => {
                let patience = self.tether.patience.unwrap_or_default().as_secs();
                Problem::new(format!(
                    "the link went down; the agent goes on for up to {patience} s"
                ))
            }
            Some(News::Back(outage, transport)) => {
                transport.into_iter().for_each(|transport| self.transport = transport);
                Problem::new(format!(
                    "the link was back after {} s, over {}",
                    outage.as_secs(),
                    self.transport.name()
                ))
            }
        };
        Ok(Some(Event::Message(Message::Block(Block::encode(&[Frame::Note(note)])?))))
    }

    fn take(&mut self, message: Message) -> Result<Option<Event>> {
        let outputs = self.job.as_ref().and_then(|job| job.outputs.as_ref());
        match (message, outputs) {
            (Message::Output { stream, bytes }, Some(outputs)) => {
                outputs[stream as usize].write(bytes)
            }
            (Message::InputWritten { bytes }, _) => {
                self.input.iter().for_each(|window| window.acknowledge(bytes))
            }
            (Message::Finished(outcome), _) => {
                self.end_job();
                return Ok(Some(Event::Finished(outcome)));
            }
            (Message::Failed(problem), _) => {
                self.end_job();
                bail!(problem);
            }
            (message, _) => {
                if let Message::Output { stream, bytes } = &message {
                    self.send(Request::OutputWritten { stream: *stream, bytes: bytes.len() });
                }
                return Ok(Some(Event::Message(message)));
            }
        }
        Ok(None)
    }

    fn end_job(&mut self) {
        self.input.iter().for_each(|window| window.close());
        self.job.take().and_then(|job| job.outputs).into_iter().flatten().for_each(Output::finish);
    }

    /// The first signal is the command's. The next ends the job, and the one after gives up.
    fn interrupt(&mut self, caught: Caught) -> Result<Option<Event>> {
        self.interrupts += 1;
        if self.outage().is_some() {
            bail!(self.tether.given_up());
        }
        let Some(job) = &self.job else { return Ok(Some(Event::Interrupted)) };
        match job.stdio {
            _ if job.stopping => {
                self.abandoned = true;
                bail!(Problem::new("interrupted before the agent had finished"));
            }
            Some(Stdio::Inherited) if self.interrupts == 1 && caught.from_terminal => {}
            Some(_) if self.interrupts == 1 => self.send(Request::Signal(caught.signal)),
            _ => self.stop(),
        }
        Ok(None)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.send(Request::Goodbye);
        self.tether.release(|patience| {
            let deadline = Instant::now() + if self.abandoned { 4 * TICK } else { patience };
            let next =
                || self.inbox.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok();
            std::iter::from_fn(next)
                .find(|input| !matches!(input, Input::Link(Arrival::Message(_))));
        });
    }
}

/// The command's own status, or success where there was none or the agent ended it.
pub fn exit_code(outcome: &Outcome) -> ExitCode {
    outcome.exit.map_or(ExitCode::SUCCESS, |exit| exit.status().into())
}
