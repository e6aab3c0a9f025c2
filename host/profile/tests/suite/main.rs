//! Tests of the capture file and the model, through the crate's public interface.

mod file;
mod frames;
mod golden;
mod quality;
mod schedule;
mod summaries;
mod time;
