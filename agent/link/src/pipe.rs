//! The link over the ssh channel, or over a socket to a local agent.

use std::io::{Read, Write};
use std::thread;

use serde::de::DeserializeOwned;

use crate::{Arrival, Outgoing, Post, framing};

/// Writes the queue from a thread of its own. The reading side notices a failure.
pub fn send(mut stream: impl Write + Send + 'static, mut outgoing: Outgoing) {
    thread::spawn(move || {
        while let Some(Ok(bytes)) = outgoing.blocking_next() {
            if stream.write_all(&bytes).and_then(|()| stream.flush()).is_err() {
                break;
            }
        }
    });
}

/// Posts each message, wrapped for the inbox, from a thread of its own.
pub fn receive<T: DeserializeOwned + 'static, I: Send + 'static>(
    mut stream: impl Read + Send + 'static,
    post: Post<I>,
    wrap: fn(Arrival<T>) -> I,
) {
    thread::spawn(move || {
        loop {
            let arrival = framing::arrival(framing::read_body(&mut stream));
            let closed = matches!(arrival, Arrival::Closed(_));
            if post.blocking_send(wrap(arrival)).is_err() || closed {
                break;
            }
        }
    });
}
