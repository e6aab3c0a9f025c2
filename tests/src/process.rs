//! Running other programs, with errors that say what was run.

use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub trait CommandExt {
    /// Runs to the end with our own stdout and stderr, and fails unless the program succeeds.
    fn run(&mut self) -> Result<()>;

    /// Runs to the end and returns its stdout. If the program fails, the error holds its stderr.
    fn read(&mut self) -> Result<String>;
}

impl CommandExt for Command {
    fn run(&mut self) -> Result<()> {
        let status = self.status().with_context(|| format!("cannot run {}", describe(self)))?;
        ensure!(status.success(), "{} failed ({status})", describe(self));
        Ok(())
    }

    fn read(&mut self) -> Result<String> {
        let output = self.stdin(Stdio::null()).output();
        let output = output.with_context(|| format!("cannot run {}", describe(self)))?;
        let stderr = String::from_utf8_lossy(&output.stderr);
        ensure!(
            output.status.success(),
            "{} failed ({}):\n{stderr}",
            describe(self),
            output.status
        );
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }
}

/// The command line, for messages.
pub fn describe(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    format!("`{}`", words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" "))
}
