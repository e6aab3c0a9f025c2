//! Moves a known number of bytes through memory, on every CPU.

use std::hint::black_box;
use std::thread;

use boardperf_wire::{Board, Frame, LoadPattern, Problem, Reading, Readings, Series, SeriesKind};

use crate::instrument::{Instrument, RingMemory};
use crate::outbox::Outbox;
use crate::stop::Stop;
use crate::{series, sys};

/// Many times the caches of any supported SoC, unless memory is scarce.
const BUFFER_BYTES: u64 = 64 << 20;
const LARGEST_SHARE_OF_MEMORY: u64 = 8;
/// The words moved between two looks at whether to stop.
const CHUNK: usize = 32 << 10;

pub struct Load {
    pattern: LoadPattern,
    /// One for each thread.
    buffers: Vec<Vec<u64>>,
}

impl Load {
    pub fn open(pattern: LoadPattern, board: &Board) -> Self {
        let bytes = BUFFER_BYTES.min(board.memory_bytes / LARGEST_SHARE_OF_MEMORY) as usize;
        let words = (bytes / size_of::<u64>() / board.online_cpus.len()).max(2 * CHUNK);
        Self { pattern, buffers: board.online_cpus.iter().map(|_| written_buffer(words)).collect() }
    }
}

impl Instrument for Load {
    fn enable(&mut self) -> Result<(), Problem> {
        Ok(())
    }

    fn run(mut self: Box<Self>, stop: &Stop, outbox: &Outbox) -> Result<RingMemory, Problem> {
        let (pattern, start) = (self.pattern, sys::now());
        let bytes: u64 = thread::scope(|scope| {
            let buffers = self.buffers.iter_mut();
            let threads: Vec<_> =
                buffers.map(|buffer| scope.spawn(move || churn(pattern, buffer, stop))).collect();
            threads.into_iter().map(|thread| thread.join().unwrap_or(0)).sum()
        });
        let end = sys::now();

        let rate = bytes as f64 * 1e9 / (end - start).max(1) as f64;
        let (mut frames, mut readings) = (Vec::new(), Vec::new());
        let names = [
            (LoadPattern::READ_SERIES, LoadPattern::Write),
            (LoadPattern::WRITE_SERIES, LoadPattern::Read),
        ];
        for (name, opposite) in names {
            let series = series::new(SeriesKind::Metric, name, Series::BYTES_PER_SECOND);
            readings.push(Reading::exact(series.id, if pattern == opposite { 0.0 } else { rate }));
            frames.push(Frame::Series(series));
        }
        frames.push(Frame::Readings(Readings { start, end, readings }));
        outbox.emit(&frames)?;
        Ok(RingMemory::default())
    }
}

/// Pages that were never written are all the one zero page, which stays in the cache.
fn written_buffer(words: usize) -> Vec<u64> {
    (1..=words as u64).collect()
}

/// Returns the bytes read, written or copied.
fn churn(pattern: LoadPattern, buffer: &mut [u64], stop: &Stop) -> u64 {
    // A thread inherits the instruments' priority, and must not keep them from the CPUs.
    sys::set_thread_niceness(0);
    let (low, high) = buffer.split_at_mut(buffer.len() / 2);
    let mut bytes = 0;
    loop {
        for (low, high) in
            low.as_chunks_mut::<CHUNK>().0.iter_mut().zip(high.as_chunks_mut::<CHUNK>().0)
        {
            if stop.is_requested() {
                return bytes;
            }
            bytes += move_chunks(pattern, black_box(low), black_box(high)) as u64;
        }
    }
}

fn move_chunks(pattern: LoadPattern, low: &mut [u64], high: &mut [u64]) -> usize {
    match pattern {
        LoadPattern::Read => {
            black_box(low.iter().zip(&*high).fold(0, |sum, (low, high)| sum ^ low ^ high));
        }
        // Not zeros, for which some cores have a shortcut.
        LoadPattern::Write => {
            [&mut *low, high].into_iter().for_each(|chunk| chunk.fill(0x0123_4567_89ab_cdef))
        }
        LoadPattern::Copy => {
            high.copy_from_slice(low);
            return size_of_val(low);
        }
    }
    2 * size_of_val(low)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_page_of_the_buffer_is_the_zero_page() {
        assert!(written_buffer(2 * CHUNK).iter().all(|word| *word != 0));
    }

    #[test]
    fn a_copy_counts_its_bytes_once() {
        let (mut low, mut high) = (written_buffer(4), vec![0; 4]);
        assert_eq!(move_chunks(LoadPattern::Read, &mut low, &mut high), 64);
        assert_eq!(move_chunks(LoadPattern::Copy, &mut low, &mut high), 32);
        assert_eq!(high, [1, 2, 3, 4]);
    }
}
