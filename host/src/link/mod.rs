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
mod plan;
mod process;
mod signals;
mod ssh;
mod stdio;

use std::collections::VecDeque;
use std::process::ExitCode;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::{Result, bail};
use boardperf_link::{Arrival, Inbox, Sender, Window, inbox, queue};
use boardperf_wire::{
    Board, BoardChoice, Job, Message, Outcome, OutputStream, Problem, Request, Stdio,
};

pub use args::{RunArgs, ScopeArgs, TargetArgs};
pub use connect::Transport;
use process::AgentProcess;
use signals::Caught;
use stdio::Output;

/// The first argument that makes this program act as the agent.
pub const LOCAL_AGENT: &str = "--be-agent";

const TICK: Duration = Duration::from_millis(50);
/// Enough for the agent to end a command that ignores SIGTERM.
const GOODBYE_PATIENCE: Duration = Duration::from_secs(6);

pub struct Session {
    pub board: Board,
    pub board_choice: BoardChoice,
    pub transport: Transport,
    process: AgentProcess,
    sender: Sender<Request>,
    inbox: Inbox<Input>,
    /// What came before [`Message::Started`].
    early: VecDeque<Message>,
    received_bytes: u64,
    streams: Streams,
    job: Option<RunningJob>,
    /// Our standard input goes to the first command only.
    input: Option<Arc<Window>>,
    interrupts: u32,
    link_lost: bool,
    _signals: signals::Listener,
}

/// Where the command's standard streams go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Streams {
    /// To ours, as if it were run directly.
    Through,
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
    SshClosed,
    Signal(Caught),
    Tick,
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
        let ((sender, outgoing), (post, inbox)) = (queue(), inbox());
        let connected = connect::connect(args, outgoing, post.clone())?;
        sender.send(Request::Hello);
        let ticks = post.clone();
        thread::spawn(move || {
            while ticks.blocking_send(Input::Tick).is_ok() {
                thread::sleep(TICK);
            }
        });
        Ok(Self {
            board: connected.board,
            board_choice,
            transport: connected.transport,
            process: connected.process,
            sender,
            inbox,
            early: VecDeque::new(),
            received_bytes: 0,
            streams: Streams::Through,
            job: None,
            input: None,
            interrupts: 0,
            link_lost: false,
            _signals: signals::listen(move |caught| {
                drop(post.blocking_send(Input::Signal(caught)))
            })?,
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
        let through = relayed && self.streams == Streams::Through;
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
        if through && self.input.is_none() {
            stdio::send_input(self.sender.clone(), self.input.insert(Arc::default()).clone());
        } else if relayed {
            self.send(Request::Input(Vec::new()));
        }
        Ok(())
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
            let event = match self.inbox.blocking_recv() {
                Some(Input::Link(Arrival::Message(message, size))) => {
                    self.received_bytes += size as u64;
                    self.take(message)?
                }
                Some(Input::Link(Arrival::Closed(cause))) => bail!(self.lost(Some(cause))),
                // 255 is ssh's own failure, which QUIC outlives. Any other status is the agent's.
                Some(Input::SshClosed) => {
                    match self.process.post_mortem().0.and_then(|status| status.code()) {
                        Some(255) | None => None,
                        Some(_) => bail!(self.lost(None)),
                    }
                }
                Some(Input::Signal(caught)) => self.interrupt(caught)?,
                Some(Input::Tick) | None => Some(Event::Tick),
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
        match &self.transport {
            Transport::Quic(traffic) => traffic.received_bytes(),
            _ => self.received_bytes,
        }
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
        let Some(job) = &self.job else { return Ok(Some(Event::Interrupted)) };
        match job.stdio {
            _ if job.stopping => {
                self.link_lost = true;
                bail!(Problem::new("interrupted before the agent had finished"));
            }
            Some(Stdio::Inherited) if self.interrupts == 1 && caught.from_terminal => {}
            Some(_) if self.interrupts == 1 => self.send(Request::Signal(caught.signal)),
            _ => self.stop(),
        }
        Ok(None)
    }

    fn lost(&mut self, cause: Option<std::io::Error>) -> Problem {
        self.link_lost = true;
        let (status, mut notes) = self.process.post_mortem();
        notes.extend(
            cause
                .filter(|cause| cause.kind() != std::io::ErrorKind::UnexpectedEof)
                .map(|cause| cause.to_string()),
        );
        let (message, help) = match status.filter(|status| status.code() != Some(255)) {
            Some(status) => (
                format!("the agent ended unexpectedly ({status})"),
                "look in dmesg for a lack of memory",
            ),
            None => ("the board stopped answering".into(), "check its console and its network"),
        };
        Problem { message, notes, help: Some(help.into()) }
    }
}

/// Waits for the agent to clean up, so that nothing is left on the board when we return.
impl Drop for Session {
    fn drop(&mut self) {
        self.send(Request::Goodbye);
        self.inbox.close();
        if !self.link_lost {
            self.process.wait(GOODBYE_PATIENCE);
        }
    }
}

/// The command's own status, or success where there was none or the agent ended it.
pub fn exit_code(outcome: &Outcome) -> ExitCode {
    outcome.exit.map_or(ExitCode::SUCCESS, |exit| exit.status().into())
}
