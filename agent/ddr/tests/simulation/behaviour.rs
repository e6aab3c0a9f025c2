//! Masters that come and go, and counts that cannot be right.

use boardperf_ddr::{Direction::*, *};

use crate::board::{Board, Master, ids};
use crate::find;

fn camera_pipeline() -> Vec<Master> {
    vec![
        Master::steady(0x00, 400e6, 100e6),
        Master::steady(0x68, 500e6, 0.0).bursting(60.0, 0.5),
        Master::steady(0x6d, 200e6, 300e6).bursting(30.0, 0.25),
    ]
}

fn subject(id: u32) -> Subject {
    Subject::Master(ids().iter().position(|it| *it == id).unwrap())
}

fn rate(interval: &Interval, subject: Subject, direction: Direction) -> f64 {
    find(interval, subject, direction).map_or(0.0, |estimate| estimate.rate)
}

fn assert_near(value: f64, truth: f64, tolerance: f64) {
    assert!((value - truth).abs() <= tolerance * truth, "{value} is not near {truth}");
}

#[test]
fn a_master_that_wakes_is_shown_within_a_second() {
    let mut random = fastrand::Rng::with_seed(2);
    let idle = ids().into_iter().filter(|id| camera_pipeline().iter().all(|it| it.id != *id));

    for id in idle {
        for (read, duty, rotation) in [(300e6, 0.25, 0.004), (300e6, 0.25, 0.01), (2e6, 1.0, 0.004)]
        {
            let woke = 3.0 + random.f64();
            let mut masters = camera_pipeline();
            let master = Master::steady(id, read, 0.0).bursting(30.0 + 30.0 * random.f64(), duty);
            masters.push(Master { awake: (woke, 1e9), ..master });
            let mut board = Board::new(masters, random.u64(..));
            (board.plan.interval, board.plan.rotation) = (0.1, Some(rotation));
            let intervals = board.run(8.0);
            let shown = intervals.iter().find(|(it, _)| rate(it, subject(id), Read) > 0.0);
            let delay = shown.unwrap().1 - woke;
            assert!(
                (0.0..1.0).contains(&delay),
                "{id:#x} at {read} B/s, {rotation} s slices: {delay} s"
            );
        }
    }
}

#[test]
fn a_change_of_level_is_placed_by_the_total() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..40 {
        let (woke, slept) = (3.0 + random.f64(), 6.0 + random.f64());
        let mut masters = camera_pipeline();
        masters.push(Master { awake: (woke, slept), ..Master::steady(0x73, 800e6, 0.0) });
        let mut board = Board::new(masters, random.u64(..));
        let intervals = board.run(12.0);
        for whole in [4, 5] {
            assert_near(rate(&intervals[whole].0, subject(0x73), Read), 800e6, 0.05);
        }
        for (interval, _) in &intervals[8..] {
            assert!(rate(interval, subject(0x73), Read) < 8e6);
            assert_near(rate(interval, subject(0x00), Read), 400e6, 0.05);
        }
    }
}

#[test]
fn traffic_from_an_unknown_id_is_its_own_row() {
    let mut masters = camera_pipeline();
    masters.push(Master::steady(0x77, 250e6, 0.0));
    for (interval, _) in Board::new(masters, 0).run(10.0) {
        assert_near(rate(&interval, Subject::Other, Read), 250e6, 0.15);
        assert!(rate(&interval, Subject::Other, Write) < 10e6);
        assert_eq!(rate(&interval, subject(0x76), Read), 0.0);
    }
}

#[test]
fn one_master_with_counters_of_its_own_shows_single_frames() {
    let mut board = Board::new(camera_pipeline(), 0);
    let filter = Filter::Id { id: 0x6d, ignored: 0 };
    board.plan.masters = vec![filter];
    board.plan.constant = vec![Probe::Filtered(filter, Read), Probe::Filtered(filter, Write)];
    (board.plan.shared_totals, board.plan.interval) = (vec![Read, Write], 0.004);
    let intervals = board.run(1.0);
    let rates: Vec<_> =
        intervals.iter().map(|(it, _)| rate(it, Subject::Master(0), Read)).collect();
    let bursts = rates.array_windows().filter(|&&[now, next]| now > 0.0 && next == 0.0).count();
    assert_eq!(bursts, 30);
    for (interval, _) in &intervals {
        let estimate = find(interval, Subject::Master(0), Read).unwrap();
        assert_near(estimate.coverage, 1.0, 1e-9);
    }
}

#[test]
fn a_byte_counter_is_read_before_it_fills_at_the_fastest_rate() {
    let mut board = Board::new(vec![Master::steady(0, 16e9, 0.0)], 0);
    board.plan.masters.clear();
    board.plan.interval = 5.0;
    for (interval, _) in board.run(10.0) {
        assert_near(rate(&interval, Subject::Total, Read), 16e9, 1e-6);
        assert_eq!(interval.doubts, []);
    }
}

