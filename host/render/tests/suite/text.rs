//! The report, folded stacks and `script`, to the letter.

use boardperf_profile::{Query, Sketch, Split};
use boardperf_render::report::{self, Options, SortKey};
use boardperf_render::{Measure, folded, script};
use boardperf_wire::StackEnd;

use crate::written;

/// `light` has fewer samples than `heavy`, but of a longer period.
fn split() -> Sketch {
    let mut sketch = Sketch::default();
    sketch.add(12, &["main", "heavy", "leaf"]).period *= 2;
    sketch.add(2, &["main", "light", "leaf"]).end = StackEnd::TooDeep;
    sketch.add(2, &["light", "[kernel.kallsyms]!fault"]);
    sketch
}

fn report(sort: &str, change: impl FnOnce(&mut Options)) -> String {
    let mut options = Options {
        sort: sort.split(',').map(|key| key.parse().unwrap()).collect(),
        children: true,
        show_samples: false,
        show_period: false,
        graph: None,
        percent_limit: 0.0,
        relative: false,
        max_rows: None,
        separator: None,
        quiet: true,
    };
    change(&mut options);
    let (profile, query) = (split().profile([]).unwrap(), Query::default());
    let summary = query.summary(&profile, 0, SortKey::split(&options.sort));
    written(|out| report::write(out, &profile, &summary, &query.code, &options))
}

#[test]
fn the_table_is_in_the_form_of_perf_and_weighted_by_period() {
    let text =
        report("comm,dso,sym", |options| (options.quiet, options.show_samples) = (false, true));
    let expected = "\
# Samples: 16 of event 'cpu-clock'
# Event count (approx.): 20000000
# Quality: 87.5% of stacks whole, 100.0% of frames named (`boardperf explain` says why)
#
# Children      Self       Samples  Command  Shared Object      Symbol
# ........  ........  ............  .......  .................  .........
#
    80.00%     0.00%             0  app      app                [.] main
    80.00%    80.00%            14  app      app                [.] leaf
    60.00%     0.00%             0  app      app                [.] heavy
    40.00%     0.00%             0  app      app                [.] light
    20.00%    20.00%             2  app      [kernel.kallsyms]  [k] fault
";
    assert_eq!(text, expected);
}

#[test]
fn other_keys_merge_entries() {
    let text = report("tid,cpu,dso", |options| options.separator = Some(",".into()));
    assert_eq!(
        text,
        "100.00%,80.00%,100:app,000,app\n20.00%,20.00%,100:app,000,[kernel.kallsyms]\n"
    );
}

#[test]
fn callers_are_drawn_under_self_time_with_cut_stacks_marked() {
    let text = report("sym", |options| {
        (options.children, options.graph) = (false, Some("graph".parse().unwrap()));
    });
    let expected = "    80.00%  [.] leaf
            |
            ---leaf
               |
               |--60.00%--heavy
               |          main
               |
                --20.00%--light
                          main

    20.00%  [k] fault
            |
            ---fault
               light
               [cut: stack too deep]

";
    assert_eq!(text, expected);
}

#[test]
fn paths_from_the_root_take_shares_of_their_parent_when_fractal() {
    let text = report("comm,sym", |options| {
        (options.children, options.percent_limit) = (false, 50.0);
        options.graph = Some("fractal,caller".parse().unwrap());
    });
    let lines: Vec<_> = text.lines().map(|line| line.trim_matches([' ', '|'])).collect();
    assert_eq!(lines[2..].join(" "), "---main  --75.00%--heavy leaf  --25.00%--light leaf ");
}

#[test]
fn a_short_screen_keeps_the_most_self_time() {
    let text = report("sym", |options| options.max_rows = Some(4));
    let symbols: Vec<_> = text.lines().filter_map(|line| line.split(' ').next_back()).collect();
    assert_eq!(symbols, ["main", "leaf", "heavy", "fault"]);
}

#[test]
fn folded_stacks_keep_hostile_names_in_one_frame() {
    let mut sketch = split();
    (sketch.thread.comm, sketch.end) = ("a;b\n".into(), StackEnd::Whole);
    let profile = sketch.add(1, &["[u8; 4]\x1b[2J"]).profile([]).unwrap();
    let summary = Query::default().summary(&profile, 0, Split::COMM);
    let text = written(|out| folded::write(out, &summary, Measure::Samples));
    let expected = "\
app;main;heavy;leaf 12
app;main;light;leaf 2
app;[cut: stack too deep];light;fault 2
a:b\\n;[u8: 4]\\u{1b}[2J 1
";
    assert_eq!(text, expected);
}

#[test]
fn script_is_in_the_form_of_perf() {
    let profile = Sketch::default().add(1, &["main", "/lib/libc.so.6!read"]).profile([]).unwrap();
    let query = Query::default();
    let text = |stacks, fields: &str| {
        let fields = fields.parse().unwrap();
        let options = script::Options { stacks, max_stack: 9, nanoseconds: false, fields };
        written(|out| script::write(out, &query.timeline(&profile, &[0]), options))
    };
    let head = "app   100 [000]     1.000000:    1000000 cpu-clock: ";
    let leaf = "             204 read+0x4 (/lib/libc.so.6)";
    assert_eq!(
        text(true, "+cpu"),
        format!("{head}\n\t{leaf}\n\t             104 main+0x4 (/usr/bin/app)\n\n")
    );
    assert_eq!(text(true, "comm,pid,tid"), "             app   100/100   \n");
    assert_eq!(
        text(false, "-comm,-tid,-cpu,-time,-period,-event,-dso"),
        format!("{:17x} read+0x4\n", 0x204)
    );
    assert_eq!(text(false, "+cpu"), format!("             {head} {leaf}\n"));
}
