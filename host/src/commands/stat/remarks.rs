//! What a reader needs to know about the figures: why some are missing, and which are estimates.

use boardperf_counts::{Layout, Sheet, Tally, Value};
use boardperf_wire::Problem;

const MAX_NAMES: usize = 4;

/// Collects names under remarks, so that each is made once.
#[derive(Default)]
struct Remarks(Vec<(Problem, Vec<String>)>);

/// Stands in a message for the names that it is about.
const NAMES: &str = "\0";

/// What is known before anything is counted.
pub fn on_layout(layout: &Layout) -> Vec<Problem> {
    let mut remarks = Remarks::default();
    for event in layout.events.iter().filter(|event| !event.hidden) {
        if let Some(problem) = &event.unsupported {
            let why = problem.message.split_once(": ").map_or(&*problem.message, |(_, why)| why);
            let message = format!("cannot count {NAMES}: {why}");
            remarks.add(Problem { message, ..problem.clone() }, &event.name);
        } else if event.uncore && !layout.includes_idle {
            let message = format!("for the whole system, not just these tasks: {NAMES}");
            remarks.add(Problem::new(message), &event.name);
        }
    }
    for section in &layout.sections {
        section.note.iter().for_each(|note| remarks.add(Problem::new(note), ""));
        for metric in section.metrics.iter().filter(|metric| metric.formula.is_ok()) {
            let mut add = |text: String| remarks.add(Problem::new(text), &metric.name);
            metric.origin.caveat().into_iter().for_each(|caveat| add(format!("{NAMES}: {caveat}")));
            if metric.split {
                add(format!("{NAMES}: its events exceed the counters, so they take turns"));
            }
        }
    }
    remarks.finish()
}

/// CSV and JSON have no line for such a metric.
pub fn on_unworkable_metrics(layout: &Layout) -> Vec<Problem> {
    let mut remarks = Remarks::default();
    for metric in layout.sections.iter().flat_map(|section| &section.metrics) {
        if let Err(why) = &metric.formula {
            // Each lacks another event, mostly for the same reason.
            let why = match why.split_once(", and ") {
                Some((_, reason)) => format!("an event is missing, as {reason}"),
                None => why.clone(),
            };
            remarks.add(Problem::new(format!("cannot work out {NAMES}: {why}")), &metric.name);
        }
    }
    remarks.finish()
}

pub fn on_counts(layout: &Layout, tally: &Tally) -> Vec<Problem> {
    let mut remarks = Remarks::default();
    let (mut idle, mut ran) = (false, false);
    for sheet in Sheet::all(layout, tally) {
        for row in sheet.events().iter().filter(|row| row.core_type.is_none()) {
            let problem = match row.value {
                Value::NotCounted if !row.count.is_idle() => {
                    Problem::new(format!("{NAMES} never got a counter"))
                        .note("the run was too short to take turns, or others hold the counters")
                        .help("run for longer, count fewer events, or stop kernel.nmi_watchdog")
                }
                Value::Number(_) if row.count.coverage() < 0.99995 => Problem::new(
                    "some counts are estimates, from the share of the time, in brackets, that they had a counter",
                ),
                value => {
                    idle |= value == Value::NotCounted;
                    ran |= value.number().is_some();
                    continue;
                }
            };
            ran = true;
            remarks.add(problem, &row.event.name);
        }
        for row in sheet.metrics().iter().filter(|row| row.value == Value::NotCounted) {
            let message = format!("no value for {NAMES}: a count is missing, or a divisor is 0");
            remarks.add(Problem::new(message), &row.name());
        }
    }
    if idle && !ran {
        remarks.add(Problem::new("nothing was counted, because the tasks did not run"), "");
    }
    remarks.finish()
}

impl Remarks {
    fn add(&mut self, problem: Problem, name: &str) {
        match self.0.iter_mut().find(|(known, _)| *known == problem) {
            Some((_, names)) if names.iter().any(|known| known == name) => {}
            Some((_, names)) => names.push(name.into()),
            None => self.0.push((problem, vec![name.into()])),
        }
    }

    fn finish(self) -> Vec<Problem> {
        let name = |(problem, names): (Problem, Vec<String>)| {
            let list = match names.len() {
                0..=MAX_NAMES => names.join(", "),
                all => format!(
                    "{} and {} more",
                    names[..MAX_NAMES - 1].join(", "),
                    all + 1 - MAX_NAMES
                ),
            };
            Problem { message: problem.message.replace(NAMES, &list), ..problem }
        };
        self.0.into_iter().map(name).collect()
    }
}
