//! One event of a capture, from its `perf_event_attr`.

use boardperf_records::{Fields, Layout};
use boardperf_wire::{Rate, SampledEvent};

#[derive(Debug, Clone)]
pub(crate) struct Event {
    pub layout: Layout,
    pub ids: Vec<u64>,
    pub name: Option<String>,
    pub is_inherited: bool,
    kind: u32,
    config: u64,
    rate: Rate,
}

const HARDWARE: u32 = 0;
const SOFTWARE: u32 = 1;
const DUMMY: u64 = 9;
const FLAG_INHERIT: u64 = 1 << 1;
const FLAG_FREQUENCY: u64 = 1 << 10;
const FLAG_SAMPLE_ID_ALL: u64 = 1 << 18;

impl Event {
    /// `attr` is as long as its perf's was. The fields that it lacks are zero.
    pub fn new(attr: &[u8], ids: &[u8]) -> Self {
        let field = |offset| Fields(attr.get(offset..).unwrap_or_default()).u64().unwrap_or(0);
        let (period, flags) = (field(16), field(40));
        let is_frequency = flags & FLAG_FREQUENCY != 0;
        Self {
            layout: Layout {
                sample_type: field(24),
                read_format: field(32),
                branch_sample_type: field(72),
                sample_regs_user: field(80),
                sample_id_all: flags & FLAG_SAMPLE_ID_ALL != 0,
                fixed_period: if is_frequency { 1 } else { period },
            },
            ids: ids.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect(),
            name: None,
            is_inherited: flags & FLAG_INHERIT != 0,
            kind: field(0) as u32,
            config: field(8),
            rate: if is_frequency { Rate::Frequency(period) } else { Rate::Period(period) },
        }
    }

    /// Nothing for the event that perf adds only to hear of mappings.
    pub fn sampled(&self) -> Option<SampledEvent> {
        // A file that was cut short has lost its names.
        let unnamed = || match (self.kind, self.config) {
            (HARDWARE, 0) => "cycles".to_owned(),
            (SOFTWARE, 0) => "cpu-clock".to_owned(),
            (kind, config) => format!("type {kind} config {config:#x}"),
        };
        ((self.kind, self.config) != (SOFTWARE, DUMMY)).then(|| SampledEvent {
            name: self.name.clone().unwrap_or_else(unnamed),
            rate: self.rate,
            is_clock: self.kind == SOFTWARE && self.config <= 1,
        })
    }
}
