//! The browser's screens. Every text from a profile passes through [`printable`].

use boardperf_profile::{Profile, Weight, short_name};
use boardperf_wire::{Problem, printable};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Row, Table};

use super::code::{Code, Kind};
use super::list::{self, Fold, Privilege};
use super::{Browser, Mode, Status};

/// The shares from which a figure is red, and green, as in perf.
const HOT: f64 = 0.05;
const WARM: f64 = 0.005;
const MAX_NOTES: usize = 2;

/// Each key, its word in the bottom line if it has one, and its line in the help.
type Keys = [(&'static str, &'static str, &'static str)];

const LIST_KEYS: &Keys = &[
    ("Enter", "open", "open or close a row; also → and ←"),
    ("a", "annotate", "show the function's instructions and source"),
    ("/", "search", "keep the rows that hold some text"),
    ("s", "sort", "sort by self time or by total time"),
    ("c", "", "open rows into callers or into callees"),
    ("t", "thread", "keep this row's thread name, or all again"),
    ("d", "module", "keep this row's program or library, or all again"),
    ("K U", "", "hide the kernel's functions, or the programs'"),
    ("i", "", "show or hide the idle task"),
    ("Esc", "", "drop the search and the filters"),
];
const CODE_KEYS: &Keys = &[
    ("Tab", "next hottest", "go to the next hottest line; Shift-Tab goes back"),
    ("Enter", "follow", "follow a jump, or a call into the same file"),
    ("s", "source", "switch between instructions and source"),
    ("Esc", "back", "go back; also ←"),
];
const COMMON_KEYS: &Keys = &[
    ("↑ ↓", "", "move; also j, k, PgUp, PgDn, Home and End"),
    ("e", "", "show the next event"),
    ("?", "help", "show this help"),
    ("q", "quit", "quit"),
];

impl Browser {
    pub fn draw(&mut self, frame: &mut Frame, profile: &Profile, status: &Status) {
        let notes =
            self.trail.last().map_or(&self.summary.quality.warnings, |code| &code.annotation.notes);
        let mut head = vec![Line::from(safe(status.title)).bold(), self.figures(profile)];
        head.extend(notes.iter().rev().take(MAX_NOTES).map(note));
        let heights =
            [head.len() as u16, u16::from(!status.remark.is_empty()), 1].map(Constraint::Length);
        let [top, body, remark, bottom] =
            Layout::vertical([heights[0], Constraint::Fill(1), heights[1], heights[2]])
                .areas(frame.area());
        frame.render_widget(Paragraph::new(head), top);
        match self.trail.last_mut() {
            Some(code) => draw_code(frame, body, code),
            None => self.draw_list(frame, body, profile),
        }
        frame.render_widget(safe(status.remark).dim(), remark);
        frame.render_widget(self.bottom_line(status), bottom);
        if self.mode == Mode::Help {
            self.draw_help(frame, status);
        }
    }

    fn figures(&self, profile: &Profile) -> Line<'static> {
        let (tally, quality) = (&self.summary.tally, &self.summary.quality);
        let (event, all) = (&profile.events[tally.event as usize].name, tally.unfiltered);
        if let Some(Code { annotation: it, .. }) = self.trail.last() {
            let share = it.weight.share_of(all) * 100.0;
            let figures = format!("{share:.2}% of {event}, {} samples, in ", it.weight.samples);
            return Line::from_iter([
                safe(&figures),
                safe(&it.name).cyan(),
                safe(&format!(" of {}", it.module)),
            ]);
        }
        let (choices, idle) = (&self.choices, self.list.idle);
        let figures = [
            Some(format!("{} samples of {event}", all.samples)),
            (self.events.len() > 1).then(|| format!("{} events (e)", self.events.len())),
            (idle.samples > 0).then(|| format!("{:.1}% idle", idle.share_of(all) * 100.0)),
            Some(format!("{} lost", quality.lost_samples)),
            Some(quality.summary()).filter(|text| !text.is_empty()),
        ];
        let filters = [
            choices.comm.as_ref().map(|comm| format!("thread {comm}")),
            choices.module.map(|module| format!("in {}", short_name(profile.module(module)))),
            choices.hidden.map(|hidden| {
                if hidden == Privilege::User { "kernel only" } else { "user only" }.into()
            }),
            (!choices.search.is_empty()).then(|| format!("/{}", choices.search)),
        ];
        let filters =
            filters.into_iter().flatten().map(|filter| safe(&format!("[{filter}] ")).cyan());
        Line::from_iter(
            filters.chain([safe(&Vec::from_iter(figures.into_iter().flatten()).join(", "))]),
        )
    }

    fn draw_list(&mut self, frame: &mut Frame, area: Rect, profile: &Profile) {
        let visible =
            self.list.cursor.visible(self.list.rows.len(), area.height.saturating_sub(1).into());
        let rows = visible.map(|index| {
            selectable(
                self.list_cells(profile, &self.list.rows[index]),
                index == self.list.cursor.row,
            )
        });
        let sorted = |title: &str, is_sorted| {
            Line::from(format!("{}{title}", if is_sorted { "▾" } else { "" })).right_aligned()
        };
        let opens = if self.choices.callees {
            "Function, and its callees (c)"
        } else {
            "Function, and its callers (c)"
        };
        let (total, own) =
            (sorted("Total", self.choices.by_total), sorted("Self", !self.choices.by_total));
        let titles =
            Row::new([total, own, " Thread".into(), "Module".into(), format!("  {opens}").into()]);
        let names = [(area.width / 7).min(16), (area.width / 6 + 4).min(24)];
        let widths = [7, 7, names[0], names[1]]
            .map(Constraint::Length)
            .into_iter()
            .chain([Constraint::Fill(1)]);
        frame.render_widget(Table::new(rows, widths).header(titles.bold().underlined()), area);
        if self.list.rows.is_empty() {
            let has_samples = self.summary.tally.unfiltered.samples > self.list.idle.samples;
            let text = if has_samples { "Nothing passes the filters." } else { "No samples." };
            frame.render_widget(
                Line::from(text).dim().centered(),
                area.centered_vertically(Constraint::Length(1)),
            );
        }
    }

    fn list_cells(&self, profile: &Profile, row: &list::Row) -> [Line<'static>; 5] {
        let (names, all) = (&self.summary.names, self.summary.tally.unfiltered);
        let function = row.function.map(|id| names.function(id));
        let mark = match row.fold {
            Fold::Closed => '+',
            Fold::Open => '-',
            Fold::Fixed => ' ',
        };
        let name = safe(&self.summary.tree.name(row.label, names));
        let name = Line::from_iter([
            format!("{:1$}{mark} ", "", (row.indent * 2).min(40)).dim(),
            if function.is_some_and(|function| profile.is_kernel(function)) {
                name.cyan()
            } else {
                name
            },
            if function.is_some_and(|function| function.inlined) { " (inlined)" } else { "" }.dim(),
        ]);
        let module =
            safe(function.map_or("", |function| short_name(profile.module(function.module))));
        let (total, own) = (share(row.total, all), share(row.own, all));
        match row.depth {
            0 => [total, own, safe(&format!(" {}", row.comm)).into(), module.into(), name],
            _ => [total.dim(), own.dim(), Line::default(), module.dim().into(), name],
        }
    }

    fn keys(&self) -> &'static Keys {
        if self.trail.is_empty() { LIST_KEYS } else { CODE_KEYS }
    }

    fn bottom_line(&self, status: &Status) -> Line<'static> {
        if self.mode == Mode::Searching {
            return Line::from_iter([safe(&format!("/{}", self.choices.search)), " ".reversed()]);
        }
        if let Some(refusal) = self.refusal {
            return refusal.yellow().into();
        }
        // Those that lead to all the others come first, for narrow terminals.
        let keys = COMMON_KEYS.iter().chain(self.keys()).map(|&(key, word, _)| (key, word));
        let keys = keys.chain(status.keys.iter().copied()).filter(|(_, word)| !word.is_empty());
        keys.flat_map(|(key, word)| [key.to_owned().bold(), format!(" {word}  ").dim()]).collect()
    }

    fn draw_help(&self, frame: &mut Frame, status: &Status) {
        let keys = self.keys().iter().chain(COMMON_KEYS).map(|&(key, _, text)| (key, text));
        let lines: Vec<_> = (status.keys.iter().copied().chain(keys))
            .map(|(key, text)| Line::from_iter([format!("{key:7}").bold(), text.into()]))
            .collect();
        let area = frame
            .area()
            .centered(Constraint::Length(62), Constraint::Length(lines.len() as u16 + 2));
        frame.render_widget(Clear, area);
        frame.render_widget(
            Paragraph::new(lines)
                .block(Block::bordered().title(" Keys ").padding(Padding::horizontal(1))),
            area,
        );
    }
}

