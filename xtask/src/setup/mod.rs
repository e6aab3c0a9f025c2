//! Installs what a task needs and the machine lacks. Each step is quick when there is nothing to do.

pub mod apt;
pub mod conda;
pub mod rust;
pub mod zig;
