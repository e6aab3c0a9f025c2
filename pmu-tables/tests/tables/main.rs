//! The tables, boards and logic of this crate, as their users see them.

mod boards;
mod encodings;
mod own_files;
mod plans;
mod properties;
mod shipped;
mod systems;