#[test]
fn a_byte_counter_that_fills_all_the_same_is_flagged() {
    let mut board = Board::new(vec![Master::steady(0, 16e9, 0.0)], 0);
    board.latency = 0.5;
    let intervals = board.run(10.0);
    let short = intervals.iter().filter(|(it, _)| rate(it, Subject::Total, Read) < 15.9e9);
    assert!(short.clone().count() > 0);
    for (interval, _) in short {
        assert!(find(interval, Subject::Total, Read).unwrap().implausible);
        assert!(interval.doubts.contains(&Doubt::Spoiled));
    }
}

#[test]
fn fewer_cycles_than_data_cycles_flag_the_clock_and_not_the_traffic() {
    let seconds = 18.2578;
    let (read, write) = (453_120_194.0 * 16.0 / seconds, 833_391_434.0 * 16.0 / seconds);
    let mut board = Board::new(vec![Master::steady(0, read, write)], 0);
    (board.clock, board.plan.interval) = (274_526_799.0 / seconds, 60.0);
    let (interval, _) = &board.run(seconds)[0];
    assert_eq!(format!("{:.1}", rate(interval, Subject::Total, Read) / 1e6), "397.1");
    assert_eq!(format!("{:.1}", rate(interval, Subject::Total, Write) / 1e6), "730.3");
    assert!(!find(interval, Subject::Total, Read).unwrap().implausible);
    assert!(interval.clock.unwrap().implausible);
    assert_eq!(interval.doubts, [Doubt::SlowClock]);
}

#[test]
fn more_than_the_peak_is_flagged() {
    let mut board = Board::new(camera_pipeline(), 0);
    board.plan.peak = Some(1e9);
    let (interval, _) = &board.run(1.0)[0];
    assert!(find(interval, Subject::Total, Read).unwrap().implausible);
    assert_eq!(interval.doubts, [Doubt::AbovePeak]);
}

#[test]
fn masters_that_keep_exceeding_the_total_are_flagged() {
    let mut board = Board::new(camera_pipeline(), 0);
    board.filtered_per_byte = 2.0;
    let (interval, _) = &board.run(5.0)[4];
    assert!(find(interval, subject(0x68), Read).unwrap().implausible);
    assert_eq!(interval.doubts, [Doubt::MastersAboveTotal]);
}

#[test]
fn a_driver_that_counts_nothing_gives_no_figure() {
    let mut board = Board::new(Vec::new(), 0);
    board.plan.silence_is_a_fault = true;
    let (interval, _) = &board.run(1.0)[0];
    assert_eq!(find(interval, Subject::Total, Read), None);
    assert_eq!(interval.doubts, [Doubt::Silence]);
}

#[test]
fn another_user_of_the_filter_is_noticed() {
    for rivals in [0, 1, 58] {
        let mut board = Board::new(camera_pipeline(), 0);
        board.rivals = rivals;
        let intervals = board.run(4.0);
        let noticed = intervals.iter().any(|(it, _)| it.doubts.contains(&Doubt::Rival));
        assert_eq!(noticed, rivals > 0);
        assert_near(rate(&intervals[3].0, Subject::Total, Read), 1100e6, 0.01);
    }
}

#[test]
fn a_run_shorter_than_the_search_leaves_new_traffic_unexplained() {
    let master = Master { awake: (0.0, 1e9), ..Master::steady(0x73, 500e6, 0.0) };
    let intervals = Board::new(vec![master], 0).run(0.02);
    let [(interval, _)] = &intervals[..] else { panic!("{intervals:?}") };
    assert_near(rate(interval, Subject::Total, Read), 500e6, 0.01);
    assert_eq!(rate(interval, Subject::Other, Read), rate(interval, Subject::Total, Read));
}

#[test]
fn a_busy_master_that_gets_busier_keeps_its_traffic() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..40 {
        let npu = Master::steady(0x73, 1500e6, 500e6).bursting(30.0, 0.35);
        let mut masters = camera_pipeline();
        masters.extend([0x6a, 0x7e].map(|id| Master::steady(id, 300e6, 200e6).bursting(50.0, 0.4)));
        masters.extend([npu, Master { awake: (4.0 + random.f64(), 1e9), ..npu }]);
        let mut board = Board::new(masters, random.u64(..));
        board.stalls = 0.2;
        for (interval, _) in &board.run(8.0)[5..8] {
            assert_near(rate(interval, subject(0x73), Read), 3000e6, 0.1);
            assert_near(rate(interval, subject(0x73), Write), 1000e6, 0.1);
        }
    }
}
