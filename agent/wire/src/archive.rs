//! What `boardperf archive` adds to a capture, so that it opens with no other file.

use serde::{Deserialize, Serialize};

use crate::{Module, Problem};

/// The functions and source lines at some offsets of a module. Adds to earlier ones.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Places {
    pub module: Module,
    pub texts: Vec<String>,
    pub places: Vec<StoredPlace>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredPlace {
    pub offset: u64,
    /// The function's bounds. A size of 0 means that they are unknown.
    pub start: u64,
    pub size: u64,
    /// The function, then those inlined into it. Empty where there was no name.
    pub frames: Vec<StoredFrame>,
}

/// `name` and `file` are positions in a list of texts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct StoredFrame {
    pub name: u32,
    pub file: Option<u32>,
    pub line: Option<u32>,
}

/// One function's instructions and source.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    pub module: Module,
    pub texts: Vec<String>,
    /// In order of offset.
    pub instructions: Vec<Instruction>,
    pub excerpts: Vec<Excerpt>,
    /// What is missing or doubtful, and the cure.
    pub notes: Vec<Problem>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Instruction {
    pub offset: u64,
    pub size: u8,
    /// As the ELF file states it, so as `objdump` shows it; without the code, the distance
    /// from the function's start.
    pub address: u64,
    /// Empty where the code is not at hand.
    pub text: String,
    /// The offset that a direct branch or call leads to.
    pub target: Option<u64>,
    /// The function, then those inlined into it.
    pub frames: Vec<StoredFrame>,
}

/// Lines of one source file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excerpt {
    /// The file's path, as a position in [`Listing::texts`].
    pub file: u32,
    /// By number, from 1.
    pub lines: Vec<(u32, String)>,
}
