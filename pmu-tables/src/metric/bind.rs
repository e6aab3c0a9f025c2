//! Gives the names in a formula their meaning on one PMU.

use std::ops::Range;

use boardperf_wire::Problem;

use super::formula::{self, Expression, Operator};
use super::{Step, evaluate, masters};
use crate::event::{builtin, raw_code, syntax};
use crate::file::values::parse_number;
use crate::file::yaml::Place;
use crate::suggest::unknown;
use crate::table::{Metric, Metrics};
use crate::{Catalog, CpuId, Event, EventKind, Result, Source, Tool};

/// How many numbers, events and operators a metric may have, with those of the metrics it uses.
const MOST_STEPS: usize = 1024;
const LONGEST_CHAIN: usize = 16;
const CONSTANTS: [&str; 7] =
    ["slots", "revision", "smt_on", "core_wide", "num_cpus", "peak", "bus_bytes"];

/// The metrics of one PMU, or of none.
pub(crate) struct Scope<'a> {
    pub catalog: &'a Catalog,
    pub source: Option<&'a Source>,
    /// Whether all threads of each core are counted.
    core_wide: bool,
    /// The table's, and the board's for every PMU.
    pub metrics: Metrics,
}

#[derive(Debug, Clone)]
pub(super) enum Operand {
    /// An event of the scope's PMU, with the name that the table gives its counters under.
    Own { event: Event, table_name: String },
    /// An event that needs none of that PMU's counters.
    Foreign(Event),
    /// A constant that this board does not give, and why.
    Unknown(String),
}

/// A problem whose line is not looked up yet: a board's metric is tried on PMUs that it is not for.
pub(crate) struct Mistake(Box<(Place, Problem)>);

type Binding<T> = std::result::Result<T, Mistake>;

impl Mistake {
    fn at(place: &Place, problem: Problem) -> Self {
        Self(Box::new((place.clone(), problem)))
    }
}

impl From<Mistake> for Problem {
    fn from(mistake: Mistake) -> Self {
        let (place, problem) = *mistake.0;
        place.blame(problem)
    }
}

/// A formula with the metrics that it uses written out.
#[derive(Debug, Default)]
pub(crate) struct Bound {
    pub(super) steps: Vec<Step<Operand>>,
    /// The steps of each of those metrics, outer ones after inner ones, the whole formula last.
    pub(super) parts: Vec<Range<usize>>,
    /// Steps written so far, also those of branches not taken.
    spent: usize,
}

impl Bound {
    /// Why the board cannot count it.
    pub fn missing(&self) -> Option<String> {
        self.operands().find_map(|operand| match operand {
            Operand::Own { event, .. } | Operand::Foreign(event) => {
                Some(format!("it needs {}, and {}", event.name, event.missing()?))
            }
            Operand::Unknown(why) => Some(why.clone()),
        })
    }

    /// Whether it uses the scope's PMU at all.
    pub fn uses_pmu(&self) -> bool {
        self.operands().any(|operand| matches!(operand, Operand::Own { .. }))
    }

    fn operands(&self) -> impl Iterator<Item = &Operand> {
        self.steps.iter().filter_map(Step::operand)
    }

    fn truncate(&mut self, length: usize) {
        self.steps.truncate(length);
        self.parts.retain(|part| part.start < length);
    }
}

impl<'a> Scope<'a> {
    pub fn new(catalog: &'a Catalog, source: Option<&'a Source>, core_wide: bool) -> Self {
        let table = source.and_then(|source| source.table.as_deref());
        let mut metrics = source.and_then(masters::metrics).unwrap_or_default();
        table.into_iter().for_each(|table| metrics.update(&table.metrics));
        catalog.board().into_iter().for_each(|board| metrics.update(&board.metrics));
        Self { catalog, source, core_wide, metrics }
    }

