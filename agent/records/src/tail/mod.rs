//! Tails: what the host needs to finish a stack that the board has no tables for.
//!
//! Only a word that points into code or into the stack can matter to unwinding. Every other word
//! counts as zero, so a program's data stays on the board. Both sides keep a [`Mirror`] of the
//! stack words that were sent, and a tail holds only those that differ from it.
//!
//! A tail is a row of varints:
//!
//! ```text
//! samples since the last tail, pid, tid, flags, stack pointer (as a difference), words copied
//! the word for the address where unwinding stopped
//! a mask of registers, and a word for each
//! for each change: one more than the unchanged words before it, and the word; then 0
//! the length of the kernel's chain beyond the copy; if not 0, a word for its first record and
//!   one for each return address
//! ```
//!
//! A word is 0; or odd, for an address in the stack, as a distance from the word's own; or even,
//! for an address in the process's `n / 2`th stated mapping, followed by the offset in that.

mod finisher;
mod writer;

use boardperf_wire::Arch;

pub use finisher::{Finisher, Outer};
pub(crate) use writer::{StatedMaps, TailWriter, Unfinished};

const ARCHES: [Arch; 3] = [Arch::Aarch64, Arch::X86_64, Arch::Arm];
const FLAG_ARCH: u64 = 3;
const FLAG_ABSENT_PAGE: u64 = 4;
const FLAG_FRAME_POINTERS: u64 = 8;

/// The last word sent for each stack address of each thread. Threads share the slots, so memory
/// is fixed, and a collision costs only bytes.
#[derive(Default)]
struct Mirror {
    /// Empty until the first tail of an epoch.
    words: Vec<u64>,
    stack_pointer: u64,
}

const MIRROR_WORDS: usize = 1 << 15;

impl Mirror {
    /// The slots for a thread's words from `address` up.
    fn slots(&mut self, tid: u32, address: u64, word_bytes: u64) -> impl Iterator<Item = &mut u64> {
        self.words.resize(MIRROR_WORDS, 0);
        let spread = tid.wrapping_mul(0x9e37_79b9) >> 17;
        let first = ((address / word_bytes) as usize).wrapping_add(spread as usize) % MIRROR_WORDS;
        let (wrapped, ahead) = self.words.split_at_mut(first);
        ahead.iter_mut().chain(wrapped)
    }
}

fn zigzag(difference: u64) -> u64 {
    difference << 1 ^ (difference as i64 >> 63) as u64
}

fn unzigzag(code: u64) -> u64 {
    code >> 1 ^ (code & 1).wrapping_neg()
}
