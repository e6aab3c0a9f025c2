//! Which slots are added up, and under what label.

use crate::{CpuPlace, Layout, Slot};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Split {
    Whole,
    Cpu,
    Core,
    Thread,
}

/// The parts of one layout.
pub struct Partition {
    /// Each part's label, and how many CPUs it holds.
    pub(crate) parts: Vec<(String, usize)>,
    /// For each slot. An uncore counter belongs to no thread.
    pub(crate) part_of: Vec<Option<usize>>,
}

impl Partition {
    pub fn new(layout: &Layout, split: Split) -> Self {
        let by = |part: &dyn Fn(&Slot) -> Option<usize>| layout.slots.iter().map(part).collect();
        let labels = match split {
            Split::Whole => {
                return Self { parts: vec![(String::new(), 0)], part_of: by(&|_| Some(0)) };
            }
            Split::Thread => {
                let parts: Vec<_> = layout.threads.iter().map(|name| (name.clone(), 0)).collect();
                let part_of = by(&|slot| slot.thread.filter(|&thread| thread < parts.len()));
                return Self { parts, part_of };
            }
            Split::Cpu => layout.cpus.iter().map(|place| place.cpu.to_string()).collect(),
            Split::Core => core_labels(&layout.cpus),
        };
        let mut parts: Vec<(String, usize)> = Vec::new();
        let mut add = |label: String| {
            let part = parts.iter().position(|(known, _)| *known == label).unwrap_or_else(|| {
                parts.push((label, 0));
                parts.len() - 1
            });
            parts[part].1 += 1;
            part
        };
        let part_of_cpu: Vec<_> = labels.into_iter().map(&mut add).collect();
        let place = |slot: &Slot| layout.cpus.iter().position(|place| Some(place.cpu) == slot.cpu);
        Self { parts, part_of: by(&|slot| Some(part_of_cpu[place(slot)?])) }
    }
}

/// As perf's. Where two cores have one number, all are numbered by their first CPU.
fn core_labels(cpus: &[CpuPlace]) -> Vec<String> {
    let id = |place: &CpuPlace| (place.socket, place.die, place.core);
    let clashes = |one: &CpuPlace| {
        cpus.iter().any(|other| id(one) == id(other) && one.first_sibling != other.first_sibling)
    };
    let renumber = cpus.iter().any(clashes);
    let label = |place: &CpuPlace| {
        let core = if renumber { place.first_sibling } else { place.core };
        format!("S{}-D{}-C{core}", place.socket, place.die)
    };
    cpus.iter().map(label).collect()
}
