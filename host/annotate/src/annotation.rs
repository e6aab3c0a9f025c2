//! A listing with samples laid over it: what every view shows.

use std::collections::BTreeMap;
use std::sync::Arc;

use boardperf_profile::Weight;
use boardperf_symbols::{SourceFrame, load_frames};
use boardperf_wire::{Listing, Problem};

use crate::Sampled;

/// Every text in it may hold anything, so a view must escape it.
#[derive(Debug, Clone)]
pub struct Annotation {
    pub name: Arc<str>,
    /// The path of its module.
    pub module: String,
    /// Of all its instructions: what shares are taken of.
    pub weight: Weight,
    /// In order of address.
    pub rows: Vec<Row>,
    /// The function's own file first, then those of inlined code, heaviest first.
    pub files: Vec<SourceFile>,
    pub notes: Vec<Problem>,
}

/// One instruction.
#[derive(Debug, Clone)]
pub struct Row {
    pub offset: u64,
    /// As `objdump` shows it; without the code, the distance from the function's start.
    pub address: u64,
    /// Empty where the code is not at hand.
    pub text: String,
    /// The row that it branches to, if that is in this function.
    pub jump: Option<usize>,
    /// The offset that it calls or branches to, if that is outside this function.
    pub callee: Option<u64>,
    /// The function and those inlined into it, outermost first, each with its line.
    pub frames: Vec<SourceFrame>,
    pub weight: Weight,
}

#[derive(Debug, Clone)]
pub struct SourceFile {
    pub path: Arc<str>,
    /// By number: the lines that have code, and a few around them.
    pub lines: Vec<SourceLine>,
}

#[derive(Debug, Clone, Default)]
pub struct SourceLine {
    pub number: u32,
    /// `None` where the file was not found.
    pub text: Option<String>,
    /// Of the instructions made from this line.
    pub own: Weight,
    /// Of those, and of the calls inlined at it.
    pub total: Weight,
}

impl Annotation {
    pub fn new(function: &Sampled, listing: &Listing) -> Self {
        let texts: Vec<Arc<str>> = listing.texts.iter().map(|text| text.as_str().into()).collect();
        let all = &listing.instructions;
        let rows = all.iter().map(|one| {
            let jump =
                one.target.and_then(|to| all.binary_search_by_key(&to, |one| one.offset).ok());
            let covered =
                function.by_offset.range(one.offset..one.offset.saturating_add(one.size.into()));
            Row {
                offset: one.offset,
                address: one.address,
                text: one.text.clone(),
                jump,
                callee: one.target.filter(|_| jump.is_none()),
                frames: load_frames(&texts, &one.frames),
                weight: covered.map(|(_, weight)| *weight).sum(),
            }
        });
        let rows: Vec<_> = rows.collect();
        Self {
            name: function.name.clone(),
            module: listing.module.path.clone(),
            weight: function.weight,
            files: files(&rows, listing, &texts),
            rows,
            notes: listing.notes.clone(),
        }
    }

    /// The source line that a frame of a row is at.
    pub fn line(&self, frame: &SourceFrame) -> Option<&SourceLine> {
        let lines = &self.files.iter().find(|file| Some(&file.path) == frame.file.as_ref())?.lines;
        lines.get(lines.binary_search_by_key(&frame.line?, |line| line.number).ok()?)
    }
}

fn files(rows: &[Row], listing: &Listing, texts: &[Arc<str>]) -> Vec<SourceFile> {
    let mut lines: BTreeMap<&Arc<str>, BTreeMap<u32, SourceLine>> = BTreeMap::new();
    for row in rows {
        for (depth, frame) in row.frames.iter().enumerate() {
            let Some((file, number)) = frame.file.as_ref().zip(frame.line) else { continue };
            let line = lines.entry(file).or_default().entry(number).or_default();
            let is_here =
                |outer: &SourceFrame| outer.line == frame.line && outer.file == frame.file;
            if !row.frames[..depth].iter().any(is_here) {
                line.total += row.weight;
            }
            if depth + 1 == row.frames.len() {
                line.own += row.weight;
            }
        }
    }
    for excerpt in &listing.excerpts {
        let Some(file) = texts.get(excerpt.file as usize) else { continue };
        for (number, text) in &excerpt.lines {
            lines.entry(file).or_default().entry(*number).or_default().text = Some(text.clone());
        }
    }
    let files = lines.into_iter().map(|(path, lines)| SourceFile {
        path: path.clone(),
        lines: lines.into_iter().map(|(number, line)| SourceLine { number, ..line }).collect(),
    });
    let mut files: Vec<_> = files.collect();
    let own_file = rows.iter().find_map(|row| row.frames.first()?.file.as_ref());
    files.sort_by_cached_key(|file| {
        let weight: Weight = file.lines.iter().map(|line| line.own).sum();
        std::cmp::Reverse((Some(&file.path) == own_file, weight))
    });
    files
}
