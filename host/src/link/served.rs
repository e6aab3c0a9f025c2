//! Reaches `boardperf-agent serve`, on a board without ssh: `--target quic://HOST[:PORT]`.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use boardperf_link::quic::{Connection, Dialer};
use boardperf_link::{KeyPair, Trust, framing};
use boardperf_wire::{DEFAULT_PORT, Knock, Problem};
use etcetera::BaseStrategy;

use crate::diagnostics;

pub const SCHEME: &str = "quic://";
const PATIENCE: Duration = Duration::from_secs(5);

pub struct Served {
    /// `HOST:PORT`, under which its key is kept.
    name: String,
    dialer: Dialer,
    trust: Arc<Trust>,
    known_boards: PathBuf,
}

/// The key by which served boards know this user.
pub fn host_key() -> Result<KeyPair> {
    let path = config_folder()?.join("key");
    KeyPair::load_or_create(&path).with_context(|| format!("cannot use the key {}", path.display()))
}

fn config_folder() -> Result<PathBuf, Problem> {
    let named = std::env::var_os("BOARDPERF_CONFIG_DIR").filter(|value| !value.is_empty());
    let usual = || Some(etcetera::choose_base_strategy().ok()?.config_dir().join("boardperf"));
    let folder = named.map(PathBuf::from).or_else(usual);
    folder.ok_or_else(|| {
        Problem::new("there is no home folder to keep keys in").help("set BOARDPERF_CONFIG_DIR")
    })
}

impl Served {
    pub fn new(address: &str, port: Option<u16>) -> Result<Self> {
        let address = address.trim_end_matches('/').to_lowercase();
        let has_port =
            address.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok());
        let name =
            if has_port { address } else { format!("{address}:{}", port.unwrap_or(DEFAULT_PORT)) };
        let addresses: Vec<SocketAddr> =
            name.to_socket_addrs().map(Iterator::collect).map_err(|error| {
                Problem::new(format!("cannot find {name}: {error}"))
                    .help("write --target quic://HOST[:PORT], with an IPv6 address in brackets")
            })?;
        let known_boards = config_folder()?.join("known_boards");
        let known = match fs::read_to_string(&known_boards) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
            read => read.with_context(|| format!("cannot read {}", known_boards.display()))?,
        };
        let lines = known.trim_start_matches('\u{feff}').lines().map(str::split_whitespace);
        let mut keys = lines.filter_map(|mut words| {
            words.next()?.eq_ignore_ascii_case(&name).then(|| words.next())
        });
        let trust = match keys.next().map(|key| key.unwrap_or_default().parse()) {
            None => Arc::new(Trust::FirstUse(Default::default())),
            Some(key) => Trust::only(key.with_context(|| {
                format!("the key of {name} in {} is damaged", known_boards.display())
            })?),
        };
        Ok(Self {
            dialer: Dialer::new(addresses, &host_key()?, trust.clone())?,
            name,
            trust,
            known_boards,
        })
    }

    pub fn knock(&self, knock: Knock) -> Result<Connection> {
        let mut connection =
            self.dialer.connect(PATIENCE).map_err(|error| self.explain_dial(&error))?;
        if let (Trust::FirstUse(seen), Knock::Start) = (&*self.trust, knock)
            && let Some(key) = seen.get()
        {
            let file = OpenOptions::new().append(true).create(true).open(&self.known_boards);
            file.and_then(|mut file| file.write_all(format!("\n{} {key}\n", self.name).as_bytes()))
                .with_context(|| format!("cannot write {}", self.known_boards.display()))?;
            let pinned = Problem::new(format!(
                "pinned the key of {} in {}",
                self.name,
                self.known_boards.display()
            ));
            diagnostics::note(
                &pinned
                    .help("to be sure of it, compare it with `boardperf-agent key` on the board"),
            );
        }
        framing::write(&mut connection.pipes.to, &knock)
            .map_err(|error| self.explain(&error.to_string()))?;
        Ok(connection)
    }

    /// For a connection that closed before any agent spoke.
    pub fn explain(&self, cause: &str) -> Problem {
        Problem::new(format!("{} did not let us in", self.name))
            .note(cause)
            .help("add what `boardperf key` prints to the board's /etc/boardperf/hosts, and restart the agent there")
    }

    fn explain_dial(&self, error: &io::Error) -> Problem {
        let name = &self.name;
        if error.to_string().contains("invalid peer certificate") {
            let help = format!(
                "if the board was reflashed, remove its line from {}",
                self.known_boards.display()
            );
            return Problem::new(format!("{name} does not have the key that is pinned for it"))
                .help(help);
        }
        Problem::new(format!("cannot reach {name} over QUIC: {error}"))
            .help("check that `boardperf-agent serve` runs there, and that its UDP port is open")
    }
}
