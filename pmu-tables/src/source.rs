//! A PMU together with its table: turns names and terms into an encoding.

use std::sync::Arc;

use boardperf_wire::Problem;

use crate::Result;
use crate::event::{Encoding, TYPE_RAW};
use crate::file::table::Flag;
use crate::file::values::parse_number;
use crate::machine::Files;
use crate::pmu::{DEVICES, Format, Pmu, Reach};
use crate::suggest::unknown;
use crate::table::{Table, TableEvent};

#[derive(Clone)]
pub struct Source {
    pub pmu: Arc<Pmu>,
    pub table: Option<Arc<Table>>,
    /// Why nothing can be counted, if the kernel does not have this PMU.
    pub absence: Option<String>,
}

impl Source {
    pub(crate) fn new(pmu: Arc<Pmu>, table: Option<Arc<Table>>) -> Self {
        Self { pmu, table, absence: None }
    }

    /// The PMU that a kernel would show for this table, under its usual name.
    pub(crate) fn of_table(table: Arc<Table>) -> Self {
        let reach = if table.uncore { Reach::Uncore(vec![0]) } else { Reach::Cores(vec![0]) };
        Self::imagined(table.pmu.clone(), table, reach)
    }

    pub(crate) fn imagined(name: String, table: Arc<Table>, reach: Reach) -> Self {
        let name = if name.is_empty() { table.name.clone() } else { name };
        let files = Imagined { folder: format!("{DEVICES}/{name}/"), table: table.clone() };
        Self::new(Arc::new(Pmu::reaching(name, Arc::new(files), reach)), Some(table))
    }

    pub(crate) fn absent(self) -> Self {
        let absence = match self.pmu.is_core() {
            true => "the kernel has no PMU for the cores".to_owned(),
            false => format!("the kernel has no {} PMU", self.pmu.name()),
        };
        Self { absence: Some(absence), ..self }
    }

    /// Encodes an event of the table or of sysfs, with further terms such as a filter.
    pub fn encode<'a>(
        &self,
        event: &str,
        terms: impl IntoIterator<Item = (&'a str, u64)>,
    ) -> Result<Encoding> {
        let mut encoding = self.named(event)?.ok_or_else(|| {
            let message = format!("{} has no event `{event}`", self.pmu.name());
            unknown(message, event, self.event_names(), "`boardperf list` shows the events")
        })?;
        for (term, value) in terms {
            self.set(&mut encoding, term, value)?;
        }
        Ok(encoding)
    }

    /// An event with no term set.
    pub(crate) fn blank(&self) -> Encoding {
        let type_id = self.pmu.type_id().unwrap_or(TYPE_RAW);
        let missing = self.absence.clone();
        Encoding { missing, ..Encoding::new(self.pmu.name(), type_id, 0, self.pmu.reach().clone()) }
    }

    pub(crate) fn table_event(&self, name: &str) -> Option<&TableEvent> {
        self.table.as_ref()?.events.get(&name.to_ascii_lowercase()).map(Arc::as_ref)
    }

    /// The table's names, then those that only the driver has.
    pub(crate) fn event_names(&self) -> impl Iterator<Item = &str> {
        let own = self.table.iter().flat_map(|table| table.events.keys());
        own.chain(self.pmu.event_names().filter(|name| self.table_event(name).is_none()))
    }

    /// The table goes first: some cores give a common name to an event of their own.
    pub(crate) fn named(&self, name: &str) -> Result<Option<Encoding>> {
        let mut encoding = self.blank();
        if let Some(event) = self.table_event(name) {
            for (term, &value) in event.terms.iter() {
                if let Err(problem) = self.set(&mut encoding, term, value) {
                    encoding.missing.get_or_insert(problem.message);
                }
            }
            encoding.missing = encoding.missing.or_else(|| self.why_missing(name, event));
        } else if let Some(name) = self.pmu.event_name(name) {
            let definition = self.pmu.attribute(&format!("events/{name}")).unwrap_or_default();
            for term in definition.split(',').filter(|term| !term.is_empty()) {
                let (term, value) = term.split_once('=').unwrap_or((term, "1"));
                // A value of `?` is left for the user to give.
                if let Some(value) = parse_number(value) {
                    self.set(&mut encoding, term.trim(), value)?;
                }
            }
        } else {
            return Ok(None);
        }
        Ok(Some(encoding))
    }

    /// The event behind one of perf's generic names, from the table or else from sysfs.
    pub(crate) fn generic(&self, name: &str) -> Option<Encoding> {
        self.named(self.generic_name(name).unwrap_or(name)).ok()?
    }

