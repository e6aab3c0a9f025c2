//! The terminal browser that `top` and `report` share: a list of functions that open into their
//! callers, and each one's source and instructions.
//!
//! It borrows the profile for each call, and remembers rows by name, so the profile may change
//! between two refreshes. This file holds the state and the keys; `draw` shows them.

mod code;
mod cursor;
mod draw;
mod list;

use std::time::Duration;

use boardperf_annotate::Annotator;
use boardperf_profile::{Profile, Query, Reach, Split, Summary};
use ratatui::crossterm::event::{KeyCode, KeyEvent};

use crate::terminal::{self, Screen};
use code::Code;
use list::List;
pub use list::{Choices, Privilege};

pub struct Browser {
    query: Query,
    /// The first is the one in view.
    events: Vec<u32>,
    choices: Choices,
    annotator: Annotator,
    summary: Summary,
    list: List,
    /// The functions that were drilled into; the last is in view.
    trail: Vec<Code>,
    mode: Mode,
    /// Says why the last key did nothing.
    refusal: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Browsing,
    Searching,
    Help,
}

/// What became of a key.
#[derive(PartialEq, Eq)]
pub enum Handled {
    Yes,
    No,
    Quit,
}

/// What the command around the browser has to say.
pub struct Status<'a> {
    pub title: &'a str,
    /// The keys that the command itself takes, each with what it does.
    pub keys: &'a [(&'a str, &'a str)],
    /// Such as the profiled command's last line.
    pub remark: &'a str,
}

impl Browser {
    /// `events` must not be empty.
    pub fn new(
        profile: &Profile,
        mut query: Query,
        events: Vec<u32>,
        choices: Choices,
        annotator: Annotator,
    ) -> Self {
        query.reach = Reach::AnyFrame;
        let summary = query.summary(profile, events[0], Split::COMM);
        let (list, trail) = Default::default();
        let mut browser = Self {
            query,
            events,
            choices,
            annotator,
            summary,
            list,
            trail,
            mode: Mode::Browsing,
            refusal: None,
        };
        browser.list_again(profile);
        browser
    }

    /// Browses a capture until the user quits.
    pub fn run(mut self, profile: &Profile, title: &str) -> std::io::Result<()> {
        let mut screen = Screen::open()?;
        loop {
            screen.draw(|frame| {
                self.draw(frame, profile, &Status { title, keys: &[], remark: "" })
            })?;
            let key = screen.key(Duration::from_secs(1))?;
            if key.is_some_and(|key| self.key(profile, key) == Handled::Quit) {
                return Ok(());
            }
        }
    }

    /// Call when the profile has changed.
    pub fn refresh(&mut self, profile: &Profile) {
        self.summary = self.query.summary(profile, self.events[0], Split::COMM);
        self.list_again(profile);
        self.refresh_code(profile);
    }

    pub fn key(&mut self, profile: &Profile, key: KeyEvent) -> Handled {
        self.refusal = None;
        let is_typing = self.mode == Mode::Searching && key.modifiers.is_empty();
        match (self.mode, key.code) {
            (Mode::Help, KeyCode::Char('q')) => self.mode = Mode::Browsing,
            _ if terminal::is_quit(&key) && !is_typing => return Handled::Quit,
            (Mode::Help, _) => self.mode = Mode::Browsing,
            (Mode::Searching, code) => self.search_key(profile, code),
            (_, KeyCode::Char('?' | 'h') | KeyCode::F(1)) => self.mode = Mode::Help,
            (_, KeyCode::Char('e')) => {
                self.events.rotate_left(1);
                self.refresh(profile);
            }
            (_, code) if self.trail.is_empty() => return self.list_key(profile, code),
            (_, code) => return self.code_key(profile, code),
        }
        Handled::Yes
    }

    fn search_key(&mut self, profile: &Profile, key: KeyCode) {
        match key {
            KeyCode::Char(character) => self.choices.search.push(character),
            KeyCode::Backspace => drop(self.choices.search.pop()),
            KeyCode::Esc => (self.choices.search, self.mode) = (String::new(), Mode::Browsing),
            _ => self.mode = Mode::Browsing,
        }
        self.list.go_to_top();
        self.list_again(profile);
    }

    fn list_key(&mut self, profile: &Profile, key: KeyCode) -> Handled {
        if self.list.scroll(key) {
            return Handled::Yes;
        }
        let (choices, row) = (&mut self.choices, self.list.selected());
        match key {
            KeyCode::Enter | KeyCode::Char('+') => self.list.toggle(),
            KeyCode::Right => self.list.go_in(),
            KeyCode::Left => self.list.go_out(),
            KeyCode::Char('a') => self.annotate(profile),
            KeyCode::Char('/') => self.mode = Mode::Searching,
            KeyCode::Char('c') => choices.callees ^= true,
            KeyCode::Char('i') => choices.idle ^= true,
            KeyCode::Char('K') => choices.toggle_hidden(Privilege::Kernel),
            KeyCode::Char('U') => choices.toggle_hidden(Privilege::User),
            KeyCode::Char('s') => {
                choices.by_total ^= true;
                self.list.go_to_top();
            }
            KeyCode::Char('t') => {
                choices.comm = choices.comm.take().map_or(row.map(|row| row.comm.clone()), |_| None)
            }
            KeyCode::Char('d') => {
                let module = row
                    .and_then(|row| row.function)
                    .map(|id| self.summary.names.function(id).module);
                choices.module = module.filter(|_| choices.module.is_none());
            }
            KeyCode::Esc => choices.clear_filters(),
            _ => return Handled::No,
        }
        self.list_again(profile);
        Handled::Yes
    }

    fn code_key(&mut self, profile: &Profile, key: KeyCode) -> Handled {
        let Some(code) = self.trail.last_mut() else { return Handled::No };
        match key {
            _ if code.cursor.scroll(key, code.lines.len()) => {}
            KeyCode::Tab | KeyCode::Char('n') => code.go_to_next_hottest(1),
            KeyCode::BackTab | KeyCode::Char('N') => code.go_to_next_hottest(-1),
            KeyCode::Char('s') => code.switch_form(),
            KeyCode::Enter | KeyCode::Right => {
                if let Some((module, offset)) = code.follow() {
                    let callee = Code::at(profile, &self.summary, &self.annotator, module, offset);
                    self.drill_into(callee);
                }
            }
            KeyCode::Esc | KeyCode::Left => {
                self.trail.pop();
                self.refresh_code(profile);
            }
            _ => return Handled::No,
        }
        Handled::Yes
    }

    fn annotate(&mut self, profile: &Profile) {
        let function = self.list.selected().and_then(|row| row.function);
        self.drill_into(
            function.and_then(|id| Code::of(profile, &self.summary, &self.annotator, id)),
        );
    }

    fn drill_into(&mut self, code: Option<Code>) {
        self.refusal = code.is_none().then_some("no sample fell in that function's own code");
        self.trail.extend(code);
    }

    fn refresh_code(&mut self, profile: &Profile) {
        if let Some(code) = self.trail.last_mut() {
            code.refresh(profile, &self.summary, &self.annotator);
        }
    }

    fn list_again(&mut self, profile: &Profile) {
        self.list.rebuild(profile, &self.summary, &self.query.code, &self.choices);
    }
}
