//! A small cache of file blocks, shared by all modules.

use foldhash::HashMap;

use crate::elf::Extent;
use crate::file::ReadAt;

/// A page. Finding it in the page cache costs far more than copying it.
const BLOCK_BYTES: usize = 4096;

/// A file's number and a block's number in it.
type Key = (u64, u64);

pub(crate) struct Blocks {
    slots: Vec<Slot>,
    by_key: HashMap<Key, usize>,
    capacity: usize,
    /// The next slot to consider for eviction.
    hand: usize,
    /// The slot of the last read, which the next one mostly shares.
    last: usize,
}

struct Slot {
    key: Key,
    used_again: bool,
    bytes: Vec<u8>,
}

/// A file, and the number that its blocks are cached under.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub file: &'a dyn ReadAt,
    pub number: u64,
}

impl Blocks {
    pub fn new(budget_bytes: usize) -> Self {
        let capacity = (budget_bytes / BLOCK_BYTES).max(8);
        Self { slots: Vec::new(), by_key: HashMap::default(), capacity, hand: 0, last: 0 }
    }

    /// Fills `buffer` from `offset` bytes into `extent`, or fails if that leaves it.
    pub fn read(
        &mut self,
        source: Source,
        extent: Extent,
        offset: u64,
        mut buffer: &mut [u8],
    ) -> Option<()> {
        if offset.checked_add(buffer.len() as u64)? > extent.size {
            return None;
        }
        let mut position = extent.file_offset + offset;
        while !buffer.is_empty() {
            let block = self.block(source, position / BLOCK_BYTES as u64);
            let copied = block.read_at(position % BLOCK_BYTES as u64, buffer);
            if copied == 0 {
                return None;
            }
            position += copied as u64;
            buffer = &mut buffer[copied..];
        }
        Some(())
    }

    pub fn word(&mut self, source: Source, extent: Extent, offset: u64) -> Option<u32> {
        let position = extent.file_offset + offset.min(extent.size);
        let block = self.block(source, position / BLOCK_BYTES as u64);
        let rest = block.get((position % BLOCK_BYTES as u64) as usize..)?;
        // Nearly always, and with no call of `memcpy`, which musl makes slow for short copies.
        if let Some(&bytes) = rest.first_chunk().filter(|_| extent.size.saturating_sub(offset) >= 4)
        {
            return Some(u32::from_le_bytes(bytes));
        }
        let mut bytes = [0; 4];
        self.read(source, extent, offset, &mut bytes)?;
        Some(u32::from_le_bytes(bytes))
    }

    #[inline]
    fn block(&mut self, source: Source, block: u64) -> &Vec<u8> {
        if self.slots.get(self.last).is_some_and(|slot| slot.key == (source.number, block)) {
            return &self.slots[self.last].bytes;
        }
        self.other_block(source, block)
    }

    fn other_block(&mut self, source: Source, block: u64) -> &Vec<u8> {
        let key = (source.number, block);
        if let Some(&index) = self.by_key.get(&key) {
            (self.last, self.slots[index].used_again) = (index, true);
            return &self.slots[index].bytes;
        }
        self.last = self.free_slot(key);
        self.by_key.insert(key, self.last);
        let bytes = &mut self.slots[self.last].bytes;
        bytes.resize(BLOCK_BYTES, 0);
        let length = source.file.read_at(block * BLOCK_BYTES as u64, bytes);
        bytes.truncate(length);
        bytes
    }

    /// Blocks that were returned to, as those of an index are, get a second chance.
    fn free_slot(&mut self, key: Key) -> usize {
        if self.slots.len() < self.capacity {
            self.slots.push(Slot { key, used_again: false, bytes: Vec::new() });
            return self.slots.len() - 1;
        }
        loop {
            self.hand = (self.hand + 1) % self.capacity;
            let slot = &mut self.slots[self.hand];
            if !std::mem::take(&mut slot.used_again) {
                self.by_key.remove(&std::mem::replace(&mut slot.key, key));
                return self.hand;
            }
        }
    }
}
