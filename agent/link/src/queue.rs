//! Messages that wait for the link.

use std::io;
use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use serde::Serialize;
use tokio::sync::mpsc;

use crate::framing;

pub fn queue<T>() -> (Sender<T>, Outgoing) {
    let (sender, receiver) = mpsc::unbounded_channel();
    let backlog = Arc::<AtomicUsize>::default();
    (
        Sender { sender, backlog: backlog.clone(), message: PhantomData },
        Outgoing { receiver, backlog },
    )
}

/// Never waits. A producer that could outrun the link watches [`Sender::backlog`].
pub struct Sender<T> {
    sender: mpsc::UnboundedSender<io::Result<Vec<u8>>>,
    backlog: Arc<AtomicUsize>,
    message: PhantomData<fn(T)>,
}

impl<T: Serialize> Sender<T> {
    /// A link that has failed says so through the inbox, not here.
    pub fn send(&self, message: T) {
        let encoded = framing::encode(&message);
        self.backlog.fetch_add(encoded.as_ref().map_or(0, Vec::len), Relaxed);
        let _ = self.sender.send(encoded);
    }

    /// Bytes that the transport has not taken yet.
    pub fn backlog(&self) -> usize {
        self.backlog.load(Relaxed)
    }
}

impl<T> Clone for Sender<T> {
    fn clone(&self) -> Self {
        Self { sender: self.sender.clone(), backlog: self.backlog.clone(), message: PhantomData }
    }
}

/// The transport's end of the queue.
pub struct Outgoing {
    receiver: mpsc::UnboundedReceiver<io::Result<Vec<u8>>>,
    backlog: Arc<AtomicUsize>,
}

impl Outgoing {
    pub(crate) async fn next(&mut self) -> Option<io::Result<Vec<u8>>> {
        self.receiver.recv().await.inspect(|encoded| self.taken(encoded))
    }

    pub(crate) fn blocking_next(&mut self) -> Option<io::Result<Vec<u8>>> {
        self.receiver.blocking_recv().inspect(|encoded| self.taken(encoded))
    }

    fn taken(&self, encoded: &io::Result<Vec<u8>>) {
        self.backlog.fetch_sub(encoded.as_ref().map_or(0, Vec::len), Relaxed);
    }
}
