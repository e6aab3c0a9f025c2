//! Keeps the line's transports, and judges whether the host is gone for good.

use std::fs::File;
use std::io;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use boardperf_link::quic::{Connection, Traffic};
use boardperf_link::{Arrival, HEARTBEAT, Line, Pipes, TransportId};
use boardperf_wire::Request;
use rustix::event::{PollFd, PollFlags};

use super::{Input, Login};
use crate::stop::poll_until;
use crate::sys;

/// Until the host has said how long it wants.
const FIRST_PATIENCE: Duration = Duration::from_secs(60);
/// The host gives up first, and so never finds the session gone by a hair.
const MARGIN: Duration = Duration::from_secs(5);

pub struct Presence {
    line: Line<Request, Input>,
    /// `None` where the link cannot fail short of the host's end.
    pub patience: Option<Duration>,
    /// The latest login's output, and the socket that a resuming agent waits on.
    login: Option<(TransportId, File, Option<UnixStream>)>,
    quic: Option<Traffic>,
    host_exited: bool,
    /// Until the host has spoken there is nothing to resume.
    has_begun: bool,
}

impl Presence {
    pub fn new(line: Line<Request, Input>) -> Self {
        Self {
            line,
            patience: Some(FIRST_PATIENCE),
            login: None,
            quic: None,
            host_exited: false,
            has_begun: false,
        }
    }

    pub fn attach_login(&mut self, login: Login, waiting: Option<UnixStream>) -> io::Result<()> {
        let output = login.output.try_clone()?;
        let id = self.line.attach(Pipes::new(login.input, login.output));
        (self.login, self.host_exited) = (Some((id, output, waiting)), false);
        Ok(())
    }

    pub fn attach_quic(&mut self, connection: Connection) {
        self.line.attach(connection.pipes);
        self.quic.replace(connection.traffic).inspect(Traffic::close);
    }

    /// Gives the request, if that is what arrived.
    pub fn take(&mut self, arrival: Arrival<Request>) -> Option<Request> {
        match arrival {
            Arrival::Message(request) => {
                self.has_begun = true;
                return Some(request);
            }
            Arrival::Closed(closed, _) => {
                // When the host exits, ssh passes on the end of our input and goes on reading
                // our output. A lost connection closes both.
                if let Some((_, output, _)) = self.login.take_if(|(id, ..)| *id == closed) {
                    self.patience = self.patience.filter(|_| self.has_begun);
                    self.host_exited = self.patience.is_none() || !hangs_up(&output);
                }
            }
        }
        None
    }

    /// How long to wait for the host from now, if there is a limit; zero once it is gone.
    pub fn time_left(&self) -> Option<Duration> {
        let limit = match (self.patience, self.host_exited) {
            (None, true) => Duration::ZERO,
            (Some(_), true) => HEARTBEAT * 2,
            (patience, false) => patience?.saturating_add(MARGIN),
        };
        Some(limit.saturating_sub(self.line.silence()))
    }
}

/// A host that has lost its login learns of our end only through QUIC.
impl Drop for Presence {
    fn drop(&mut self) {
        if let (None, Some(quic)) = (&self.login, &self.quic) {
            quic.close();
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}

fn hangs_up(output: &File) -> bool {
    let mut watched = [PollFd::new(output, PollFlags::empty())];
    poll_until(&mut watched, Some(sys::now() + 20_000_000));
    !watched[0].revents().is_empty()
}
