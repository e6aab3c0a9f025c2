//! The values of the planned metrics.

use boardperf_tables::{PlannedMetric, Section};

use crate::{Count, Layout, Sheet, Value};

#[derive(Debug, Clone, PartialEq)]
pub struct MetricRow<'a> {
    pub section: &'a Section,
    pub metric: &'a PlannedMetric,
    /// The type of core or the uncore instance, where there are several and this is not their sum.
    pub pmu: Option<&'a str>,
    /// In the metric's unit. It is not counted either where a divisor is 0.
    pub value: Value,
    /// That of its least covered event.
    pub coverage: f64,
    /// The first event that it uses.
    pub event: Option<usize>,
}

impl<'a> Sheet<'a> {
    /// In the order to show them. Those of another type of core than this part's are left out.
    pub fn metrics(&self) -> Vec<MetricRow<'a>> {
        let mut rows = Vec::new();
        for section in &self.layout.sections {
            let pmu = self.layout.qualifier(section);
            rows.extend(section.metrics.iter().filter_map(|it| self.metric(section, pmu, it)));
        }
        rows
    }

    fn metric(
        &self,
        section: &'a Section,
        pmu: Option<&'a str>,
        metric: &'a PlannedMetric,
    ) -> Option<MetricRow<'a>> {
        let value = Value::NotSupported;
        let row = MetricRow { section, metric, pmu, value, coverage: 1.0, event: None };
        let Ok(formula) = &metric.formula else { return Some(row) };
        let events: Vec<_> =
            formula.counters().map(|it| self.layout.operand(it)).collect::<Option<_>>()?;
        let counts: Vec<_> = events.iter().map(|&it| self.count(it)).collect::<Option<_>>()?;
        if events.iter().any(|&event| self.layout.events[event].unsupported.is_some()) {
            return Some(row);
        }
        let value = formula.evaluate(self.tally.elapsed as f64 / 1e9, |operand| {
            let count = self.count(self.layout.operand(operand)?)?;
            count.value().or(count.is_idle().then_some(0.0))
        });
        Some(MetricRow {
            value: value.map_or(Value::NotCounted, Value::Number),
            coverage: counts.into_iter().map(Count::coverage).fold(1.0, f64::min),
            event: events.first().copied(),
            ..row
        })
    }
}

impl MetricRow<'_> {
    /// Unique within a sheet.
    pub fn name(&self) -> String {
        let name = &self.metric.name;
        self.pmu.map_or_else(|| name.clone(), |pmu| format!("{name} [{pmu}]"))
    }
}

impl Layout {
    fn operand(&self, counter: boardperf_tables::Counter) -> Option<usize> {
        self.metric_groups.get(counter.group)?.checked_add(counter.event)
    }

    fn qualifier<'a>(&self, section: &'a Section) -> Option<&'a str> {
        let [pmu] = &section.pmus[..] else { return None };
        let in_a_sum = |other: &Section| other.pmus.len() > 1 && other.pmus.contains(pmu);
        let is_type = self.counters.iter().any(|counter| counter.core_type && counter.pmu == *pmu);
        (is_type || self.sections.iter().any(in_a_sum)).then_some(pmu)
    }
}
