//! Carries messages between host and agent, over pipes or over QUIC with pinned keys.
//!
//! A [`Line`] outlives its transports: when one fails another is attached, and each message still
//! arrives once and in order. Both ends are ordinary threads. They [`Sender::send`] without ever
//! waiting for the link, and take what arrives from one bounded [`inbox`], to which their other
//! threads may post as well.

pub mod framing;
mod keys;
mod ledger;
mod line;
pub mod quic;
mod window;

pub use keys::{KeyPair, Trust};
pub use ledger::{Role, TransportId};
pub use line::{HEARTBEAT, Line, Sender};
pub use window::Window;

pub type Inbox<T> = std::sync::mpsc::Receiver<T>;
pub type Post<T> = std::sync::mpsc::SyncSender<T>;

/// Short, so that a receiver that falls behind slows its peer and does not grow.
pub fn inbox<T>() -> (Post<T>, Inbox<T>) {
    std::sync::mpsc::sync_channel(16)
}

/// The two directions of any transport.
pub struct Pipes {
    pub from: Box<dyn std::io::BufRead + Send>,
    pub to: Box<dyn std::io::Write + Send>,
}

impl Pipes {
    pub fn new(
        from: impl std::io::Read + Send + 'static,
        to: impl std::io::Write + Send + 'static,
    ) -> Self {
        Self { from: Box::new(std::io::BufReader::with_capacity(32 << 10, from)), to: Box::new(to) }
    }
}

/// What a line posts to an inbox.
#[derive(Debug)]
pub enum Arrival<T> {
    Message(T),
    /// Nothing more comes over this transport.
    Closed(TransportId, std::io::Error),
}
