//! An error or a warning in the form users see it.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use crate::printable;

/// What went wrong, what was observed, and what to do next.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct Problem {
    pub message: String,
    pub notes: Vec<String>,
    pub help: Option<String>,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), notes: Vec::new(), help: None }
    }

    /// For a terminal, under a label such as `error`.
    pub fn write(&self, level: &str, out: &mut dyn Write) -> io::Result<()> {
        let notes = self.notes.iter().map(|note| ("note", note));
        let help = self.help.iter().map(|help| ("help", help));
        let width = level.len();
        for (label, text) in [(level, &self.message)].into_iter().chain(notes).chain(help) {
            for (row, line) in text.lines().map(printable).enumerate() {
                match row {
                    0 => writeln!(out, "{label:>width$}: {line}")?,
                    _ => writeln!(out, "{:width$}  {line}", "")?,
                }
            }
        }
        Ok(())
    }

    #[must_use]
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }
}
