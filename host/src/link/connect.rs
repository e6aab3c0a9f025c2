//! From the flags to a running agent and a transport.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use boardperf_link::quic::{self, Traffic};
use boardperf_link::{KeyPair, Outgoing, Post, framing, pipe};
use boardperf_wire::{Board, Listener, Problem, Welcome};

use super::agents::{self, Agent};
use super::args::{TargetArgs, TransportChoice};
use super::process::AgentProcess;
use super::ssh::{self, Ssh};
use super::{Input, LOCAL_AGENT, bootstrap, signals};
use crate::diagnostics;

/// With `--transport quic` there is no alternative to hurry to.
const QUIC_PATIENCE: Duration = Duration::from_secs(5);
/// A login this slow may be waiting for the user to touch a key or open a page.
const SLOW_LOGIN: Duration = Duration::from_secs(3);

pub struct Connected {
    pub process: AgentProcess,
    pub board: Board,
    pub transport: Transport,
}

pub enum Transport {
    Quic(Traffic),
    /// With the reason, unless the user chose it.
    Ssh(Option<Problem>),
    /// `shares_stdio` is false under sudo, which passes on no socket.
    Local {
        shares_stdio: bool,
    },
}

impl Transport {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Quic(_) => "quic",
            Self::Ssh(_) => "ssh",
            Self::Local { .. } => "local",
        }
    }
}

struct Channel {
    from: Box<dyn BufRead + Send>,
    to: Box<dyn Write + Send>,
}

impl Channel {
    fn carry(self, outgoing: Outgoing, post: Post<Input>) {
        pipe::send(self.to, outgoing);
        pipe::receive(self.from, post, Input::Link);
    }
}

pub fn connect(args: &TargetArgs, outgoing: Outgoing, post: Post<Input>) -> Result<Connected> {
    let Some(target) = args.remote() else { return local(args.sudo, outgoing, post) };
    let loading = thread::spawn(agents::available);
    let ssh = Ssh::new(target)?;
    let agents = loading.join().unwrap_or_default();
    let direct =
        ssh.direct_host().map_err(|why| Problem::new(format!("QUIC cannot be used: {why}")));
    if let (TransportChoice::Quic, Err(problem)) = (args.transport, &direct) {
        bail!(problem.clone().help("use --transport ssh"));
    }
    let wants_quic = args.transport != TransportChoice::Ssh;
    let start = Instant::now();
    let remote = bootstrap::command(args, &agents, wants_quic && direct.is_ok());
    let (mut process, channel) =
        spawn_piped(ssh.command(&remote).stderr(Stdio::piped())).context("cannot run ssh")?;
    let (welcome, mut channel) = greet(&mut process, channel, agents, target)?;

    // A login takes more round trips and arithmetic than a QUIC handshake, on any link and board.
    let patience = match args.transport {
        TransportChoice::Quic => QUIC_PATIENCE,
        _ => start.elapsed().clamp(Duration::from_millis(300), Duration::from_millis(1500)),
    };
    let dialled = match welcome.listener {
        Some(listener) => listener
            .and_then(|listener| dial(&ssh, &listener, &mut channel, patience))
            .map_err(Some),
        None => Err(direct.err().filter(|_| wants_quic)),
    };
    let transport = match dialled {
        Ok(connection) => {
            let traffic = connection.carry(outgoing, post.clone(), Input::Link);
            thread::spawn(move || {
                let _ = io::copy(&mut channel.from, &mut io::sink());
                let _ = post.blocking_send(Input::SshClosed);
                drop(channel);
            });
            Transport::Quic(traffic)
        }
        Err(Some(problem)) if args.transport == TransportChoice::Quic => bail!(problem),
        Err(why) => {
            channel.carry(outgoing, post);
            Transport::Ssh(why)
        }
    };
    Ok(Connected { process, board: welcome.board, transport })
}

fn dial(
    ssh: &Ssh,
    listener: &Listener,
    channel: &mut Channel,
    patience: Duration,
) -> Result<quic::Connection, Problem> {
    let mut attempt = || {
        let key = KeyPair::generate()?;
        framing::write(&mut channel.to, &key.public())?;
        quic::connect(&ssh.addresses(listener.port)?, &key, listener.key, patience)
    };
    attempt().map_err(|error| {
        let host = ssh.direct_host().unwrap_or_default();
        Problem::new(format!("cannot reach the agent at {host}, UDP port {}: {error}", listener.port))
            .help("let that port through the firewall, choose another with --port, or use --transport ssh")
    })
}

fn local(sudo: bool, outgoing: Outgoing, post: Post<Input>) -> Result<Connected> {
    let (mut process, channel) = spawn_local(sudo).context("cannot start the agent")?;
    let (welcome, channel) = greet(&mut process, channel, Vec::new(), "this machine")?;
    channel.carry(outgoing, post);
    Ok(Connected {
        process,
        board: welcome.board,
        transport: Transport::Local { shares_stdio: !sudo },
    })
}

#[cfg(target_os = "linux")]
fn spawn_local(sudo: bool) -> Result<(AgentProcess, Channel)> {
    let us = std::env::current_exe()?;
    if sudo {
        let mut command = Command::new("sudo");
        return Ok(spawn_piped(
            command.arg(us).args([LOCAL_AGENT, "link", "ssh"]).stderr(Stdio::piped()),
        )?);
    }
    let mut command = Command::new(us);
    command.arg(LOCAL_AGENT);
    let (child, socket) = boardperf_agent::local::spawn(command)?;
    let channel =
        Channel { from: Box::new(BufReader::new(socket.try_clone()?)), to: Box::new(socket) };
    Ok((AgentProcess::new(child), channel))
}

#[cfg(not(target_os = "linux"))]
fn spawn_local(_sudo: bool) -> Result<(AgentProcess, Channel)> {
    bail!(Problem::new("only Linux can be profiled").help("name a board with --target"))
}

fn spawn_piped(command: &mut Command) -> io::Result<(AgentProcess, Channel)> {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (from, to) =
        child.stdout.take().zip(child.stdin.take()).ok_or(io::ErrorKind::NotConnected)?;
    Ok((
        AgentProcess::new(child),
        Channel { from: Box::new(BufReader::new(from)), to: Box::new(to) },
    ))
}

fn greet(
    process: &mut AgentProcess,
    mut channel: Channel,
    agents: Vec<Agent>,
    target: &str,
) -> Result<(Welcome, Channel)> {
    let (report, reports) = mpsc::channel();
    let interrupt = report.clone();
    let _listener =
        signals::listen(move |_| drop(interrupt.send(Err(Problem::new("interrupted").into()))))?;
    thread::spawn(move || {
        let welcome = bootstrap::converse(&mut channel.from, &mut channel.to, &agents);
        let _ = report.send(welcome.map(|welcome| (welcome, channel)));
    });
    let mut shown = Vec::new();
    loop {
        match reports.recv_timeout(SLOW_LOGIN) {
            Ok(Err(error)) if error.is::<io::Error>() => {
                let (status, said) = process.post_mortem();
                bail!(ssh::explain(target, status.and_then(|status| status.code()), said));
            }
            Ok(result) => return result,
            Err(RecvTimeoutError::Disconnected) => bail!("the login was abandoned"),
            Err(RecvTimeoutError::Timeout) => {
                let said = process.said();
                said.iter()
                    .filter(|line| !shown.contains(*line))
                    .for_each(|line| diagnostics::say("ssh", line));
                shown = said;
            }
        }
    }
}
