//! Measures some thirty bus masters with a memory controller that can watch one at a time. No I/O.
//!
//! The obvious way, letting the kernel rotate a counter for each master every few milliseconds,
//! samples a 60 Hz master at a rate that beats with its frames. Instead:
//!
//! - The totals need no filter and are counted all the time. What the masters' estimates miss or
//!   overshoot is handed to the least certain of them (`ledger`).
//! - Idle masters are tested many at once, through masks that the kernel rotates (`search`, `lookout`).
//! - A master that wakes is watched once at a fine grain to learn its frame time (`rhythm`). From
//!   then on it has the filter for a whole number of frames, which gives the same count wherever
//!   in a frame it starts, so there is nothing to beat with (`schedule`, `round`).
//! - Masters with no rhythm are left to the kernel's rotation, in turns of random length.
//! - The gaps between visits are filled from the visits around them, and the scatter of those
//!   visits gives the uncertainty (`history`).
//!
//! [`Monitor`] drives all this through [`Counters`], which is perf events on a board and a
//! simulated kernel in the tests.

mod counters;
mod estimate;
mod filter;
mod history;
mod ledger;
mod lookout;
mod monitor;
mod plan;
mod report;
mod rhythm;
mod round;
mod schedule;
mod search;
mod stream;
mod surge;

pub use counters::{Count, Counters, Direction, Probe};
pub use estimate::Estimate;
pub use filter::Filter;
pub use monitor::Monitor;
pub use plan::{Plan, Whole};
pub use report::{Doubt, Interval, Row, Subject};

/// A time on the clock of [`Counters::now`], or a length of time.
pub type Seconds = f64;
