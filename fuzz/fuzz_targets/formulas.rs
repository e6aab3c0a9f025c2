//! A metric's formula, through a board file that holds nothing else.
#![no_main]

use boardperf_tables::Catalog;
use boardperf_wire::BoardChoice;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let yaml = format!(
        "cores: {{c: 0}}\n\
         tables: {{c: {{counters: 0-1, events: {{a: {{code: 1}}, b: {{code: 2}}, c: {{code: 3}}}}}}}}\n\
         metrics: {{n: {{formula: a / b}}, m: {{formula: '{}'}}}}",
        text.replace('\'', "''")
    );
    let choice = BoardChoice::Files(vec![("input".into(), yaml)]);
    let Ok(catalog) = Catalog::offline(&choice, None) else { return };
    let plan = catalog.plan("m", false).unwrap();
    for formula in
        plan.sections.iter().flat_map(|section| &section.metrics).flat_map(|m| &m.formula)
    {
        let value = formula.evaluate(1.0, |c| Some(plan.groups[c.group].events[c.event].scale));
        assert!(value.is_none_or(f64::is_finite));
    }
});
