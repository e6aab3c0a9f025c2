//! The terminal as a whole screen.

use std::io::{self, IsTerminal};
use std::time::Duration;

use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::{DefaultTerminal, Frame};

/// Gives the terminal back as it was when dropped, and on a panic.
pub struct Screen(DefaultTerminal);

impl Screen {
    pub fn open() -> io::Result<Self> {
        ratatui::try_init().map(Self)
    }

    /// Follows the terminal's size, and writes only the cells that changed.
    pub fn draw(&mut self, render: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.0.draw(render).map(drop)
    }

    /// The next key, if one is pressed within `patience`. A resize ends the wait too.
    pub fn key(&mut self, patience: Duration) -> io::Result<Option<KeyEvent>> {
        let event = event::poll(patience)?.then(event::read).transpose()?;
        Ok(event.as_ref().and_then(Event::as_key_press_event))
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // The terminal may be gone, and then nobody is left to tell.
        let _ = ratatui::try_restore();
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
