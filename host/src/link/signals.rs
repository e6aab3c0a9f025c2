//! Ctrl-C and its kin. While nobody listens they end the process, as they would by default.

use std::io;
use std::sync::{Arc, Weak};

use boardperf_wire::Signal;
use parking_lot::Mutex;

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
    let mut listeners = LISTENERS.lock();
    if listeners.is_none() {
        install_handlers()?;
    }
    let callback: Arc<Callback> = Arc::new(Mutex::new(callback));
    listeners.get_or_insert_default().push(Arc::downgrade(&callback));
    Ok(Listener { _callback: callback })
}

/// Returns whether anybody listens.
fn deliver(caught: Caught) -> bool {
    let live: Vec<_> = {
        let listeners = LISTENERS.lock();
        listeners.iter().flatten().filter_map(Weak::upgrade).collect()
    };
    for callback in &live {
        callback.lock()(caught);
    }
    !live.is_empty()
}

#[cfg(unix)]
fn install_handlers() -> io::Result<()> {
    use std::time::{Duration, Instant};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::iterator::{SignalsInfo, exfiltrator::WithOrigin};

    /// `timeout` signals a process and then its group, which is one request and not two.
    const ECHO: Duration = Duration::from_millis(50);

    let mut signals = SignalsInfo::<WithOrigin>::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || {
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
            if !deliver(Caught { signal, from_terminal: origin.process.is_none() }) {
                let _ = signal_hook::low_level::emulate_default_handler(origin.signal);
            }
        }
    });
    Ok(())
}

#[cfg(windows)]
fn install_handlers() -> io::Result<()> {
    let signal = Signal::Interrupt;
    let handler = move || {
        if !deliver(Caught { signal, from_terminal: true }) {
            std::process::exit(130);
        }
    };
    ctrlc::set_handler(handler).map_err(io::Error::other)
}
