//! What a board can count, and how to ask its kernel for it. Nothing here opens an event.
//!
//! ```text
//! sysfs -> Machine --+
//!                    +-> Catalog -> resolve("cycles:u")  -> groups of encoded events
//! YAML -> Library ---+           -> plan("topdown")      -> groups and formulas
//!                                -> listing()            -> everything, with descriptions
//! ```
//!
//! Both sides are read on first use: generic and software events need no table at all.

mod board;
mod catalog;
mod cursor;
pub mod ddr;
mod event;
mod file;
mod glob;
mod library;
mod listing;
mod machine;
mod metric;
mod pmu;
mod recognise;
mod sorted;
mod source;
mod suggest;
mod table;
mod tracefs;

pub use board::{Board, load_board_choice};
pub use catalog::Catalog;
pub use event::*;
pub use file::table::{Flag, Origin};
pub use file::yaml::{Document, LARGEST_FILE};
pub use glob::glob_matches;
pub use library::{board_names, table_names};
pub use listing::{Detail, Entry, Kernel, Listing, NoKernel, Part};
pub use machine::{CpuId, Files, Machine};
pub use metric::{Counter, Formula, Plan, PlannedMetric, Section};
pub use pmu::{Pmu, Reach};
pub use sorted::Sorted;
pub use source::Source;
pub use suggest::nearest_names;
pub use table::{Table, TableEvent};

/// Every error is in the form that users see.
pub type Result<T> = std::result::Result<T, boardperf_wire::Problem>;
