//! The values that one board has published, and their text form.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use prometheus::{CounterVec, GaugeVec, Opts, Registry, TextEncoder};

type Labels = Vec<(&'static str, String)>;

#[derive(Default)]
pub struct Metrics {
    families: BTreeMap<String, Family>,
    updated: Option<Instant>,
}

struct Family {
    help: String,
    is_counter: bool,
    values: BTreeMap<Labels, f64>,
}

impl Metrics {
    /// Sets a gauge. Every name gets the prefix `boardperf_`.
    pub fn set(&mut self, name: &str, help: &str, labels: &[(&'static str, &str)], value: f64) {
        *self.value(name, help, false, labels) = value;
    }

    /// Adds to a counter, whose name ends in `_total`.
    pub fn add(&mut self, name: &str, help: &str, labels: &[(&'static str, &str)], amount: f64) {
        *self.value(name, help, true, labels) += amount.max(0.0);
    }

    /// A gauge that is no longer measured must vanish, not linger at its last value.
    pub(super) fn begin(&mut self, is_up: bool) {
        self.families.retain(|_, family| family.is_counter);
        self.updated = Some(Instant::now());
        self.set("up", "1 while the board is being measured", &[], is_up.into());
    }

    fn value(
        &mut self,
        name: &str,
        help: &str,
        is_counter: bool,
        labels: &[(&'static str, &str)],
    ) -> &mut f64 {
        let new = || Family { help: help.into(), is_counter, values: BTreeMap::new() };
        let family = self.families.entry(format!("boardperf_{name}")).or_insert_with(new);
        family
            .values
            .entry(labels.iter().map(|&(key, value)| (key, value.into())).collect())
            .or_default()
    }
}

/// Prometheus's text format, with a `board` label on every value. A board that has been silent
/// for `patience` is down.
pub(super) fn render(
    boards: &mut BTreeMap<String, Metrics>,
    patience: Duration,
) -> prometheus::Result<String> {
    let registry = Registry::new();
    for (board, metrics) in boards {
        if metrics.updated.is_none_or(|updated| updated.elapsed() >= patience) {
            metrics.begin(false);
        }
        for (name, family) in &metrics.families {
            let Some(labels) = family.values.keys().next() else { continue };
            let keys: Vec<_> = labels.iter().map(|(key, _)| *key).collect();
            let options = Opts::new(name, &family.help).const_label("board", board);
            let mut values = family.values.iter().map(|(labels, value)| {
                (labels.iter().map(|(_, text)| text).collect::<Vec<_>>(), *value)
            });
            if family.is_counter {
                let counters = CounterVec::new(options, &keys)?;
                values.try_for_each(|(at, value)| {
                    counters.get_metric_with_label_values(&at).map(|it| it.inc_by(value))
                })?;
                registry.register(Box::new(counters))?;
            } else {
                let gauges = GaugeVec::new(options, &keys)?;
                values.try_for_each(|(at, value)| {
                    gauges.get_metric_with_label_values(&at).map(|it| it.set(value))
                })?;
                registry.register(Box::new(gauges))?;
            }
        }
    }
    TextEncoder::new().encode_to_string(&registry.gather())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn silent_boards_keep_only_their_counters_and_labels_stay_text() {
        let mut boards = BTreeMap::<String, Metrics>::new();
        for (board, amount) in [("a", 1.0), ("a", 2.0), ("b", 5.0)] {
            let metrics = boards.entry(board.into()).or_default();
            metrics.begin(true);
            metrics.add("x_total", "X", &[("zone", "\"}\n")], amount);
            metrics.set("y", "Y", &[], amount);
        }
        let lines = [
            "# HELP boardperf_up 1 while the board is being measured",
            "# TYPE boardperf_up gauge",
            r#"boardperf_up{board="a"} 0"#,
            r#"boardperf_up{board="b"} 0"#,
            "# HELP boardperf_x_total X",
            "# TYPE boardperf_x_total counter",
            r#"boardperf_x_total{board="a",zone="\"}\n"} 3"#,
            r#"boardperf_x_total{board="b",zone="\"}\n"} 5"#,
        ];
        assert_eq!(render(&mut boards, Duration::ZERO).unwrap().lines().collect::<Vec<_>>(), lines);
    }
}
