//! Errors against the modelled traffic, over many random mixes of masters.

use std::ops::RangeInclusive;

use boardperf_ddr::*;

use crate::board::{Board, Master, ids};

#[derive(Debug, Default)]
struct Score {
    /// One for each master and direction of each mix.
    rms_errors: Vec<f64>,
    mean_errors: Vec<f64>,
    covered: u32,
    figures: u32,
    /// Relative to the truth.
    uncertainty: f64,
    wake_ups_per_second: f64,
    rotations_per_second: f64,
}

const MIXES: u32 = 40;
const LENGTH: Seconds = 10.0;

fn mix(random: &mut fastrand::Rng, size: usize) -> Vec<Master> {
    let mut ids = ids();
    random.shuffle(&mut ids);
    let master = |&id| {
        let read = 50e6 + 950e6 * random.f64();
        let write = if random.u8(..4) == 0 { 0.0 } else { 50e6 + 450e6 * random.f64() };
        let master = Master { phase: random.f64(), ..Master::steady(id, read, write) };
        let duty = 0.25 + 0.25 * random.f64();
        match random.u8(..6) {
            0 => master,
            1 | 2 => master.bursting([30.0, 50.0, 60.0][random.usize(..3)], duty),
            _ => master.bursting(30.0 + 30.0 * random.f64(), duty),
        }
    };
    ids[..size].iter().map(master).collect()
}

fn score(sizes: RangeInclusive<usize>, adjust: impl Fn(&mut Board, &mut fastrand::Rng)) -> Score {
    let mut score = Score::default();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..MIXES {
        let size = random.usize(sizes.clone());
        let mut board = Board::new(mix(&mut random, size), random.u64(..));
        adjust(&mut board, &mut random);
        let intervals = board.run(LENGTH);
        score.wake_ups_per_second += f64::from(board.wake_ups) / LENGTH / f64::from(MIXES);
        score.rotations_per_second += f64::from(board.rotations) / LENGTH / f64::from(MIXES);
        for (master, &filter) in board.plan.masters.iter().enumerate() {
            for direction in [Direction::Read, Direction::Write] {
                let probe = Probe::Filtered(filter, direction);
                let mean = board.amount(probe, 0.0, LENGTH) / LENGTH;
                if mean == 0.0 {
                    continue;
                }
                let (mut squares, mut sum) = (0.0, 0.0);
                for (interval, _) in &intervals {
                    let length = interval.end - interval.start;
                    let truth = board.amount(probe, interval.start, interval.end) / length;
                    let estimate = crate::find(interval, Subject::Master(master), direction);
                    let estimate = estimate.unwrap_or_default();
                    squares += (estimate.rate - truth).powi(2) * length / LENGTH;
                    sum += (estimate.rate - truth) * length / LENGTH;
                    score.figures += 1;
                    score.covered +=
                        u32::from((estimate.rate - truth).abs() <= estimate.uncertainty());
                    score.uncertainty += estimate.uncertainty() / mean;
                }
                score.rms_errors.push(squares.sqrt() / mean);
                score.mean_errors.push(sum.abs() / mean);
            }
        }
    }
    score.uncertainty /= f64::from(score.figures);
    score.rms_errors.sort_by(f64::total_cmp);
    score.mean_errors.sort_by(f64::total_cmp);
    println!(
        "RMS error: median {:.3}, worst {:.3}; of the mean: {:.3}, {:.3}; covered {:.3} by {:.3}; {:.0} wake-ups/s, {:.0} rotations/s",
        score.median_rms(),
        score.worst_rms(),
        score.mean_errors[score.mean_errors.len() / 2],
        score.worst_mean(),
        score.covered_share(),
        score.uncertainty,
        score.wake_ups_per_second,
        score.rotations_per_second,
    );
    score
}

impl Score {
    fn median_rms(&self) -> f64 {
        self.rms_errors[self.rms_errors.len() / 2]
    }

    fn worst_rms(&self) -> f64 {
        self.rms_errors[self.rms_errors.len() - 1]
    }

    fn worst_mean(&self) -> f64 {
        self.mean_errors[self.mean_errors.len() - 1]
    }

    fn covered_share(&self) -> f64 {
        f64::from(self.covered) / f64::from(self.figures)
    }

    fn assert_within(&self, rms_error: f64, mean_error: f64) {
        assert!(self.worst_rms() <= rms_error && self.worst_mean() <= mean_error);
        assert!(self.covered_share() >= 0.9);
    }
}

#[test]
fn up_to_four_masters() {
    let score = score(2..=4, |_, _| ());
    score.assert_within(0.05, 0.03);
    assert!(score.uncertainty < 0.06, "an uncertainty that wide says little");
    assert!(score.wake_ups_per_second < 35.0 && score.rotations_per_second < 100.0);
}

#[test]
fn up_to_eight_masters() {
    score(5..=8, |_, _| ()).assert_within(0.1, 0.03);
}

#[test]
fn a_kernel_with_100_ticks_a_second() {
    score(2..=4, |board, _| board.plan.rotation = Some(0.01)).assert_within(0.1, 0.03);
}

#[test]
fn a_kernel_with_1000_ticks_a_second() {
    score(2..=4, |board, _| board.plan.rotation = Some(0.001)).assert_within(0.05, 0.03);
}

#[test]
fn a_driver_that_cannot_rotate() {
    score(2..=4, |board, _| board.plan.rotation = None).assert_within(0.1, 0.03);
}

#[test]
fn masters_that_count_bursts() {
    let in_bursts = |board: &mut Board, _: &mut _| {
        (board.plan.whole, board.filtered_per_byte) = (Whole::AnyId, 1.0 / 16.0);
    };
    score(2..=4, in_bursts).assert_within(0.1, 0.03);
}

#[test]
fn a_busy_board_that_wakes_the_agent_late() {
    for (latency, stalls) in [(0.002, 0.0), (0.000_5, 0.25)] {
        let score = score(2..=4, |board, _| (board.latency, board.stalls) = (latency, stalls));
        assert!(score.median_rms() < 0.03 && score.covered_share() >= 0.9);
    }
}

#[test]
fn the_uncertainty_holds_for_short_intervals() {
    for interval in [0.02, 0.1, 0.25] {
        let score = score(2..=4, |board, _| board.plan.interval = interval);
        assert!(score.covered_share() >= 0.9 && score.worst_mean() <= 0.03);
    }
}

#[test]
fn the_uncertainty_holds_for_slow_bursts() {
    for slow in [1, 2] {
        let score = score(3..=4, |board, random| {
            for master in &mut board.masters[..slow] {
                *master = master.bursting(1.0 + 9.0 * random.f64(), 0.3 + 0.4 * random.f64());
            }
        });
        assert!(score.covered_share() >= 0.9);
    }
}

#[test]
fn the_uncertainty_holds_beside_traffic_without_a_name() {
    let score = score(3..=5, |board, _| board.masters[0].id = 0x72);
    score.assert_within(0.1, 0.03);
}

#[test]
fn a_master_that_slips_through_a_test_is_still_found_in_time() {
    let score = score(6..=8, |board, _| board.misses = 0.05);
    score.assert_within(0.1, 0.03);
}
