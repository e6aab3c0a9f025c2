//! The capture file, and the profile model that every view reads.

pub mod capture;
