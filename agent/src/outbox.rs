//! Where instruments put their results.

use std::sync::Arc;

use boardperf_link::Sender;
use boardperf_wire::block::Block;
use boardperf_wire::{Frame, Message, Problem};

/// Never waits for the link.
#[derive(Clone)]
pub struct Outbox(pub Arc<dyn Sink>);

/// The link, or the agent's own output where it has no host.
pub trait Sink: Send + Sync {
    /// A block comes with its `frames`.
    fn take(&self, message: Message, frames: &[Frame]);
    fn backlog(&self) -> usize;
}

impl Sink for Sender<Message> {
    fn take(&self, message: Message, _: &[Frame]) {
        self.send(message);
    }

    fn backlog(&self) -> usize {
        Sender::backlog(self)
    }
}

impl Outbox {
    /// Sends the frames as one block.
    pub fn emit(&self, frames: &[Frame]) -> Result<(), Problem> {
        if !frames.is_empty() {
            let block = Block::encode(frames).map_err(|error| Problem::new(error.to_string()))?;
            self.0.take(Message::Block(block), frames);
        }
        Ok(())
    }

    /// Tells the user now, and later readers of the capture.
    pub fn note(&self, note: Problem) -> Result<(), Problem> {
        self.emit(&[Frame::Note(note)])
    }

    /// For what no capture stores.
    pub fn send(&self, message: Message) {
        self.0.take(message, &[]);
    }

    /// Bytes that wait for the link.
    pub fn backlog(&self) -> usize {
        self.0.backlog()
    }
}
