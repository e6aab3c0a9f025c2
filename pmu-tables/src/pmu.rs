//! One folder of `/sys/bus/event_source/devices`.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use boardperf_wire::Problem;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::file::values::parse_list;
use crate::machine::Files;

pub(crate) const DEVICES: &str = "/sys/bus/event_source/devices";

/// Where an event may be opened.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reach {
    /// For a task or on any CPU.
    Anywhere,
    /// For a task or on these CPUs. A task's event counts only while the task runs there.
    Cores(Vec<u32>),
    /// Once on each of these CPUs, for no task. It counts for the whole system.
    Uncore(Vec<u32>),
}

pub struct Pmu {
    name: String,
    files: Arc<dyn Files>,
    reach: OnceLock<Reach>,
    event_files: OnceLock<Vec<String>>,
    /// Each event asks for the type and the formats again.
    attributes: Mutex<BTreeMap<String, Option<String>>>,
}

impl Pmu {
    pub(crate) fn new(name: String, files: Arc<dyn Files>) -> Self {
        let (reach, event_files, attributes) = Default::default();
        Self { name, files, reach, event_files, attributes }
    }

    /// For files that do not give its CPUs.
    pub(crate) fn reaching(name: String, files: Arc<dyn Files>, reach: Reach) -> Self {
        Self { reach: reach.into(), ..Self::new(name, files) }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// A file of the PMU's folder, such as `identifier` or `caps/slots`, trimmed.
    pub fn attribute(&self, path: &str) -> Option<String> {
        let read =
            || Some(self.files.read(&format!("{DEVICES}/{}/{path}", self.name))?.trim().to_owned());
        self.attributes.lock().entry(path.to_owned()).or_insert_with(read).clone()
    }

    /// The `type` of its events.
    pub fn type_id(&self) -> Option<u32> {
        self.attribute("type")?.parse().ok()
    }

    pub fn reach(&self) -> &Reach {
        self.reach.get_or_init(|| {
            let list = |file| parse_list(&self.attribute(file)?);
            let cores = list("cpus").map(Reach::Cores);
            cores.or_else(|| list("cpumask").map(Reach::Uncore)).unwrap_or(Reach::Anywhere)
        })
    }

    /// Whether it is the PMU of a type of CPU core.
    pub fn is_core(&self) -> bool {
        self.name == "cpu" || matches!(self.reach(), Reach::Cores(_))
    }

    /// The events that the driver names.
    pub fn event_names(&self) -> impl Iterator<Item = &str> {
        let about_an_event = [".scale", ".unit", ".per-pkg", ".snapshot"];
        let files = self.event_files.get_or_init(|| self.list("events")).iter();
        files.map(String::as_str).filter(move |f| !about_an_event.iter().any(|e| f.ends_with(e)))
    }

    /// The driver's spelling of an event's name.
    pub(crate) fn event_name(&self, name: &str) -> Option<&str> {
        self.event_names().find(|known| known.eq_ignore_ascii_case(name))
    }

    pub(crate) fn format_names(&self) -> Vec<String> {
        self.list("format")
    }

    pub(crate) fn format(&self, term: &str) -> Option<Format> {
        Format::parse(&self.attribute(&format!("format/{term}"))?)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let mut names = self.files.list(&format!("{DEVICES}/{}/{folder}", self.name));
        names.sort_unstable();
        names
    }
}

/// A PMU's name without its instance number: `imx8_ddr` for `imx8_ddr0`, `arm_dsu` for `arm_dsu_1`.
pub(crate) fn stem(name: &str) -> &str {
    name.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches('_')
}

/// Where a term's value goes, as in `config:0-7,32-35`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Format {
    /// 0 for `config`, 1 for `config1`, 2 for `config2`.
    word: usize,
    /// The place of each bit of the value, lowest first.
    bits: Vec<u32>,
}

impl Format {
    pub fn parse(text: &str) -> Option<Self> {
        let (word, ranges) = text.split_once(':').unwrap_or((text, "0-63"));
        let word = ["config", "config1", "config2"].iter().position(|name| *name == word.trim())?;
        let bits = parse_list(ranges)?;
        (!bits.is_empty() && bits.iter().all(|&bit| bit < 64)).then_some(Self { word, bits })
    }

    pub fn width(&self) -> u32 {
        self.bits.len() as u32
    }

    /// Refuses a value that the field cannot hold.
    pub fn check(&self, term: &str, value: u64) -> Result<()> {
        let largest = u64::MAX >> (64 - self.width());
        if value > largest {
            let help =
                format!("`{term}` has {} bits: its largest value is {largest:#x}", self.width());
            return Err(Problem::new(format!("{value:#x} is too wide for `{term}`")).help(help));
        }
        Ok(())
    }

    /// Replaces the field's bits with the low bits of `value`.
    pub fn write(&self, config: &mut [u64; 3], value: u64) {
        for (from, to) in self.bits.iter().enumerate() {
            config[self.word] = config[self.word] & !(1 << to) | (value >> from & 1) << to;
        }
    }

    pub fn read(&self, config: &[u64; 3]) -> u64 {
        let bits = self.bits.iter().enumerate();
        bits.map(|(to, from)| (config[self.word] >> from & 1) << to).sum()
    }
}
