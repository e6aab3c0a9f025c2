//! What a recording has brought so far, for the status line and the last word.

use boardperf_wire::{Frame, LossCause, Problem, Step};
use indicatif::HumanCount;

#[derive(Default)]
pub struct Tally {
    pub samples: u64,
    /// The scheduler's.
    pub steps: u64,
    steps_lost: u64,
    ring_full: u64,
    link_behind: u64,
    task_records: u64,
    throttled: u64,
}

impl Tally {
    pub fn count(&mut self, frame: &Frame) {
        let (total, more) = match frame {
            Frame::Samples(batch) => (&mut self.samples, batch.len() as u64),
            Frame::Lost(loss) => match loss.cause {
                LossCause::RingFull => (&mut self.ring_full, loss.count),
                LossCause::LinkBehind => (&mut self.link_behind, loss.count),
                LossCause::TaskRecords => (&mut self.task_records, loss.count),
                LossCause::Throttled => (&mut self.throttled, loss.count),
            },
            Frame::Schedule(batch) => {
                for (_, _, step) in &batch.steps {
                    match step {
                        Step::Lost(count) => {
                            self.steps_lost = self.steps_lost.saturating_add(*count)
                        }
                        _ => self.steps += 1,
                    }
                }
                return;
            }
            _ => return,
        };
        *total = total.saturating_add(more);
    }

    pub fn brief(&self) -> String {
        let lost = self.ring_full.saturating_add(self.link_behind);
        let [samples, steps] = [self.samples, self.steps].map(HumanCount);
        let lost = HumanCount(lost.saturating_add(self.steps_lost));
        match (self.samples, self.steps) {
            (_, 0) => format!("{samples} samples, {lost} lost"),
            (0, _) => format!("{steps} scheduler events, {lost} lost"),
            _ => format!("{samples} samples, {steps} scheduler events, {lost} lost"),
        }
    }

    pub fn warnings(&self) -> impl Iterator<Item = Problem> {
        let kinds = [
            (self.ring_full, "samples found their ring full", "lower -F, or raise -m"),
            (self.link_behind, "samples were dropped while the link was behind", "lower -F"),
            (
                self.task_records,
                "records of mappings and processes were lost",
                "some samples may lack names; raise -m",
            ),
            (self.throttled, "times the kernel throttled sampling", "lower -F, or raise -c"),
        ];
        let happened = kinds.into_iter().filter(|&(count, ..)| count > 0);
        happened.map(|(count, what, help)| {
            Problem::new(format!("{} {what}", HumanCount(count))).help(help)
        })
    }
}