    /// `name` is a key of `metrics`. The result is scaled to the metric's unit.
    pub fn bind(&self, name: &str) -> Binding<Bound> {
        let mut bound = Bound::default();
        let metric = &self.metrics[name];
        self.metric(name, metric, &mut Vec::new(), &mut bound)?;
        if metric.scale != 1.0 {
            bound.steps.extend([Step::Number(metric.scale), Step::Apply(Operator::Multiply)]);
        }
        Ok(bound)
    }

    /// `chain` holds the metrics that are waiting for this one.
    fn metric<'s>(
        &'s self,
        name: &'s str,
        metric: &'s Metric,
        chain: &mut Vec<&'s str>,
        bound: &mut Bound,
    ) -> Binding<()> {
        let start = bound.steps.len();
        chain.push(name);
        let expression =
            formula::parse(&metric.formula).map_err(|p| Mistake::at(&metric.place, p))?;
        self.expression(&expression, chain, bound)?;
        chain.pop();
        bound.parts.push(start..bound.steps.len());
        Ok(())
    }

    fn expression<'s>(
        &'s self,
        expression: &Expression,
        chain: &mut Vec<&'s str>,
        bound: &mut Bound,
    ) -> Binding<()> {
        let place = &self.metrics[chain[chain.len() - 1]].place;
        bound.spent += 1;
        if bound.spent > MOST_STEPS {
            let message = format!("`{}` expands to more than {MOST_STEPS} parts", chain[0]);
            return Err(Mistake::at(&self.metrics[chain[0]].place, Problem::new(message)));
        }
        let step = match expression {
            Expression::Number(number) => Ok(Step::Number(*number)),
            Expression::Constant(name) => self.constant(name),
            Expression::Name(text) | Expression::Event(text) => {
                match self.metrics.get_key_value(&text.to_ascii_lowercase()) {
                    Some((name, _)) if chain.contains(&name) => {
                        let cycle = format!("{} -> {name}", chain.join(" -> "));
                        Err(Problem::new(format!("these formulas form a cycle: {cycle}")))
                    }
                    Some(_) if chain.len() == LONGEST_CHAIN => Err(Problem::new(format!(
                        "metrics use one another more than {LONGEST_CHAIN} deep"
                    ))),
                    Some((name, metric)) => return self.metric(name, metric, chain, bound),
                    None => self.event(text),
                }
            }
            Expression::Apply(operator, operands) => {
                operands.iter().try_for_each(|operand| self.expression(operand, chain, bound))?;
                Ok(Step::Apply(*operator))
            }
            Expression::Choose(parts) => return self.choice(parts, chain, bound),
        };
        bound.steps.push(step.map_err(|problem| Mistake::at(place, problem))?);
        Ok(())
    }

    /// A condition that is known now leaves only its branch, so that the other's events take no
    /// counters. Both are bound, to find their mistakes.
    fn choice<'s>(
        &'s self,
        parts: &[Expression; 3],
        chain: &mut Vec<&'s str>,
        bound: &mut Bound,
    ) -> Binding<()> {
        let start = bound.steps.len();
        let mut ends = [0; 3];
        for (part, end) in parts.iter().zip(&mut ends) {
            self.expression(part, chain, bound)?;
            *end = bound.steps.len();
        }
        let Some(condition) = evaluate(&bound.steps[ends[0]..ends[1]], f64::NAN, |_| None) else {
            bound.steps.push(Step::Choose);
            return Ok(());
        };
        bound.truncate(start);
        self.expression(&parts[if condition == 0.0 { 2 } else { 0 }], chain, bound)
    }

    fn event(&self, text: &str) -> Result<Step<Operand>> {
        let foreign = |event: Event| match event.kind {
            EventKind::Tool(Tool::Duration) => Step::Seconds,
            _ => Step::Count(Operand::Foreign(event)),
        };
        let own = |mut event: Event, table_name: &str| {
            text.clone_into(&mut event.name);
            Step::Count(Operand::Own { event, table_name: table_name.to_owned() })
        };
        if text.contains(['/', ':']) {
            let written = syntax::parse_one(text)?;
            let mut event = self.catalog.event(&written)?;
            event.modifiers = syntax::modifiers(written.modifiers, "", true)?;
            return Ok(foreign(event));
        }
        let terms = syntax::parse_terms(text)?;
        let first = terms.first().map_or("", |term| term.name);
        let is_own = |source: &&Source| {
            source.has_event(first)
                || source.format(first).is_some()
                || (source.pmu.is_core() && raw_code(first).is_some())
        };
        if let Some(source) = self.source.filter(is_own) {
            return Ok(own(self.catalog.on_pmus(&[source], &terms)?, first));
        }
        let Some(builtin) = builtin::find(text) else { return Err(self.unknown_name(first)) };
        let is_core = |source: &&Source| source.pmu.is_core();
        let Some(source) =
            self.source.filter(is_core).filter(|_| builtin.kind == EventKind::Hardware)
        else {
            return Ok(foreign(self.catalog.builtin(&builtin)?));
        };
        let encoding = source.generic(&builtin.name);
        let encoding = encoding.unwrap_or_else(|| self.catalog.generic_on(source, &builtin));
        let event = Event::new(text, EventKind::Hardware, vec![encoding]);
        Ok(own(event, source.generic_name(&builtin.name).unwrap_or_default()))
    }

    fn constant(&self, name: &str) -> Result<Step<Operand>> {
        let machine = self.catalog.machine();
        let pmu = self.source.map(|source| &*source.pmu);
        let (value, why) = match &*name.to_ascii_lowercase() {
            "slots" => {
                let listed = self.source.and_then(|source| source.table.as_ref()?.slots);
                let reported = || parse_number(&pmu?.attribute("caps/slots")?);
                let slots = listed.or_else(reported).filter(|&slots| slots > 0);
                (slots, "neither the core nor its table gives its slots per cycle")
            }
            // With no board at hand, the newest.
            "revision" => match pmu.and_then(|pmu| self.catalog.cpu_id(pmu)) {
                Some(CpuId::Arm { revision, .. }) => (Some(revision), ""),
                _ => (Some(0xff), ""),
            },
            "smt_on" => (Some(machine.smt_on().into()), ""),
            // Without SMT a thread is its whole core.
            "core_wide" => (Some((self.core_wide || !machine.smt_on()).into()), ""),
            "num_cpus" => (Some(machine.online_cpus().len() as u64), ""),
            "peak" => (
                self.catalog.board().and_then(|board| Some(board.ddr.peak_bytes_per_s?.0)),
                "no board file gives the DRAM's peak_bytes_per_s",
            ),
            "bus_bytes" => {
                let usual = self.source.and_then(|s| s.table.as_ref()?.ddr.as_ref()?.bus_bits);
                let bits = self.catalog.board().and_then(|board| board.ddr.bus_bits).or(usual);
                (bits.map(|bits| bits.0 / 8), "no board file gives the DRAM's bus_bits")
            }
            _ => {
                let all = format!("the constants are #{}", CONSTANTS.join(", #"));
                return Err(unknown(format!("unknown constant `#{name}`"), name, CONSTANTS, &all));
            }
        };
        Ok(match value {
            Some(value) => Step::Number(value as f64),
            None => Step::Count(Operand::Unknown(why.to_owned())),
        })
    }

    fn unknown_name(&self, name: &str) -> Problem {
        let builtins: Vec<_> = builtin::all().collect();
        let known = self.source.iter().flat_map(|source| source.event_names());
        let known =
            known.chain(self.metrics.keys().chain(builtins.iter().map(|b| b.name.as_str())));
        let message = format!("unknown event or metric `{name}` in a formula");
        let problem = unknown(message, name, known, "`boardperf list` shows the events");
        match problem.help.as_ref().is_some_and(|help| help.contains('-')) {
            true => {
                problem.note("a name with a hyphen goes in square brackets, as in [page-faults]")
            }
            false => problem,
        }
    }
}