    /// The table's name for it: the first choice that the board can count, if any.
    pub(crate) fn generic_name(&self, name: &str) -> Option<&str> {
        let choices = self.table.as_ref()?.generic.get(name)?.iter();
        let known = choices.filter_map(|name| Some((name, self.named(name).ok()??)));
        known.min_by_key(|(_, encoding)| encoding.missing.is_some()).map(|(name, _)| name)
    }

    pub(crate) fn has_event(&self, name: &str) -> bool {
        self.table_event(name).is_some() || self.pmu.event_name(name).is_some()
    }

    /// The factor and unit that the driver gives an event.
    pub(crate) fn scale(&self, name: &str) -> Option<(f64, String)> {
        let name = self.pmu.event_name(name)?;
        let scale = self.pmu.attribute(&format!("events/{name}.scale"));
        let unit = self.pmu.attribute(&format!("events/{name}.unit")).unwrap_or_default();
        let scale: f64 = scale.and_then(|scale| scale.parse().ok()).unwrap_or(1.0);
        // Rockchip's and Amlogic's drivers divide by 2^20 and still write MB.
        let is_binary = scale < 1.0 && (scale.log2() - scale.log2().round()).abs() < 1e-6;
        Some((scale, if is_binary && unit == "MB" { "MiB".to_owned() } else { unit }))
    }

    pub(crate) fn format(&self, term: &str) -> Option<Format> {
        Format::parse(term).or_else(|| self.pmu.format(term))
    }

    pub(crate) fn set(&self, encoding: &mut Encoding, term: &str, mut value: u64) -> Result<()> {
        let Some(format) = self.format(term) else {
            let known = self.pmu.format_names();
            let all =
                format!("its terms are {}", [&known[..], &["config".into()]].concat().join(", "));
            let message = format!("{} has no term `{term}`", self.pmu.name());
            return Err(unknown(message, term, known.iter().map(String::as_str), &all));
        };
        let counter_term = self.table.as_ref().and_then(|table| table.counter_term.as_ref());
        let counter = counter_term.and_then(|term| self.pmu.format(term));
        if let Some(counter) =
            counter.filter(|_| term == "event" && format.width() == 8 && value > 0xff)
        {
            counter.check("counter", value >> 8)?;
            counter.write(&mut encoding.config, value >> 8);
            value &= 0xff;
        }
        format.check(term, value)?;
        format.write(&mut encoding.config, value);
        self.check_counter(encoding)
    }

    /// A driver that takes a counter's number from the event uses it as an index, unchecked.
    fn check_counter(&self, encoding: &Encoding) -> Result<()> {
        let Some(table) = &self.table else { return Ok(()) };
        let (Some(term), Some(last)) = (&table.counter_term, table.counters.iter().flatten().max())
        else {
            return Ok(());
        };
        let read = |term| self.pmu.format(term).map_or(0, |format| format.read(&encoding.config));
        let counter = (read("event") >> 8).max(read(term));
        if counter > u64::from(*last) {
            let message = format!("{} has no counter {counter}", self.pmu.name());
            return Err(Problem::new(message).help(format!("its last counter is {last}")));
        }
        Ok(())
    }

    /// A PMUv3 opens any code and counts nothing for one it lacks, so its own list is the only
    /// sign. Earlier drivers list the same names on every core.
    fn why_missing(&self, name: &str, event: &TableEvent) -> Option<String> {
        let pmu = &self.pmu;
        if pmu.name().starts_with("armv7") || pmu.event_names().next().is_none() {
            return None;
        }
        let is_listed = |event: &TableEvent| event.flags.contains(&Flag::Listed);
        if is_listed(event) {
            let message = || format!("{} does not list this event", pmu.name());
            return pmu.event_name(name).is_none().then(message);
        }
        // Every real core has this one. A PMU without it is an emulator's.
        let telltale = "l1d_cache_refill";
        let emulated = self.table_event(telltale).is_some_and(is_listed)
            && pmu.event_name(telltale).is_none()
            && name != "sw_incr";
        emulated.then(|| format!("{} is emulated and has only the events it lists", pmu.name()))
    }
}

/// The sysfs folder of a PMU that only a table describes: its formats and nothing else.
struct Imagined {
    folder: String,
    table: Arc<Table>,
}

impl Files for Imagined {
    fn read(&self, path: &str) -> Option<String> {
        let term = path.strip_prefix(&self.folder)?.strip_prefix("format/")?;
        let formats = &self.table.formats;
        // A table may leave its formats to the board.
        let assumed = || (formats.0.is_empty() && term == "event").then(|| "config".to_owned());
        formats.get(term).cloned().or_else(assumed)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let terms = self.table.formats.iter().filter(|_| folder.ends_with("/format"));
        terms.map(|(term, _)| term.to_owned()).collect()
    }
}
