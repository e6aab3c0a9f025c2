//! What the end-to-end tests, the benchmarks and `cargo xtask` share: a virtual i.MX8 board,
//! workloads to run on it, and ways to drive `boardperf`. See `docs/testing.md`.

pub mod board;
mod chromium;
pub mod debian;
mod fixture;
mod folded;
mod login;
pub mod paths;
pub mod process;
pub mod relay;
pub mod skip;
mod sys;
mod terminal;
pub mod tracefs;
pub mod usage;
mod workload;

pub use chromium::Chromium;
pub use fixture::{Fixture, Workstation};
pub use folded::Folded;
pub use login::Login;
pub use terminal::Terminal;
pub use workload::{Compiler, Workload};
