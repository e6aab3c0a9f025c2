//! The host's side of a tail: the same walk, with better tables.

use boardperf_unwind::{
    Chain, Cursor, Frames, Library, Registers, Rule, Sources, Stack, TablesId, Walk,
};
use boardperf_wire::{FormatError, Frame, Location, Mapping, Module, ModuleKind, StackEnd};
use foldhash::HashMap;

use super::{ARCHES, FLAG_ABSENT_PAGE, FLAG_ARCH, FLAG_FRAME_POINTERS, Mirror, unzigzag};

/// Finishes the stacks that end in [`StackEnd::Continued`].
pub struct Finisher {
    mirror: Mirror,
    mappings: HashMap<u32, Vec<Mapping>>,
    code: Code,
}

/// The rest of one sample's stack.
pub struct Outer<'a> {
    /// The sample's position in its batch.
    pub sample: usize,
    /// The callers of the outermost frame that the board found, innermost first.
    pub callers: &'a [Location],
    pub end: StackEnd,
}

struct Code {
    library: Library,
    /// This epoch's, with their tables once those were asked for.
    modules: Vec<(Module, Option<Option<TablesId>>)>,
    tables: HashMap<Module, TablesId>,
    rules: HashMap<(TablesId, u64), Rule>,
}

const BUDGET_BYTES: usize = 64 << 20;
/// The kernel copies less than 64 KiB, and follows far fewer frame pointers.
const MAX_WORDS: u64 = 1 << 14;

impl Default for Finisher {
    fn default() -> Self {
        let (mirror, mappings, modules, tables, rules) = Default::default();
        let library = Library::new(BUDGET_BYTES);
        Self { mirror, mappings, code: Code { library, modules, tables, rules } }
    }
}

impl Finisher {
    /// Takes every frame of a capture, in order.
    pub fn learn(&mut self, frame: &Frame) {
        match frame {
            Frame::Epoch => {
                (self.mirror, self.mappings, self.code.modules) = Default::default();
            }
            Frame::Module(module) => self.code.modules.push((module.clone(), None)),
            Frame::Mappings(stated) => {
                self.mappings.insert(stated.pid, stated.mappings.clone());
            }
            _ => {}
        }
    }

    /// Takes the tails of every batch, in order. `find` gives a module's tables, if there are any.
    pub fn finish(
        &mut self,
        tails: &[u8],
        mut find: impl FnMut(&Module) -> Option<Sources>,
        mut each: impl FnMut(Outer) -> Result<(), FormatError>,
    ) -> Result<(), FormatError> {
        let mut reader = Reader { bytes: tails, mappings: &[] };
        let (mut sample, mut scratch, mut locations) = (0usize, Scratch::default(), Vec::new());
        while !reader.bytes.is_empty() {
            let (gap, walk, mut cursor) = reader
                .tail(&self.mappings, &mut self.mirror, &mut scratch)
                .ok_or(FormatError::Inconsistent("the rest of a stack cannot be decoded"))?;
            sample = sample.saturating_add(gap);
            locations.clear();
            let mut frames = Locator {
                code: &mut self.code,
                mappings: reader.mappings,
                find: &mut find,
                locations: &mut locations,
            };
            let end = walk.run(&mut cursor, &mut frames);
            each(Outer { sample, callers: locations.get(1..).unwrap_or_default(), end })?;
        }
        // In a live view, a file may have arrived from the board by the next batch.
        if !tails.is_empty() {
            self.code
                .modules
                .iter_mut()
                .for_each(|(_, tables)| *tables = tables.flatten().map(Some));
        }
        Ok(())
    }
}

struct Locator<'a> {
    code: &'a mut Code,
    mappings: &'a [Mapping],
    find: &'a mut dyn FnMut(&Module) -> Option<Sources>,
    locations: &'a mut Vec<Location>,
}

