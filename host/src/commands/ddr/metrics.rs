//! Bandwidth as Prometheus metrics.

use boardperf_wire::{Series, SeriesKind};

use super::traffic::{Gauge, Snapshot};
use crate::prometheus::Metrics;

/// The total, masters and groups have names of their own, so that `sum()` counts no byte twice.
pub fn update(metrics: &mut Metrics, snapshot: &Snapshot, gauges: &[Gauge]) {
    for line in &snapshot.lines {
        let master = &line.master;
        let (prefix, whose, name) = match (master.is_total(), master.members.is_empty()) {
            (true, _) => ("ddr", "all bus masters", None),
            (_, true) => ("ddr_master", "one bus master", Some(("master", &*master.name))),
            _ => ("ddr_group", "a group of bus masters", Some(("group", &*master.name))),
        };
        let directions = match line.read.rate.or(line.write.rate) {
            Some(_) => vec![("read", line.read), ("write", line.write)],
            None => vec![("both", line.both)],
        };
        let unit = master.unit.word();
        for (direction, figure) in directions {
            let Some(rate) = figure.fact() else { continue };
            let labels: Vec<_> = name.into_iter().chain([("direction", direction)]).collect();
            let help = format!("DDR traffic of {whose}");
            metrics.add(&format!("{prefix}_{unit}_total"), &help, &labels, rate * snapshot.length);
            metrics.set(
                &format!("{prefix}_{unit}_per_second"),
                &format!("{help} in the last interval"),
                &labels,
                rate,
            );
            let help = "The truth lies this close to the rate in 9 intervals of 10";
            metrics.set(
                &format!("{prefix}_uncertainty_{unit}_per_second"),
                help,
                &labels,
                figure.uncertainty,
            );
            let help = "The share of the last interval that was measured";
            metrics.set(&format!("{prefix}_coverage_ratio"), help, &labels, figure.coverage);
        }
        if let (true, Some(peak)) = (master.is_total(), master.peak) {
            metrics.set(
                "ddr_peak_bytes_per_second",
                "The most that the memory can move",
                &[],
                peak,
            );
        }
    }
    let is_flagged = snapshot.lines.iter().any(|line| line.is_implausible());
    let help = "Intervals with figures that were left out as implausible";
    metrics.add("ddr_implausible_intervals_total", help, &[], is_flagged.into());

    for Gauge { series: Series { kind, name, .. }, latest, .. } in gauges {
        let (metric, help) = match kind {
            SeriesKind::CpuFrequency => ("cpu_frequency_hertz", "The clock of a cluster of CPUs"),
            SeriesKind::DdrFrequency => {
                ("ddr_frequency_hertz", "The clock of the memory controller")
            }
            SeriesKind::Temperature => ("temperature_celsius", "The temperature of a thermal zone"),
            SeriesKind::Throttling => ("throttling_steps", "Above 0 while heat holds a clock down"),
            _ => continue,
        };
        latest
            .fact()
            .into_iter()
            .for_each(|value| metrics.set(metric, help, &[("sensor", name)], value));
    }
}
