//! The live screen: keys, and what must wait until the terminal is given back.

mod draw;
mod history;

use std::fs::File;
use std::io::{self, Seek, Write};
use std::time::Duration;

use anyhow::Result;
use boardperf_wire::{Board, OutputStream, Problem, printable};
use ratatui::crossterm::event::KeyCode;

use super::Sink;
use super::traffic::{Gauge, Snapshot};
use crate::diagnostics;
use crate::terminal::{self, Screen};
use history::History;

pub struct Live {
    screen: Screen,
    view: View,
    /// While paused, what has arrived since.
    hidden: Option<History>,
    /// What the command printed.
    output: Option<File>,
}

/// All that is drawn.
struct View {
    title: String,
    history: History,
    /// The master in the chart; the total if none.
    selected: Option<String>,
    gauges: Vec<Gauge>,
    notes: Vec<Problem>,
    is_paused: bool,
}

impl Live {
    pub fn open(board: &Board, interval: f64) -> Result<Self> {
        let title = printable(if board.model.is_empty() { &board.hostname } else { &board.model })
            .to_string();
        let history = History::new(interval);
        let view = View {
            title,
            history,
            selected: None,
            gauges: Vec::new(),
            notes: Vec::new(),
            is_paused: false,
        };
        Ok(Self { screen: Screen::open()?, view, hidden: None, output: None })
    }

    pub fn close(self) -> Result<()> {
        drop(self.screen);
        if let Some(mut output) = self.output {
            output.rewind()?;
            io::copy(&mut output, &mut io::stdout())?;
        }
        self.view.notes.iter().for_each(diagnostics::note);
        Ok(())
    }

    fn pause(&mut self) {
        match self.hidden.take() {
            Some(history) => self.view.history = history,
            None => self.hidden = Some(self.view.history.clone()),
        }
        self.view.is_paused = self.hidden.is_some();
    }
}

impl Sink for Live {
    fn show(&mut self, snapshot: &Snapshot, gauges: &[Gauge]) -> Result<()> {
        self.hidden.as_mut().unwrap_or(&mut self.view.history).push(snapshot);
        gauges.clone_into(&mut self.view.gauges);
        Ok(())
    }

    fn note(&mut self, note: Problem) {
        self.view.notes.push(note);
    }

    fn output(&mut self, _: OutputStream, bytes: &[u8]) -> Result<()> {
        let file = self.output.take().map_or_else(tempfile::tempfile, Ok)?;
        Ok(self.output.insert(file).write_all(bytes)?)
    }

    fn tick(&mut self) -> Result<bool> {
        while let Some(key) = self.screen.key(Duration::ZERO)? {
            match key.code {
                _ if terminal::is_quit(&key) => return Ok(false),
                KeyCode::Down | KeyCode::Char('j') => self.view.select(1),
                KeyCode::Up | KeyCode::Char('k') => self.view.select(-1),
                KeyCode::Char(' ') => self.pause(),
                _ => {}
            }
        }
        self.screen.draw(|frame| draw::draw(frame, &self.view))?;
        Ok(true)
    }
}

impl View {
    fn select(&mut self, step: isize) {
        let ranked = self.history.ranked();
        let next = self.position(&ranked).saturating_add_signed(step);
        if let Some((_, line)) = ranked.get(next) {
            self.selected = Some(line.master.name.clone());
        }
    }

    fn position(&self, ranked: &[history::Ranked]) -> usize {
        let is_selected =
            |(_, line): &history::Ranked| Some(&line.master.name) == self.selected.as_ref();
        ranked.iter().position(is_selected).unwrap_or(0)
    }
}
