//! How to get from a frame to its caller.

use std::hash::{Hash, Hasher};

use boardperf_wire::{Arch, StackEnd};

use crate::machine::Machine;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Rule {
    Step(Step),
    /// A signal handler returns here. The interrupted registers lie this far above the stack pointer.
    Signal {
        context: u16,
    },
    /// The start of a thread.
    Outermost,
    /// There is no rule, for this reason.
    Missing(StackEnd),
}

/// One row of an unwind table, cut down to what finds the caller.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Step {
    pub(crate) cfa: Cfa,
    pub(crate) return_address: Place,
    /// For [`Machine::kept`].
    pub(crate) kept: [Place; 2],
}

/// The canonical frame address: the caller's stack pointer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Cfa {
    pub register: u8,
    pub offset: i32,
    /// Code that realigns its stack saves the old pointer: load that, then add this.
    pub load_and_add: Option<i8>,
}

/// Where the caller's value of a register is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    Lost,
    Register(u8),
    /// In memory, at this distance from the canonical frame address.
    Frame(i32),
    /// In memory, at this distance from where a register points.
    Memory(u8, i16),
}

impl Rule {
    pub(crate) const NO_TABLES: Self = Self::Missing(StackEnd::NoTables);
    pub(crate) const BAD_TABLES: Self = Self::Missing(StackEnd::BadTables);
}

/// One word of what tells most steps apart.
impl Hash for Step {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let places = [self.return_address, self.kept[0], self.kept[1]];
        let word = places.into_iter().fold(u64::from(self.cfa.register), |word, place| {
            word << 10 ^ if let Place::Frame(offset) = place { offset as u16 } else { 0 } as u64
        });
        hasher.write_u64(word << 26 ^ self.cfa.offset as u64);
    }
}

impl Cfa {
    pub fn at(register: u8, offset: i32) -> Self {
        Self { register, offset, load_and_add: None }
    }
}

impl Step {
    /// The state at a function's first instruction.
    pub(crate) fn at_entry(arch: Arch) -> Self {
        let machine = Machine::of(arch);
        let (pushed, return_address) =
            machine.link.map_or((8, Place::Frame(-8)), |link| (0, Place::Register(link)));
        Self {
            cfa: Cfa::at(machine.stack_pointer, pushed),
            return_address,
            kept: machine.kept.map(Place::Register),
        }
    }

    /// The same slots, below a higher canonical frame address.
    pub(crate) fn taller_by(self, bytes: i32) -> Self {
        let moved = |place| match place {
            Place::Frame(offset) => Place::Frame(offset.wrapping_sub(bytes)),
            other => other,
        };
        Self {
            cfa: Cfa { offset: self.cfa.offset.wrapping_add(bytes), ..self.cfa },
            return_address: moved(self.return_address),
            kept: self.kept.map(moved),
        }
    }

    /// Where the frame keeps its link in the chain of frame pointers, from the canonical frame
    /// address: the caller's frame pointer, with the return address just above it.
    pub(crate) fn frame_record(&self, arch: Arch) -> Option<i32> {
        let (Place::Frame(record), Place::Frame(address)) = (self.kept[0], self.return_address)
        else {
            return None;
        };
        let points_at_it = match arch {
            // GCC goes on describing the frame by the stack pointer.
            Arch::Aarch64 => true,
            Arch::X86_64 => self.cfa.register == Machine::of(arch).kept[0],
            // Compilers and instruction sets each have a layout of their own.
            Arch::Arm => false,
        };
        (points_at_it && address.wrapping_sub(record) == 8).then_some(record)
    }
}
