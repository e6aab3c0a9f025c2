//! A metric for each bus master and direction, under perf's names such as `imx8mp_ddr_read.npu`.

use crate::file::values::Names;
use crate::table::{Metric, Metrics};
use crate::{Origin, Source};

pub(super) fn metrics(source: &Source) -> Option<Metrics> {
    let mut metrics = Metrics::default();
    let table = source.table.as_ref()?;
    let ddr = table.ddr.as_ref()?;
    let denies = |file: &Option<String>| {
        file.as_ref().and_then(|file| source.pmu.attribute(file)).is_some_and(|value| value == "0")
    };
    let filter = ddr.filter.as_ref().filter(|filter| !denies(&filter.needs))?;
    let (factor, scale, unit) = match filter.bytes_per_count.filter(|_| !denies(&filter.bytes_need))
    {
        Some(bytes) => (bytes.0, 1.0 / 1024.0, "KiB"),
        None => (1, 1.0, "bursts"),
    };
    let directions =
        [("read", "Reads", &filter.events.read), ("write", "Writes", &filter.events.write)];
    for (direction, what, events) in
        directions.into_iter().filter(|(.., events)| !events.0.is_empty())
    {
        // Where each event has a filter of its own, taking turns lets masters run together.
        let mut events = events.0.iter().cycle();
        for (name, master) in ddr.masters.iter() {
            let parts = master.filters.iter().zip(&mut events).map(|(terms, event)| {
                let terms = terms.iter().map(|(term, value)| format!(",{term}={:#x}", value.0));
                format!("[{event}{}]", terms.collect::<String>())
            });
            let times = if factor == 1 { String::new() } else { format!(" * {factor}") };
            let metric = Metric {
                formula: parts.map(|part| part + &times).collect::<Vec<_>>().join(" + "),
                place: table.place.clone(),
                scale,
                unit: unit.to_owned(),
                groups: Names(vec!["ddr_masters".to_owned()]),
                children: Names::default(),
                origin: Origin::Published,
                description: format!("{what}: {}", master.description.as_deref().unwrap_or(name)),
            };
            metrics.insert(&format!("{}_{direction}.{name}", table.name), metric);
        }
    }
    Some(metrics)
}
