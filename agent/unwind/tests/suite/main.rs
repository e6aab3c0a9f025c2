//! Hand-built programs and stacks, one oddity each, and the unwinder against compilers' own tables.

mod arm;
mod compilers;
mod damage;
mod dwarf;
mod image;
mod process;
