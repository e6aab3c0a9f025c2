//! The tables, boards and logic of this crate, as their users see them.

mod shipped;
