//! The board's memory controllers, as their table describes them and their driver allows.

use std::sync::Arc;

use boardperf_ddr::{Direction, Filter};
use boardperf_tables::ddr::{self, Directions, MaskPolarity, Named, Number};
use boardperf_tables::{Catalog, Encoding, Source, Table};
use boardperf_wire::Problem;

const ID: &str = "axi_id";
const MASK: &str = "axi_mask";
/// The word in which the terms of a controller without masks set a bit for each port.
const PORTS: &str = "config1";

#[derive(Clone)]
pub struct Controller {
    /// Alike, and their counts add up.
    pub sources: Vec<Source>,
    pub table: Arc<Table>,
    pub ddr: ddr::Controller,
    pub memory: ddr::Memory,
}

impl Controller {
    pub fn find(catalog: &Catalog) -> Result<Self, Problem> {
        let described = |source: &Source| {
            let table = source.table.clone()?;
            Some((source.clone(), table.ddr.clone()?, table))
        };
        let mut found: Vec<_> = catalog.others()?.iter().filter_map(described).collect();
        found.sort_by_key(|(source, ..)| source.absence.is_some());
        let Some((first, ddr, table)) = found.first().cloned() else {
            return Err(unsupported(catalog));
        };
        if let Some(absence) = &first.absence {
            let problem = Problem::new(format!("cannot count DDR traffic: {absence}"));
            return Err(Problem {
                help: ddr.driver.map(|driver| format!("enable {driver}")),
                ..problem
            });
        }
        found.retain(|(source, _, its)| source.absence.is_none() && its.name == table.name);
        let sources = found.into_iter().map(|(source, ..)| source).collect();
        let memory = catalog.board().map(|board| board.ddr.clone()).unwrap_or_default();
        let controller = Self { sources, table, ddr, memory };
        if controller.directions().is_empty() {
            let problem =
                Problem::new(format!("cannot tell which SoC {} belongs to", first.pmu.name()));
            let help =
                "name a board with the same SoC with --board; `boardperf list --boards` shows them";
            return Err(problem.note("the size of a count depends on it").help(help));
        }
        Ok(controller)
    }

    pub fn directions(&self) -> Vec<Direction> {
        let all = [Direction::Read, Direction::Write, Direction::Both].into_iter();
        all.filter(|direction| !self.total(*direction).is_empty()).collect()
    }

    /// Each event of a total, and the bytes that one count of it adds.
    pub fn total(&self, direction: Direction) -> Vec<(&str, f64)> {
        let terms = self.ddr.total.iter().flat_map(|total| pick(total, direction).iter());
        terms.map(|(event, bytes)| (event, bytes * self.bus_share())).collect()
    }

    /// The most that all controllers move in one cycle of their clock.
    pub fn bytes_per_cycle(&self) -> Option<f64> {
        Some(self.ddr.bytes_per_cycle?.0 as f64 * self.bus_share() * self.sources.len() as f64)
    }

    /// The table's filter, if this kernel programs it.
    pub fn filter(&self) -> Option<&ddr::Filter> {
        let filter = self.ddr.filter.as_ref()?;
        // A driver too old to have capabilities cannot deny one.
        let has_capabilities = self.sources[0].pmu.attribute("caps/filter").is_some();
        (!has_capabilities || self.has(filter.needs.as_deref())).then_some(filter)
    }

    /// The filter, or why masters cannot be told apart.
    pub fn filter_or_reason(&self) -> Result<&ddr::Filter, Problem> {
        let (table, pmu) = (&self.table.name, self.sources[0].pmu.name());
        match (&self.ddr.filter, self.filter()) {
            (None, _) => Err(Problem::new(format!(
                "the memory controller ({table}) has no filter for bus masters"
            ))),
            (_, None) => Err(self.lacks_filter()),
            _ if self.ddr.masters.0.is_empty() => Err(Problem::new(format!(
                "the IDs of the bus masters on {pmu} ({table}) are not known"
            ))
            .help("list those of your SoC's manual under `ddr: masters:` in a board file")),
            (_, Some(filter)) => Ok(filter),
        }
    }

    /// The events that count what passes a filter, of which any one will do.
    pub fn filtered_events(&self, direction: Direction) -> impl Iterator<Item = &str> {
        self.ddr.filter.iter().flat_map(move |filter| pick(&filter.events, direction).iter())
    }

