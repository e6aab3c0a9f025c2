//! The agent's command line, which is too small to deserve clap's size.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::process::ExitCode;

use crate::alone::{self, Task};
use crate::session::{self, Login, Options, Quic};
use crate::{serve, sys, upload};

const USAGE: &str = "\
boardperf-agent is the part of boardperf that runs on the board.
`boardperf record --target USER@HOST` on a workstation uploads and starts it over ssh.

On an image without ssh:
  boardperf-agent serve [OPTIONS]    Accept the listed workstations, as --target quic://HOST
      --hosts FILE        Their keys, one to a line [default: /etc/boardperf/hosts]
      --key FILE          This board's key, made on first use [default: /var/lib/boardperf/key]
      --port UDP_PORT     [default: 7447]
      --allow-commands    Let them upload and run programs, as the agent's user
  boardperf-agent key [--key FILE]   Print this board's public key";

pub fn main(arguments: impl Iterator<Item = OsString>) -> ExitCode {
    let raw: Vec<_> = arguments.collect();
    let arguments: Vec<_> = raw.iter().map(|word| word.to_string_lossy()).collect();
    let words: Vec<&str> = arguments.iter().map(AsRef::as_ref).collect();
    let result = match &words[..] {
        ["--help" | "-h", ..] | [_, "--help" | "-h", ..] => {
            writeln!(io::stdout(), "{USAGE}\n\n{}", alone::USAGE)
        }
        ["record", ..] => return alone::run(Task::Record, &raw[1..]),
        ["stat", ..] => return alone::run(Task::Stat, &raw[1..]),
        ["ddr", ..] => return alone::run(Task::Ddr, &raw[1..]),
        ["--version"] => writeln!(io::stdout(), "boardperf-agent {}", env!("CARGO_PKG_VERSION")),
        ["link", how @ ..] => link(how),
        ["serve", options @ ..] => {
            serve_settings(options).and_then(|settings| serve::run(&settings))
        }
        ["key", options @ ..] => {
            serve_settings(options).and_then(|it| writeln!(io::stdout(), "{}", it.key()?.public()))
        }
        _ => Err(misuse(&words)),
    };
    if let Err(error) = &result {
        let _ = writeln!(io::stderr(), "error: {error}");
    }
    if result.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// What the host, or `serve`, starts.
fn link(how: &[&str]) -> io::Result<()> {
    let uploaded = |quic| Options { quic, allow_commands: true, built_in: false };
    let options = match *how {
        ["ssh"] => uploaded(Quic::Off),
        ["quic"] => uploaded(Quic::DefaultPort),
        ["quic", port] => uploaded(Quic::Port(number(port)?)),
        ["served", leave] => {
            Options { quic: Quic::Off, allow_commands: leave == "commands", built_in: true }
        }
        ["resume", session] => return session::hand_over(number(session)?, stdio()?),
        ["tidy"] => return upload::home(false).map(|home| upload::remove_abandoned(&home)),
        ["socket", fd] => {
            let socket = File::from(OwnedFd::from(sys::process::passed_socket(number(fd)?)?));
            return session::serve(
                Login { input: socket.try_clone()?, output: socket },
                uploaded(Quic::Off),
            );
        }
        _ => return Err(misuse(how)),
    };
    session::serve(stdio()?, options)
}

/// As plain files, because the standard output would split messages at each line break.
fn stdio() -> io::Result<Login> {
    let input = io::stdin().as_fd().try_clone_to_owned()?.into();
    Ok(Login { input, output: io::stdout().as_fd().try_clone_to_owned()?.into() })
}

fn serve_settings(options: &[&str]) -> io::Result<serve::Settings> {
    let mut settings = serve::Settings::default();
    let mut words = options
        .iter()
        .flat_map(|word| word.splitn(if word.starts_with("--") { 2 } else { 1 }, '='));
    while let Some(option) = words.next() {
        let mut value =
            || words.next().ok_or_else(|| io::Error::other(format!("{option} needs a value")));
        match option {
            "--hosts" => settings.hosts = value()?.into(),
            "--key" => settings.key = value()?.into(),
            "--port" => settings.port = number(value()?)?,
            "--allow-commands" => settings.allow_commands = true,
            _ => return Err(misuse(&[option])),
        }
    }
    Ok(settings)
}

fn number<T: std::str::FromStr>(text: &str) -> io::Result<T> {
    text.parse().map_err(|_| io::Error::other(format!("`{text}` is not a number in range")))
}

fn misuse(words: &[&str]) -> io::Error {
    let what = words
        .first()
        .map_or("no command was given".into(), |word| format!("`{word}` is not understood"));
    io::Error::other(format!("{what}\n\n{USAGE}\n\n{}", alone::USAGE))
}
