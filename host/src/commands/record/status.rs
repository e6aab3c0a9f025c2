//! The status line, on a row of the terminal that the command's output scrolls above.
//!
//! A local command writes to the terminal behind our back, so a line that is redrawn in place
//! would be mixed into its output. A scroll region keeps the two apart.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use indicatif::DecimalBytes;
use terminal_size::{Height, Width, terminal_size_of};

const REDRAW: Duration = Duration::from_millis(500);
const SAVE_CURSOR: &str = "\x1b7";
const RESTORE_CURSOR: &str = "\x1b8";

pub struct StatusLine {
    start: Instant,
    last: (Instant, u64),
    /// The row that is set aside.
    row: Option<u16>,
}

impl StatusLine {
    pub fn new(link_bytes: u64) -> Self {
        Self { start: Instant::now(), last: (Instant::now(), link_bytes), row: None }
    }

    /// Redraws now and then, if standard error is a terminal.
    pub fn update(&mut self, link_bytes: u64, transport: &str, progress: impl FnOnce() -> String) {
        let (drawn, bytes_then) = self.last;
        if drawn.elapsed() < REDRAW {
            return;
        }
        self.last = (Instant::now(), link_bytes);
        let capable = std::env::var_os("TERM").is_none_or(|name| name != "dumb");
        let size = terminal_size_of(io::stderr()).filter(|_| capable);
        let Some((Width(columns), Height(rows @ 3..))) = size else { return };

        let rate =
            DecimalBytes(((link_bytes - bytes_then) as f64 / drawn.elapsed().as_secs_f64()) as u64);
        let text = format!(
            " {:.0} s  {}  {transport} {rate}/s ",
            self.start.elapsed().as_secs_f64(),
            progress()
        );
        let text: String = text.chars().take(columns.into()).collect();
        let mut codes = String::new();
        if self.row.replace(rows) != Some(rows) {
            // Down and up again, which scrolls if the cursor was on the last row.
            codes = format!("\x1bD\x1b[A{SAVE_CURSOR}\x1b[1;{}r{RESTORE_CURSOR}", rows - 1);
        }
        write(&format!(
            "{codes}{SAVE_CURSOR}\x1b[{rows};1H\x1b[0m\x1b[2K\x1b[7m{text}\x1b[0m{RESTORE_CURSOR}"
        ));
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        if let Some(row) = self.row {
            write(&format!("{SAVE_CURSOR}\x1b[r\x1b[{row};1H\x1b[2K{RESTORE_CURSOR}"));
        }
    }
}

/// In one piece, so that the command's output cannot land inside it.
fn write(codes: &str) {
    let _ = io::stderr().write_all(codes.as_bytes());
}