fn draw_code(frame: &mut Frame, area: Rect, code: &mut Code) {
    let visible = code.cursor.visible(code.lines.len(), area.height.saturating_sub(1).into());
    let (here, target) = (code.cursor.row, code.jump_target());
    let rows = visible.map(|index| {
        let line = &code.lines[index];
        let arrow = match target {
            Some(target) if index == target => {
                if target < here {
                    "┌→"
                } else {
                    "└→"
                }
            }
            Some(target) if index == here => {
                if target < here {
                    "└─"
                } else {
                    "┌─"
                }
            }
            Some(target) if (target.min(here)..target.max(here)).contains(&index) => "│",
            _ => "",
        };
        let text = if line.kind == Kind::Heading {
            safe(&line.text).cyan()
        } else {
            safe(&format!("  {}", line.text))
        };
        let text = Line::from_iter([text, safe(&line.origin).dim()]);
        let place = Line::from(line.place.clone()).right_aligned().dim();
        selectable(
            [share(line.weight, code.annotation.weight), place, arrow.into(), text],
            index == here,
        )
    });
    let place = code.lines.iter().map(|line| line.place.len() as u16).max().unwrap_or(0);
    let widths = [7, place + 1, 2].map(Constraint::Length).into_iter().chain([Constraint::Fill(1)]);
    let titles =
        Row::new([Line::from("Share").right_aligned(), "".into(), "".into(), "Code".into()]);
    frame.render_widget(Table::new(rows, widths).header(titles.bold().underlined()), area);
}

/// The chosen row loses its colours, which reversed would be patches.
fn selectable<const N: usize>(cells: [Line<'static>; N], is_selected: bool) -> Row<'static> {
    if !is_selected {
        return Row::new(cells);
    }
    let plain = |line: Line| Line { alignment: line.alignment, ..line.to_string().into() };
    Row::new(cells.map(plain)).reversed()
}

fn share(weight: Weight, whole: Weight) -> Line<'static> {
    let share = weight.share_of(whole);
    let style = match share {
        HOT.. => Style::new().red(),
        WARM.. => Style::new().green(),
        _ => Style::new(),
    };
    let text = if weight.samples == 0 { String::new() } else { format!("{:.2}%", share * 100.0) };
    Line::styled(text, style).right_aligned()
}

fn note(problem: &Problem) -> Line<'static> {
    let help = problem.help.as_ref().map(|help| safe(&format!("; {help}")).dim());
    Line::from_iter([safe(&problem.message).yellow()].into_iter().chain(help))
}

fn safe(text: &str) -> Span<'static> {
    printable(text).into_owned().into()
}