    /// `None` where a master's count is a burst of unknown size.
    pub fn bytes_per_filtered_count(&self) -> Option<f64> {
        let filter = self.filter()?;
        Some(filter.bytes_per_count.filter(|_| self.has(filter.bytes_need.as_deref()))?.0 as f64)
    }

    /// A driver lists only the ports that its SoC has.
    pub fn has_terms(&self, master: &ddr::Master) -> bool {
        let mut terms = master.filters.iter().flat_map(Named::iter);
        terms.all(|(term, _)| self.sources[0].largest(term).is_some())
    }

    /// What a master's terms select.
    pub fn read_filter(&self, terms: &Named<Number>) -> Result<Filter, Problem> {
        let term = |name| terms.get(name).map(|value| value.0 as u32);
        let filter = self.filter_or_reason()?;
        let ignored = match filter.mask {
            Some(MaskPolarity::Ignore) => term(MASK).unwrap_or(0),
            // A master with only an ID means that ID, not the hardware's "all".
            Some(MaskPolarity::Compare) => term(MASK).map_or(0, |mask| !mask),
            None => {
                let event = self.filtered_events(self.directions()[0]).next().unwrap_or_default();
                let terms = terms.iter().map(|(term, value)| (term, value.0));
                return Ok(Filter::Ports(self.sources[0].encode(event, terms)?.config[1]));
            }
        };
        Ok(Filter::Id { id: term(ID).unwrap_or(0) & !ignored, ignored })
    }

    /// An event that obeys filters and is given none passes all masters.
    pub fn encode(
        &self,
        source: &Source,
        event: &str,
        filter: Option<Filter>,
    ) -> Result<Encoding, Problem> {
        let mut filtered = self.directions().into_iter().flat_map(|it| self.filtered_events(it));
        let filter = filter.or(filtered.any(|name| name == event).then_some(Filter::ANY_ID));
        let encoding = match filter {
            None => source.encode(event, []),
            Some(Filter::Ports(ports)) => source.encode(event, [(PORTS, ports)]),
            Some(Filter::Id { id, ignored }) => {
                let polarity = self.filter().ok_or_else(|| self.lacks_filter())?.mask;
                let mask = if polarity == Some(MaskPolarity::Compare) { !ignored } else { ignored };
                let mask = u64::from(mask) & source.largest(MASK).unwrap_or(u64::MAX);
                source.encode(event, [(ID, id.into()), (MASK, mask)])
            }
        }?;
        match &encoding.missing {
            Some(reason) => Err(Problem::new(format!("cannot count {event}: {reason}"))),
            None => Ok(encoding),
        }
    }

    /// The width of the board's bus against the one that the table assumes.
    fn bus_share(&self) -> f64 {
        let widths = self.memory.bus_bits.zip(self.ddr.bus_bits);
        widths.map_or(1.0, |(board, table)| board.0 as f64 / table.0 as f64)
    }

    fn has(&self, capability: Option<&str>) -> bool {
        capability.is_none_or(|file| self.sources[0].pmu.attribute(file).as_deref() == Some("1"))
    }

    fn lacks_filter(&self) -> Problem {
        let file = self.ddr.filter.as_ref().and_then(|filter| filter.needs.as_deref());
        Problem::new(format!("this kernel does not program the filter of {}", self.sources[0].pmu.name()))
            .note(format!("its {} in sysfs is not 1", file.unwrap_or_default()))
            .help("use a newer kernel, and the SoC's own compatible string in the DDR PMU's device-tree node")
    }
}

fn pick<T: Default>(directions: &Directions<T>, direction: Direction) -> &T {
    match direction {
        Direction::Read => &directions.read,
        Direction::Write => &directions.write,
        Direction::Both => &directions.both,
    }
}

fn unsupported(catalog: &Catalog) -> Problem {
    let machine = catalog.board().map_or("this machine", |board| &board.name);
    Problem::new(format!("cannot count DDR traffic: {machine} has no DDR PMU that boardperf knows"))
        .note("it knows i.MX8 (CONFIG_FSL_IMX8_DDR_PMU), i.MX9 (CONFIG_FSL_IMX9_DDR_PMU), i.MX6 (CONFIG_HAVE_IMX_MMDC),\nRockchip (CONFIG_DEVFREQ_EVENT_ROCKCHIP_DFI) and Amlogic (CONFIG_MESON_DDR_PMU)")
        .help("choose such a board with --target, or describe another PMU in a file for --board")
}
