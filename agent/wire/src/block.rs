//! A block: frames, encoded and compressed together. The host stores it as the agent sent it.

use std::cell::RefCell;

use miniz_oxide::deflate::core::{
    CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params,
};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use serde::{Deserialize, Serialize};

use crate::{FormatError, Frame};

/// The most that a block or a message may hold, compressed or not.
pub const MAX_BYTES: usize = 16 << 20;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Block(#[serde(with = "serde_bytes")] pub Vec<u8>);

impl Block {
    pub fn encode(frames: &[Frame]) -> Result<Self, FormatError> {
        let plain = postcard::to_vec(frames)?;
        if plain.len() > MAX_BYTES / 2 {
            return Err(FormatError::TooLarge { what: "a block", limit: MAX_BYTES / 2 });
        }
        Ok(Self(compress(&plain)))
    }

    pub fn decode(&self) -> Result<Vec<Frame>, FormatError> {
        Ok(postcard::from_bytes_exact(&decompress(&self.0)?)?)
    }
}

/// Raw DEFLATE. Columns of varints gain from entropy coding, which LZ4 lacks.
pub fn compress(plain: &[u8]) -> Vec<u8> {
    thread_local! {
        /// Its tables are a hundred times a block's size: too many pages to fault in each time.
        static DEFLATE: RefCell<Box<CompressorOxide>> =
            RefCell::new(Box::new(CompressorOxide::new(create_comp_flags_from_zip_params(1, 0, 0))));
    }
    let mut packed = Vec::new();
    DEFLATE.with_borrow_mut(|deflate| {
        compress_to_output(deflate, plain, TDEFLFlush::Finish, |bytes| {
            packed.extend_from_slice(bytes);
            true
        });
        deflate.reset();
    });
    packed
}

pub fn decompress(packed: &[u8]) -> Result<Vec<u8>, FormatError> {
    decompress_to_vec_with_limit(packed, MAX_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => FormatError::TooLarge { what: "a block", limit: MAX_BYTES },
        _ => FormatError::Compression,
    })
}
