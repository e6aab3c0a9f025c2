//! The ways to start an agent, or to get back to one.

use std::io;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use boardperf_link::Pipes;
use boardperf_link::quic::Traffic;
use boardperf_wire::{Knock, Problem, Welcome};

use super::agents::Agents;
use super::process::AgentProcess;
use super::served::Served;
use super::ssh::{self, Ssh};
use super::{TargetArgs, bootstrap};
use crate::diagnostics;

/// A login this slow may be waiting for the user to touch a key or open a page.
const SLOW_LOGIN: Duration = Duration::from_secs(3);

pub enum Door {
    Local { sudo: bool },
    Ssh { ssh: Ssh, args: TargetArgs, agents: Arc<Agents>, offer_quic: bool },
    Served(Served),
}

/// An agent that has introduced itself.
pub struct Entered {
    pub welcome: Welcome,
    pub pipes: Pipes,
    pub holder: Holder,
}

/// What keeps the pipes open.
pub enum Holder {
    Process(AgentProcess),
    Quic(Traffic),
}

impl Door {
    /// The bytes of the agent at this path on the board, if it came in by this door.
    pub fn uploaded_to(&self, path: &str) -> Option<&[u8]> {
        let (Self::Ssh { agents, .. }, Some((_, name))) = (self, path.rsplit_once('/')) else {
            return None;
        };
        agents.named(name).map(|agent| &*agent.bytes)
    }

    /// Gives up soon after `cancelled` is set.
    pub fn enter(&self, knock: Knock, cancelled: &AtomicBool) -> Result<Entered> {
        let (mut holder, mut pipes) = match self {
            Self::Local { sudo } => spawn_local(*sudo).context("cannot start the agent")?,
            Self::Ssh { ssh, args, agents, offer_quic } => {
                let remote = bootstrap::command(args, agents, knock, *offer_quic);
                spawn_piped(&mut ssh.command(&remote)).context("cannot run ssh")?
            }
            Self::Served(served) => {
                served.knock(knock).map(|it| (Holder::Quic(it.traffic), it.pipes))?
            }
        };
        let agents =
            if let Self::Ssh { agents, .. } = self { agents.clone() } else { Arc::default() };
        let (report, reports) = mpsc::channel();
        thread::spawn(move || {
            let welcome = bootstrap::converse(&mut pipes.from, &mut pipes.to, &agents);
            let _ = report.send(welcome.map(|welcome| (welcome, pipes)));
        });
        let (start, mut shown) = (Instant::now(), Vec::new());
        while !cancelled.load(Relaxed) {
            match (reports.recv_timeout(Duration::from_millis(50)), &mut holder) {
                (Ok(Ok((welcome, pipes))), _) => return Ok(Entered { welcome, pipes, holder }),
                (Ok(Err(error)), holder) if error.is::<io::Error>() => {
                    bail!(self.explain(holder, &error))
                }
                (Ok(Err(error)), _) => return Err(error),
                (Err(RecvTimeoutError::Disconnected), _) => break,
                (_, Holder::Process(process))
                    if knock == Knock::Start && start.elapsed() > SLOW_LOGIN =>
                {
                    let said = process.said();
                    said.iter()
                        .filter(|line| !shown.contains(*line))
                        .for_each(|line| diagnostics::say("ssh", line));
                    shown = said;
                }
                _ => {}
            }
        }
        bail!(Problem::new("interrupted"))
    }

    fn explain(&self, holder: &mut Holder, error: &anyhow::Error) -> Problem {
        let (status, said) = match holder {
            Holder::Process(process) => process.post_mortem(),
            Holder::Quic(_) => (None, Vec::new()),
        };
        match self {
            Self::Ssh { ssh, .. } => {
                ssh::explain(&ssh.target, status.and_then(|status| status.code()), said)
            }
            Self::Served(served) => served.explain(&error.to_string()),
            Self::Local { sudo } => {
                let help = sudo.then(|| "check that `sudo true` works".into());
                Problem { message: "the agent did not start".into(), notes: said, help }
            }
        }
    }
}

#[cfg(target_os = "linux")]
fn spawn_local(sudo: bool) -> Result<(Holder, Pipes)> {
    use super::LOCAL_AGENT;

    let us = std::env::current_exe()?;
    if sudo {
        return Ok(spawn_piped(Command::new("sudo").arg(us).args([LOCAL_AGENT, "link", "ssh"]))?);
    }
    let mut command = Command::new(us);
    command.arg(LOCAL_AGENT);
    let (child, socket) = boardperf_agent::local::spawn(command)?;
    Ok((Holder::Process(AgentProcess::new(child)), Pipes::new(socket.try_clone()?, socket)))
}

#[cfg(not(target_os = "linux"))]
fn spawn_local(_sudo: bool) -> Result<(Holder, Pipes)> {
    bail!(Problem::new("only Linux can be profiled").help("name a board with --target"))
}

fn spawn_piped(command: &mut Command) -> io::Result<(Holder, Pipes)> {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let (from, to) =
        child.stdout.take().zip(child.stdin.take()).ok_or(io::ErrorKind::NotConnected)?;
    Ok((Holder::Process(AgentProcess::new(child)), Pipes::new(from, to)))
}
