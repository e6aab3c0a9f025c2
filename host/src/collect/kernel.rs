//! Puts the names of the kernel functions that were sampled into the stream.
//!
//! Listing its symbols costs a board up to a second, so each version of the list is fetched once
//! and then comes from the cache.

use boardperf_symbols::{Cache, Kallsyms};
use boardperf_wire::{Frame, KallsymsKey, Module, Problem};

#[derive(Default)]
pub struct KernelNames {
    key: Option<KallsymsKey>,
    table: Table,
    names: boardperf_capture::KernelNames,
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
        self.names.need(module, offset);
    }

    /// True once, when names are first needed and the cache has none.
    pub fn must_fetch(&mut self, cache: &Cache) -> bool {
        let (Table::NotNeededYet, Some(key), true) =
            (&self.table, &self.key, self.names.any_needed())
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
        match (&self.table, &self.key) {
            (Table::Ready(table), Some(key)) => self.names.name(table, key, frames),
            (Table::Unavailable, _) => self.names.give_up(),
            _ => {}
        }
    }
}
