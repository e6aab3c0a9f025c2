//! From the flags to a running agent and a transport.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use boardperf_link::quic::{Connection, Dialer};
use boardperf_link::{KeyPair, Pipes, Trust, framing};
use boardperf_wire::{Knock, Listener, Problem};

use super::agents::Agents;
use super::args::{TargetArgs, TransportChoice};
use super::door::{Door, Entered};
use super::served::{self, Served};
use super::signals;
use super::ssh::Ssh;

/// With `--transport quic` there is no alternative to hurry to.
const QUIC_PATIENCE: Duration = Duration::from_secs(5);

pub struct Connected {
    pub door: Door,
    pub entered: Entered,
    /// Beside the login, where UDP gets through.
    pub quic: Option<(Dialer, Connection)>,
    pub transport: Transport,
}

pub enum Transport {
    Quic,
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
            Self::Quic => "quic",
            Self::Ssh(_) => "ssh",
            Self::Local { .. } => "local",
        }
    }
}

pub fn connect(args: &TargetArgs) -> Result<Connected> {
    let (door, transport) = match args
        .remote()
        .map(|target| (target, target.strip_prefix(served::SCHEME)))
    {
        None => (Door::Local { sudo: args.sudo }, Transport::Local { shares_stdio: !args.sudo }),
        Some((_, Some(_))) if args.sudo || args.transport == TransportChoice::Ssh => {
            bail!(
                Problem::new("--sudo and --transport ssh need a board with ssh")
                    .help("leave them out for a quic:// target")
            )
        }
        Some((_, Some(address))) => {
            (Door::Served(Served::new(address, args.port)?), Transport::Quic)
        }
        Some((target, None)) => ssh_door(target, args)?,
    };
    let (cancelled, start) = (Arc::new(AtomicBool::new(false)), Instant::now());
    let cancel = cancelled.clone();
    let listening = signals::listen(move |_| cancel.store(true, Relaxed))?;
    let mut entered = door.enter(Knock::Start, &cancelled)?;
    drop(listening);

    let (Door::Ssh { ssh, .. }, Some(listener)) = (&door, entered.welcome.listener.take()) else {
        return Ok(Connected { door, entered, quic: None, transport });
    };
    let patience = match args.transport {
        TransportChoice::Quic => QUIC_PATIENCE,
        // A login takes more round trips and arithmetic than a QUIC handshake, on any link.
        _ => start.elapsed().clamp(Duration::from_millis(300), Duration::from_millis(1500)),
    };
    match listener.and_then(|listener| dial(ssh, &listener, &mut entered.pipes, patience)) {
        Ok(quic) => Ok(Connected { door, entered, quic: Some(quic), transport: Transport::Quic }),
        Err(problem) if args.transport == TransportChoice::Quic => bail!(problem),
        Err(problem) => {
            Ok(Connected { door, entered, quic: None, transport: Transport::Ssh(Some(problem)) })
        }
    }
}

fn ssh_door(target: &str, args: &TargetArgs) -> Result<(Door, Transport)> {
    let loading = thread::spawn(Agents::find);
    let ssh = Ssh::new(target)?;
    let obstacle =
        ssh.direct_host().err().map(|why| Problem::new(format!("QUIC cannot be used: {why}")));
    let (offer_quic, reason) = match (args.transport, obstacle) {
        (TransportChoice::Quic, Some(problem)) => bail!(problem.help("use --transport ssh")),
        (TransportChoice::Ssh, _) => (false, None),
        (_, obstacle) => (obstacle.is_none(), obstacle),
    };
    let agents = loading.join().unwrap_or_default().into();
    Ok((Door::Ssh { ssh, args: args.clone(), agents, offer_quic }, Transport::Ssh(reason)))
}

fn dial(
    ssh: &Ssh,
    listener: &Listener,
    login: &mut Pipes,
    patience: Duration,
) -> Result<(Dialer, Connection), Problem> {
    let mut attempt = || {
        let key = KeyPair::generate()?;
        framing::write(&mut login.to, &key.public())?;
        let dialer = Dialer::new(ssh.addresses(listener.port)?, &key, Trust::only(listener.key))?;
        dialer.connect(patience).map(|connection| (dialer, connection))
    };
    attempt().map_err(|error| {
        let host = ssh.direct_host().unwrap_or_default();
        Problem::new(format!("cannot reach the agent at {host}, UDP port {}: {error}", listener.port))
            .help("let that port through the firewall, choose another with --port, or use --transport ssh")
    })
}
