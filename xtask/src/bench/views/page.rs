//! The HTML page in headless Chromium, which draws without a GPU. Each time runs from an input to
//! the end of the frame that answers it, so it includes a wait of up to 17 ms for that frame.

use std::time::Instant;

use anyhow::{Result, ensure};
use boardperf_testbed::Chromium;
use boardperf_testbed::process::CommandExt;

use crate::bench::{Bench, Table, Target, Unit};

/// An answer within this time feels immediate.
const IMMEDIATE: Target = Target::AtMost(0.1);
const REPEATS: u32 = 10;

pub fn run(bench: &Bench, table: &Table) -> Result<()> {
    let file = bench.workstation.path("page.html");
    bench.boardperf("export -o page.html").read()?;
    table.alone("Page: size", Unit::BYTES, file.metadata()?.len() as f64, Target::None);
    let mut page = Chromium::start()?;
    let start = Instant::now();
    page.open(&file, "#loading[hidden]")?;
    table.alone("Page: load", Unit::SECONDS, start.elapsed().as_secs_f64(), Target::None);

    let across = |step| 0.02 + 0.96 * f64::from(step) / f64::from(REPEATS);
    let path = (0..=REPEATS)
        .map(|step| page.point("#ruler", across(step), 40.0))
        .collect::<Result<Vec<_>>>()?;
    let [wide, root] =
        [page.point(".flame canvas", 0.5, 150.0)?, page.point(".flame canvas", 0.5, 9.0)?];
    let mut time = |what: &str, inputs: u32, steps: &dyn Fn(&mut Chromium) -> Result<()>| {
        let start = Instant::now();
        steps(&mut page)?;
        let each = start.elapsed().as_secs_f64() / f64::from(inputs);
        table.alone(&format!("Page: {what}"), Unit::SECONDS, each, IMMEDIATE);
        page.press("Escape Escape 0")
    };
    time("a step of dragging a range", REPEATS + 2, &|page| page.drag(&path))?;
    time("zooming the timeline", 10, &|page| page.press("+ + + + + - - - - -"))?;
    time("zooming the flame graph", 4, &|page| {
        [wide, root, wide, root].into_iter().try_for_each(|at| page.click(at))
    })?;
    time("a letter of a search", 7, &|page| page.press("/ r o o m _ 1"))?;
    ensure!(page.complaints.is_empty(), "the page complains: {:?}", page.complaints);
    Ok(())
}
