//! The child that stands for the agent: ssh, or a local agent itself.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, ExitStatus};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

const KEPT_LINES: usize = 6;
const MAX_LINE_BYTES: u64 = 1024;

pub struct AgentProcess {
    child: Child,
    said: Arc<Mutex<VecDeque<String>>>,
    listener: Option<JoinHandle<()>>,
}

impl AgentProcess {
    /// Keeps the end of the child's standard error, if that is piped.
    pub fn new(mut child: Child) -> Self {
        let said = Arc::<Mutex<VecDeque<String>>>::default();
        let listener = child.stderr.take().map(|stderr| {
            let (said, mut stderr) = (said.clone(), BufReader::new(stderr));
            thread::spawn(move || {
                let mut line = Vec::new();
                while let Ok(1..) =
                    stderr.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)
                {
                    let mut said = said.lock();
                    said.push_back(String::from_utf8_lossy(&line).trim().to_owned());
                    if said.len() > KEPT_LINES {
                        said.pop_front();
                    }
                    line.clear();
                }
            })
        });
        Self { child, said, listener }
    }

    /// The latest lines of its standard error.
    pub fn said(&self) -> Vec<String> {
        self.said.lock().iter().filter(|line| !line.is_empty()).cloned().collect()
    }

    /// `None` if it is still running by then.
    pub fn wait(&mut self, patience: Duration) -> Option<ExitStatus> {
        let start = Instant::now();
        loop {
            let status = self.child.try_wait().ok().flatten();
            if status.is_some() || start.elapsed() >= patience {
                return status;
            }
            thread::sleep((start.elapsed() / 8).max(Duration::from_micros(200)));
        }
    }

    /// Once its link has closed: how it ended, and its last words.
    pub fn post_mortem(&mut self) -> (Option<ExitStatus>, Vec<String>) {
        let status = self.wait(Duration::from_secs(2));
        // No join: an ssh master process may keep the pipe open.
        let start = Instant::now();
        let listening = || self.listener.as_ref().is_some_and(|listener| !listener.is_finished());
        while listening() && start.elapsed() < Duration::from_millis(200) {
            thread::sleep(Duration::from_millis(1));
        }
        (status, self.said())
    }
}

impl Drop for AgentProcess {
    fn drop(&mut self) {
        if self.child.kill().is_ok() {
            let _ = self.child.wait();
        }
    }
}
