//! Running other programs, with errors that say what was run.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use anyhow::{Context, Result, ensure};

/// Far above what any step of a test takes on a loaded machine: it only ends a hang.
const PATIENCE: Duration = Duration::from_secs(180);

pub trait CommandExt {
    /// Runs to the end with our own stdout and stderr, and fails unless the program succeeds.
    fn run(&mut self) -> Result<()>;

    /// Runs to the end and returns its stdout. If the program fails, the error holds its stderr.
    fn read(&mut self) -> Result<String>;

    /// For tests: starts the program and collects its output.
    fn start(&mut self) -> Running;

    /// For tests: runs to the end, however that goes. Panics on a hang.
    #[track_caller]
    fn finish(&mut self) -> Outcome {
        self.start().finish()
    }

    /// For tests: runs to the end, and panics with all the output unless the program succeeds.
    #[track_caller]
    fn succeed(&mut self) -> Outcome {
        self.start().succeed()
    }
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
        Ok(String::from_utf8_lossy_owned(output.stdout))
    }

    fn start(&mut self) -> Running {
        // Files, not pipes: they never fill up, and a stray grandchild cannot hold them open.
        let [stdout, stderr] = [(); 2].map(|()| tempfile::tempfile().expect("a temporary file"));
        let share = |file: &File| file.try_clone().expect("a second descriptor");
        let (command, child) = (describe(self), self.stdout(share(&stdout)).stderr(share(&stderr)));
        let child = child.spawn().unwrap_or_else(|error| panic!("cannot run {command}: {error}"));
        Running { child, command, stdout, stderr }
    }
}

/// A program that a test has started. It is killed when this is dropped.
pub struct Running {
    pub child: Child,
    command: String,
    stdout: File,
    stderr: File,
}

impl Running {
    /// Waits until the program has written `text` to stdout or stderr, and returns its stdout.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> String {
        let start = Instant::now();
        loop {
            let status = self.child.try_wait().expect("our own child");
            let (stdout, stderr) = (text_of(&self.stdout), text_of(&self.stderr));
            if stdout.contains(text) || stderr.contains(text) {
                return stdout;
            }
            let goes_on = status.is_none() && start.elapsed() < PATIENCE;
            assert!(goes_on, "{} never wrote {text:?}:\n{stdout}{stderr}", self.command);
            thread::sleep(Duration::from_millis(10));
        }
    }

    pub fn is_running(&mut self) -> bool {
        self.child.try_wait().expect("our own child").is_none()
    }

    /// Sends the program a signal, such as `INT`.
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.child.id());
        Command::new("sh").args(["-c", &kill]).run().expect("our own child takes signals");
    }

    #[track_caller]
    pub fn finish(mut self) -> Outcome {
        let start = Instant::now();
        loop {
            if let Some(status) = self.child.try_wait().expect("our own child") {
                let (stdout, stderr) = (text_of(&self.stdout), text_of(&self.stderr));
                return Outcome { command: self.command.clone(), status, stdout, stderr };
            }
            assert!(
                start.elapsed() < PATIENCE,
                "{} hangs:\n{}",
                self.command,
                text_of(&self.stderr)
            );
            thread::sleep(Duration::from_millis(5));
        }
    }

    #[track_caller]
    pub fn succeed(self) -> Outcome {
        let outcome = self.finish();
        assert!(outcome.status.success(), "{outcome}");
        outcome
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

/// How a program ended. It displays as everything one wants to see when a test fails.
pub struct Outcome {
    command: String,
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    /// Checks for a failure with one error, a next step, and each of `words` in any letter case.
    #[track_caller]
    pub fn assert_refused(&self, words: &[&str]) {
        let count =
            |label| self.stderr.lines().filter(|l| l.trim_start().starts_with(label)).count();
        assert!(self.status.code().is_some_and(|code| code != 0), "should fail: {self}");
        assert!(!self.stderr.contains("panicked"), "should not panic: {self}");
        assert_eq!(count("error:"), 1, "should give one error: {self}");
        assert!(count("help:") > 0, "should give a next step: {self}");
        for word in words {
            let is_said = self.stderr.to_lowercase().contains(&word.to_lowercase());
            assert!(is_said, "should mention {word:?}: {self}");
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { command, status, stdout, stderr } = self;
        write!(f, "{command} ({status})\n--- stdout\n{stdout}\n--- stderr\n{stderr}")
    }
}

/// `inner`, with its environment and folder, as the last arguments of `wrapper`.
pub fn wrapped(wrapper: &[&str], inner: &Command) -> Command {
    let mut command = Command::new(wrapper[0]);
    command.args(&wrapper[1..]).arg(inner.get_program()).args(inner.get_args());
    for (name, value) in inner.get_envs() {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    command.current_dir(inner.get_current_dir().unwrap_or(".".as_ref())).stdin(Stdio::null());
    command
}

/// The command line, for messages.
pub fn describe(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    format!("`{}`", words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" "))
}

/// Reads by position, which leaves the writer's offset alone.
fn text_of(file: &File) -> String {
    let mut bytes = vec![0; file.metadata().expect("an open file").len() as usize];
    file.read_exact_at(&mut bytes, 0).expect("an open file");
    String::from_utf8_lossy_owned(bytes)
}
