//! Signs of life during long work.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Work that ends sooner shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(400);

/// A bar on a terminal's standard error, which appears once work has proved long.
pub struct Progress {
    bar: ProgressBar,
    begun: Instant,
}

impl Progress {
    pub fn new(verb: &'static str, total: Option<u64>) -> Self {
        let (bar, template) = match total {
            Some(total) => (ProgressBar::new(total), "{msg} [{bar:40}] {percent}%"),
            None => (ProgressBar::no_length(), "{msg} {spinner} {elapsed}"),
        };
        let style = ProgressStyle::with_template(template).expect("the template is fixed");
        let bar = bar.with_style(style.progress_chars("=> ")).with_message(verb);
        Self { bar: bar.with_finish(ProgressFinish::AndClear), begun: Instant::now() }
    }

    pub fn set(&self, done: u64) {
        if self.begun.elapsed() > PATIENCE {
            self.bar.set_position(done);
        }
    }

    /// Shows a spinner while work of unknown length goes on.
    pub fn during<T>(verb: &'static str, work: impl FnOnce() -> T) -> T {
        let Self { bar, .. } = Self::new(verb, None);
        if bar.is_hidden() {
            return work();
        }
        let (done, waiting) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                let mut wait = PATIENCE;
                while waiting.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                    bar.tick();
                    wait = Duration::from_millis(100);
                }
            });
            let result = work();
            drop(done);
            result
        })
    }
}
