//! Events as `-e` names them and as `perf_event_open` takes them.

pub(crate) mod builtin;
mod caveats;
mod resolve;
pub(crate) mod syntax;

use serde::{Deserialize, Serialize};

pub(crate) use self::resolve::raw_code;
use crate::pmu::Reach;

pub const TYPE_HARDWARE: u32 = 0;
pub const TYPE_SOFTWARE: u32 = 1;
pub const TYPE_TRACEPOINT: u32 = 2;
pub const TYPE_HW_CACHE: u32 = 3;
pub const TYPE_RAW: u32 = 4;
pub const TYPE_BREAKPOINT: u32 = 5;

/// Events that are to be counted at the same time. An event outside braces is a group of one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct EventGroup {
    pub events: Vec<Event>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// As the user wrote it, or its `name` term.
    pub name: String,
    pub kind: EventKind,
    /// One for each PMU that it is opened on; their counts add up. None for a [`Tool`].
    pub encodings: Vec<Encoding>,
    /// The PMUs that it was asked of and that have no such event. The count leaves them out.
    pub absent_on: Vec<String>,
    /// Whether one of its core PMUs counts wherever a task runs.
    on_every_core: bool,
    pub modifiers: Modifiers,
    /// From a `period` or `freq` term.
    pub rate: Option<Rate>,
    /// A count times this is in `unit`.
    pub scale: f64,
    /// Empty for a plain count.
    pub unit: String,
    /// `system:name`, for a tracepoint.
    pub tracepoint: Option<String>,
    /// In the kernel's syntax. Only the hits that pass it count.
    pub filter: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum EventKind {
    Hardware,
    Software,
    /// `cpu-clock` or `task-clock`, which count nanoseconds.
    Clock,
    Breakpoint,
    Tool(Tool),
    Tracepoint,
}

/// A time in nanoseconds that the profiler measures itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tool {
    Duration,
    UserTime,
    SystemTime,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rate {
    Period(u64),
    Frequency(u64),
}

/// The fields of `perf_event_attr` that select an event on one PMU.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Encoding {
    pub pmu: String,
    pub type_id: u32,
    /// `config`, `config1` and `config2`. The last two are also `bp_addr` and `bp_len`.
    pub config: [u64; 3],
    pub bp_type: u32,
    pub reach: Reach,
    /// Why the board cannot count it. Do not open it then: it may open, and count nothing.
    pub missing: Option<String>,
}

/// What follows the colon. `None` means that the user did not say, and the opener may choose.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Modifiers {
    pub exclude_user: Option<bool>,
    pub exclude_kernel: Option<bool>,
    pub exclude_hv: Option<bool>,
    pub exclude_host: Option<bool>,
    pub exclude_guest: Option<bool>,
    /// `I`
    pub exclude_idle: bool,
    /// The number of `p`s.
    pub precise_ip: u8,
    /// `P`: the highest precision that opens.
    pub most_precise: bool,
    /// `S`: each sample reads the group.
    pub sample_read: bool,
    /// `D`. The kernel takes it only from a group's leader.
    pub pinned: bool,
    /// `e`. The kernel takes it only from a group's leader.
    pub exclusive: bool,
    /// `W`: open the members one by one if the group does not open.
    pub weak_group: bool,
}

impl EventGroup {
    /// The groups to open, as the kernel takes none that spans two hardware PMUs. Each member is
    /// an index into `events` with one of that event's encodings, the leader first. Missing
    /// encodings are left out.
    ///
    /// Software members join the group of each type of core, as they count only while their group
    /// does. So here too an event's counts add up.
    pub fn per_pmu(&self) -> Vec<Vec<(usize, &Encoding)>> {
        let members = self.events.iter().enumerate().flat_map(|(index, event)| {
            event.encodings.iter().filter(|e| e.missing.is_none()).map(move |e| (index, e))
        });
        let is_hardware = |index: usize| self.events[index].kind == EventKind::Hardware;
        let mut pmus: Vec<&Encoding> = Vec::new();
        for (_, encoding) in members.clone().filter(|&(index, _)| is_hardware(index)) {
            if !pmus.iter().any(|known| known.pmu == encoding.pmu) {
                pmus.push(encoding);
            }
        }
        let all_clusters = self.events.iter().any(|event| event.on_every_core);
        let mut software_placed = false;
        let mut groups: Vec<Vec<_>> = Vec::new();
        for pmu in pmus {
            let takes_software = match pmu.reach {
                Reach::Cores(_) => all_clusters,
                Reach::Anywhere => !all_clusters && !software_placed,
                Reach::Uncore(_) => false,
            };
            software_placed |= takes_software;
            let belongs = |&(index, encoding): &(usize, &Encoding)| match is_hardware(index) {
                true => encoding.pmu == pmu.pmu,
                false => takes_software,
            };
            groups.push(members.clone().filter(belongs).collect());
        }
        if !software_placed {
            groups.push(members.filter(|&(index, _)| !is_hardware(index)).collect());
        }
        groups.retain(|group| !group.is_empty());
        groups
    }
}

impl Event {
    pub(crate) fn new(name: &str, kind: EventKind, encodings: Vec<Encoding>) -> Self {
        let (scale, unit) = match kind {
            EventKind::Clock => (1e-6, "msec"),
            EventKind::Tool(_) => (1.0, "ns"),
            _ => (1.0, ""),
        };
        Self {
            name: name.to_owned(),
            kind,
            encodings,
            absent_on: Vec::new(),
            on_every_core: false,
            modifiers: Modifiers::default(),
            rate: None,
            scale,
            unit: unit.to_owned(),
            tracepoint: None,
            filter: None,
        }
    }

    /// Why no PMU can count it, if that is known before opening it.
    pub fn missing(&self) -> Option<&str> {
        let all = self.encodings.iter().all(|encoding| encoding.missing.is_some());
        self.encodings.first().filter(|_| all)?.missing.as_deref()
    }
}

impl Encoding {
    pub(crate) fn new(pmu: &str, type_id: u32, config: u64, reach: Reach) -> Self {
        let config = [config, 0, 0];
        Self { pmu: pmu.to_owned(), type_id, config, bp_type: 0, reach, missing: None }
    }
}
