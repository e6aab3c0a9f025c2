//! The flight recorder: the last seconds of a recording, held in memory until they are wanted.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use anyhow::Result;
use boardperf_wire::block::Block;
use boardperf_wire::{Ending, Frame, Nanoseconds};

/// Restating stacks more often than this would cost the board more than the samples do.
const SHORTEST_EPOCH: Duration = Duration::from_millis(500);

/// Keeps whole epochs, as each can be read without those before it.
pub struct Window {
    length: Nanoseconds,
    /// What the epochs that were dropped said of the whole run.
    standing: Vec<Frame>,
    epochs: VecDeque<Epoch>,
    /// When the newest began, by our clock.
    newest_began: Instant,
    ending: Option<Ending>,
}

#[derive(Default)]
struct Epoch {
    start: Nanoseconds,
    blocks: Vec<Block>,
}

impl Window {
    pub fn new(length: Duration) -> Self {
        let epochs = [Epoch::default()].into();
        Self {
            length: crate::link::nanoseconds(length),
            standing: Vec::new(),
            epochs,
            newest_began: Instant::now(),
            ending: None,
        }
    }

    /// What to ask of the agent, so that little more than the window is kept.
    pub fn epoch_length(&self) -> Nanoseconds {
        (self.length / 8).max(SHORTEST_EPOCH.as_nanos() as u64)
    }

    /// The next block of samples begins an epoch at this time on the board.
    pub fn begin_epoch(&mut self, start: Nanoseconds) -> Result<()> {
        self.epochs.push_back(Epoch { start, blocks: Vec::new() });
        self.newest_began = Instant::now();
        self.forget_before(start.saturating_sub(self.length))
    }

    /// `frames` are those of `block`.
    pub fn push(&mut self, block: &Block, frames: &[Frame]) {
        let Some(newest) = self.epochs.back_mut() else { return };
        match frames {
            [Frame::Started(time)] => (newest.start, self.newest_began) = (*time, Instant::now()),
            [Frame::Ended(ending)] => self.ending = Some(ending.clone()),
            _ => newest.blocks.push(block.clone()),
        }
    }

    /// The blocks of a whole capture.
    pub fn snapshot(&mut self) -> Result<Vec<Block>> {
        let newest = self.epochs.back().map_or(0, |epoch| epoch.start);
        let since_newest =
            crate::link::nanoseconds(self.newest_began.elapsed()).min(2 * self.epoch_length());
        let end =
            self.ending.as_ref().map_or(newest.saturating_add(since_newest), |ending| ending.time);
        self.forget_before(end.saturating_sub(self.length))?;

        // The agent's totals are those of the whole run, not of the window.
        let ending = Ending {
            time: end,
            consumed: None,
            agent_cpu: 0,
            agent_memory_bytes: 0,
            ring_bytes: 0,
        };
        let started = Frame::Started(self.epochs.front().map_or(0, |epoch| epoch.start));
        let mut blocks: Vec<_> =
            self.standing.chunks(64).map(Block::encode).collect::<Result<_, _>>()?;
        blocks.push(Block::encode(&[started])?);
        blocks.extend(self.epochs.iter().flat_map(|epoch| &epoch.blocks).cloned());
        blocks.push(Block::encode(&[Frame::Ended(ending)])?);
        Ok(blocks)
    }

    fn forget_before(&mut self, time: Nanoseconds) -> Result<()> {
        while self.epochs.get(1).is_some_and(|next| next.start <= time) {
            for block in self.epochs.pop_front().unwrap_or_default().blocks {
                self.standing
                    .extend(block.decode()?.into_iter().filter(Frame::holds_for_whole_run));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use boardperf_wire::{Loss, LossCause, Problem};

    use super::*;

    const SECOND: Nanoseconds = 1_000_000_000;

    #[test]
    fn old_epochs_go_but_what_they_said_of_the_whole_run_stays() {
        let mut window = Window::new(Duration::from_secs(3));
        let push = |window: &mut Window, frames: &[Frame]| {
            window.push(&Block::encode(frames).unwrap(), frames)
        };
        let lost = |second| {
            Frame::Lost(Loss { time: second * SECOND, cause: LossCause::RingFull, count: 1 })
        };
        let note = Frame::Note(Problem::new("kept"));
        push(&mut window, &[Frame::Started(0)]);
        push(&mut window, &[note.clone(), lost(0)]);
        for second in 1..=100 {
            window.begin_epoch(second * SECOND).unwrap();
            push(&mut window, &[Frame::Epoch, lost(second)]);
            assert!(window.epochs.len() <= 4);
        }
        let ending = Ending {
            time: 101 * SECOND,
            consumed: None,
            agent_cpu: 0,
            agent_memory_bytes: 0,
            ring_bytes: 0,
        };
        push(&mut window, &[Frame::Ended(ending.clone())]);

        let frames: Vec<_> =
            window.snapshot().unwrap().iter().flat_map(|block| block.decode().unwrap()).collect();
        let kept = (98..=100).flat_map(|second| [Frame::Epoch, lost(second)]);
        let expected = [note, Frame::Started(98 * SECOND)]
            .into_iter()
            .chain(kept)
            .chain([Frame::Ended(ending)]);
        assert_eq!(frames, expected.collect::<Vec<_>>());
    }
}
