//! A user's board file.
#![no_main]

use boardperf_tables::{Catalog, NoKernel};
use boardperf_wire::BoardChoice;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let choice = BoardChoice::Files(vec![("input".into(), text.into())]);
    if let Ok(catalog) = Catalog::offline(&choice, None) {
        let _ = catalog.listing(&NoKernel);
        let _ = catalog.plan("topdown,*", false);
    }
});
