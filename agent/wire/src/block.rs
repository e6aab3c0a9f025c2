//! A block: frames, encoded and compressed together. The host stores it as the agent sent it.

use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use serde::{Deserialize, Serialize};

use crate::{FormatError, Frame};

/// The most that a block or a message may hold, compressed or not.
pub const MAX_BYTES: usize = 16 << 20;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Block(#[serde(with = "serde_bytes")] pub Vec<u8>);

impl Block {
    pub fn encode(frames: &[Frame]) -> Result<Self, FormatError> {
        let plain = postcard::to_stdvec(frames)?;
        if plain.len() > MAX_BYTES / 2 {
            return Err(FormatError::TooLarge { what: "a block", limit: MAX_BYTES / 2 });
        }
        Ok(Self(compress(&plain)))
    }

    pub fn decode(&self) -> Result<Vec<Frame>, FormatError> {
        Ok(postcard::from_bytes(&decompress(&self.0)?)?)
    }
}

/// Raw DEFLATE. Columns of varints gain from entropy coding, which LZ4 lacks.
pub fn compress(plain: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec(plain, 1)
}

pub fn decompress(packed: &[u8]) -> Result<Vec<u8>, FormatError> {
    decompress_to_vec_with_limit(packed, MAX_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => FormatError::TooLarge { what: "a block", limit: MAX_BYTES },
        _ => FormatError::Compression,
    })
}
