//! Names for a board's code, from files on the workstation.
//!
//! A file is used only if its identity is the one the board reported. Nothing is read ahead of
//! need: files are mapped, and only what the asked-for offsets touch is parsed or demangled. A
//! fault in a file costs that module's names and is kept for its [`ModuleReport`].
//!
//! Two kinds of number appear throughout: an *offset* is what a capture holds (see
//! [`boardperf_wire::ModuleKind`]), and an *address* is what the ELF file states.

mod binary;
mod cache;
mod code;
mod demangle;
mod dwarf;
mod elf;
mod perf_map;
mod place;
mod report;
mod search;
mod sources;
mod stored;
mod symbolizer;
mod unwind;

pub use boardperf_capture::Kallsyms;
pub use cache::Cache;
pub use code::Code;
pub use elf::mapped::map as map_file;
pub use elf::symtab::Content;
pub use elf::{Contents, Elf};
pub use perf_map::PerfMap;
pub use place::{Detail, Place, SourceFrame, Unnamed};
pub use report::ModuleReport;
pub use search::root::resolve as in_root;
pub use search::{Attempt, Outcome, Search};
pub use stored::{Texts, load as load_frames};
pub use symbolizer::Symbolizer;
