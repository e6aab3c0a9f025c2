//! `boardperf-agent serve`: stands in for ssh on an image that has the agent built in.
//!
//! It only checks keys. Each connection gets an agent of its own, as from a login, and this
//! process copies bytes between the two.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::{fs, thread};

use boardperf_link::quic::{self, Connection};
use boardperf_link::{KeyPair, Trust, framing};
use boardperf_wire::{DEFAULT_PORT, Knock, PublicKey};

use crate::upload;

pub struct Settings {
    pub key: PathBuf,
    pub hosts: PathBuf,
    pub port: u16,
    pub allow_commands: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            key: "/var/lib/boardperf/key".into(),
            hosts: "/etc/boardperf/hosts".into(),
            port: DEFAULT_PORT,
            allow_commands: false,
        }
    }
}

impl Settings {
    pub fn key(&self) -> io::Result<KeyPair> {
        KeyPair::load_or_create(&self.key).map_err(|error| {
            io::Error::other(format!(
                "cannot use the key {}: {error}\n help: name a lasting, writable place with --key",
                self.key.display()
            ))
        })
    }
}

pub fn run(settings: &Settings) -> io::Result<()> {
    let hosts = read_hosts(&settings.hosts)?;
    let key = settings.key()?;
    let port = settings.port;
    let socket = quic::bind(port).map_err(|error| {
        io::Error::other(format!(
            "cannot listen on UDP port {port}: {error}\n help: choose another with --port"
        ))
    })?;
    let (count, port, allow_commands) =
        (hosts.len(), socket.local_addr()?.port(), settings.allow_commands);
    let admit = move |connection| drop(admit(connection, allow_commands));
    let _listening = quic::listen(socket, &key, Arc::new(Trust::Keys(hosts)), admit)?;
    let commands =
        if allow_commands { "who may run commands" } else { "who may measure but run nothing" };
    let _ = writeln!(io::stderr(), "serving UDP port {port} to {count} listed host(s), {commands}");
    loop {
        thread::park();
    }
}

fn admit(Connection { mut pipes, traffic }: Connection, allow_commands: bool) -> io::Result<()> {
    let mut command = Command::new(std::env::current_exe()?);
    match framing::read(&mut pipes.from)? {
        Knock::Start => command.args([
            "link",
            "served",
            if allow_commands { "commands" } else { "no-commands" },
        ]),
        Knock::Resume(session) => command.args(["link", "resume", &session.to_string()]),
    };
    // One socket for both ways, so that a lost connection closes both at once, as under ssh.
    let (ours, theirs) = std::os::unix::net::UnixStream::pair()?;
    let stdio = |socket| Stdio::from(std::os::fd::OwnedFd::from(socket));
    let mut agent = command.stdin(stdio(theirs.try_clone()?)).stdout(stdio(theirs)).spawn()?;
    drop(command);
    thread::scope(|scope| {
        scope.spawn(|| {
            let _ = io::copy(&mut &ours, &mut pipes.to);
            // Ends the stream after its last byte; the host then closes the connection.
            drop(pipes.to);
        });
        let _ = io::copy(&mut pipes.from, &mut &ours);
        let _ = ours.shutdown(std::net::Shutdown::Both);
        traffic.close();
    });
    if !agent.wait()?.success() {
        upload::remove_abandoned(&upload::home(true)?);
    }
    Ok(())
}

fn read_hosts(path: &Path) -> io::Result<Vec<PublicKey>> {
    let hosts = fs::read(path)
        .map_err(|error| error.to_string())
        .and_then(|bytes| parse_hosts(&String::from_utf8_lossy(&bytes)));
    hosts.map_err(|why| {
        let help = "put there what `boardperf key` prints on each workstation, one to a line";
        io::Error::other(format!("cannot use {}: {why}\n help: {help}", path.display()))
    })
}

/// A key starts each line; anything after it, or after `#`, is a comment.
fn parse_hosts(text: &str) -> Result<Vec<PublicKey>, String> {
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
    let words = lines.filter_map(|(number, line)| {
        Some((number, line.split('#').next()?.split_whitespace().next()?))
    });
    let keys = words.map(|(number, word)| {
        word.parse()
            .map_err(|_| format!("line {number} does not start with a key of 64 hex digits"))
    });
    let keys: Vec<_> = keys.collect::<Result<_, _>>()?;
    if keys.is_empty() { Err("it lists no host".into()) } else { Ok(keys) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hosts_are_read_as_people_save_them() {
        let text = format!(
            "\u{feff}# lab\r\n\r\n  {} desk\r\n{}# bench\r\n",
            "AB".repeat(32),
            "01".repeat(32)
        );
        assert_eq!(parse_hosts(&text), Ok(vec![PublicKey([0xab; 32]), PublicKey([1; 32])]));
        assert!(parse_hosts("\nssh-ed25519 AAAA").unwrap_err().contains("line 2"));
        assert!(parse_hosts("# nobody").is_err());
    }
}
