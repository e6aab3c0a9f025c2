//! Choosing samples by the code they ran.

use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;

use boardperf_wire::{Caller, LocationId};

use crate::{Names, Profile, SourceFrame, short_name};

/// A frame passes if it matches an item of each list that is not empty.
#[derive(Debug, Clone, Default)]
pub struct CodeFilter {
    /// Paths or file names.
    pub modules: Vec<String>,
    pub functions: Vec<String>,
    pub lines: Vec<LineFilter>,
}

/// `FILE`, `FILE:LINE` or `FILE:FIRST-LAST`. The file may be any tail of the path.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LineFilter {
    file: String,
    lines: RangeInclusive<u32>,
}

/// Where in a stack the code must be.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Reach {
    SampledInstruction,
    #[default]
    AnyFrame,
}

impl CodeFilter {
    pub fn is_empty(&self) -> bool {
        self.modules.is_empty() && self.functions.is_empty() && self.lines.is_empty()
    }

    pub fn passes(&self, profile: &Profile, names: &Names, frame: SourceFrame) -> bool {
        let function = names.function(frame.function);
        let module = profile.module(function.module);
        let is_line = |wanted: &LineFilter| {
            frame.line.map(|line| names.line(line)).is_some_and(|(file, line)| {
                wanted.lines.contains(&line) && Path::new(file).ends_with(&wanted.file)
            })
        };
        none_or_any(&self.modules, |name| *name == module.path || name == short_name(module))
            && none_or_any(&self.functions, |name| **name == *function.name)
            && none_or_any(&self.lines, is_line)
    }

    /// For each of the profile's nodes, whether the stack that ends there passes.
    pub fn stacks(&self, profile: &Profile, names: &Names, reach: Reach) -> Vec<bool> {
        if self.is_empty() {
            return vec![true; profile.nodes.len()];
        }
        let locations: Vec<bool> = (0..profile.locations.len() as u32)
            .map(|id| names.frames(LocationId(id)).iter().any(|&f| self.passes(profile, names, f)))
            .collect();
        let mut stacks: Vec<bool> = Vec::with_capacity(profile.nodes.len());
        for node in profile.nodes.iter() {
            let above = matches!(node.caller, Caller::Node(caller) if stacks[caller.0 as usize]);
            stacks.push(locations[node.location.0 as usize] || above && reach == Reach::AnyFrame);
        }
        stacks
    }
}

fn none_or_any<T>(list: &[T], test: impl FnMut(&T) -> bool) -> bool {
    list.is_empty() || list.iter().any(test)
}

impl FromStr for LineFilter {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let Some((file, lines)) = text.rsplit_once(':') else {
            return Ok(Self { file: text.into(), lines: 0..=u32::MAX });
        };
        let (first, last) = lines.split_once('-').unwrap_or((lines, lines));
        match (first.parse(), last.parse()) {
            (Ok(first), Ok(last)) if first <= last => {
                Ok(Self { file: file.into(), lines: first..=last })
            }
            _ => Err("write FILE, FILE:LINE or FILE:FIRST-LAST"),
        }
    }
}
