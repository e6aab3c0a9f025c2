//! What differs between architectures. Registers go by their DWARF numbers.

use boardperf_wire::Arch;

pub(crate) struct Machine {
    pub word_bytes: u64,
    pub stack_pointer: u8,
    pub program_counter: u8,
    /// Where a call leaves the return address, if not on the stack.
    pub link: Option<u8>,
    /// The callee-saved registers that compilers base a frame on, the frame pointer first.
    /// Restoring only these keeps a step short. The rest are known in an interrupted frame alone.
    pub kept: [u8; 2],
}

impl Machine {
    pub fn of(arch: Arch) -> &'static Self {
        match arch {
            Arch::Aarch64 => &Self {
                word_bytes: 8,
                stack_pointer: 31,
                program_counter: 32,
                link: Some(30),
                kept: [29, 19],
            },
            Arch::X86_64 => &Self {
                word_bytes: 8,
                stack_pointer: 7,
                program_counter: 16,
                link: None,
                kept: [6, 3],
            },
            Arch::Arm => &Self {
                word_bytes: 4,
                stack_pointer: 13,
                program_counter: 15,
                link: Some(14),
                kept: [11, 7],
            },
        }
    }
}

/// What to put in `sample_regs_user` under a kernel of this architecture.
pub fn register_mask(kernel: Arch) -> u64 {
    match kernel {
        Arch::Aarch64 => 0x1_ffff_ffff,
        Arch::X86_64 => 0xff_01ff,
        Arch::Arm => 0xffff,
    }
}

const NONE: u8 = u8::MAX;
const X86_FROM_PERF: [u8; 24] = [
    0, 3, 2, 1, 4, 5, 6, 7, 16, NONE, NONE, NONE, NONE, NONE, NONE, NONE, 8, 9, 10, 11, 12, 13, 14,
    15,
];

/// The registers whose values are known.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Registers {
    values: [u64; Self::COUNT as usize],
    known: u64,
}

impl Default for Registers {
    fn default() -> Self {
        Self { values: [0; _], known: 0 }
    }
}

impl Registers {
    pub const COUNT: u8 = 33;

    /// Takes the values of a sample, one for each bit of `mask`, from a task of this architecture.
    pub fn from_sample(task: Arch, mut mask: u64, values: &[[u8; 8]]) -> Self {
        let mut registers = Self::default();
        for value in values {
            let (bit, value) = (mask.trailing_zeros() as u8, u64::from_le_bytes(*value));
            mask &= mask.wrapping_sub(1);
            match task {
                Arch::Aarch64 => registers.set(bit, value),
                Arch::X86_64 => {
                    registers.set(*X86_FROM_PERF.get(usize::from(bit)).unwrap_or(&NONE), value);
                }
                Arch::Arm if bit < 16 => registers.set(bit, value & 0xffff_ffff),
                Arch::Arm => {}
            }
        }
        registers
    }

    #[inline]
    pub fn get(&self, register: u8) -> Option<u64> {
        let value = *self.values.get(usize::from(register))?;
        (self.known >> register & 1 == 1).then_some(value)
    }

    /// Ignores registers that play no part in unwinding.
    #[inline]
    pub fn set(&mut self, register: u8, value: u64) {
        if let Some(slot) = self.values.get_mut(usize::from(register)) {
            *slot = value;
            self.known |= 1 << register;
        }
    }

    #[inline]
    pub(crate) fn forget_all(&mut self) {
        self.known = 0;
    }
}
