//! Keeps the line to the agent up: notices silence, finds a way back, or says what happened.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use boardperf_link::quic::{Connection, Dialer, Traffic};
use boardperf_link::{Line, TransportId};
use boardperf_wire::{Message, Problem};

use super::Input;
use super::connect::{Connected, Transport};
use super::door::{Door, Entered, Holder};
use super::process::AgentProcess;
use super::search::{Found, Search};

/// Several heartbeats.
const SUSPICIOUS: Duration = Duration::from_secs(4);
/// Enough for the agent to end a command that ignores SIGTERM.
const GOODBYE_PATIENCE: Duration = Duration::from_secs(6);

pub struct Tether {
    line: Line<Message, Input>,
    pub door: Arc<Door>,
    dialer: Option<Dialer>,
    boot_id: String,
    /// `None` for an agent on this machine, which cannot be lost and found again.
    pub patience: Option<Duration>,
    session: u64,
    /// The latest login: ssh, or the local agent itself.
    process: Option<(TransportId, AgentProcess)>,
    quic: Option<Traffic>,
    earlier_overhead: u64,
    current_is_closed: bool,
    /// With the time at which the agent was last heard.
    search: Option<(Search, Instant)>,
}

/// A change that the user should hear of.
pub enum News {
    Silent,
    /// After this long, and perhaps over another transport.
    Back(Duration, Option<Transport>),
}

impl Tether {
    pub fn new(line: Line<Message, Input>, connected: Connected, patience: Duration) -> Self {
        let Connected { door, entered, quic, .. } = connected;
        let (dialer, connection) = quic.unzip();
        let mut tether = Self {
            line,
            patience: (!matches!(door, Door::Local { .. })).then_some(patience),
            door: Arc::new(door),
            dialer,
            boot_id: entered.welcome.board.boot_id.clone(),
            session: entered.welcome.session.unwrap_or_default(),
            process: None,
            quic: None,
            earlier_overhead: 0,
            current_is_closed: false,
            search: None,
        };
        tether.attach_login(entered, connection);
        tether
    }

    /// Over QUIC, with the packets' own overhead.
    pub fn received_bytes(&self) -> u64 {
        self.line.received_bytes()
            + self.earlier_overhead
            + self.quic.as_ref().map_or(0, Traffic::overhead_bytes)
    }

    /// How long the agent has been out of reach, if it is.
    pub fn outage(&self) -> Option<Duration> {
        self.search.as_ref().map(|(_, since)| since.elapsed())
    }

    /// Fails if the agent itself has ended, or speaks nonsense.
    pub fn closed(&mut self, id: TransportId, cause: &io::Error) -> Result<(), Problem> {
        if cause.kind() == io::ErrorKind::InvalidData {
            return Err(Problem::new(format!("the agent cannot be understood: {cause}"))
                .help("use the agents of the same release"));
        }
        self.current_is_closed |= self.line.current() == Some(id);
        let Some((_, mut process)) = self.process.take_if(|(login, _)| *login == id) else {
            return Ok(());
        };
        let (status, notes) = process.post_mortem();
        // 255 is ssh's own failure, and a signal its own death. Any other status is the agent's.
        let agents = |status: &std::process::ExitStatus| {
            self.patience.is_none() || status.code().is_some_and(|code| code != 255)
        };
        match status.filter(agents) {
            None if self.patience.is_some() => Ok(()),
            status => Err(Problem { notes, ..vanished() }
                .note(status.map_or("it closed its link".into(), |it| it.to_string()))),
        }
    }

    /// Call often, and only when all that has arrived has been taken.
    pub fn check(&mut self) -> Result<Option<News>, Problem> {
        let Some(patience) = self.patience else { return Ok(None) };
        let silence = self.line.silence();
        let troubled = self.current_is_closed || silence > SUSPICIOUS;
        let Some((search, since)) = &self.search else {
            if troubled {
                let search = Search::start(self.door.clone(), self.session, self.dialer.clone());
                self.search = Some((
                    search,
                    Instant::now().checked_sub(silence).unwrap_or_else(Instant::now),
                ));
            }
            return Ok(troubled.then_some(News::Silent));
        };
        let outage = since.elapsed();
        let transport = match search.found.try_recv() {
            Ok(Found::Quic(connection)) => {
                self.attach_quic(connection);
                Some(Transport::Quic)
            }
            Ok(Found::Login(entered)) if entered.welcome.board.boot_id != self.boot_id => {
                let restarted =
                    Problem::new("the board restarted: it crashed, lost power or was reset");
                return Err(restarted.help("look at its console, or in /sys/fs/pstore"));
            }
            Ok(Found::Login(entered)) if entered.welcome.session.is_none() => {
                return Err(vanished());
            }
            Ok(Found::Login(entered)) => Some(self.attach_login(*entered, None)),
            Err(_) if !troubled => None,
            Err(_) if outage < patience => return Ok(None),
            Err(_) => return Err(self.given_up()),
        };
        self.search = None;
        Ok(Some(News::Back(outage, transport)))
    }

    pub fn given_up(&self) -> Problem {
        Problem::new(format!(
            "the board has not answered for {} s",
            self.outage().unwrap_or_default().as_secs()
        ))
        .note("it has hung or lost power, or the network is down")
        .help("look at its console; --reconnect SECONDS waits longer")
    }

    /// After the goodbye: waits for the agent to clean up, so that nothing is left on the board.
    /// `closed` waits for a transport to close, for at most the time given.
    pub fn release(&mut self, closed: impl FnOnce(Duration)) {
        if self.search.is_none() {
            closed(GOODBYE_PATIENCE);
        }
        if let (Some((_, process)), None) = (&mut self.process, self.patience) {
            // So that its CPU time counts as ours, as under `time`.
            process.wait(Duration::from_secs(1));
        }
        self.quic.iter().for_each(Traffic::close);
    }

    /// The login stays silent if QUIC is there, but its end tells each side of the other's.
    fn attach_login(
        &mut self,
        Entered { mut pipes, holder, .. }: Entered,
        quic: Option<Connection>,
    ) -> Transport {
        let process = match holder {
            Holder::Quic(traffic) => {
                self.attach_quic(Connection { pipes, traffic });
                return Transport::Quic;
            }
            Holder::Process(process) => process,
        };
        if quic.is_some() {
            pipes.to = Box::new(Mute(pipes.to));
        }
        self.process = Some((self.line.attach(pipes), process));
        self.current_is_closed = false;
        quic.into_iter().for_each(|connection| self.attach_quic(connection));
        Transport::Ssh(None)
    }

    fn attach_quic(&mut self, connection: Connection) {
        self.line.attach(connection.pipes);
        self.current_is_closed = false;
        if let Some(earlier) = self.quic.replace(connection.traffic) {
            self.earlier_overhead += earlier.overhead_bytes();
            earlier.close();
        }
    }
}

/// Keeps a stream open, and writes nothing to it.
struct Mute<W>(W);

impl<W> io::Write for Mute<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn vanished() -> Problem {
    Problem::new("the agent ended unexpectedly")
        .help("if nobody killed it, look in dmesg for a lack of memory")
}
