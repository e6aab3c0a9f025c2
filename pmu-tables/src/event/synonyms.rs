//! Finds names that look like different events and are the same one.

use boardperf_wire::Problem;

use super::resolve::is_x86;
use super::{Encoding, Event, EventGroup, EventKind, TYPE_HARDWARE, TYPE_HW_CACHE, builtin};
use crate::{Catalog, Result, Source};

impl Catalog {
    /// A warning for each generic name that counts the same raw event as another name in `groups`,
    /// as `cache-misses` and `L1-dcache-load-misses` do on Arm.
    pub fn synonyms(&self, groups: &[EventGroup]) -> Result<Vec<Problem>> {
        let events = groups.iter().flat_map(|group| &group.events);
        let events: Vec<_> = events.filter(|event| event.kind == EventKind::Hardware).collect();
        if events.len() < 2 || self.core_pmus().next().is_none() {
            return Ok(Vec::new());
        }
        // x86 drivers spell out the generic events in sysfs, so no table is needed.
        let sources = match self.core_pmus().all(|pmu| is_x86(pmu)) {
            true => self.core_pmus().map(|pmu| Source::new(pmu.clone(), None)).collect(),
            false => self.cores()?.to_vec(),
        };
        let mut warnings = Vec::new();
        for source in &sources {
            let mut seen: Vec<(&Event, [u64; 3])> = Vec::new();
            for &event in &events {
                let Some(raw) = raw_config(source, event) else { continue };
                let twin = seen.iter().find(|(other, config)| {
                    let (this, that) = (generic_name(event), generic_name(other));
                    *config == raw && other.modifiers == event.modifiers && this != that
                });
                if let Some((other, _)) = twin {
                    let (first, second, pmu) = (&other.name, &event.name, source.pmu.name());
                    let message = format!("{first} and {second} are the same event on {pmu}");
                    warnings.push(Problem::new(message).note(format!("both count r{:x}", raw[0])));
                }
                seen.push((event, raw));
            }
        }
        Ok(warnings)
    }
}

fn generic_name(event: &Event) -> Option<String> {
    builtin::find(event.name.split([':', '/']).next()?).map(|builtin| builtin.name)
}

fn raw_config(source: &Source, event: &Event) -> Option<[u64; 3]> {
    let usable = |encoding: &Encoding| encoding.missing.is_none();
    let encoding = event.encodings.iter().find(|e| e.pmu == source.pmu.name() && usable(e))?;
    if ![TYPE_HARDWARE, TYPE_HW_CACHE].contains(&encoding.type_id) {
        return Some(encoding.config);
    }
    source.generic(&generic_name(event)?).filter(usable).map(|raw| raw.config)
}
