//! The lines of one tally, in perf's order, for any format.

use boardperf_counts::{
    Derived, EventRow, Layout, MetricRow, Part, Repeats, Sheet, Split, Tally, Value,
};
use boardperf_tables::EventKind;
use boardperf_wire::Nanoseconds;

#[derive(Clone, PartialEq, Eq)]
pub enum Format {
    Text,
    Csv(String),
    Json,
}

/// What stays the same all through a run.
pub struct Style {
    pub format: Format,
    pub split: Split,
    pub cgroup: Option<String>,
    /// Leave out the threads with nothing to show, as there are all the system's.
    pub busy_only: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    /// The interval that ended this long after the start.
    Interval(Nanoseconds),
    /// The sum of the intervals.
    Summary,
    Whole,
}

pub struct Lines<'a> {
    pub moment: Moment,
    pub events: Vec<EventLine<'a>>,
    pub metrics: Vec<(&'a Part, MetricRow<'a>)>,
}

pub struct EventLine<'a> {
    pub part: &'a Part,
    pub row: EventRow<'a>,
    pub derived: Option<Derived>,
    /// Of repeated runs, in percent.
    pub error: Option<f64>,
    pub is_operand: bool,
}

impl<'a> Lines<'a> {
    pub fn new(
        style: &Style,
        moment: Moment,
        layout: &'a Layout,
        tally: &'a Tally,
        repeats: Option<&Repeats>,
    ) -> Self {
        let (mut events, mut metrics) = (Vec::new(), Vec::new());
        for (number, sheet) in Sheet::all(layout, tally).enumerate() {
            let (part, rows) = (sheet.part, sheet.events());
            let is_tool = |row: &EventRow| matches!(row.event.kind, EventKind::Tool(_));
            let is_busy = |row: &EventRow| row.value.number().is_some_and(|value| value > 0.0);
            let is_shown = |row: &&EventRow| match is_tool(row) {
                true => number == 0,
                false => !style.busy_only || is_busy(row),
            };
            for row in rows.iter().filter(is_shown) {
                let is_operand = layout.is_operand(row.id.event);
                events.push(EventLine {
                    part,
                    row: row.clone(),
                    derived: sheet.derived(&rows, row).filter(|_| !is_operand),
                    error: repeats.map(|repeats| 100.0 * repeats.error(&part.label, row)),
                    is_operand,
                });
            }
            if !style.busy_only || rows.iter().any(|row| is_busy(row) && !is_tool(row)) {
                metrics.extend(sheet.metrics().into_iter().map(|row| (part, row)));
            }
        }
        let size = |line: &EventLine| line.row.value.number().unwrap_or(-1.0);
        match style.split {
            Split::Cpu => events.sort_by_key(|line| line.row.id),
            Split::Thread => {
                events.sort_by(|a, b| a.row.id.cmp(&b.row.id).then(size(b).total_cmp(&size(a))));
            }
            Split::Whole | Split::Core => {}
        }
        Self { moment, events, metrics }
    }
}

pub fn value_text(value: Value, decimals: usize) -> String {
    match value {
        Value::Number(number) => format!("{number:.decimals$}"),
        Value::NotCounted => "<not counted>".into(),
        Value::NotSupported => "<not supported>".into(),
    }
}

/// perf's rule: a count is whole unless its scale is a fraction.
pub fn decimals(row: &EventRow) -> usize {
    if row.event.scale.fract() == 0.0 { 0 } else { 2 }
}

pub fn seconds(time: Nanoseconds) -> String {
    format!("{}.{:09}", time / 1_000_000_000, time % 1_000_000_000)
}
