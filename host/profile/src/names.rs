//! Functions and source lines for a profile's locations, found only for the stacks in view.

use std::ops::Range;
use std::sync::Arc;

use boardperf_symbols::{Detail, Place};
use boardperf_wire::{Caller, LocationId, ModuleId, NodeId};

use crate::{Interner, Profile, short_name};

#[derive(Default)]
pub struct Names {
    functions: Interner<Function>,
    lines: Interner<(Arc<str>, u32)>,
    frames: Vec<SourceFrame>,
    /// Each location's part of `frames`.
    spans: Vec<Range<u32>>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Function {
    /// Without a symbol: `libfoo.so+0x1a40` where its start is known, else `[libfoo.so]`.
    pub name: Arc<str>,
    pub module: ModuleId,
    /// Its offsets in the module. Empty if they are unknown, or if it is inlined.
    pub extent: Range<u64>,
    pub named: bool,
    pub inlined: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SourceFrame {
    pub function: FunctionId,
    /// Known only at [`Detail::Lines`].
    pub line: Option<LineId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FunctionId(pub u32);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LineId(pub u32);

/// What a view needs to know of each location.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Wanted {
    pub inlines: bool,
    pub lines: bool,
}

impl Names {
    /// Names every location on these stacks.
    pub fn new(profile: &Profile, stacks: impl Iterator<Item = NodeId>, wanted: Wanted) -> Self {
        let mut locations = locations_on(profile, stacks);
        locations.sort_unstable_by_key(|&id| {
            let location = profile.location(id);
            (location.module, location.offset)
        });
        let module_of = |id: &LocationId| profile.location(*id).module;
        let by_module: Vec<_> = locations.chunk_by(|a, b| module_of(a) == module_of(b)).collect();
        let offsets: Vec<Vec<u64>> = (by_module.iter())
            .map(|ids| ids.iter().map(|&id| profile.location(id).offset).collect())
            .collect();
        let batches: Vec<_> = (by_module.iter().zip(&offsets))
            .map(|(ids, offsets)| (profile.module(module_of(&ids[0])), &offsets[..]))
            .collect();
        let detail = match wanted {
            Wanted { lines: true, .. } => Detail::Lines,
            Wanted { inlines: true, .. } => Detail::Inlines,
            _ => Detail::Names,
        };
        let places = profile.symbolizer.resolve_all(&batches, detail).into_iter().flatten();

        let mut names = Self { spans: vec![0..0; profile.locations.len()], ..Self::default() };
        for (id, place) in locations.iter().zip(places) {
            let first = names.frames.len() as u32;
            names.add(profile, module_of(id), place, wanted.inlines);
            names.spans[id.0 as usize] = first..names.frames.len() as u32;
        }
        names
    }

    /// The function, then each one inlined into it. Empty for a location that was not asked for.
    #[inline]
    pub fn frames(&self, location: LocationId) -> &[SourceFrame] {
        let span = &self.spans[location.0 as usize];
        &self.frames[span.start as usize..span.end as usize]
    }

    /// The function that the symbol table has at this location.
    pub fn outer_function(&self, location: LocationId) -> Option<&Function> {
        self.frames(location).first().map(|frame| self.function(frame.function))
    }

    pub fn function(&self, id: FunctionId) -> &Function {
        &self.functions[id.0 as usize]
    }

    pub fn functions(&self) -> &[Function] {
        &self.functions
    }

    pub fn line_ids(&self) -> impl Iterator<Item = LineId> {
        (0..self.lines.len() as u32).map(LineId)
    }

    /// The file's path and the line's number.
    pub fn line(&self, id: LineId) -> (&str, u32) {
        let (file, number) = &self.lines[id.0 as usize];
        (file, *number)
    }

    fn add(&mut self, profile: &Profile, module: ModuleId, place: Place, inlines: bool) {
        let end = place.start.saturating_add(place.size);
        let mut extent = if place.size == 0 { 0..0 } else { place.start..end };
        let Ok(frames) = place.frames else {
            let name = match short_name(profile.module(module)) {
                file if place.size > 0 => format!("{file}+{:#x}", place.start).into(),
                file if file.starts_with('[') => file.into(),
                file => format!("[{file}]").into(),
            };
            return self
                .push(Function { name, module, extent, named: false, inlined: false }, None);
        };
        for (depth, frame) in frames.iter().enumerate().take(if inlines { usize::MAX } else { 1 }) {
            // With inlined calls hidden, the line is still that of the instruction.
            let at = if inlines { frame } else { frames.last().unwrap_or(frame) };
            let line = at.file.clone().map(|file| self.lines.intern((file, at.line.unwrap_or(0))));
            let (name, extent) = (frame.name.clone(), std::mem::take(&mut extent));
            let function = Function { name, module, extent, named: true, inlined: depth > 0 };
            self.push(function, line.map(LineId));
        }
    }

    fn push(&mut self, function: Function, line: Option<LineId>) {
        self.frames
            .push(SourceFrame { function: FunctionId(self.functions.intern(function)), line });
    }
}

fn locations_on(profile: &Profile, stacks: impl Iterator<Item = NodeId>) -> Vec<LocationId> {
    let mut nodes = vec![false; profile.nodes.len()];
    stacks.for_each(|stack| nodes[stack.0 as usize] = true);
    let mut locations = vec![false; profile.locations.len()];
    for (id, node) in profile.nodes.iter().enumerate().rev() {
        if nodes[id] {
            locations[node.location.0 as usize] = true;
            if let Caller::Node(caller) = node.caller {
                nodes[caller.0 as usize] = true;
            }
        }
    }
    (0..).zip(locations).filter_map(|(id, used)| used.then_some(LocationId(id))).collect()
}
