//! The code that samples point into.

use serde::{Deserialize, Serialize};

/// The position of a [`Module`] among those stated in the current epoch.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ModuleId(pub u32);

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Module {
    pub kind: ModuleKind,
    /// The path as the process sees it, or perf's name: `[kernel.kallsyms]`, `[ext4]`, `[vdso]`.
    pub path: String,
    pub identity: Identity,
}

/// Decides what an offset into the module means.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ModuleKind {
    /// Offsets count from the start of the file.
    File,
    /// Offsets count from the start of the image, which a [`crate::Frame::Image`] holds.
    Vdso,
    /// Offsets count from `_stext`, wrapping, so they hold across KASLR.
    Kernel,
    /// Offsets count from the address in `/proc/modules`.
    KernelModule,
    /// Generated code. Offsets are addresses in this process.
    Anonymous { pid: u32 },
    /// No mapping covers the address, which is the offset.
    Unmapped,
}

impl ModuleKind {
    pub fn is_kernel(self) -> bool {
        matches!(self, Self::Kernel | Self::KernelModule)
    }
}

/// Tells one build of a file from another.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Identity {
    Unknown,
    BuildId(#[serde(with = "serde_bytes")] Vec<u8>),
    /// For a file with no build ID: a digest of its code, which stripping leaves alone.
    Content([u8; 16]),
}

impl Identity {
    pub fn hex(&self) -> Option<String> {
        match self {
            Self::Unknown => None,
            Self::BuildId(bytes) => Some(hex::encode(bytes)),
            Self::Content(bytes) => Some(hex::encode(bytes)),
        }
    }
}

/// The mappings of one process that its tails point into. Replaces what was stated for it before.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mappings {
    pub pid: u32,
    pub mappings: Vec<Mapping>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mapping {
    pub start: u64,
    pub length: u64,
    /// The module offset that lies at `start`.
    pub offset: u64,
    pub module: ModuleId,
}

/// Names for code that has no file: the kernel's, or a JIT compiler's. Adds to earlier ones.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Symbols {
    pub module: Module,
    pub symbols: Vec<Symbol>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Symbol {
    pub offset: u64,
    pub size: u64,
    pub name: String,
}

/// A whole ELF file that travels inside the capture.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Image {
    pub identity: Identity,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}
