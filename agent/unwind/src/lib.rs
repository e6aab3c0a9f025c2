//! Walks a copied stack, on the board and on the host alike. No I/O.
//!
//! A [`Library`] turns an offset in an ELF file into a [`Rule`], reading only the bytes that this
//! takes. A rule is a few numbers, so callers keep it beside the location it belongs to, and a
//! [`Walk`] over code that was seen before touches no table.
//!
//! A *file offset* counts from the start of a file, a *link address* is what the ELF file states,
//! and a plain *address* lies in a process.

mod blocks;
mod cfi;
mod elf;
mod exidx;
mod expression;
mod file;
mod follow;
mod identity;
mod index;
mod library;
mod machine;
mod rows;
mod rule;
mod stack;
mod stubs;
mod tables;
mod walk;

pub use elf::{ElfError, Segment, build_id_in_notes};
pub use file::{ReadAt, SharedFile};
pub use identity::{Identified, identify};
pub use library::{Library, RuleId, TablesId};
pub use machine::{Registers, register_mask};
pub use rule::Rule;
pub use stack::{Chain, Stack};
pub use tables::Sources;
pub use walk::{Cursor, Frames, Walk};
