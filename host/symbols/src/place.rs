//! What is known about one instruction.

use std::fmt;
use std::sync::Arc;

/// How much to find out. Each level costs more than the one before.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Detail {
    /// The function, from the symbol tables.
    Names,
    /// The functions inlined into it too.
    Inlines,
    /// The file and line of each too.
    Lines,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Place {
    /// The offset at which the function starts, named or not; failing that, the offset itself.
    pub start: u64,
    /// The function's size, or 0 where its bounds are unknown.
    pub size: u64,
    /// The function, then each function inlined into the one before. Never empty.
    pub frames: Result<Vec<SourceFrame>, Unnamed>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct SourceFrame {
    pub name: Arc<str>,
    /// Where this function was: at the instruction, or at the call of the next frame.
    pub file: Option<Arc<str>>,
    pub line: Option<u32>,
}

/// Why an instruction has no name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Unnamed {
    NoFile,
    OtherBuild,
    Malformed,
    NoIdentity,
    Stripped,
    NoSymbol,
    KernelHidden,
    NoPerfMap,
    Unmapped,
    NotArchived,
}

impl Place {
    pub(crate) fn unnamed(offset: u64, reason: Unnamed) -> Self {
        Self { start: offset, size: 0, frames: Err(reason) }
    }

    pub(crate) fn limited_to(mut self, detail: Detail) -> Self {
        if let Ok(frames) = &mut self.frames {
            frames.truncate(if detail == Detail::Names { 1 } else { usize::MAX });
            for frame in frames.iter_mut().filter(|_| detail < Detail::Lines) {
                (frame.file, frame.line) = (None, None);
            }
        }
        self
    }

    /// Whichever says more; `self` if they say as much.
    pub(crate) fn or_richer(self, other: Self) -> Self {
        let worth = |place: &Self| {
            let frames = place.frames.as_deref().unwrap_or_default();
            (frames.len(), frames.iter().any(|frame| frame.line.is_some()), place.size > 0)
        };
        if worth(&other) > worth(&self) { other } else { self }
    }

    /// Adds what DWARF says. The function keeps its symbol's name, so that it is the same
    /// function with and without inlines.
    pub(crate) fn with_chain(self, mut chain: Vec<SourceFrame>) -> Self {
        let Some(function) = chain.first_mut() else { return self };
        match &self.frames {
            Ok(frames) => function.name = frames[0].name.clone(),
            Err(_) if function.name.is_empty() => return self,
            Err(_) => {}
        }
        Self { frames: Ok(chain), ..self }
    }
}

impl SourceFrame {
    pub(crate) fn named(name: Arc<str>) -> Self {
        Self { name, file: None, line: None }
    }
}

impl fmt::Display for Unnamed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoFile => "no copy of the file was found",
            Self::OtherBuild => "the copy found is another build",
            Self::Malformed => "the copy found cannot be read",
            Self::NoIdentity => "the file was gone before the board could identify it",
            Self::Stripped => "the file is stripped and its debug file was not found",
            Self::NoSymbol => "no symbol covers the address",
            Self::KernelHidden => "the capture holds no kernel symbol for the address",
            Self::NoPerfMap => "generated code that no perf map names",
            Self::NotArchived => "it had no name when the archive was made",
            Self::Unmapped => "the address lies in no known mapping",
        })
    }
}
