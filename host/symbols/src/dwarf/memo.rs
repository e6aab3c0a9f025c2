//! The chains already looked up in one debug file, kept between runs.
//!
//! The entry's name is a digest of the debug file's identity, path, size and time, so a better
//! or a repaired file starts afresh. A lookup that met a fault is never written.

use std::path::PathBuf;
use std::sync::Arc;

use boardperf_wire::Identity;
use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::Chain;
use crate::{Cache, Detail, Elf, SourceFrame};

/// Changes whenever lookups would give other answers.
const REVISION: &str = concat!(env!("CARGO_PKG_VERSION"), "-1");

pub struct Memo {
    pub chains: HashMap<u64, Chain>,
    entry: Option<(Cache, PathBuf)>,
}

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    texts: Vec<Arc<str>>,
    chains: Vec<(u64, Vec<StoredFrame>)>,
}

/// The name and the file as positions in `texts`, and the line.
type StoredFrame = (usize, Option<usize>, Option<u32>);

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
            && let Ok(bytes) = encode(&self.chains)
        {
            // A cache that cannot be written only makes the next run slower.
            let _ = cache.write(path, &bytes);
        }
    }
}

fn encode(chains: &HashMap<u64, Chain>) -> postcard::Result<Vec<u8>> {
    let mut stored = Stored::default();
    let mut numbers = HashMap::default();
    let mut number = |text: &Arc<str>| {
        *numbers.entry(text.clone()).or_insert_with(|| {
            stored.texts.push(text.clone());
            stored.texts.len() - 1
        })
    };
    for (&address, chain) in chains {
        let frames =
            chain.iter().map(|f| (number(&f.name), f.file.as_ref().map(&mut number), f.line));
        stored.chains.push((address, frames.collect()));
    }
    let mut bytes = postcard::to_stdvec(&stored)?;
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    Ok(bytes)
}

fn decode(bytes: &[u8]) -> Option<HashMap<u64, Chain>> {
    let (bytes, checksum) = bytes.split_last_chunk()?;
    (crc32fast::hash(bytes).to_le_bytes() == *checksum).then_some(())?;
    let Stored { texts, chains } = postcard::from_bytes(bytes).ok()?;
    let text = |number: usize| texts.get(number).cloned();
    let frame = |(name, file, line): StoredFrame| {
        Some(SourceFrame { name: text(name)?, file: file.and_then(text), line })
    };
    let chain = |frames: Vec<_>| frames.into_iter().map(frame).collect::<Option<Chain>>();
    chains.into_iter().map(|(address, frames)| Some((address, chain(frames)?))).collect()
}
