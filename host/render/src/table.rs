//! Aligned columns under perf's dotted titles.

use std::io::{self, Write};

use boardperf_wire::printable;

/// One very long name must not push every row's later columns off the screen.
const MAX_PADDING: usize = 60;

#[derive(Debug, Clone, Copy)]
pub enum Align {
    Left,
    /// With its least width.
    Right(usize),
}

pub struct Table {
    columns: Vec<(Align, usize)>,
    /// Row after row, the titles first.
    cells: Vec<String>,
    /// With one, cells are not padded, and a dot stands for it inside them.
    separator: Option<String>,
}

impl Table {
    pub fn new<'a>(
        titles: impl Iterator<Item = (&'a str, Align)>,
        separator: Option<String>,
    ) -> Self {
        let (titles, aligns): (Vec<_>, Vec<_>) = titles.unzip();
        let least = |align| if let Align::Right(width) = align { width } else { 0 };
        let columns = aligns.into_iter().map(|align| (align, least(align))).collect();
        let mut table = Self { columns, cells: Vec::new(), separator };
        table.push(titles.into_iter().map(String::from));
        table
    }

    pub fn push(&mut self, row: impl Iterator<Item = String>) {
        for ((_, width), cell) in self.columns.iter_mut().zip(row) {
            let cell = match &self.separator {
                Some(separator) => printable(cell.trim()).replace(separator, "."),
                None => printable(&cell).into_owned(),
            };
            *width = cell.chars().count().min(MAX_PADDING).max(*width);
            self.cells.push(cell);
        }
    }

    pub fn write_titles(&self, out: &mut impl Write) -> io::Result<()> {
        self.write_line(out, "# ", &self.cells[..self.columns.len()])?;
        if self.separator.is_none() {
            let dots: Vec<_> = self.columns.iter().map(|&(_, width)| ".".repeat(width)).collect();
            self.write_line(out, "# ", &dots)?;
            writeln!(out, "#")?;
        }
        Ok(())
    }

    pub fn write_row(&self, out: &mut impl Write, row: usize) -> io::Result<()> {
        let cells = &self.cells[(row + 1) * self.columns.len()..][..self.columns.len()];
        self.write_line(out, if self.separator.is_some() { "" } else { "  " }, cells)
    }

    fn write_line(&self, out: &mut impl Write, margin: &str, cells: &[String]) -> io::Result<()> {
        if let Some(separator) = &self.separator {
            return writeln!(out, "{margin}{}", cells.join(separator));
        }
        for (index, (cell, &(align, width))) in cells.iter().zip(&self.columns).enumerate() {
            let gap = if index == 0 { margin } else { "  " };
            match align {
                Align::Right(_) => write!(out, "{gap}{cell:>width$}")?,
                Align::Left if index + 1 == cells.len() => write!(out, "{gap}{cell}")?,
                Align::Left => write!(out, "{gap}{cell:width$}")?,
            }
        }
        writeln!(out)
    }
}
