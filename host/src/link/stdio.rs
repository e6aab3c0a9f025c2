//! The host's ends of a remote command's standard streams.

use std::io::{self, Read, Write};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};

use boardperf_link::{Sender, Window};
use boardperf_wire::{OutputStream, Request, Stdio, TerminalSize};
use terminal_size::{Height, Width, terminal_size_of};

/// Asks for a terminal on the board wherever we have one here.
pub fn like_ours() -> Stdio {
    let size = |(Width(columns), Height(rows))| TerminalSize { rows, columns };
    Stdio::Relayed {
        stdout: terminal_size_of(io::stdout()).map(size),
        stderr: terminal_size_of(io::stderr()).map(size),
    }
}

/// Sends our standard input until it ends or the window closes.
pub fn send_input(sender: Sender<Request>, window: Arc<Window>) {
    thread::spawn(move || {
        let mut piece = vec![0; 32 << 10];
        loop {
            wait_for_foreground();
            let length = io::stdin().read(&mut piece).unwrap_or(0);
            if !window.reserve(length) {
                break;
            }
            sender.send(Request::Input(piece[..length].to_vec()));
            if length == 0 {
                break;
            }
        }
    });
}

/// Reading a terminal from the background would stop us, even if the command never reads.
pub fn wait_for_foreground() {
    #[cfg(unix)]
    while rustix::termios::tcgetpgrp(io::stdin())
        .is_ok_and(|group| group != rustix::process::getpgrp())
    {
        thread::sleep(std::time::Duration::from_millis(200));
    }
}

/// Writes one output from its own thread, so a slow reader holds up nothing else.
pub struct Output {
    pieces: mpsc::Sender<Vec<u8>>,
    writer: JoinHandle<()>,
}

impl Output {
    pub fn start(stream: OutputStream, sender: Sender<Request>) -> Self {
        let (pieces, taken) = mpsc::channel::<Vec<u8>>();
        let mut out: Box<dyn Write + Send> = match stream {
            OutputStream::Stdout => Box::new(io::stdout()),
            OutputStream::Stderr => Box::new(io::stderr()),
        };
        let writer = thread::spawn(move || {
            for piece in taken {
                if out.write_all(&piece).and_then(|()| out.flush()).is_err() {
                    return sender.send(Request::OutputClosed(stream));
                }
                sender.send(Request::OutputWritten { stream, bytes: piece.len() });
            }
        });
        Self { pieces, writer }
    }

    pub fn write(&self, bytes: Vec<u8>) {
        let _ = self.pieces.send(bytes);
    }

    /// Waits until everything is written.
    pub fn finish(self) {
        drop(self.pieces);
        let _ = self.writer.join();
    }
}
