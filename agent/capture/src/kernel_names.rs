//! States each sampled kernel function once.

use boardperf_wire::{Frame, KallsymsKey, Module, Symbols};
use foldhash::{HashMap, HashSet};

use crate::Kallsyms;

#[derive(Default)]
pub struct KernelNames {
    pending: HashMap<Module, Vec<u64>>,
    /// The start of each function that the stream has.
    stated: HashMap<Module, HashSet<u64>>,
}

impl KernelNames {
    pub fn need(&mut self, module: &Module, offset: u64) {
        match self.pending.get_mut(module) {
            Some(offsets) => offsets.push(offset),
            None => drop(self.pending.insert(module.clone(), vec![offset])),
        }
    }

    pub fn any_needed(&self) -> bool {
        !self.pending.is_empty()
    }

    /// For when there is no list of symbols.
    pub fn give_up(&mut self) {
        self.pending.clear();
    }

    /// Adds the frames that name what was needed since the last call.
    pub fn name(&mut self, table: &Kallsyms, key: &KallsymsKey, frames: &mut Vec<Frame>) {
        for (module, offsets) in self.pending.drain() {
            let base = key.module_bases.iter().find(|(path, _)| *path == module.path);
            let mut symbols = table.symbols(&module, base.map(|&(_, base)| base), offsets);
            let stated = self.stated.entry(module.clone()).or_default();
            symbols.retain(|symbol| stated.insert(symbol.offset));
            if !symbols.is_empty() {
                frames.push(Frame::Symbols(Symbols { module, symbols }));
            }
        }
    }
}
