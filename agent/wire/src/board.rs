//! What only the board knows about itself.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Arch {
    Aarch64,
    X86_64,
    Arm,
}

impl Arch {
    /// The name in `boardperf-agent-ARCH`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Aarch64 => "aarch64",
            Self::X86_64 => "x86_64",
            Self::Arm => "armv7",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub hostname: String,
    /// The device tree's `model` or the firmware's product name; empty without either.
    pub model: String,
    /// The kernel's architecture. Its processes may be narrower.
    pub arch: Arch,
    pub kernel_release: String,
    /// Changes at each boot, as kernel addresses do.
    pub boot_id: String,
    pub online_cpus: Vec<u32>,
    pub page_size: u32,
    pub memory_bytes: u64,
    /// The bits of a user return address that hold a signature; 0 without pointer authentication.
    pub pointer_auth_mask: u64,
}

/// The YAML files that gave events their meaning.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TablesInUse {
    pub board: Option<String>,
    pub tables: Vec<String>,
}
