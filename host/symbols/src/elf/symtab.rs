//! The functions in a module's symbol tables. Names stay in the files until one is asked for.

use std::ops::Range;
use std::sync::Arc;

use boardperf_capture::alias_rank;
use object::{Architecture, Object, ObjectSection, ObjectSymbol, SymbolKind};

use super::{Elf, is_code, layout};

/// Keeps one symbol with an absurd size from making every lookup a scan of the whole table.
const MAX_LOOK_BACK: usize = 4096;

#[derive(Default)]
pub struct SymbolTable {
    files: Vec<Arc<Elf>>,
    /// By start.
    sized: Vec<Entry>,
    /// For each of `sized`, the furthest end so far: a function may hold other entry points.
    reach: Vec<u64>,
    /// Symbols that state no size, as in hand-written assembly, by start. Each ends with its section.
    labels: Vec<Entry>,
    /// Where an Arm file changes between kinds of content, by address.
    marks: Vec<(u64, Content)>,
}

/// What Arm's mapping symbols say of the bytes that follow them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Content {
    Code,
    Thumb,
    Data,
}

#[derive(Clone, Copy)]
struct Entry {
    start: u64,
    end: u64,
    /// Where the name lies in `files[file]`.
    name_at: usize,
    name_length: u32,
    file: u8,
    is_local: bool,
}

pub struct Function<'a> {
    pub extent: Range<u64>,
    pub name: &'a [u8],
    /// Without a size, `extent` runs to the next symbol and may take in other functions.
    pub has_size: bool,
}

impl SymbolTable {
    pub fn new(files: Vec<Arc<Elf>>) -> Self {
        let mut table = Self::default();
        for (number, elf) in (0..).zip(&files) {
            if let Ok(file) = elf.parse() {
                table.add(number, elf.bytes(), &file);
            }
        }
        table.sized.sort_unstable_by_key(|entry| entry.start);
        table.labels.sort_unstable_by_key(|entry| entry.start);
        table.marks.sort_unstable();
        let reach = table.sized.iter().scan(0, |reach, entry| {
            *reach = entry.end.max(*reach);
            Some(*reach)
        });
        Self { files, reach: reach.collect(), ..table }
    }

    fn add(&mut self, number: u8, bytes: &[u8], file: &object::File) {
        let bases = layout::section_bases(file);
        let mut code_ends = vec![None; bases.len()];
        for section in file.sections().filter(is_code) {
            let index = section.index().0;
            code_ends[index] =
                section.address().saturating_add(bases[index]).checked_add(section.size());
        }
        let is_arm32 = file.architecture() == Architecture::Arm;
        for symbol in file.symbols().chain(file.dynamic_symbols()) {
            let is_function = symbol.kind() == SymbolKind::Text;
            if !is_function && symbol.kind() != SymbolKind::Unknown {
                continue;
            }
            let Some(section) = symbol.section_index() else { continue };
            let Some(&Some(section_end)) = code_ends.get(section.0) else { continue };
            let Ok(name @ [_, ..]) = symbol.name_bytes() else { continue };
            let is_thumb = is_arm32 && is_function && symbol.address() & 1 == 1;
            let start = (symbol.address() - u64::from(is_thumb)).wrapping_add(bases[section.0]);
            if let Some(content) = mapping_symbol(name) {
                self.marks.push((start, content));
            } else if !name.starts_with(b".L") {
                if is_arm32 && is_function {
                    self.marks.push((start, if is_thumb { Content::Thumb } else { Content::Code }));
                }
                let (list, end) = match symbol.size() {
                    0 => (&mut self.labels, section_end),
                    size => (&mut self.sized, start.saturating_add(size)),
                };
                list.push(Entry {
                    start,
                    end,
                    name_at: name.as_ptr().addr() - bytes.as_ptr().addr(),
                    name_length: name.len() as u32,
                    file: number,
                    is_local: symbol.is_local(),
                });
            }
        }
    }

    pub fn containing(&self, address: u64) -> Option<Function<'_>> {
        let sized_before = self.sized.partition_point(|entry| entry.start <= address);
        let in_reach = (0..sized_before).rev().take_while(|&index| self.reach[index] > address);
        let covering = in_reach
            .take(MAX_LOOK_BACK)
            .map(|index| &self.sized[index])
            .filter(|e| e.end > address);
        if let Some(entry) = self.best_alias(covering) {
            let name = self.name(entry);
            return Some(Function { extent: entry.start..entry.end, name, has_size: true });
        }
        let labels_before = self.labels.partition_point(|entry| entry.start <= address);
        let label = self.best_alias(self.labels[..labels_before].iter().rev())?;
        let is_passed = self.reach[..sized_before].last().is_some_and(|&end| end > label.start);
        let next = [self.sized.get(sized_before), self.labels.get(labels_before)];
        let end = next.into_iter().flatten().fold(label.end, |end, next| end.min(next.start));
        let function =
            Function { extent: label.start..end, name: self.name(label), has_size: false };
        (!is_passed && address < end).then_some(function)
    }

    /// The starts of the functions with this linkage name.
    pub fn starts_of(&self, name: &str) -> Vec<u64> {
        let entries = self.sized.iter().chain(&self.labels);
        entries
            .filter(|entry| self.name(entry) == name.as_bytes())
            .map(|entry| entry.start)
            .collect()
    }

    /// The marks that apply to `extent`, by distance from its start.
    pub fn marks(&self, extent: Range<u64>) -> Vec<(usize, Content)> {
        let [first, end] = [extent.start, extent.end]
            .map(|limit| self.marks.partition_point(|mark| mark.0 < limit));
        let marks = self.marks[first..end].iter();
        marks.map(|&(address, content)| ((address - extent.start) as usize, content)).collect()
    }

    /// The most public of the names that share the first entry's start.
    fn best_alias<'a>(&self, entries: impl Iterator<Item = &'a Entry>) -> Option<&'a Entry> {
        let mut entries = entries.peekable();
        let start = entries.peek()?.start;
        let aliases = entries.take_while(|entry| entry.start == start);
        aliases.min_by_key(|entry| alias_rank(self.name(entry), entry.is_local))
    }

    fn name(&self, entry: &Entry) -> &[u8] {
        &self.files[usize::from(entry.file)].bytes()[entry.name_at..][..entry.name_length as usize]
    }
}

pub fn mapping_symbol(name: &[u8]) -> Option<Content> {
    match name {
        [b'$', b'a' | b'x'] | [b'$', b'a' | b'x', b'.', ..] => Some(Content::Code),
        [b'$', b't'] | [b'$', b't', b'.', ..] => Some(Content::Thumb),
        [b'$', b'd'] | [b'$', b'd', b'.', ..] => Some(Content::Data),
        _ => None,
    }
}
