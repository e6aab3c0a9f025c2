//! A command's standard streams, carried as messages.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;
use std::process::Command;
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};

use boardperf_link::Window;
use boardperf_wire::{Message, OutputStream, TerminalSize};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, OptionalActions, OutputModes, Winsize};

use crate::outbox::Outbox;
use crate::stop::Stop;

const PIECE_BYTES: usize = 32 << 10;

pub struct Relay {
    input: mpsc::Sender<Vec<u8>>,
    windows: [Arc<Window>; 2],
    outputs: Vec<JoinHandle<()>>,
    command_ended: Stop,
}

impl Relay {
    pub(super) fn attach(
        command: &mut Command,
        terminals: [Option<TerminalSize>; 2],
        outbox: &Outbox,
    ) -> io::Result<Self> {
        let (stdin, input) = io::pipe()?;
        command.stdin(stdin);
        let mut relay = Self {
            input: feed(input, outbox.clone()),
            windows: Default::default(),
            outputs: Vec::new(),
            command_ended: Stop::new()?,
        };
        // Two streams on one terminal stay one stream, which keeps their order.
        let shared = terminals[0].is_some() && terminals[1].is_some();
        let (ours, theirs) = channel(terminals[0])?;
        relay.forward(OutputStream::Stdout, ours, outbox);
        if shared {
            command.stderr(theirs.try_clone()?);
        } else {
            let (ours, theirs) = channel(terminals[1])?;
            relay.forward(OutputStream::Stderr, ours, outbox);
            command.stderr(theirs);
        }
        command.stdout(theirs);
        Ok(relay)
    }

    /// Empty `bytes` close the command's input.
    pub fn input(&self, bytes: Vec<u8>) {
        let _ = self.input.send(bytes);
    }

    pub fn window(&self, stream: OutputStream) -> &Window {
        &self.windows[stream as usize]
    }

    /// Sends what the command wrote before it ended, and then calls `done`. That takes
    /// acknowledgements, which the caller must go on passing to the windows.
    pub fn drain(&mut self, done: impl FnOnce() + Send + 'static) {
        self.command_ended.request();
        let outputs = std::mem::take(&mut self.outputs);
        thread::spawn(move || {
            outputs.into_iter().for_each(|output| drop(output.join()));
            done();
        });
    }

    fn forward(&mut self, stream: OutputStream, mut source: File, outbox: &Outbox) {
        let (window, ended) = (self.windows[stream as usize].clone(), self.command_ended.clone());
        let outbox = outbox.clone();
        self.outputs.push(thread::spawn(move || {
            let mut piece = vec![0; PIECE_BYTES];
            // A daemon left behind may write for ever. A pipe holds at most this much.
            let mut left_after_end: usize = 1 << 20;
            while left_after_end > 0 && ended.wait_readable(&source) {
                let Ok(length @ 1..) = source.read(&mut piece) else { break };
                if !window.reserve(length) {
                    break;
                }
                outbox.send(Message::Output { stream, bytes: piece[..length].to_vec() });
                if ended.is_requested() {
                    left_after_end = left_after_end.saturating_sub(length);
                }
            }
        }));
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.command_ended.request();
        self.windows.iter().for_each(|window| window.close());
    }
}

fn feed(mut pipe: io::PipeWriter, outbox: Outbox) -> mpsc::Sender<Vec<u8>> {
    let (input, pieces) = mpsc::channel::<Vec<u8>>();
    thread::spawn(move || {
        for piece in pieces {
            if piece.is_empty() || pipe.write_all(&piece).is_err() {
                break;
            }
            outbox.send(Message::InputWritten { bytes: piece.len() });
        }
    });
    input
}

/// Our end and the command's. An image without `/dev/pts` gets a pipe.
fn channel(terminal: Option<TerminalSize>) -> io::Result<(File, OwnedFd)> {
    if let Some(ends) = terminal.and_then(|size| pseudo_terminal(size).ok()) {
        return Ok(ends);
    }
    let (ours, theirs) = io::pipe()?;
    Ok((OwnedFd::from(ours).into(), theirs.into()))
}

fn pseudo_terminal(size: TerminalSize) -> io::Result<(File, OwnedFd)> {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let ours = pty::openpt(flags)?;
    pty::unlockpt(&ours)?;
    let theirs = pty::ioctl_tiocgptpeer(&ours, flags)?;
    // The host's terminal does the translating; doing it here as well would double each CR.
    let mut settings = termios::tcgetattr(&theirs)?;
    settings.output_modes.remove(OutputModes::OPOST);
    termios::tcsetattr(&theirs, OptionalActions::Now, &settings)?;
    let size = Winsize { ws_row: size.rows, ws_col: size.columns, ws_xpixel: 0, ws_ypixel: 0 };
    termios::tcsetwinsize(&theirs, size)?;
    Ok((ours.into(), theirs))
}
