//! Records in, frames out.

#[allow(dead_code, reason = "the unwinder's tests use the rest")]
#[path = "../../../unwind/tests/suite/image.rs"]
mod image;
mod parsing;
mod processes;
mod rig;
mod tails;
