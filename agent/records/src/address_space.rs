//! The executable mappings of a process.

/// A stretch of addresses that holds part of a module.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Map<Module> {
    pub start: u64,
    pub end: u64,
    /// The module offset that lies at `start`.
    pub offset: u64,
    pub module: Module,
}

impl<Module> Map<Module> {
    #[inline]
    pub fn contains(&self, address: u64) -> bool {
        (self.start..self.end).contains(&address)
    }

    #[inline]
    pub fn offset_of(&self, address: u64) -> u64 {
        self.offset.wrapping_add(address.wrapping_sub(self.start))
    }
}

/// Sorted, and without overlaps.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct AddressSpace<Module>(Vec<Map<Module>>);

impl<Module> Default for AddressSpace<Module> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

/// The kernel's default `vm.max_map_count`. It reports no unmapping, so stale maps can pile up.
const MAX_MAPS: usize = 65530;

impl<Module: Copy + PartialEq> AddressSpace<Module> {
    pub fn maps(&self) -> &[Map<Module>] {
        &self.0
    }

    #[inline]
    pub fn position(&self, address: u64) -> Option<usize> {
        let index = self.0.partition_point(|map| map.end <= address);
        (self.0.get(index)?.start <= address).then_some(index)
    }

    #[inline]
    pub fn find(&self, address: u64) -> Option<&Map<Module>> {
        self.0.get(self.position(address)?)
    }

    /// Keeps the bits that an address of code can have. The signature of an authenticated pointer
    /// lies above them, whatever the kernel's address size.
    pub fn address_mask(&self) -> u64 {
        let highest = self.0.last().map_or(u64::MAX, |map| map.end);
        u64::MAX >> highest.leading_zeros().min(32)
    }

    /// Replaces whatever lay there before.
    pub fn insert(&mut self, mut new: Map<Module>) {
        if new.start >= new.end {
            return;
        }
        // Touching neighbours are included, to merge the pages that a JIT compiler adds one by one.
        let first = self.0.partition_point(|map| map.end < new.start);
        let after = self.0.partition_point(|map| map.start <= new.end);
        let (mut head, mut tail) = (None, None);
        if let (Some(&low), Some(&high)) =
            (self.0[first..after].first(), self.0[first..after].last())
        {
            let continues = |old: Map<Module>| {
                old.module == new.module && old.offset_of(new.start) == new.offset
            };
            let (joins_low, joins_high) = (continues(low), continues(high));
            if low.start < new.start {
                if joins_low {
                    (new.start, new.offset) = (low.start, low.offset);
                } else {
                    head = Some(Map { end: new.start, ..low });
                }
            }
            if high.end > new.end {
                if joins_high {
                    new.end = high.end;
                } else {
                    tail = Some(Map { start: new.end, offset: high.offset_of(new.end), ..high });
                }
            }
        } else if self.0.len() >= MAX_MAPS {
            return;
        }
        self.0.splice(first..after, [head, Some(new), tail].into_iter().flatten());
    }
}
