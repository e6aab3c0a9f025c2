//! Seeded property tests of the parsers, the encoder and the planner.

use boardperf_tables::{Counter, Detail, NoKernel};
use fastrand::Rng;

use crate::systems::{System, catalog};

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

fn noise(rng: &mut Rng, pieces: &str) -> String {
    let pieces: Vec<_> = pieces.split(' ').chain([" ", "\n", "é", "\0"]).collect();
    (0..rng.usize(1..9)).map(|_| pick(rng, &pieces)).collect()
}

#[test]
fn a_written_list_comes_back_with_its_groups_fields_and_modifiers() {
    let (catalog, mut rng) = (catalog("zen4"), Rng::with_seed(1));
    for _ in 0..300 {
        let mut expected = Vec::new();
        let mut texts = Vec::new();
        for _ in 0..rng.usize(1..4) {
            let shared = pick(&mut rng, &["", ":u", ":k"]);
            let (mut members, mut configs) = (Vec::new(), Vec::new());
            for _ in 0..rng.usize(1..4) {
                let (code, umask, cmask) = (rng.u64(..0x1000), rng.u64(..256), rng.u64(..256));
                let config = code >> 8 << 32 | cmask << 24 | umask << 8 | code & 0xff;
                let mut terms = [
                    format!("event={code:#x}"),
                    format!("umask={umask}"),
                    format!("cmask=0X{cmask:X}"),
                ];
                rng.shuffle(&mut terms);
                let own = pick(&mut rng, &["", ":u", ":k", ":uk"]);
                members.push(match rng.u8(..3) {
                    0 => format!("r{config:x}{own}"),
                    1 => format!("cpu/config={config}/{}", own.trim_start_matches(':')),
                    _ => format!("cpu/{}/{own}", terms.join(pick(&mut rng, &[",", ", "]))),
                });
                let letters = format!("{own}{shared}");
                configs.push((config, (!letters.is_empty()).then(|| !letters.contains('k'))));
            }
            let bare = members.len() == 1 && shared.is_empty();
            texts.push(if bare {
                members.remove(0)
            } else {
                format!("{{{}}}{shared}", members.join(","))
            });
            expected.push(configs);
        }
        let text = texts.join(pick(&mut rng, &[",", " , "]));
        let groups = catalog.resolve(&text).unwrap_or_else(|p| panic!("{text}: {p}"));
        let fields =
            |e: &boardperf_tables::Event| (e.encodings[0].config[0], e.modifiers.exclude_kernel);
        let found: Vec<Vec<_>> =
            groups.iter().map(|g| g.events.iter().map(fields).collect()).collect();
        assert_eq!(found, expected, "{text}");
    }
}

#[test]
fn any_text_is_a_list_of_events_or_a_problem_with_help() {
    let (catalog, mut rng) = (catalog("imx93-evk"), Rng::with_seed(2));
    let pieces = "{ } , / / : = ' * cycles cs mem: 0x10 r1 u imx9_ddr0/ event= name= period= config1= 99999999999999999999";
    let mut accepted = 0;
    for _ in 0..4000 {
        let text = noise(&mut rng, pieces);
        match catalog.resolve(&text) {
            Ok(groups) => {
                accepted += groups.iter().map(|group| group.per_pmu().len()).min().unwrap().min(1)
            }
            Err(problem) => assert!(problem.help.is_some(), "{text}: {problem}"),
        }
    }
    assert!(accepted > 20, "{accepted}");
}

