//! Time ranges, as typed and as combined.

use boardperf_profile::TimeRanges;

const SECOND: u64 = 1_000_000_000;

fn parse(text: &str) -> Option<Vec<(u64, u64)>> {
    let ranges = TimeRanges::parse(text, &(100 * SECOND..110 * SECOND)).ok()?;
    Some(
        ranges
            .ranges()
            .iter()
            .map(|range| (range.start / 1_000_000, range.end / 1_000_000))
            .collect(),
    )
}

#[test]
fn the_forms_of_perf_and_offsets_are_read() {
    assert_eq!(parse("101.5, 102").unwrap(), [(101_500, 102_000)]);
    assert_eq!(parse(",101 105,106").unwrap(), [(0, 101_000), (105_000, 106_000)]);
    assert_eq!(parse("+1,+2.25").unwrap(), [(101_000, 102_250)]);
    assert_eq!(parse("10%/2,10%/3").unwrap(), [(101_000, 103_000)]);
    assert_eq!(parse("0%-10%,90%-100%").unwrap(), [(100_000, 101_000), (109_000, 110_000)]);
    for bad in ["", "soon", "5,4", "1,2,3", "10%/0", "10%/11", "50%-20%", "-1,2", "1e99,", ".,"] {
        assert_eq!(parse(bad), None, "{bad}");
    }
}

#[test]
fn sets_of_ranges_agree_with_their_members() {
    let mut rng = fastrand::Rng::with_seed(9);
    for _ in 0..200 {
        let mut ranges = || Vec::from_iter((0..rng.u8(..6)).map(|_| rng.u64(..50)..rng.u64(..50)));
        let lists = [ranges(), ranges()];
        let [a, b] = lists.clone().map(TimeRanges::from_iter);
        for time in 0..50 {
            let inside =
                lists.each_ref().map(|list| list.iter().any(|range| range.contains(&time)));
            assert_eq!([a.contains(time), b.contains(time)], inside);
            assert_eq!(a.intersect(&b).contains(time), inside == [true, true]);
        }
    }
}
