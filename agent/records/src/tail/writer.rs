//! The board's side of a tail.

use std::ops::Range;

use boardperf_unwind::{Cursor, Registers, Walk};
use boardperf_wire::{Frame, Mapping, Mappings, StackEnd};

use super::{ARCHES, FLAG_ABSENT_PAGE, FLAG_FRAME_POINTERS, Mirror, zigzag};
use crate::address_space::AddressSpace;
use crate::batch::Batch;
use crate::modules::{Modules, Slot};
use crate::record::Task;

/// A walk that stopped at [`StackEnd::Continued`].
pub(crate) struct Unfinished<'a> {
    pub walk: Walk<'a>,
    pub cursor: Cursor,
}

/// The mappings that a process's tails have pointed into, in order of first use. The host fetches
/// their files, so it hears of no others.
pub(crate) type StatedMaps = Vec<Mapping>;

#[derive(Default)]
pub(crate) struct TailWriter {
    mirror: Mirror,
    bytes: Vec<u8>,
    /// The position in its batch of the last sample with a tail.
    last_sample: usize,
}

/// A frame pointer can lie this far above the copy, on the other side of a large buffer.
const STACK_REACH: u64 = 8 << 20;

impl TailWriter {
    /// For the sample that the batch gets next.
    pub fn write(
        &mut self,
        Unfinished { walk, cursor }: &Unfinished,
        task: Task,
        (space, stated): (&AddressSpace<Slot>, &mut StatedMaps),
        modules: &mut Modules,
        batch: &mut Batch,
    ) {
        // A new list replaces the one by which the tails so far count.
        if stated.is_empty() && !batch.samples.tails.is_empty() {
            batch.close();
        }
        let (stack, word_bytes) = (&walk.stack, walk.stack.word_bytes());
        let start = cursor.stack_pointer(stack.arch).unwrap_or(stack.start);
        let copied =
            stack.bytes.get(start.wrapping_sub(stack.start) as usize..).unwrap_or_default();
        let (maps, stated_before) = (space.maps(), stated.len());
        let position = batch.samples.samples.len();
        let previous = if batch.samples.tails.is_empty() { 0 } else { self.last_sample };
        self.last_sample = position;
        self.bytes.clear();
        let mut out = Words {
            bytes: &mut self.bytes,
            stack: start..start.saturating_add(STACK_REACH),
            code: maps.first().map_or(0, |map| map.start)..maps.last().map_or(0, |map| map.end),
            mask: walk.address_mask,
            space,
            stated,
            modules,
            batch,
        };
        let flags = ARCHES.iter().take_while(|&&arch| arch != stack.arch).count() as u64
            | if stack.limit == StackEnd::AbsentPage { FLAG_ABSENT_PAGE } else { 0 }
            | if walk.frame_pointers { FLAG_FRAME_POINTERS } else { 0 };
        let moved = start.wrapping_sub(std::mem::replace(&mut self.mirror.stack_pointer, start));
        let count = copied.len() as u64 / word_bytes;
        let gap = (position - previous) as u64;
        for number in [gap, task.pid.into(), task.tid.into(), flags, zigzag(moved), count] {
            out.number(number);
        }
        out.value(cursor.address, start);
        out.registers(&cursor.registers, start);

        let mut unchanged = 0;
        let slots = self.mirror.slots(task.tid, start, word_bytes);
        for (index, slot) in (0..count).zip(slots) {
            let address = start.wrapping_add(index * word_bytes);
            let word = out.classify(stack.word(address).unwrap_or(0));
            if word.value() == *slot {
                unchanged += 1;
            } else {
                *slot = word.value();
                out.number(std::mem::take(&mut unchanged) + 1);
                out.word(word, address);
            }
        }
        out.number(0);

        let chain = walk.chain.beyond(stack);
        let returns = if out.stack.contains(&chain.record) { chain.returns } else { &[] };
        out.number(returns.len() as u64);
        if !returns.is_empty() {
            out.value(chain.record, start);
            returns.iter().for_each(|&address| out.value(u64::from_le_bytes(address), start));
        }
        if stated.len() > stated_before {
            batch.state(Frame::Mappings(Mappings { pid: task.pid, mappings: stated.clone() }));
        }
        batch.samples.tails.extend(&self.bytes);
    }
}

#[derive(Clone, Copy)]
enum Word {
    Other,
    Stack(u64),
    /// With its mapping's place among the stated ones.
    Code(u64, usize),
}

impl Word {
    fn value(self) -> u64 {
        match self {
            Self::Other => 0,
            Self::Stack(address) | Self::Code(address, _) => address,
        }
    }
}

struct Words<'a> {
    bytes: &'a mut Vec<u8>,
    stack: Range<u64>,
    /// From the lowest code to the highest.
    code: Range<u64>,
    mask: u64,
    space: &'a AddressSpace<Slot>,
    stated: &'a mut StatedMaps,
    modules: &'a mut Modules,
    batch: &'a mut Batch,
}

impl Words<'_> {
    #[inline]
    fn classify(&mut self, value: u64) -> Word {
        let address = value & self.mask;
        if self.code.contains(&address)
            && let Some(place) = self.place_of(address)
        {
            Word::Code(address, place)
        } else if self.stack.contains(&value) {
            Word::Stack(value)
        } else {
            Word::Other
        }
    }

    fn place_of(&mut self, address: u64) -> Option<usize> {
        let map = self.space.find(address)?;
        Some(self.stated.iter().position(|it| it.start == map.start).unwrap_or_else(|| {
            self.stated.push(Mapping {
                start: map.start,
                length: map.end - map.start,
                offset: map.offset,
                module: self.modules.id(map.module, self.batch),
            });
            self.stated.len() - 1
        }))
    }

    fn registers(&mut self, registers: &Registers, near: u64) {
        let words: [Word; Registers::COUNT as usize] =
            std::array::from_fn(|index| self.classify(registers.get(index as u8).unwrap_or(0)));
        let sent = || words.into_iter().enumerate().filter(|(_, word)| word.value() != 0);
        self.number(sent().map(|(index, _)| 1 << index).sum());
        sent().for_each(|(_, word)| self.word(word, near));
    }

    fn value(&mut self, value: u64, near: u64) {
        let word = self.classify(value);
        self.word(word, near);
    }

    fn word(&mut self, word: Word, near: u64) {
        match word {
            Word::Other => self.number(0),
            Word::Stack(address) => self.number(zigzag(address.wrapping_sub(near)) << 1 | 1),
            Word::Code(address, place) => {
                self.number(2 * (place as u64 + 1));
                self.number(address - self.stated[place].start);
            }
        }
    }

    fn number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }
}
