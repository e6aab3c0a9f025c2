//! Follows the agent's messages.

use boardperf_wire::{Counts, FormatError};

use crate::{Layout, Partition, Split, Tally};

pub struct Feed {
    split: Split,
    layout: Layout,
    partition: Partition,
}

impl Feed {
    pub fn new(split: Split) -> Self {
        let layout = Layout::default();
        Self { split, partition: Partition::new(&layout, split), layout }
    }

    /// Gives a tally for each interval in the message.
    pub fn take(&mut self, counts: &Counts) -> Result<Vec<Tally>, FormatError> {
        match counts {
            Counts::Layout(bytes) => {
                self.layout = Layout::decode(bytes)?;
                self.partition = Partition::new(&self.layout, self.split);
                Ok(Vec::new())
            }
            Counts::Intervals(intervals) => {
                intervals.iter().map(|it| Tally::new(&self.layout, &self.partition, it)).collect()
            }
        }
    }

    /// That of the latest job.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }
}
