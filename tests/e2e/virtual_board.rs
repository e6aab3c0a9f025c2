//! The virtual board itself, checked with perf, so that other tests can trust it.

use boardperf_testbed::board::{Master, Options};
use boardperf_testbed::{Fixture, need};

/// Counts per second of one DDR event, as perf on the board sees them.
fn rate_by_perf(fixture: &Fixture, terms: &str) -> f64 {
    let csv = fixture.sh(&format!("perf stat -a -x ';' -e imx8_ddr0/{terms}/ sleep 1 2>&1"));
    let field = |index| csv.split(';').nth(index).and_then(|field| field.parse::<f64>().ok());
    let (count, nanoseconds) = field(0).zip(field(3)).unwrap_or_else(|| panic!("{csv}"));
    count / nanoseconds * 1e9
}

#[test]
fn the_kernels_driver_counts_the_modelled_traffic() {
    let fixture = need!(Fixture::alone(Options::IMX8MP));
    fixture.ddr().set_traffic(&[Master::steady(0x73, 300e6, 10e6), Master::steady(0, 500e6, 0.0)]);
    for (terms, truth) in [("axid-read,axi_id=0x73", 300e6), ("read-cycles", 800e6 / 16.0)] {
        let rate = rate_by_perf(&fixture, terms);
        assert!((rate / truth - 1.0).abs() < 0.03, "{terms}: {rate} for {truth}");
    }
}
