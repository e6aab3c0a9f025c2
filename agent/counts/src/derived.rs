//! The figure that perf prints beside a count: a rate, or a ratio to another event.

use boardperf_tables::EventKind;

use crate::{EventRow, Sheet};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Derived {
    pub value: f64,
    /// In perf's words.
    pub unit: &'static str,
    pub decimals: usize,
    pub is_percentage: bool,
}

pub(crate) const CYCLES: &str = "cycles";

/// An event, the event that it is a part of, and what the percentage is called.
const SHARES: [(&str, &str, &str); 9] = [
    ("branch-misses", "branches", "of all branches"),
    ("cache-misses", "cache-references", "of all cache refs"),
    ("stalled-cycles-frontend", CYCLES, "frontend cycles idle"),
    ("stalled-cycles-backend", CYCLES, "backend cycles idle"),
    ("L1-dcache-load-misses", "L1-dcache-loads", "of all L1-dcache accesses"),
    ("L1-icache-load-misses", "L1-icache-loads", "of all L1-icache accesses"),
    ("LLC-load-misses", "LLC-loads", "of all LL-cache accesses"),
    ("dTLB-load-misses", "dTLB-loads", "of all dTLB cache accesses"),
    ("iTLB-load-misses", "iTLB-loads", "of all iTLB cache accesses"),
];

const ALIASES: [(&str, &str); 7] = [
    ("cpu-cycles", CYCLES),
    ("cpu_cycles", CYCLES),
    ("inst_retired", "instructions"),
    ("branch-instructions", "branches"),
    ("idle-cycles-frontend", "stalled-cycles-frontend"),
    ("idle-cycles-backend", "stalled-cycles-backend"),
    ("cs", "context-switches"),
];

impl Sheet<'_> {
    /// `rows` are this sheet's events.
    pub fn derived(&self, rows: &[EventRow], row: &EventRow) -> Option<Derived> {
        let value = row.value.number()?;
        let figure =
            |value, unit, decimals| Derived { value, unit, decimals, is_percentage: false };
        let elapsed = self.tally.elapsed as f64;
        match row.event.kind {
            EventKind::Tool(_) => return None,
            EventKind::Clock => {
                return Some(figure(ratio(row.count.value()?, elapsed)?, "CPUs utilized", 3));
            }
            _ => {}
        }
        if row.is("instructions") {
            return Some(figure(
                ratio(value, self.partner(rows, row, CYCLES)?)?,
                "insn per cycle",
                2,
            ));
        }
        if let Some(&(_, whole, unit)) = SHARES.iter().find(|(part, ..)| row.is(part))
            && let Some(whole) = self.partner(rows, row, whole)
        {
            let share = figure(100.0 * ratio(value, whole)?, unit, 2);
            return Some(Derived { is_percentage: true, ..share });
        }
        let clock = rows.iter().find(|row| row.event.kind == EventKind::Clock)?.count.value()?;
        let time = match row.event.kind {
            _ if row.event.uncore => elapsed,
            EventKind::Hardware => row.count.due as f64,
            _ => clock,
        };
        let per_second = 1e9 * ratio(value, time)?;
        // Cycles stop in idle and in excluded modes while the clock goes on.
        if row.is(CYCLES) && !self.layout.includes_idle && row.event.excluded == 0 {
            return Some(figure(per_second / 1e9, "GHz", 3));
        }
        let prefixes = [(1e9, "G/sec"), (1e6, "M/sec"), (1e3, "K/sec")];
        let fitting = prefixes.into_iter().find(|&(size, _)| per_second >= size);
        let (size, unit) = fitting.unwrap_or((1.0, "/sec"));
        Some(figure(per_second / size, unit, 3))
    }

    /// The value of the event with this generic name, on the same cores and in the same modes.
    pub(crate) fn partner(&self, rows: &[EventRow], row: &EventRow, name: &str) -> Option<f64> {
        let pmus = |row: &EventRow| self.layout.counters_of(row.id.event).map(|(_, it)| &it.pmu);
        let alike = |other: &&EventRow| {
            other.is(name)
                && other.core_type == row.core_type
                && other.event.excluded == row.event.excluded
                && (row.core_type.is_some() || pmus(other).eq(pmus(row)))
        };
        // The nearest is the likeliest to share a group, and so its time on the counters.
        let nearest = rows.iter().filter(alike).min_by_key(|it| it.id.event.abs_diff(row.id.event));
        nearest?.value.number()
    }
}

impl EventRow<'_> {
    /// Whether it is this generic event, whatever its PMU, modifiers and spelling.
    pub(crate) fn is(&self, generic: &str) -> bool {
        let name = &self.event.name;
        let bare = name.split('/').nth(1).or(name.split(':').next()).unwrap_or_default();
        let alias = ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(bare));
        !self.event.uncore && alias.map_or(bare, |(_, name)| name).eq_ignore_ascii_case(generic)
    }
}

fn ratio(part: f64, whole: f64) -> Option<f64> {
    (whole > 0.0).then(|| part / whole)
}
