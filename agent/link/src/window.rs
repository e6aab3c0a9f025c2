//! Flow control for one of the command's standard streams.

use boardperf_wire::STREAM_WINDOW;
use parking_lot::{Condvar, Mutex};

/// Counts the bytes that were sent and not yet acknowledged.
#[derive(Default)]
pub struct Window {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    in_flight: usize,
    closed: bool,
}

impl Window {
    /// Waits for room, then counts the bytes as sent. False once the window is closed.
    pub fn reserve(&self, bytes: usize) -> bool {
        let full = |state: &mut State| state.in_flight >= STREAM_WINDOW && !state.closed;
        let mut state = self.state.lock();
        self.changed.wait_while(&mut state, full);
        state.in_flight += bytes;
        !state.closed
    }

    pub fn acknowledge(&self, bytes: usize) {
        let mut state = self.state.lock();
        state.in_flight = state.in_flight.saturating_sub(bytes);
        self.changed.notify_all();
    }

    pub fn close(&self) {
        self.state.lock().closed = true;
        self.changed.notify_all();
    }
}
