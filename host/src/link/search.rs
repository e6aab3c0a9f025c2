//! Looks for a way back to an agent that has fallen silent.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use boardperf_link::quic::{Connection, Dialer};
use boardperf_wire::Knock;

use super::door::{Door, Entered};

const DIAL_PATIENCE: Duration = Duration::from_secs(2);
const PAUSE: Duration = Duration::from_millis(500);

/// Goes on until it succeeds or is dropped.
pub struct Search {
    pub found: Receiver<Found>,
    cancelled: Arc<AtomicBool>,
    login: Option<JoinHandle<()>>,
}

pub enum Found {
    Quic(Connection),
    /// A new login, which may have found the session gone.
    Login(Box<Entered>),
}

impl Search {
    pub fn start(door: Arc<Door>, session: u64, dialer: Option<Dialer>) -> Self {
        let (cancelled, (report, found)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
        // QUIC gets a head start, as it needs no password and no second process on the board.
        let head_start = if dialer.is_some() { DIAL_PATIENCE } else { Duration::ZERO };
        if let Some(dialer) = dialer {
            let (cancelled, report) = (cancelled.clone(), report.clone());
            let dial = move || dialer.connect(DIAL_PATIENCE).ok().map(Found::Quic);
            thread::spawn(move || {
                drop(repeat(Duration::ZERO, &cancelled, dial).map(|found| report.send(found)))
            });
        }
        let stop = cancelled.clone();
        let login = thread::spawn(move || {
            let enter =
                || door.enter(Knock::Resume(session), &stop).ok().map(Box::new).map(Found::Login);
            drop(repeat(head_start, &stop, enter).map(|found| report.send(found)));
        });
        Self { found, cancelled, login: Some(login) }
    }
}

/// Leaves no ssh behind. A dial in progress ends by itself, so the wait is short.
impl Drop for Search {
    fn drop(&mut self) {
        self.cancelled.store(true, Relaxed);
        let Some(login) = self.login.take() else { return };
        login.thread().unpark();
        (0..20)
            .take_while(|_| !login.is_finished())
            .for_each(|_| thread::sleep(Duration::from_millis(5)));
    }
}

fn repeat(
    first_pause: Duration,
    cancelled: &AtomicBool,
    attempt: impl Fn() -> Option<Found>,
) -> Option<Found> {
    let pauses = std::iter::once(first_pause).chain(std::iter::repeat(PAUSE));
    pauses
        .map(thread::park_timeout)
        .take_while(|()| !cancelled.load(Relaxed))
        .find_map(|()| attempt())
}
