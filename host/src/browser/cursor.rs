//! The chosen row of a long list, and the rows in view around it.

use std::ops::Range;

use ratatui::crossterm::event::KeyCode;

#[derive(Default)]
pub struct Cursor {
    pub row: usize,
    top: usize,
    /// As last drawn.
    height: usize,
}

impl Cursor {
    /// False if the key is not one that scrolls.
    pub fn scroll(&mut self, key: KeyCode, rows: usize) -> bool {
        let row = match key {
            KeyCode::Up | KeyCode::Char('k') => self.row.saturating_sub(1),
            KeyCode::Down | KeyCode::Char('j') => self.row + 1,
            KeyCode::PageUp => self.row.saturating_sub(self.height),
            KeyCode::PageDown => self.row + self.height,
            KeyCode::Home | KeyCode::Char('g') => 0,
            KeyCode::End | KeyCode::Char('G') => rows,
            _ => return false,
        };
        self.row = row.min(rows.saturating_sub(1));
        true
    }

    /// Scrolls by a little to keep up with the cursor, and puts it in the middle after a leap.
    pub fn visible(&mut self, rows: usize, height: usize) -> Range<usize> {
        self.height = height;
        self.row = self.row.min(rows.saturating_sub(1));
        if self.row + 1 < self.top || self.row > self.top + height {
            self.top = self.row.saturating_sub(height / 2);
        }
        self.top = self
            .top
            .max((self.row + 1).saturating_sub(height))
            .min(self.row)
            .min(rows.saturating_sub(height));
        self.top..rows.min(self.top + height)
    }
}
