//! Shares out the controller's few counters: who keeps one, and who takes turns.

use boardperf_ddr::{Direction, Filter, Plan, Probe, Whole};
use boardperf_tables::{Encoding, Source, Table};
use boardperf_wire::{DdrSettings, Problem};

use super::{Controller, Selection, seconds};

/// The time in which every busy master is visited, and a little more.
const HINDSIGHT: f64 = 0.8;

/// An event, and what one count of it adds to its probe.
#[derive(Debug, Clone, PartialEq)]
pub struct Term {
    pub event: String,
    pub factor: f64,
}

#[derive(Debug)]
pub struct Layout {
    pub constant: Vec<(Probe, Vec<Term>)>,
    /// What `constant` leaves for all other probes.
    spare: Seats,
    shared_totals: Vec<Direction>,
}

/// The counters that are taken.
#[derive(Debug, Clone, Default)]
struct Seats(Vec<u32>);

impl Layout {
    pub fn new(controller: &Controller, selection: &Selection) -> Result<Self, Problem> {
        let spare = Seats::default();
        let mut layout = Self { constant: Vec::new(), spare, shared_totals: Vec::new() };
        layout.keep(controller, &[Probe::Clock], &[]);

        let directions = controller.directions();
        let in_each_direction = |filter: &Filter| {
            let filter = *filter;
            directions.iter().map(move |direction| Probe::Filtered(filter, *direction))
        };
        let mut roving: Vec<_> = selection.filters.iter().flat_map(in_each_direction).collect();
        let one_filter_suffices = selection.filters.len() == 1 || !controller.table.shared_filter;
        if one_filter_suffices && layout.keep(controller, &roving, &[]) {
            roving.clear();
        }
        roving.truncate(directions.len());

        // A total keeps a counter only if that leaves one for everything else.
        let mut totals: Vec<_> =
            directions.iter().map(|direction| Probe::Total(*direction)).collect();
        totals.retain(|total| layout.terms(controller, *total).is_some());
        for (index, &total) in totals.iter().enumerate() {
            if !layout.keep(controller, &[total], &[&roving, &totals[index + 1..]].concat()) {
                roving.push(total);
                layout.shared_totals.extend(total.direction());
            }
        }
        if totals.is_empty()
            || roving.iter().any(|probe| layout.terms(controller, *probe).is_none())
        {
            let message = format!(
                "the events of the table {} do not fit its counters",
                controller.table.name
            );
            return Err(Problem::new(message).help("check `counters` and `ddr` in that table"));
        }
        Ok(layout)
    }

    pub fn plan(
        &self,
        controller: &Controller,
        selection: &Selection,
        settings: &DdrSettings,
        seed: u64,
    ) -> Plan {
        let filters = &selection.filters;
        let overlaps = |(index, filter): (usize, &Filter)| {
            filters[..index].iter().any(|it| filter.overlaps(*it))
        };
        let constant: Vec<_> = self.constant.iter().map(|(probe, _)| *probe).collect();
        let holds_filter = constant.iter().any(|probe| matches!(probe, Probe::Filtered(..)));
        let whole = match controller.bytes_per_filtered_count() {
            _ if filters.is_empty() || filters.iter().enumerate().any(overlaps) => Whole::Unknown,
            Some(_) => Whole::Total,
            None if holds_filter || matches!(filters[0], Filter::Ports(_)) => Whole::Unknown,
            None => Whole::AnyId,
        };
        let rotation = controller.sources[0].pmu.attribute("perf_event_mux_interval_ms");
        let rotation = rotation.and_then(|text| text.parse::<f64>().ok()).filter(|ms| *ms > 0.0);
        Plan {
            directions: controller.directions(),
            masters: filters.clone(),
            constant,
            shared_totals: self.shared_totals.clone(),
            whole,
            rotation: rotation
                .filter(|_| controller.ddr.restarts_together != Some(true))
                .map(|ms| ms / 1e3),
            interval: seconds(settings.interval),
            hindsight: if settings.is_live { 0.0 } else { HINDSIGHT },
            peak: settings.peak.or(controller.memory.peak_bytes_per_s.map(|peak| peak.0 as f64)),
            bytes_per_cycle: controller.bytes_per_cycle(),
            silence_is_a_fault: controller.ddr.silence.is_some(),
            seed,
        }
    }

    /// The events of a probe that takes turns on the spare counters.
    pub fn terms(&self, controller: &Controller, probe: Probe) -> Option<Vec<Term>> {
        self.spare.clone().seat(controller, probe)
    }

    /// Gives all `probes` counters of their own, if that leaves room for each one of `others`.
    fn keep(&mut self, controller: &Controller, probes: &[Probe], others: &[Probe]) -> bool {
        let mut spare = self.spare.clone();
        let seated = probes.iter().map(|probe| Some((*probe, spare.seat(controller, *probe)?)));
        let Some(seated) = seated.collect::<Option<Vec<_>>>() else { return false };
        let leaves_room =
            others.iter().all(|probe| spare.clone().seat(controller, *probe).is_some());
        if leaves_room {
            self.constant.extend(seated);
            self.spare = spare;
        }
        leaves_room
    }
}

impl Term {
    pub fn encode(
        &self,
        controller: &Controller,
        source: &Source,
        probe: Probe,
    ) -> Result<Encoding, Problem> {
        let filter = match probe {
            Probe::Filtered(filter, _) => Some(filter),
            Probe::Clock | Probe::Total(_) => None,
        };
        controller.encode(source, &self.event, filter)
    }
}

impl Seats {
    fn seat(&mut self, controller: &Controller, probe: Probe) -> Option<Vec<Term>> {
        let mut term = |event: &str, factor| {
            self.take(&controller.table, event).then(|| Term { event: event.into(), factor })
        };
        let mut filtered = |direction, factor| {
            controller.filtered_events(direction).find_map(|event| term(event, factor))
        };
        match probe {
            Probe::Filtered(_, direction) => Some(vec![filtered(
                direction,
                controller.bytes_per_filtered_count().unwrap_or(1.0),
            )?]),
            Probe::Total(direction) => match controller.total(direction)[..] {
                // Any of the filtered events can count a total, by passing all masters.
                [(event, bytes)] if controller.filtered_events(direction).any(|it| it == event) => {
                    Some(vec![filtered(direction, bytes)?])
                }
                ref terms => terms.iter().map(|(event, bytes)| term(event, *bytes)).collect(),
            },
            // Several controllers run on one clock.
            Probe::Clock => Some(vec![term(
                controller.ddr.clock.as_ref()?,
                1.0 / controller.sources.len() as f64,
            )?]),
        }
    }

    fn take(&mut self, table: &Table, event: &str) -> bool {
        let own = table.events.get(event).and_then(|event| event.counters.as_ref());
        let Some(allowed) = own.or(table.counters.as_ref()) else { return true };
        let free = allowed.iter().find(|counter| !self.0.contains(counter));
        self.0.extend(free);
        free.is_some()
    }
}
