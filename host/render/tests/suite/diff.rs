//! Telling change from noise.

use boardperf_profile::{Query, Sketch, Split};
use boardperf_render::diff::{Comparison, Options, Side, stat};
use boardperf_render::flame::Flame;
use boardperf_wire::{Frame, Origin};

use crate::written;

/// Runs `check` on the comparison of two runs, each a list of stacks and their samples.
/// An item with no samples is the command line.
fn compare<T>(
    runs: [&[(&str, usize)]; 2],
    options: Options,
    check: impl FnOnce(&Comparison) -> T,
) -> T {
    let profiles = runs.map(|run| {
        let (mut sketch, mut origin) = (Sketch::default(), None);
        for &(stack, samples) in run {
            let words: Vec<_> = stack.split(' ').collect();
            sketch.add(samples, &words);
            origin = origin.or((samples == 0).then(|| recorded_by(&words)));
        }
        sketch.profile(origin).unwrap()
    });
    let summaries = profiles.each_ref().map(|p| Query::default().summary(p, 0, Split::NONE));
    let sides = [0, 1].map(|i| Side { name: "run", profile: &profiles[i], summary: &summaries[i] });
    check(&Comparison::new(sides, options))
}

fn recorded_by(words: &[&str]) -> Frame {
    Frame::Origin(Origin {
        tool_version: String::new(),
        command_line: words.iter().map(|word| word.to_string()).collect(),
        target: Some("board".into()),
        transport: String::new(),
        unix_seconds: 0,
    })
}

fn regressions(runs: [&[(&str, usize)]; 2]) -> Vec<String> {
    compare(runs, Options::default(), |comparison| comparison.regressions(0.0))
}

#[test]
fn chance_alone_is_almost_never_called_a_change() {
    let names: Vec<_> = (0..40).map(|index| format!("f{index}")).collect();
    let mut rng = fastrand::Rng::with_seed(10);
    let mut run = || {
        let mut run: Vec<_> = names.iter().map(|name| (&**name, 0)).collect();
        for _ in 0..rng.usize(500..3000) {
            run[(rng.f64().powi(3) * 40.0) as usize].1 += 1;
        }
        run
    };
    let alarms = (0..100).filter(|_| !regressions([&run(), &run()]).is_empty()).count();
    assert!(alarms <= 1, "{alarms} false alarms in 100");
}

#[test]
fn a_slower_function_is_found_across_a_rebuild() {
    let before = [("/opt/v1!parse.isra.0", 1000), ("/opt/v1!emit", 1000)];
    let after = [("/opt/v2!emit", 1000), ("/opt/v2!parse.constprop.3", 1500)];
    assert_eq!(regressions([&before, &after]), ["parse: +10.00%"]);
    compare([&before, &after], Options::default(), |comparison| {
        assert!(comparison.regressions(11.0).is_empty());
        let table = written(|out| comparison.write(out, false, Some(",")));
        assert!(table.contains("\n50.00%,60.00%,+10.00%,+50.0%,MORE,v2,[.] parse\n"), "{table}");
        let picture = written(|out| Flame::differential(comparison).write(out));
        assert!(picture.contains("(1500 samples, 60.00%, 1500.000 ms, in v2; was 50.00%, MORE)"));
    });
}

#[test]
fn neither_an_improvement_nor_a_longer_run_is_a_regression() {
    let before = [("parse", 1000), ("emit", 1000)];
    assert!(regressions([&before, &[("parse", 200), ("emit", 1010)]]).is_empty());
    let doubled = [("parse", 2000), ("emit", 2000)];
    assert!(regressions([&before, &doubled]).is_empty());
    let absolute = Options { absolute: true, children: false };
    let grown = compare([&before, &doubled], absolute, |comparison| comparison.regressions(60.0));
    assert_eq!(grown, ["the whole run: +100.00%"]);
}

#[test]
fn the_same_command_taking_longer_is_a_regression() {
    let before = [("record -- v1 300", 0), ("work", 1000)];
    let slower = [("record -- v2 300", 0), ("work", 1500)];
    assert_eq!(regressions([&before, &slower]), ["the whole run: +50.00%"]);
    assert!(regressions([&before, &[("record -- v1 450", 0), ("work", 1500)]]).is_empty());
}

#[test]
fn a_caller_that_grew_is_found_though_it_has_no_self_time() {
    let before = [("heavy leaf", 500), ("light leaf", 500)];
    assert_eq!(
        regressions([&before, &[("heavy leaf", 750), ("light leaf", 250)]]),
        ["heavy: +25.00%"]
    );
}

#[test]
fn stat_runs_are_judged_by_their_repeats() {
    let row = |event: &str, value: &str, error: f64| {
        format!(
            "{{\"counter-value\" : \"{value}\", \"event\" : \"{event}\", \"variance\" : {error}}}\r\n"
        )
    };
    let before = format!("\u{feff}{}", row("steady", "1000", 0.1)) + &row("shaky", "1000", 20.0);
    let after = row("steady", "1100", 0.1) + &row("shaky", "1300", 20.0);
    let after = format!("# started\n{after}{}", row("absent", "<not counted>", 0.0));
    let runs = [before, after].map(|text| stat::Run::parse(&text, "run").unwrap());
    let comparison = stat::Comparison::new(&runs, None);
    assert_eq!(comparison.regressions(5.0), ["steady: +10.0%"]);
    let table = written(|out| comparison.write(out, Some(",".into())));
    assert!(table.ends_with("1000,1300,+30.0%,noise,shaky\nnot counted,not counted,,,absent\n"));
    assert!(stat::Run::parse("{oops", "run").err().unwrap().message.starts_with("line 1 of run"));
}
