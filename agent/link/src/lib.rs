//! Carries messages between host and agent, over a pipe or over QUIC with pinned keys.
//!
//! Both ends are ordinary threads: they [`Sender::send`] without ever waiting for the link, and
//! take what arrives from one bounded [`inbox`], to which their other threads may post as well.

pub mod framing;
mod keys;
pub mod pipe;
mod queue;
pub mod quic;
mod window;

pub use keys::KeyPair;
pub use queue::{Outgoing, Sender, queue};
pub use window::Window;

pub type Inbox<T> = tokio::sync::mpsc::Receiver<T>;
pub type Post<T> = tokio::sync::mpsc::Sender<T>;

/// Short, so that a receiver that falls behind slows its peer and does not grow.
pub fn inbox<T>() -> (Post<T>, Inbox<T>) {
    tokio::sync::mpsc::channel(16)
}

/// What a transport posts to an inbox.
#[derive(Debug)]
pub enum Arrival<T> {
    /// With its size on the link.
    Message(T, usize),
    /// Nothing follows.
    Closed(std::io::Error),
}
