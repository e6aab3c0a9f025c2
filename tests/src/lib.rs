//! What the end-to-end tests, the benchmarks and `cargo xtask` share.

pub mod paths;
pub mod process;
