//! Reads the capture files that [`boardperf_capture`] defines and writes.

mod load;
mod reader;

pub use boardperf_capture::{MAGIC, VERSION, Writer, cannot_write};
pub use reader::{Damage, DamageKind, Reader};
