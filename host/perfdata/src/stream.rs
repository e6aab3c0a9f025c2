//! Splits a capture's data into records, through zstd where perf used it.

use std::ops::{Deref, Range};
use std::rc::Rc;

use boardperf_records::{Fields, record_size};
use zstd_safe::{DCtx, InBuffer, OutBuffer};

use crate::Damage;

/// `PERF_RECORD_*`. From 64 on they are perf's own, not the kernel's.
pub(crate) mod kind {
    pub const SAMPLE: u32 = 9;
    pub const ATTR: u32 = 64;
    pub const TRACING_DATA: u32 = 66;
    pub const BUILD_ID: u32 = 67;
    pub const FINISHED_ROUND: u32 = 68;
    pub const AUXTRACE: u32 = 71;
    pub const EVENT_UPDATE: u32 = 78;
    pub const FEATURE: u32 = 80;
    pub const COMPRESSED: u32 = 81;
    pub const COMPRESSED2: u32 = 83;
}

pub(crate) fn kind(record: &[u8]) -> u32 {
    Fields(record).u32().unwrap_or(0)
}

/// How many bytes follow a record without counting towards its size.
pub(crate) fn payload_after(record: &[u8]) -> u64 {
    let mut body = Fields(&record[8..]);
    match kind(record) {
        kind::TRACING_DATA => body.u32().map(u64::from),
        kind::AUXTRACE => body.u64(),
        _ => None,
    }
    .unwrap_or(0)
}

/// A whole record, header included.
pub(crate) enum Raw<'a> {
    InFile(&'a [u8]),
    Expanded(Rc<Vec<u8>>, Range<usize>),
}

impl Deref for Raw<'_> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::InFile(bytes) => bytes,
            Self::Expanded(chunk, range) => &chunk[range.clone()],
        }
    }
}

pub(crate) struct Stream<'a> {
    rest: Fields<'a>,
    /// All compressed records form one zstd stream, and a record may straddle two of them.
    decoder: Option<DCtx<'static>>,
    compressed: &'a [u8],
    /// The decoder filled the last chunk, so it may hold more.
    is_draining: bool,
    chunk: Rc<Vec<u8>>,
    taken: usize,
}

/// Stays in the cache, and below the size at which allocators go to the kernel.
const CHUNK_BYTES: usize = 120 << 10;

impl<'a> Stream<'a> {
    pub fn new(records: &'a [u8]) -> Self {
        let (decoder, compressed, is_draining, chunk, taken) = Default::default();
        Self { rest: Fields(records), decoder, compressed, is_draining, chunk, taken }
    }

    pub fn bytes_left(&self) -> usize {
        self.rest.0.len()
    }

    pub fn next(&mut self) -> Result<Option<Raw<'a>>, Damage> {
        loop {
            if let Some(size) = whole_record(&self.chunk[self.taken..])? {
                self.taken += size;
                return Ok(Some(Raw::Expanded(self.chunk.clone(), self.taken - size..self.taken)));
            }
            if self.is_draining || !self.compressed.is_empty() {
                self.expand()?;
                continue;
            }
            if self.rest.0.is_empty() && self.taken == self.chunk.len() {
                return Ok(None);
            }
            let size = whole_record(self.rest.0)?.ok_or(Damage::Cut)?;
            let record = self.rest.bytes(size as u64).ok_or(Damage::Cut)?;
            self.rest.bytes(payload_after(record)).ok_or(Damage::Cut)?;
            let mut body = Fields(&record[8..]);
            self.compressed = match kind(record) {
                kind::COMPRESSED => body.0,
                kind::COMPRESSED2 => {
                    body.u64().and_then(|size| body.bytes(size)).ok_or(Damage::Size)?
                }
                _ => return Ok(Some(Raw::InFile(record))),
            };
        }
    }

    fn expand(&mut self) -> Result<(), Damage> {
        let mut chunk = Vec::with_capacity(CHUNK_BYTES);
        chunk.extend_from_slice(&self.chunk[self.taken..]);
        let (mut input, carried) = (InBuffer::around(self.compressed), chunk.len());
        let decoder = self.decoder.get_or_insert_with(DCtx::create);
        let mut output = OutBuffer::around_pos(&mut chunk, carried);
        decoder.decompress_stream(&mut output, &mut input).map_err(|_| Damage::Compression)?;
        self.compressed = &self.compressed[input.pos()..];
        self.is_draining = chunk.len() == chunk.capacity();
        chunk.shrink_to_fit();
        (self.chunk, self.taken) = (Rc::new(chunk), 0);
        Ok(())
    }
}

/// The size of the first record, if all of it is there.
fn whole_record(bytes: &[u8]) -> Result<Option<usize>, Damage> {
    if bytes.len() < 8 {
        return Ok(None);
    }
    Ok(Some(record_size(bytes).ok_or(Damage::Size)?).filter(|&size| size <= bytes.len()))
}
