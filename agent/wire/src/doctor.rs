//! What `doctor` finds on a board.

use serde::{Deserialize, Serialize};

use crate::{Module, Problem};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Examination {
    pub findings: Vec<Finding>,
    /// Some of the programs and libraries that are running, to compare with a sysroot.
    pub running: Vec<Module>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    pub topic: String,
    pub verdict: Verdict,
    /// Its help is the fix.
    pub detail: Problem,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    Fine,
    /// Profiling works, with something missing.
    Limited,
    Broken,
}

impl Finding {
    pub fn fine(topic: &str, text: impl Into<String>) -> Self {
        Self { topic: topic.into(), verdict: Verdict::Fine, detail: Problem::new(text) }
    }

    pub fn limited(topic: &str, detail: Problem) -> Self {
        Self { topic: topic.into(), verdict: Verdict::Limited, detail }
    }

    pub fn broken(topic: &str, detail: Problem) -> Self {
        Self { topic: topic.into(), verdict: Verdict::Broken, detail }
    }
}
