//! `boardperf key`: the public key that a served board must list.

use std::io::Write;
use std::process::ExitCode;

pub fn run() -> anyhow::Result<ExitCode> {
    writeln!(std::io::stdout(), "{}", crate::link::host_key()?.public())?;
    Ok(ExitCode::SUCCESS)
}
