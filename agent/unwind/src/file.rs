//! How the unwinder reads files.

use std::sync::Arc;

/// A file read by position. The agent must not map files, since they get overwritten in place.
pub trait ReadAt {
    /// Fills as much of `buffer` as the file has at `offset`, and says how much that was.
    /// A failed read counts as the end of the file.
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> usize;
}

pub type SharedFile = Arc<dyn ReadAt + Send + Sync>;

impl<Bytes: AsRef<[u8]>> ReadAt for Bytes {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> usize {
        let rest = usize::try_from(offset).ok().and_then(|offset| self.as_ref().get(offset..));
        let rest = rest.unwrap_or_default();
        let length = rest.len().min(buffer.len());
        buffer[..length].copy_from_slice(&rest[..length]);
        length
    }
}

/// No header table or note of a real file comes near this.
const MAX_HEADER_BYTES: u64 = 4 << 20;

pub(crate) fn read_header(file: &dyn ReadAt, offset: u64, length: u64) -> Option<Vec<u8>> {
    let mut bytes = (length <= MAX_HEADER_BYTES).then(|| vec![0; length as usize])?;
    (file.read_at(offset, &mut bytes) == bytes.len()).then_some(bytes)
}
