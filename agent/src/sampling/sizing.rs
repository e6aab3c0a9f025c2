//! How large each CPU's rings are.

use boardperf_wire::{Problem, RingSize};

/// The rings' half of the agent's 32 MB.
const BUDGET: u64 = 16 << 20;
/// A pause of the agent that costs no sample, where the budget allows.
const PAUSE_MS: u64 = 100;
/// Holds the mappings and exits of some 300 short processes.
const TASK_RING: u64 = 256 << 10;
const SMALLEST_PLANNED: u64 = 512 << 10;
/// Room for two of the largest records.
const SMALLEST: u64 = 128 << 10;
const LARGEST: u64 = 1 << 30;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RingSizes {
    pub samples: u64,
    pub tasks: u64,
}

impl RingSizes {
    /// `bytes_per_second` is what one busy CPU writes.
    pub fn plan(bytes_per_second: u64, cpus: usize, page_size: u64) -> Self {
        // The agent is woken at a third, so two thirds must last the pause.
        let wanted = (bytes_per_second / 1000 * PAUSE_MS / 2 * 3).min(BUDGET).next_power_of_two();
        let share = 1 << (BUDGET / cpus.max(1) as u64).max(1).ilog2();
        Self::with_samples(wanted.min(share).max(SMALLEST_PLANNED).max(page_size), page_size)
    }

    pub fn chosen(size: RingSize, record_bytes: u64, page_size: u64) -> Result<Self, Problem> {
        let bytes = match size {
            RingSize::Pages(pages) => pages.saturating_mul(page_size),
            RingSize::Bytes(bytes) => bytes,
        };
        let samples = bytes.clamp(page_size, 2 * LARGEST).next_power_of_two();
        if samples > LARGEST || samples <= record_bytes {
            let least = (record_bytes + 1).next_power_of_two().max(page_size) >> 10;
            let problem = Problem::new(format!("a ring of {bytes} bytes cannot be used"));
            return Err(problem.help(format!("give -m between {least}K and 1G, or leave it out")));
        }
        Ok(Self::with_samples(samples, page_size))
    }

    /// The next size to try when the locked-memory allowance is too small.
    pub fn halved(self, page_size: u64) -> Option<Self> {
        (self.samples > SMALLEST.max(page_size))
            .then(|| Self::with_samples(self.samples / 2, page_size))
    }

    fn with_samples(samples: u64, page_size: u64) -> Self {
        Self { samples, tasks: (samples / 2).clamp(SMALLEST / 2, TASK_RING).max(page_size) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DEFAULT_RATE: u64 = 999 * (27 << 10);

    #[test]
    fn rings_last_the_pause_until_the_budget_runs_out() {
        let sizes =
            [1, 4, 6, 12, 128].map(|cpus| RingSizes::plan(DEFAULT_RATE, cpus, 4096).samples >> 10);
        assert_eq!(sizes, [4096, 4096, 2048, 1024, 512]);
    }

    #[test]
    fn every_size_is_a_power_of_two_of_the_boards_pages() {
        for page_size in [4 << 10, 16 << 10, 64 << 10] {
            let first = RingSizes::plan(DEFAULT_RATE, 4, page_size);
            let chosen = RingSizes::chosen(RingSize::Pages(3), 100, page_size).unwrap();
            assert_eq!(chosen.samples, 4 * page_size);
            for sizes in
                std::iter::successors(Some(first), |sizes| sizes.halved(page_size)).chain([chosen])
            {
                for bytes in [sizes.samples, sizes.tasks] {
                    assert!(bytes.is_power_of_two() && bytes >= page_size, "{sizes:?}");
                }
            }
        }
    }

    #[test]
    fn a_ring_that_holds_no_record_is_refused() {
        let problem = RingSizes::chosen(RingSize::Pages(1), 27 << 10, 4096).unwrap_err();
        assert!(problem.help.unwrap().contains("32K"));
        assert!(RingSizes::chosen(RingSize::Bytes(u64::MAX), 100, 4096).is_err());
    }
}
