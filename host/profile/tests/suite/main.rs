//! Tests of the capture file and the model, through the crate's public interface.

mod file;
