//! Lays out the live screen: a chart of one master above a ranked table of all.

use boardperf_wire::printable;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::symbols::Marker;
use ratatui::text::{Line as Text, Span};
use ratatui::widgets::{
    Axis, Block, BorderType, Cell, Chart, Dataset, GraphType, Row, Table, TableState,
};

use super::View;
use super::history::{Pick, Ranked, SPAN, Track};
use crate::commands::ddr::traffic::{Figure, Line, millions, percent};

const READ: Color = Color::Cyan;
const WRITE: Color = Color::Magenta;
const BOTH: Color = Color::Green;
const BAR_WIDTH: usize = 14;
const TREND_WIDTH: usize = 16;
const LEAST_NEEDED_COLUMNS: [usize; 7] = [9, 8, 7, 6, 4, 2, 1];

pub fn draw(frame: &mut Frame, view: &View) {
    let ranked = view.history.ranked();
    let table_height = (ranked.len() as u16 + 1).max(7).min(frame.area().height / 2);
    let heights = [1, 0, table_height, u16::from(!view.notes.is_empty()), 1];
    let mut constraints = heights.map(Constraint::Length);
    constraints[1] = Constraint::Fill(1);
    let [top, chart, table, notes, bottom] = Layout::vertical(constraints).areas(frame.area());

    draw_heading(frame, top, view, ranked.first());
    match ranked.get(view.position(&ranked)) {
        Some(selected) => draw_chart(frame, chart, view, selected),
        None => frame.render_widget(
            Text::from("counting…").dim().centered(),
            chart.centered_vertically(Constraint::Length(1)),
        ),
    }
    draw_table(frame, table, &ranked, view.position(&ranked));
    if let Some(note) = view.notes.last() {
        frame.render_widget(Text::from(format!(" {}", printable(&note.message))).yellow(), notes);
    }
    draw_footer(frame, bottom, view);
}

fn draw_heading(frame: &mut Frame, area: Rect, view: &View, total: Option<&Ranked>) {
    let mut status = Text::default();
    if let Some((_, total)) = total {
        status.push_span(format!("{} MB/s", total.both.text()).bold());
        if let (Some(share), Some(peak)) = (total.share_of_peak(), total.master.peak) {
            status.push_span(format!(", {} of {:.0} MB/s", percent(Some(share), 0), peak / 1e6));
        }
    }
    status.push_span(format!("  {:.0} s ", view.history.time).dim());
    let [left, right] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(status.width() as u16)])
            .spacing(1)
            .areas(area);
    frame.render_widget(
        Text::from(vec![" DDR bandwidth ".bold().reversed(), format!(" {}", view.title).into()]),
        left,
    );
    frame.render_widget(status, right);
}

fn draw_chart(frame: &mut Frame, area: Rect, view: &View, (track, line): &Ranked) {
    let curves: Vec<(&str, Color, Pick)> = match line.read.rate.or(line.write.rate) {
        Some(_) => vec![("write", WRITE, |point| point.write), ("read", READ, |point| point.read)],
        None => vec![("read and write", BOTH, |point| point.both)],
    };
    // A level holds for its whole interval.
    let steps = |pick: Pick| -> Vec<(f64, f64)> {
        let recent = track.points.iter().skip(track.points.len().saturating_sub(SPAN));
        let levels = recent.filter_map(|point| Some((point, pick(point).fact()? / 1e6)));
        levels.flat_map(|(point, level)| [(point.start, level), (point.end, level)]).collect()
    };
    let data: Vec<_> = curves.iter().map(|(_, _, pick)| steps(*pick)).collect();
    let top = round_up(data.iter().flatten().map(|point| point.1).fold(0.0, f64::max));
    let span = (SPAN as f64 * view.history.interval)
        .min(view.history.time.max(10.0 * view.history.interval));
    let end = view.history.time.max(span);

    let mut title = Text::from(vec![
        format!(" {}", line.master.name).bold(),
        format!(", {} ", line.master.unit.mega()).into(),
    ]);
    title.extend(curves.iter().rev().map(|(name, color, _)| format!("━ {name} ").fg(*color)));
    let datasets = curves.iter().zip(&data).map(|((_, color, _), data)| {
        Dataset::default().marker(Marker::Braille).graph_type(GraphType::Line).fg(*color).data(data)
    });
    let decimals = if span < 10.0 { 2 } else { 0 };
    let times = [end - span, end - span / 2.0, end].map(|time| format!("{time:.decimals$} s"));
    let chart = Chart::new(datasets.collect())
        .block(
            Block::bordered()
                .border_type(BorderType::Rounded)
                .border_style(Color::DarkGray)
                .title(title.fg(Color::Reset)),
        )
        .x_axis(Axis::default().style(Color::DarkGray).bounds([end - span, end]).labels(times))
        .y_axis(
            Axis::default()
                .style(Color::DarkGray)
                .bounds([0.0, top])
                .labels([0.0, top / 2.0, top].map(|it| format!("{it:>5}"))),
        );
    frame.render_widget(chart, area);
}