/// Text with only the parentheses that precedence needs, how tightly it binds, and its value.
fn formula(rng: &mut Rng, depth: u32) -> (String, u8, f64) {
    let operand = |rng: &mut Rng, tightness| match formula(rng, depth - 1) {
        (text, own, value) if own < tightness => (format!("({text})"), value),
        (text, _, value) => (text, value),
    };
    if depth == 0 {
        let leaves = [
            ("cs", 7.0),
            ("[page-faults]", 3.0),
            ("duration_time", 2.0),
            ("0", 0.0),
            ("0x10", 16.0),
            ("2.5e-1", 0.25),
        ];
        let (text, value) = leaves[rng.usize(..leaves.len())];
        return (text.to_owned(), 4, value);
    }
    let choice = rng.usize(..9);
    let tightness = [1, 2, 2, 3, 3, 0, 0, 4, 0][choice];
    let (left, a) = operand(rng, if choice == 8 { 1 } else { tightness });
    let (right, b) = operand(rng, (tightness + 1).min(4));
    let known = |value: f64| if a.is_nan() || b.is_nan() { f64::NAN } else { value };
    match choice {
        0 => (format!("{left} < {right}"), 1, known(f64::from(a < b))),
        1 => (format!("{left}+{right}"), 2, a + b),
        2 => (format!("{left} - {right}"), 2, a - b),
        3 => (format!("{left} * {right}"), 3, a * b),
        4 => (format!("{left}/{right}"), 3, if b == 0.0 { f64::NAN } else { a / b }),
        5 => (format!("max({left}, {right})"), 4, known(a.max(b))),
        6 => (format!("d_ratio({left}, {right})"), 4, known(if b == 0.0 { 0.0 } else { a / b })),
        7 => (format!("-{left}"), 4, -a),
        _ => (
            format!("{left} if {right} else 5"),
            0,
            if b.is_nan() {
                b
            } else if b == 0.0 {
                5.0
            } else {
                a
            },
        ),
    }
}

fn evaluate(text: &str) -> boardperf_tables::Result<Option<f64>> {
    let yaml = format!("metrics:\n  m:\n    formula: {}", serde_json::json!(text));
    let plan = System::default().with_file(&yaml)?.plan("m", false)?;
    let count = |c: Counter| {
        Some(if plan.groups[c.group].events[0].name == "page-faults" { 3.0 } else { 7.0 })
    };
    Ok(plan.sections[0].metrics[0]
        .formula
        .as_ref()
        .ok()
        .and_then(|formula| formula.evaluate(2.0, count)))
}

#[test]
fn a_formula_has_the_value_of_the_tree_that_it_was_written_from() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..500 {
        let depth = rng.u32(..5);
        let (text, _, value) = formula(&mut rng, depth);
        assert_eq!(evaluate(&text), Ok(Some(value).filter(|value| value.is_finite())), "{text}");
    }
}

#[test]
fn any_text_is_a_formula_or_a_problem_with_its_line() {
    let mut rng = Rng::with_seed(4);
    let mut accepted = 0;
    for _ in 0..1500 {
        let text = noise(&mut rng, "( ) [ ] , + - * / < # 1 1e . cs m if else max( smt_on :u");
        match evaluate(&text) {
            Ok(_) => accepted += 1,
            Err(problem) => {
                assert!(problem.message.starts_with("mine.yaml:3: "), "{text}: {problem}")
            }
        }
    }
    assert!(accepted > 10, "{accepted}");
}

#[test]
fn any_choice_of_metrics_fits_the_counters_with_each_formula_in_one_group() {
    let (catalog, mut rng) = (catalog("imx93-evk"), Rng::with_seed(5));
    let listing = catalog.listing(&NoKernel).unwrap();
    let core =
        listing.parts.iter().find(|part| part.table.as_deref() == Some("cortex-a55")).unwrap();
    let metrics = core
        .entries
        .iter()
        .filter(|e| matches!(e.detail, Detail::Metric { .. }) && e.missing.is_none());
    let mut names: Vec<_> = metrics.map(|entry| entry.name.as_str()).collect();
    for _ in 0..40 {
        rng.shuffle(&mut names);
        let plan = catalog.plan(&names[..rng.usize(1..14)].join(","), false).unwrap();
        let programmable = |groups: &[&boardperf_tables::EventGroup]| {
            let names = groups.iter().flat_map(|group| &group.events).map(|event| &event.name);
            names
                .filter(|name| *name != "cpu_cycles")
                .collect::<std::collections::BTreeSet<_>>()
                .len()
        };
        for (index, group) in plan.groups.iter().enumerate() {
            assert!(programmable(&[group]) <= 6);
            assert!(
                plan.groups[..index].iter().all(|other| programmable(&[group, other]) > 6),
                "two would do as one"
            );
        }
        assert!(plan.sections[0].metrics.iter().all(|metric| !metric.split));
    }
}
