//! Where instruments put their results.

use boardperf_link::Sender;
use boardperf_wire::block::Block;
use boardperf_wire::{Frame, Message, Problem};

/// Never waits for the link.
#[derive(Clone)]
pub struct Outbox(pub Sender<Message>);

impl Outbox {
    /// Sends the frames as one block.
    pub fn emit(&self, frames: &[Frame]) -> Result<(), Problem> {
        if !frames.is_empty() {
            let block = Block::encode(frames).map_err(|error| Problem::new(error.to_string()))?;
            self.send(Message::Block(block));
        }
        Ok(())
    }

    /// Tells the user now, and later readers of the capture.
    pub fn note(&self, note: Problem) -> Result<(), Problem> {
        self.emit(&[Frame::Note(note)])
    }

    /// For what no capture stores.
    pub fn send(&self, message: Message) {
        self.0.send(message);
    }

    /// Bytes that wait for the link.
    pub fn backlog(&self) -> usize {
        self.0.backlog()
    }
}
