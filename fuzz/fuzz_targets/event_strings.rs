//! A value of `-e` or of `-M`, on a big.LITTLE board with a DDR PMU and on an i.MX93.
#![no_main]

use std::sync::LazyLock;

use boardperf_tables::Catalog;
use boardperf_wire::BoardChoice;

static CATALOGS: LazyLock<[Catalog; 2]> = LazyLock::new(|| {
    ["rk3588", "imx93"].map(|soc| Catalog::offline(&BoardChoice::Named(soc.into()), None).unwrap())
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    for catalog in CATALOGS.iter() {
        if let Some(metrics) = text.strip_prefix("-M") {
            let _ = catalog.plan(metrics, false);
        } else if let Ok(groups) = catalog.resolve(text) {
            assert!(
                groups.iter().flat_map(|group| group.per_pmu()).all(|members| !members.is_empty())
            );
            catalog.caveats(&groups).unwrap();
        }
    }
});
