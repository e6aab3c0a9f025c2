//! What a user must know to read the counts of some events rightly.

use boardperf_wire::Problem;

use super::resolve::is_x86;
use super::{Encoding, Event, EventGroup, EventKind, TYPE_HARDWARE, TYPE_HW_CACHE, builtin};
use crate::{Catalog, Result, Source};

impl Catalog {
    /// A warning for each event that leaves out a type of core, and for each generic name that
    /// counts the same raw event as another, as `cache-misses` and `L1-dcache-load-misses` do on Arm.
    pub fn caveats(&self, groups: &[EventGroup]) -> Result<Vec<Problem>> {
        let events = groups.iter().flat_map(|group| &group.events);
        let events: Vec<_> = events.filter(|event| event.kind == EventKind::Hardware).collect();
        let mut warnings: Vec<_> = events.iter().filter_map(|event| partial(event)).collect();
        if events.len() < 2 {
            return Ok(warnings);
        }
        // x86 drivers spell out the generic events in sysfs, so no table is needed.
        let sources = match self.core_pmus().all(|pmu| is_x86(pmu)) {
            true => self.core_pmus().map(|pmu| Source::new(pmu.clone(), None)).collect(),
            false => self.cores()?.to_vec(),
        };
        let raws: Vec<Vec<_>> = (events.iter())
            .map(|event| sources.iter().map(|source| raw_config(source, event)).collect())
            .collect();
        let names: Vec<_> = events.iter().map(|event| generic_name(event)).collect();
        for (second, event) in events.iter().enumerate() {
            let alike = |&first: &usize| {
                names[first] != names[second] && events[first].modifiers == event.modifiers
            };
            warnings.extend((0..second).filter(alike).find_map(|first| {
                let same = |&pmu: &usize| {
                    raws[first][pmu].is_some() && raws[first][pmu] == raws[second][pmu]
                };
                let pmus: Vec<_> = (0..sources.len()).filter(same).collect();
                let code = raws[first][*pmus.first()?]?[0];
                let pmus: Vec<_> = pmus.into_iter().map(|pmu| sources[pmu].pmu.name()).collect();
                let both = format!("{} and {}", events[first].name, event.name);
                let message = format!("{both} are the same event on {}", pmus.join(", "));
                Some(Problem::new(message).note(format!("both count r{code:x}")))
            }));
        }
        Ok(warnings)
    }
}

fn partial(event: &Event) -> Option<Problem> {
    let denied = event.encodings.iter().filter(|encoding| encoding.missing.is_some());
    let pmus: Vec<_> = denied.map(|e| &e.pmu).chain(&event.absent_on).map(String::as_str).collect();
    let message = format!("{} leaves out {}, which has no such event", event.name, pmus.join(", "));
    (!pmus.is_empty() && event.missing().is_none()).then(|| Problem::new(message))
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
