//! One module's inlines and lines: from what earlier runs found, else from its DWARF.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::binary::Binary;
use crate::dwarf::{Chain, DebugInfo, Memo};
use crate::search::Finder;
use crate::{Detail, Elf};

/// A live view asks every second. Answers that came quicker than this are not worth a write.
const WORTH_SAVING: Duration = Duration::from_millis(20);

#[derive(Default)]
pub struct Sources {
    info: OnceLock<Option<DebugInfo>>,
    /// Without and with lines.
    memos: [OnceLock<Mutex<Memo>>; 2],
}

impl Binary {
    /// The chain at each address; empty where the DWARF has none.
    pub fn chains(&self, addresses: &[Option<u64>], detail: Detail, finder: &Finder) -> Vec<Chain> {
        let Some(file) = self.found.with(|has| has.dwarf).filter(|_| detail > Detail::Names) else {
            return vec![Chain::new(); addresses.len()];
        };
        let memo = self.sources.memos[usize::from(detail == Detail::Lines)].get_or_init(|| {
            let variant = (detail, self.found.contents().symtab);
            Mutex::new(Memo::open(
                finder.search.cache.as_ref(),
                &self.module.identity,
                file,
                variant,
            ))
        });
        let mut new: Vec<u64> = {
            let memo = memo.lock();
            addresses.iter().flatten().copied().filter(|at| !memo.chains.contains_key(at)).collect()
        };
        new.sort_unstable();
        new.dedup();
        if !new.is_empty() {
            self.look_up(file, &new, detail, finder, memo);
        }
        let memo = memo.lock();
        let chain = |address: &Option<u64>| memo.chains.get(address.as_ref()?).cloned();
        addresses.iter().map(|address| chain(address).unwrap_or_default()).collect()
    }

    fn look_up(
        &self,
        file: &Arc<Elf>,
        addresses: &[u64],
        detail: Detail,
        finder: &Finder,
        memo: &Mutex<Memo>,
    ) {
        let began = Instant::now();
        let info = self.sources.info.get_or_init(|| {
            DebugInfo::load(file, finder).inspect_err(|error| self.note_fault(file, error)).ok()
        });
        let Some(info) = info else { return };
        let answer = info.look_up(addresses, detail, &self.found.files, finder);

        let mut memo = memo.lock();
        for fault in &answer.faults {
            self.note_fault(file, fault);
            memo.distrust();
        }
        let is_first = memo.chains.is_empty();
        memo.chains.extend(addresses.iter().map(|&address| (address, Chain::new())));
        memo.chains.extend(answer.chains);
        if is_first || began.elapsed() > WORTH_SAVING {
            memo.save();
        }
    }
}
