//! Takes little-endian fields off the front of some bytes.

use crate::record::Task;

/// What is left of a record.
#[derive(Debug)]
pub struct Fields<'a>(pub &'a [u8]);

impl<'a> Fields<'a> {
    pub fn bytes(&mut self, count: u64) -> Option<&'a [u8]> {
        self.0.split_off(..usize::try_from(count).ok()?)
    }

    pub fn words(&mut self, count: u64) -> Option<&'a [[u8; 8]]> {
        Some(self.bytes(count.checked_mul(8)?)?.as_chunks().0)
    }

    pub fn peek(&self) -> Option<u64> {
        self.0.first_chunk().copied().map(u64::from_le_bytes)
    }

    pub fn u64(&mut self) -> Option<u64> {
        self.bytes(8)?.try_into().ok().map(u64::from_le_bytes)
    }

    pub fn u32(&mut self) -> Option<u32> {
        self.bytes(4)?.try_into().ok().map(u32::from_le_bytes)
    }

    pub fn pair(&mut self) -> Option<(u32, u32)> {
        self.u32().zip(self.u32())
    }

    pub(crate) fn task(&mut self) -> Option<Task> {
        self.pair().map(|(pid, tid)| Task { pid, tid })
    }

    pub fn text(&self) -> &'a [u8] {
        self.0.split(|&byte| byte == 0).next().unwrap_or_default()
    }
}
