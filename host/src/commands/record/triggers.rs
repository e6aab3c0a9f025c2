//! What makes the flight recorder save: a key, a signal, or a busy memory bus.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use boardperf_wire::{Frame, Problem, Series};

use crate::link;
use crate::reading::Threshold;

/// What follows a burst is often as telling as what led to it.
const AFTERMATH: Duration = Duration::from_secs(1);

pub struct Triggers {
    asked: Arc<AtomicBool>,
    window: Duration,
    threshold: Option<Threshold>,
    series: Vec<Series>,
    /// A burst has been seen, and the save is due then.
    due: Option<Instant>,
    /// Until then a burst would be in the last save too.
    quiet_until: Instant,
}

impl Triggers {
    pub fn new(window: Duration, threshold: Option<Threshold>) -> io::Result<Self> {
        let asked = Arc::new(AtomicBool::new(false));
        #[cfg(unix)]
        for signal in [signal_hook::consts::SIGUSR1, signal_hook::consts::SIGUSR2] {
            signal_hook::flag::register(signal, asked.clone())?;
        }
        if Self::takes_keyboard() {
            let asked = asked.clone();
            thread::spawn(move || {
                link::wait_for_foreground();
                io::stdin().lines().map_while(Result::ok).for_each(|_| asked.store(true, Relaxed));
            });
        }
        Ok(Self {
            asked,
            window,
            threshold,
            series: Vec::new(),
            due: None,
            quiet_until: Instant::now(),
        })
    }

    /// Enter saves, so a terminal is not passed on to the command.
    pub fn takes_keyboard() -> bool {
        io::stdin().is_terminal()
    }

    /// Fails if the threshold cannot be applied to what the board measures.
    pub fn observe(&mut self, frame: &Frame) -> Result<(), Problem> {
        match (frame, &self.threshold) {
            (Frame::Series(series), _) => self.series.push(series.clone()),
            (Frame::Readings(readings), Some(threshold))
                if threshold.is_exceeded(&self.series, readings)?
                    && Instant::now() >= self.quiet_until =>
            {
                self.due = Some(Instant::now() + AFTERMATH.min(self.window / 4));
                self.quiet_until = Instant::now() + self.window;
            }
            _ => {}
        }
        Ok(())
    }

    /// Why to save now, if there is a reason.
    pub fn fired(&mut self) -> Option<&'static str> {
        if self.asked.swap(false, Relaxed) {
            return Some("as asked");
        }
        self.due
            .take_if(|due| Instant::now() >= *due)
            .map(|_| "DDR bandwidth was above the threshold")
    }
}