impl Frames for Locator<'_> {
    fn push(&mut self, address: u64) -> Option<Rule> {
        let Code { library, modules, tables, rules } = self.code;
        let mapping = self.mappings.iter().find(|it| address.wrapping_sub(it.start) < it.length)?;
        let offset = mapping.offset.wrapping_add(address.wrapping_sub(mapping.start));
        let (module, known) = modules.get_mut(mapping.module.0 as usize)?;
        self.locations.push(Location { module: mapping.module, offset });
        let id = *known.get_or_insert_with(|| {
            if matches!(module.kind, ModuleKind::File | ModuleKind::Vdso)
                && !tables.contains_key(module)
            {
                let sources = Sources { is_last_resort: true, ..(self.find)(module)? };
                tables.insert(module.clone(), library.add(sources));
            }
            tables.get(module).copied()
        });
        let Some(id) = id else { return Some(Rule::Missing(StackEnd::NoTables)) };
        Some(*rules.entry((id, offset)).or_insert_with(|| {
            let rule = library.rule(id, offset);
            library[rule]
        }))
    }

    fn pop(&mut self) {
        self.locations.pop();
    }
}

#[derive(Default)]
struct Scratch {
    stack: Vec<u8>,
    returns: Vec<[u8; 8]>,
}

struct Reader<'a> {
    bytes: &'a [u8],
    /// Those of the current tail's process.
    mappings: &'a [Mapping],
}

impl<'a> Reader<'a> {
    fn tail<'s>(
        &mut self,
        mappings: &'a HashMap<u32, Vec<Mapping>>,
        mirror: &mut Mirror,
        scratch: &'s mut Scratch,
    ) -> Option<(usize, Walk<'s>, Cursor)> {
        let (gap, pid, tid) = (self.number()?, self.number()?, self.number()?);
        self.mappings = mappings.get(&pid.try_into().ok()?)?;
        let flags = self.number()?;
        let start = mirror.stack_pointer.wrapping_add(unzigzag(self.number()?));
        mirror.stack_pointer = start;
        let mut stack = Stack {
            arch: *ARCHES.get((flags & FLAG_ARCH) as usize)?,
            start,
            bytes: &[],
            limit: if flags & FLAG_ABSENT_PAGE == 0 {
                StackEnd::TooDeep
            } else {
                StackEnd::AbsentPage
            },
        };
        let (count, word_bytes) = (self.count()?, stack.word_bytes());
        let mut cursor = Cursor { address: self.word(start)?, registers: Registers::default() };
        let sent = self.number()?;
        for register in (0..Registers::COUNT).filter(|register| sent >> register & 1 == 1) {
            cursor.registers.set(register, self.word(start)?);
        }

        scratch.stack.clear();
        let mut until_change = self.number()?;
        for (index, slot) in (0..count).zip(mirror.slots(tid as u32, start, word_bytes)) {
            if until_change == 1 {
                *slot = self.word(start.wrapping_add(index * word_bytes))?;
                until_change = self.number()?;
            } else {
                until_change = until_change.saturating_sub(1);
            }
            scratch.stack.extend(slot.to_le_bytes());
            scratch.stack.truncate(((index + 1) * word_bytes) as usize);
        }
        stack.bytes = &scratch.stack;

        scratch.returns.clear();
        let length = self.count()?;
        let record = if length == 0 { 0 } else { self.word(start)? };
        for _ in 0..length {
            scratch.returns.push(self.word(start)?.to_le_bytes());
        }
        let walk = Walk {
            stack,
            chain: Chain { record, returns: &scratch.returns },
            address_mask: u64::MAX,
            frame_pointers: flags & FLAG_FRAME_POINTERS != 0,
        };
        (until_change == 0).then_some((gap.try_into().ok()?, walk, cursor))
    }

    fn word(&mut self, near: u64) -> Option<u64> {
        Some(match self.number()? {
            0 => 0,
            code if code & 1 == 1 => near.wrapping_add(unzigzag(code >> 1)),
            code => {
                let mapping = self.mappings.get(usize::try_from(code / 2 - 1).ok()?)?;
                mapping.start.wrapping_add(self.number()?)
            }
        })
    }

    fn count(&mut self) -> Option<u64> {
        self.number().filter(|&count| count <= MAX_WORDS)
    }

    fn number(&mut self) -> Option<u64> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let byte = *self.bytes.split_off_first()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(number);
            }
        }
        None
    }
}