fn draw_table(frame: &mut Frame, area: Rect, ranked: &[Ranked], selected: usize) {
    let has_peak = ranked.iter().any(|(_, line)| line.master.peak.is_some());
    let unit_width =
        ranked.iter().map(|(_, line)| line.master.unit.mega().len()).max().unwrap_or(4);
    let name_width = ranked.iter().map(|(_, line)| line.master.name.len() + 1).fold(8, usize::max);
    let peak_width = if has_peak { 7 } else { 0 };
    let mut widths = [name_width, 8, 8, 8, 7, unit_width, peak_width, 8, BAR_WIDTH, TREND_WIDTH];
    // A column goes rather than shrinks, since a number that is cut short is a wrong one.
    for column in LEAST_NEEDED_COLUMNS {
        if widths.iter().map(|width| width + 1).sum::<usize>() + 1 > area.width.into() {
            widths[column] = 0;
        }
    }

    let right = |text: String| Cell::from(Text::from(text).right_aligned());
    let mut header = vec![Cell::from("master")];
    header.extend(
        ["read", "write", "total", "±", "", "of peak", "coverage"].map(|it| right(it.into())),
    );
    header.extend([" share", " trend"].map(Cell::from));
    let rows = ranked.iter().map(|(track, line)| {
        // Bursts cannot be measured against the total, which is in bytes.
        let alike = ranked.iter().map(|it| &it.1).filter(|it| it.master.unit == line.master.unit);
        let most = alike.filter_map(|it| it.both.rate).fold(0.0, f64::max);
        let group = if line.master.members.is_empty() { "" } else { "*" };
        let cells = [
            Cell::from(format!("{}{group}", line.master.name)),
            right(line.read.text()).fg(READ),
            right(line.write.text()).fg(WRITE),
            right(line.both.text()).bold(),
            right(millions(line.both.rate.and(Some(line.both.uncertainty)))).dim(),
            Cell::from(line.master.unit.mega()).dim(),
            right(percent(line.share_of_peak(), 1)),
            right(percent(Some(line.both.coverage), 0)).dim(),
            Cell::from(bar(line, most)),
            Cell::from(trend(track)).fg(BOTH),
        ];
        Row::new(cells).style(if line.is_implausible() {
            Style::new().yellow()
        } else {
            Style::new()
        })
    });
    let table = Table::new(rows, widths.into_iter().map(|width| Constraint::Length(width as u16)))
        .header(Row::new(header).bold())
        .highlight_symbol("▶ ");
    frame.render_stateful_widget(table, area, &mut TableState::new().with_selected(selected));
}

fn draw_footer(frame: &mut Frame, area: Rect, view: &View) {
    let keys =
        format!("↑↓ master  space {}  q quit ", if view.is_paused { "RESUME" } else { "pause" });
    let now =
        view.gauges.iter().filter_map(|it| it.describe(it.latest.fact().map(|now| (now, now))?));
    let [left, right] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(keys.chars().count() as u16)])
            .spacing(1)
            .areas(area);
    frame.render_widget(Text::from(format!(" {}", now.collect::<Vec<_>>().join("   "))), left);
    frame.render_widget(Text::from(keys).dim(), right);
}

/// Reads and then writes, on a scale where `most` fills the column.
fn bar(line: &Line, most: f64) -> Text<'static> {
    let cells = |figure: Figure| {
        (figure.fact().unwrap_or(0.0) / most * (BAR_WIDTH - 1) as f64).round() as usize
    };
    let (all, reads) = (cells(line.both), cells(line.read));
    let rest = if line.read.rate.is_some() { WRITE } else { BOTH };
    Text::from(vec![
        Span::raw(" "),
        "■".repeat(reads).fg(READ),
        "■".repeat(all.saturating_sub(reads)).fg(rest),
    ])
}

fn trend(track: &Track) -> String {
    const LEVELS: [char; 7] = [' ', '▁', '▂', '▃', '▄', '▅', '▆'];
    let recent = track.points.iter().skip(track.points.len().saturating_sub(TREND_WIDTH - 1));
    let rates = recent.map(|point| point.both.fact().unwrap_or(0.0));
    let most = rates.clone().fold(0.0, f64::max);
    let level = |rate: f64| LEVELS[((rate / most * 6.0).round() as usize).min(6)];
    format!("{:>TREND_WIDTH$}", rates.map(level).collect::<String>())
}

/// The next number above `value` whose half is round too.
fn round_up(value: f64) -> f64 {
    let value = value.max(0.9) * 1.05;
    let decade = 10f64.powf(value.log10().floor());
    let steps = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0].map(|step| step * decade);
    steps.into_iter().find(|top| *top >= value).unwrap_or(10.0 * decade)
}
