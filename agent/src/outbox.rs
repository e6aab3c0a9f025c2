//! Where instruments put their results.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use boardperf_link::Sender;
use boardperf_wire::block::Block;
use boardperf_wire::{Frame, Message, Problem};

/// While this much waits for the link, readings and marks are dropped and counted. Samples and
/// counts have limits of their own, since what comes later builds on them.
const SHED_READINGS_AT: usize = 8 << 20;

/// Never waits for the link.
#[derive(Clone)]
pub struct Outbox {
    sink: Arc<dyn Sink>,
    /// Readings and marks that no note has told of yet.
    dropped: Arc<AtomicUsize>,
}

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
    pub fn new(sink: Arc<dyn Sink>) -> Self {
        Self { sink, dropped: Arc::default() }
    }

    /// Sends the frames as one block.
    pub fn emit(&self, frames: &[Frame]) -> Result<(), Problem> {
        let is_full = self.backlog() >= SHED_READINGS_AT;
        if is_full && frames.iter().any(|frame| droppable(frame).is_some()) {
            self.dropped.fetch_add(frames.iter().filter_map(droppable).sum(), Relaxed);
            let kept = frames.iter().filter(|frame| droppable(frame).is_none());
            return self.send_block(&kept.cloned().collect::<Vec<_>>());
        }
        if (!is_full || matches!(frames, [Frame::Ended(_)]))
            && let dropped @ 1.. = self.dropped.swap(0, Relaxed)
        {
            let gap =
                format!("{dropped} readings and marks were dropped while the link was behind");
            self.send_block(&[Frame::Note(Problem::new(gap).help("measure at longer intervals"))])?;
        }
        self.send_block(frames)
    }

    fn send_block(&self, frames: &[Frame]) -> Result<(), Problem> {
        if !frames.is_empty() {
            let block = Block::encode(frames).map_err(|error| Problem::new(error.to_string()))?;
            self.sink.take(Message::Block(block), frames);
        }
        Ok(())
    }

    /// Tells the user now, and later readers of the capture.
    pub fn note(&self, note: Problem) -> Result<(), Problem> {
        self.emit(&[Frame::Note(note)])
    }

    /// For what no capture stores.
    pub fn send(&self, message: Message) {
        self.sink.take(message, &[]);
    }

    /// Bytes that wait for the link.
    pub fn backlog(&self) -> usize {
        self.sink.backlog()
    }
}

/// How many items the frame holds, if later frames can be read without it.
fn droppable(frame: &Frame) -> Option<usize> {
    match frame {
        Frame::Readings(readings) => Some(readings.readings.len()),
        Frame::Marks(marks) => Some(marks.len()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use boardperf_wire::{Reading, Readings, SeriesId};

    use super::*;

    #[derive(Default)]
    struct Link {
        backlog: AtomicUsize,
        frames: Mutex<Vec<Frame>>,
    }

    impl Sink for Link {
        fn take(&self, _: Message, frames: &[Frame]) {
            self.frames.lock().unwrap().extend_from_slice(frames);
        }

        fn backlog(&self) -> usize {
            self.backlog.load(Relaxed)
        }
    }

    #[test]
    fn a_full_link_gets_no_readings_and_then_a_note_of_how_many() {
        let link = Arc::new(Link::default());
        let outbox = Outbox::new(link.clone());
        let reading = Reading {
            series: SeriesId(0),
            value: None,
            coverage: 1.0,
            uncertainty: 0.0,
            implausible: false,
        };
        let readings = Frame::Readings(Readings { start: 0, end: 1, readings: vec![reading; 2] });
        let frames = [Frame::Note(Problem::new("kept")), readings];
        link.backlog.store(SHED_READINGS_AT, Relaxed);
        outbox.emit(&frames).unwrap();
        (0..9).for_each(|_| outbox.emit(&frames[1..]).unwrap());
        link.backlog.store(0, Relaxed);
        outbox.emit(&frames[1..]).unwrap();

        let sent = link.frames.lock().unwrap();
        let [kept, Frame::Note(gap), last] = &sent[..] else { panic!("{sent:?}") };
        assert_eq!([kept, last], frames.each_ref());
        assert!(gap.message.starts_with("20 readings"), "{gap}");
    }
}
