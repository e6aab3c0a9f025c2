//! Ctrl-C and its kin. While nobody listens they end the process, as they would by default.

use std::io;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use boardperf_wire::Signal;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::SignalsInfo;
use signal_hook::iterator::exfiltrator::WithOrigin;
use signal_hook::low_level::emulate_default_handler;

/// `timeout` signals a process and then its group, which is one request and not two.
const ECHO: Duration = Duration::from_millis(50);

#[derive(Clone, Copy)]
pub struct Caught {
    pub signal: Signal,
    /// A terminal sent it, so every process in the foreground has it already.
    pub from_terminal: bool,
}

type Callback = Mutex<dyn Fn(Caught) + Send>;

/// `None` until the handlers are installed.
static LISTENERS: Mutex<Option<Vec<Weak<Callback>>>> = Mutex::new(None);

/// Listens until dropped.
pub struct Listener {
    _callback: Arc<Callback>,
}

pub fn listen(callback: impl Fn(Caught) + Send + 'static) -> io::Result<Listener> {
    let mut listeners = LISTENERS.lock().unwrap_or_else(PoisonError::into_inner);
    if listeners.is_none() {
        let signals = SignalsInfo::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
        thread::spawn(|| dispatch(signals));
    }
    let callback: Arc<Callback> = Arc::new(Mutex::new(callback));
    listeners.get_or_insert_default().push(Arc::downgrade(&callback));
    Ok(Listener { _callback: callback })
}

fn dispatch(mut signals: SignalsInfo<WithOrigin>) {
    let mut last: Option<Instant> = None;
    for origin in &mut signals {
        if last.replace(Instant::now()).is_some_and(|last| last.elapsed() < ECHO) {
            continue;
        }
        let signal = match origin.signal {
            SIGHUP => Signal::Hangup,
            SIGINT => Signal::Interrupt,
            SIGQUIT => Signal::Quit,
            _ => Signal::Terminate,
        };
        let live: Vec<_> = {
            let listeners = LISTENERS.lock().unwrap_or_else(PoisonError::into_inner);
            listeners.iter().flatten().filter_map(Weak::upgrade).collect()
        };
        if live.is_empty() {
            let _ = emulate_default_handler(origin.signal);
        }
        for callback in live {
            let caught = Caught { signal, from_terminal: origin.process.is_none() };
            callback.lock().unwrap_or_else(PoisonError::into_inner)(caught);
        }
    }
}
