//! How large each CPU's rings are.

use boardperf_wire::{Problem, RingSize};

/// The rings' half of the agent's 32 MB.
const BUDGET: u64 = 16 << 20;
/// A pause of the agent that costs no sample, where the budget allows.
const PAUSE_MS: u64 = 100;
/// Each wake finds the caches cold, so on a board with memory to spare one for each block will do.
const SLEEP_MS: u64 = 200;
/// Memory is to spare if the rings take at most one part in this many.
const SPARE_PART: u64 = 32;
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
    /// What a busy CPU writes during the pause; `u64::MAX` for a size that the user chose.
    pause_bytes: u64,
}

impl RingSizes {
    /// `bytes_per_second` is what one busy CPU writes.
    pub fn plan(bytes_per_second: u64, cpus: usize, memory_bytes: u64, page_size: u64) -> Self {
        let written_in = |milliseconds| (bytes_per_second / 1000).saturating_mul(milliseconds);
        let lasting = |milliseconds| written_in(milliseconds).min(BUDGET).next_power_of_two();
        let share_of = |bytes: u64| 1 << (bytes / cpus.max(1) as u64).max(1).ilog2();
        let needed = lasting(PAUSE_MS / 2 * 3);
        let roomy = lasting(PAUSE_MS + SLEEP_MS).min(share_of(memory_bytes / SPARE_PART));
        let samples = needed.max(roomy).min(share_of(BUDGET)).max(SMALLEST_PLANNED).max(page_size);
        Self::with_samples(samples, written_in(PAUSE_MS), page_size)
    }

    /// The agent is woken when this much waits in a ring of samples.
    pub fn wake_at(self) -> u64 {
        self.samples.saturating_sub(self.pause_bytes).clamp(self.samples / 3, self.samples / 3 * 2)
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
        Ok(Self::with_samples(samples, u64::MAX, page_size))
    }

    /// The next size to try when the locked-memory allowance is too small.
    pub fn halved(self, page_size: u64) -> Option<Self> {
        (self.samples > SMALLEST.max(page_size))
            .then(|| Self::with_samples(self.samples / 2, self.pause_bytes, page_size))
    }

    fn with_samples(samples: u64, pause_bytes: u64, page_size: u64) -> Self {
        let tasks = (samples / 2).clamp(SMALLEST / 2, TASK_RING).max(page_size);
        Self { samples, tasks, pause_bytes }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DEFAULT_RATE: u64 = 999 * (27 << 10);

    #[test]
    fn rings_last_the_pause_until_the_budget_runs_out() {
        let plan = |cpus| RingSizes::plan(DEFAULT_RATE, cpus, 128 << 20, 4096);
        let sizes = [1, 4, 6, 12, 128].map(|cpus| plan(cpus).samples >> 10);
        assert_eq!(sizes, [4096, 4096, 2048, 1024, 512]);
        assert!(plan(4).samples - plan(4).wake_at() >= DEFAULT_RATE / 1000 * PAUSE_MS);
    }

    #[test]
    fn with_memory_to_spare_the_agent_sleeps_longer_and_may_still_pause() {
        let plan = |(cpus, megabytes): (_, u64)| {
            RingSizes::plan(DEFAULT_RATE, cpus, megabytes << 20, 4096)
        };
        let sizes = [(2, 256), (1, 1024), (2, 1024), (4, 4096)].map(|it| plan(it).samples >> 20);
        assert_eq!(sizes, [4, 8, 8, 4]);
        let (sizes, per_ms) = (plan((2, 1024)), DEFAULT_RATE / 1000);
        assert!(sizes.wake_at() / per_ms >= SLEEP_MS);
        assert!((sizes.samples - sizes.wake_at()) / per_ms >= PAUSE_MS);
    }

    #[test]
    fn every_size_is_a_power_of_two_of_the_boards_pages() {
        for page_size in [4 << 10, 16 << 10, 64 << 10] {
            let first = RingSizes::plan(DEFAULT_RATE, 4, 1 << 30, page_size);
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
