//! Puts the names of the kernel functions that were sampled into the stream.
//!
//! Listing its symbols costs a board up to a second, so each version of the list is fetched once
//! and then comes from the cache.

use std::collections::{HashMap, HashSet};

use boardperf_symbols::{Cache, Kallsyms};
use boardperf_wire::{Frame, KallsymsKey, Module, Problem, Symbols};

#[derive(Default)]
pub struct KernelNames {
    key: Option<KallsymsKey>,
    table: Table,
    pending: HashMap<Module, Vec<u64>>,
    /// The start of each function that the stream has.
    stated: HashMap<Module, HashSet<u64>>,
}

#[derive(Default)]
enum Table {
    #[default]
    NotNeededYet,
    Fetching,
    /// The list changed while it was on its way.
    FetchingStale,
    Ready(Kallsyms),
    Unavailable,
}

impl KernelNames {
    /// Comes at the start, and again when a module is loaded or removed.
    pub fn set_key(&mut self, key: KallsymsKey) {
        self.key = Some(key);
        self.table = match self.table {
            Table::Fetching | Table::FetchingStale => Table::FetchingStale,
            _ => Table::NotNeededYet,
        };
    }

    pub fn need(&mut self, module: &Module, offset: u64) {
        match self.pending.get_mut(module) {
            Some(offsets) => offsets.push(offset),
            None => drop(self.pending.insert(module.clone(), vec![offset])),
        }
    }

    /// True once, when names are first needed and the cache has none.
    pub fn must_fetch(&mut self, cache: &Cache) -> bool {
        let (Table::NotNeededYet, Some(key), false) =
            (&self.table, &self.key, self.pending.is_empty())
        else {
            return false;
        };
        self.table = match &key.fingerprint {
            Some(name) => cache
                .kallsyms(name)
                .map_or(Table::Fetching, |text| Table::Ready(Kallsyms::parse(text))),
            None => Table::Unavailable,
        };
        matches!(self.table, Table::Fetching)
    }

    /// Gives a note if the kernel's frames will stay unnamed.
    pub fn fetched(&mut self, text: Result<Vec<u8>, Problem>, cache: &Cache) -> Option<Problem> {
        if let Table::FetchingStale = std::mem::replace(&mut self.table, Table::Unavailable) {
            self.table = Table::NotNeededYet;
            return None;
        }
        let text = match text {
            Ok(text) => text,
            Err(why) => return Some(Problem::new(format!("cannot read /proc/kallsyms: {why}"))),
        };
        // Without the cache the next run merely fetches it again.
        let _ = cache.store_kallsyms(self.key.as_ref()?.fingerprint.as_ref()?, &text);
        self.table = Table::Ready(Kallsyms::parse(text));
        None
    }

    pub fn name_pending(&mut self, frames: &mut Vec<Frame>) {
        let (table, key) = match (&self.table, &self.key) {
            (Table::Ready(table), Some(key)) => (table, key),
            (Table::Unavailable, _) => return self.pending.clear(),
            _ => return,
        };
        for (module, offsets) in self.pending.drain() {
            let base = key
                .module_bases
                .iter()
                .find(|(path, _)| *path == module.path)
                .map(|&(_, base)| base);
            let mut symbols = table.symbols(&module, base, offsets);
            let stated = self.stated.entry(module.clone()).or_default();
            symbols.retain(|symbol| stated.insert(symbol.offset));
            if !symbols.is_empty() {
                frames.push(Frame::Symbols(Symbols { module, symbols }));
            }
        }
    }
}
