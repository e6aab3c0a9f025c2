//! The terminal as a whole screen.

use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::{DefaultTerminal, Frame};

/// Gives the terminal back as it was when dropped, and on a panic.
pub struct Screen {
    /// Its own `drop` would panic once the terminal is gone.
    terminal: ManuallyDrop<DefaultTerminal>,
    events: Receiver<Event>,
}

impl Screen {
    pub fn open() -> io::Result<Self> {
        let terminal = ManuallyDrop::new(ratatui::try_init()?);
        // On a terminal that was closed, crossterm's read never returns, so it gets a thread.
        let (sender, events) = mpsc::channel();
        thread::spawn(move || while event::read().is_ok_and(|event| sender.send(event).is_ok()) {});
        Ok(Self { terminal, events })
    }

    /// Follows the terminal's size, and writes only the cells that changed.
    pub fn draw(&mut self, render: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.terminal.draw(render).map(drop)
    }

    /// The next key, if one is pressed within `patience`. A resize ends the wait too.
    pub fn key(&mut self, patience: Duration) -> io::Result<Option<KeyEvent>> {
        match self.events.recv_timeout(patience) {
            Ok(event) => Ok(event.as_key_press_event()),
            Err(RecvTimeoutError::Timeout) if io::stdin().is_terminal() => Ok(None),
            Err(_) => Err(io::Error::new(io::ErrorKind::BrokenPipe, "the terminal is gone")),
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // The terminal may be gone, and then nobody is left to tell.
        let _ = (self.terminal.show_cursor(), ratatui::try_restore());
    }
}

/// Whether a person is at a terminal that can show a screen.
pub fn is_interactive() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

/// A screen gets Ctrl-C as a key, not as a signal.
pub fn is_quit(key: &KeyEvent) -> bool {
    let has_control = key.modifiers.contains(KeyModifiers::CONTROL);
    matches!((key.code, has_control), (KeyCode::Char('q'), false) | (KeyCode::Char('c'), true))
}
