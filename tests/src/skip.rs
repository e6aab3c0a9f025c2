//! Tests that cannot run on this machine say so, and why.
//!
//! Rust's test runner knows no skipping at run time. A skipped test writes one line past its
//! output capture, and `cargo xtask test` counts these lines apart from the passes.

use std::io::{self, Write};
use std::path::PathBuf;
use std::{fmt, thread};

use crate::paths;

/// Starts the line that a skipped test writes: `SKIPPED test_name: reason`.
pub const MARK: &str = "SKIPPED ";

/// An error that is the machine's lack and not the product's fault.
#[derive(Debug, Clone)]
pub struct Missing(pub String);

impl fmt::Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Missing {}

/// Finds a program that a test needs, or names the package that has it.
pub fn program(name: &str, package: &str) -> anyhow::Result<PathBuf> {
    let missing = || Missing(format!("{name} is not installed (package {package})"));
    Ok(paths::which(name).ok_or_else(missing)?)
}

/// Reports the running test as skipped.
pub fn report(reason: impl fmt::Display) {
    let line = format!("{MARK}{}: {reason}\n", thread::current().name().unwrap_or("a test"));
    // `eprintln!` would be captured, and thrown away with the output of the passing tests.
    io::stderr().write_all(line.as_bytes()).expect("stderr takes a line");
}

/// Unwraps an `anyhow::Result` in a test. A [`Missing`] error skips the test; any other fails it.
#[macro_export]
macro_rules! need {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) if error.is::<$crate::skip::Missing>() => {
                return $crate::skip::report(error);
            }
            Err(error) => panic!("{error:#}"),
        }
    };
}
