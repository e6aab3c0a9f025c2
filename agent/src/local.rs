//! Starts an agent on the host's own machine.

use std::io;
use std::os::unix::net::UnixStream;
use std::process::{Child, Command};

use crate::sys;

/// `command` must lead to [`crate::main`]. The link is a socket of its own, which leaves the
/// standard streams for the profiled program to inherit.
pub fn spawn(mut command: Command) -> io::Result<(Child, UnixStream)> {
    let (ours, theirs) = UnixStream::pair()?;
    let number = sys::process::pass_socket(&mut command, theirs);
    Ok((command.args(["link", "socket", &number.to_string()]).spawn()?, ours))
}
