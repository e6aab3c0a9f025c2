//! The events that have the same name and number on every kernel.

use super::{EventKind, TYPE_HARDWARE, TYPE_HW_CACHE, TYPE_SOFTWARE, Tool};

#[derive(Debug, Clone, PartialEq)]
pub struct Builtin {
    /// The name that sysfs and the tables use.
    pub name: String,
    pub alias: Option<&'static str>,
    pub kind: EventKind,
    pub type_id: u32,
    pub config: u64,
    pub description: String,
}

/// Name, alias and description, in the order of their `config`.
type Rows = &'static [(&'static str, &'static str, &'static str)];

const HARDWARE: Rows = &[
    ("cpu-cycles", "cycles", "Cycles in which the core ran"),
    ("instructions", "", "Instructions completed"),
    ("cache-references", "", "Cache lookups: level 1 data on Arm, an outer level on x86"),
    ("cache-misses", "", "Cache misses: level 1 data on Arm, an outer level on x86"),
    ("branch-instructions", "branches", "Branches completed"),
    ("branch-misses", "", "Branches that were predicted wrongly"),
    ("bus-cycles", "", "Cycles of the bus clock"),
    ("stalled-cycles-frontend", "idle-cycles-frontend", "Cycles spent waiting for instructions"),
    ("stalled-cycles-backend", "idle-cycles-backend", "Cycles spent waiting for data or a unit"),
    ("ref-cycles", "", "Running cycles at a fixed reference frequency"),
];

const SOFTWARE: Rows = &[
    ("cpu-clock", "", "Time on a CPU, by that CPU's timer"),
    ("task-clock", "", "Time that a task ran"),
    ("page-faults", "faults", "Page faults of any kind"),
    ("context-switches", "cs", "Times that a CPU changed tasks"),
    ("cpu-migrations", "migrations", "Times that a task moved to another CPU"),
    ("minor-faults", "", "Page faults served from memory"),
    ("major-faults", "", "Page faults that waited for storage"),
    ("alignment-faults", "", "Unaligned accesses that the kernel fixed up"),
    ("emulation-faults", "", "Instructions that the kernel emulated"),
    ("dummy", "", "Counts nothing; carries records about tasks and mappings"),
    ("bpf-output", "", "Carries what BPF programs write"),
    ("cgroup-switches", "", "Task switches from one cgroup to another"),
];

const TOOLS: [(&str, Tool, &str); 3] = [
    ("duration_time", Tool::Duration, "Time on the wall clock"),
    ("user_time", Tool::UserTime, "CPU time of the command in user space"),
    ("system_time", Tool::SystemTime, "CPU time of the command in the kernel"),
];

/// Spellings, what it is, and a bit for each of `OPERATIONS` that applies.
const CACHES: [(&[&str], &str, u8); 7] = [
    (&["L1-dcache", "l1-d", "l1d", "L1-data"], "the level 1 data cache", 0b111),
    (&["L1-icache", "l1-i", "l1i", "L1-instruction"], "the level 1 instruction cache", 0b101),
    (&["LLC", "L2"], "the last-level cache", 0b111),
    (&["dTLB", "d-tlb", "Data-TLB"], "the data TLB", 0b111),
    (&["iTLB", "i-tlb", "Instruction-TLB"], "the instruction TLB", 0b001),
    (&["branch", "bpu", "btb", "bpc"], "the branch predictor", 0b001),
    (&["node"], "local memory", 0b111),
];
const OPERATIONS: [&[&str]; 3] = [
    &["load", "loads", "read"],
    &["store", "stores", "write"],
    &["prefetch", "prefetches", "speculative-read", "speculative-load"],
];
const RESULTS: [&[&str]; 2] = [&["refs", "reference", "ops", "access"], &["misses", "miss"]];

pub fn all() -> impl Iterator<Item = Builtin> {
    let caches = (0..CACHES.len() * 6).filter_map(|n| cache(n / 6, n / 2 % 3, n % 2));
    named().chain(caches)
}

pub fn find(name: &str) -> Option<Builtin> {
    let is = |known: &str| known.eq_ignore_ascii_case(name);
    named()
        .find(|event| is(&event.name) || event.alias.is_some_and(is))
        .or_else(|| parse_cache(name))
}

/// The software event with this `config`.
pub fn software(config: u64) -> Option<Builtin> {
    named().find(|event| event.type_id == TYPE_SOFTWARE && event.config == config)
}

fn named() -> impl Iterator<Item = Builtin> {
    let numbered = |rows: Rows, type_id| {
        rows.iter().zip(0..).map(move |(&(name, alias, description), config)| Builtin {
            name: name.to_owned(),
            alias: Some(alias).filter(|alias| !alias.is_empty()),
            kind: match (type_id, config) {
                (TYPE_HARDWARE, _) => EventKind::Hardware,
                (_, 0 | 1) => EventKind::Clock,
                _ => EventKind::Software,
            },
            type_id,
            config,
            description: description.to_owned(),
        })
    };
    let tools = TOOLS.into_iter().map(|(name, tool, description)| Builtin {
        name: name.to_owned(),
        alias: None,
        kind: EventKind::Tool(tool),
        type_id: 0,
        config: 0,
        description: description.to_owned(),
    });
    numbered(HARDWARE, TYPE_HARDWARE).chain(numbered(SOFTWARE, TYPE_SOFTWARE)).chain(tools)
}

fn cache(cache: usize, operation: usize, result: usize) -> Option<Builtin> {
    let (names, what, operations) = CACHES[cache];
    let (one, many) = (OPERATIONS[operation][0], OPERATIONS[operation][1]);
    let (name, description) = match result {
        0 => (format!("{}-{many}", names[0]), format!("Lookups in {what} for a {one}")),
        _ => (format!("{}-{one}-misses", names[0]), format!("Misses in {what} on a {one}")),
    };
    (operations >> operation & 1 == 1).then_some(Builtin {
        name,
        alias: None,
        kind: EventKind::Hardware,
        type_id: TYPE_HW_CACHE,
        config: (cache | operation << 8 | result << 16) as u64,
        description,
    })
}

/// `CACHE[-OPERATION][-RESULT]`, the last two in either order.
fn parse_cache(name: &str) -> Option<Builtin> {
    let text = format!("{name}-").to_ascii_lowercase();
    let mut rest = text.as_str();
    let mut take = |choices: &[&[&str]]| {
        choices.iter().position(|spellings| {
            let after =
                |word: &&str| rest.strip_prefix(&word.to_ascii_lowercase())?.strip_prefix('-');
            spellings.iter().find_map(after).map(|after| rest = after).is_some()
        })
    };
    let which = take(&CACHES.map(|(names, ..)| names))?;
    let operation = take(&OPERATIONS);
    let result = take(&RESULTS);
    let operation = operation.or_else(|| take(&OPERATIONS));
    cache(which, operation.unwrap_or(0), result.unwrap_or(0)).filter(|_| rest.is_empty())
}
