//! The agent's command line. The host writes it, so it is too small to deserve clap's size.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::process::ExitCode;

use crate::session::{self, Quic};
use crate::sys;

const USAGE: &str = "\
boardperf-agent is the part of boardperf that runs on the board.
`boardperf record --target USER@HOST` on a workstation uploads and starts it.";

pub fn main(arguments: impl Iterator<Item = OsString>) -> ExitCode {
    let arguments: Vec<_> = arguments.map(|word| word.to_string_lossy().into_owned()).collect();
    let words: Vec<_> = arguments.iter().map(String::as_str).collect();
    let served = match words[..] {
        ["--version"] => {
            println!("boardperf-agent {}", env!("CARGO_PKG_VERSION"));
            Ok(())
        }
        ["link", "ssh"] => over_stdio(Quic::Off),
        ["link", "quic"] => over_stdio(Quic::DefaultPort),
        ["link", "quic", port] => number(port).and_then(|port| over_stdio(Quic::Port(port))),
        ["link", "socket", fd] => {
            number(fd).and_then(sys::process::passed_socket).and_then(|socket| {
                let socket = File::from(OwnedFd::from(socket));
                session::serve(socket.try_clone()?, socket, Quic::Off)
            })
        }
        _ => Err(io::Error::other(USAGE)),
    };
    served.map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn over_stdio(quic: Quic) -> io::Result<()> {
    // Plain files, because the standard output would split messages at each line break.
    let input = io::stdin().as_fd().try_clone_to_owned()?;
    let output = io::stdout().as_fd().try_clone_to_owned()?;
    session::serve(input.into(), output.into(), quic)
}

fn number<T: std::str::FromStr>(text: &str) -> io::Result<T> {
    text.parse().map_err(|_| io::Error::other(USAGE))
}
