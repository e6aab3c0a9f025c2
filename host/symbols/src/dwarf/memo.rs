//! The chains already looked up in one debug file, kept between runs.
//!
//! The entry's name is a digest of the debug file's identity, path, size and time, so a better
//! or a repaired file starts afresh. A lookup that met a fault is never written.

use std::path::PathBuf;
use std::sync::Arc;

use boardperf_wire::{Identity, StoredFrame};
use foldhash::HashMap;

use super::Chain;
use crate::stored::{self, Texts};
use crate::{Cache, Detail, Elf};

/// Changes whenever lookups would give other answers.
const REVISION: &str = concat!(env!("CARGO_PKG_VERSION"), "-1");

/// Listing whole programs can gather more than a later report would want to read back.
const MAX_SAVED_CHAINS: usize = 200_000;

pub struct Memo {
    pub chains: HashMap<u64, Chain>,
    entry: Option<(Cache, PathBuf)>,
}

/// The texts, and the chain at each address.
type Stored<Text> = (Vec<Text>, Vec<(u64, Vec<StoredFrame>)>);

impl Memo {
    pub fn open(
        cache: Option<&Cache>,
        identity: &Identity,
        file: &Elf,
        variant: (Detail, bool),
    ) -> Self {
        let entry = cache.and_then(|cache| {
            let (path, size) = (std::path::absolute(file.path()).ok()?, file.bytes().len());
            let changed = path.metadata().ok()?.modified().ok()?;
            let key = format!("{:?}", (REVISION, identity, path, size, changed, variant));
            Some((cache.clone(), cache.slot("places", key.as_bytes())))
        });
        let chains = entry.as_ref().and_then(|(_, path)| decode(&std::fs::read(path).ok()?));
        Self { chains: chains.unwrap_or_default(), entry }
    }

    /// From now on nothing is written: a missing part may turn up, and must then be read.
    pub fn distrust(&mut self) {
        self.entry = None;
    }

    pub fn save(&self) {
        if let Some((cache, path)) = &self.entry
            && self.chains.len() <= MAX_SAVED_CHAINS
            && let Some(bytes) = encode(&self.chains)
        {
            // A cache that cannot be written only makes the next run slower.
            let _ = cache.write(path, &bytes);
        }
    }
}

fn encode(chains: &HashMap<u64, Chain>) -> Option<Vec<u8>> {
    let mut texts = Texts::default();
    let chains = chains.iter().map(|(&address, chain)| (address, texts.store(chain))).collect();
    let stored: Stored<String> = (texts.into_list(), chains);
    let mut bytes = postcard::to_vec(&stored).ok()?;
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    Some(bytes)
}

fn decode(bytes: &[u8]) -> Option<HashMap<u64, Chain>> {
    let (bytes, checksum) = bytes.split_last_chunk()?;
    (crc32fast::hash(bytes).to_le_bytes() == *checksum).then_some(())?;
    let (texts, chains): Stored<Arc<str>> = postcard::from_bytes_exact(bytes).ok()?;
    Some(chains.iter().map(|(address, frames)| (*address, stored::load(&texts, frames))).collect())
}
