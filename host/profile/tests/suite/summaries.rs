//! Trees, flat profiles, callers and filters, against stacks counted one by one.

use std::collections::BTreeMap;

use boardperf_profile::{Branch, Owner, Query, Reach, Sketch, Split, Summary};

fn summary(sketch: &Sketch, query: &Query) -> Summary {
    query.summary(&sketch.profile([]).unwrap(), 0, Split::THREAD)
}

fn listed(summary: &Summary, branches: &[Branch]) -> Vec<(String, u64)> {
    let name = |branch: &Branch| summary.tree.name(branch.label, &summary.names).into_owned();
    branches.iter().map(|branch| (name(branch), branch.weight.samples)).collect()
}

#[test]
fn self_and_total_match_a_plain_count_with_recursion_once() {
    let mut rng = fastrand::Rng::with_seed(8);
    for _ in 0..50 {
        let (mut sketch, mut expected) = (Sketch::default(), BTreeMap::<_, (u64, u64)>::new());
        for _ in 0..60 {
            let functions = ["a", "b", "c", "d", "e"];
            let stack: Vec<_> = (0..rng.usize(1..9)).map(|_| functions[rng.usize(..5)]).collect();
            (sketch.period, sketch.thread.tid) = (rng.u64(1..1000), rng.u32(1..4));
            sketch.add(1, &stack);
            expected.entry(stack[stack.len() - 1].to_owned()).or_default().0 += sketch.period;
            for function in functions.into_iter().filter(|function| stack.contains(function)) {
                expected.entry(function.to_owned()).or_default().1 += sketch.period;
            }
        }
        let Summary { tree, names, .. } = summary(&sketch, &Query::default());
        let name = |function| names.function(function).name.to_string();
        let entries = tree.flat(&names, Owner::Outer, |_, frame| Some(name(frame.function)));
        let found = entries.into_iter().map(|e| (e.key, (e.own.period, e.total.period)));
        assert_eq!(found.collect::<BTreeMap<_, _>>(), expected);
    }
}

#[test]
fn callers_and_callees_are_merged_across_paths() {
    let mut sketch = Sketch::default();
    sketch.add(3, &["main", "a", "mid"]).add(4, &["main", "a", "mid", "leaf"]);
    sketch.add(1, &["main", "b", "mid", "leaf"]).add(1, &["main", "b", "mid", "mid"]);
    let summary = summary(&sketch, &Query::default());
    let Summary { tree, names, .. } = &summary;
    let is_mid = |function| &*names.function(function).name == "mid";
    let mid = &tree.flat(names, Owner::Outer, |_, frame| is_mid(frame.function).then_some(()))[0];
    let (all, own) = (&mid.branches(tree)[0], &mid.own_branches(tree)[0]);
    assert_eq!(listed(&summary, &all.callers(tree)), [("a".into(), 7), ("b".into(), 2)]);
    assert_eq!(listed(&summary, &all.callees(tree)), [("leaf".into(), 5), ("mid".into(), 1)]);
    assert_eq!(listed(&summary, &own.callers(tree)), [("a".into(), 3), ("mid".into(), 1)]);
}

#[test]
fn each_filter_keeps_its_own_samples() {
    let mut sketch = Sketch::default();
    sketch.add(1, &["main", "a"]).cpu = 1;
    sketch.add(2, &["main", "a", "/lib/libc.so.6!memcpy"]).thread.tid = 101;
    sketch.add(4, &["main", "b"]).thread =
        boardperf_wire::Thread { pid: 7, tid: 7, comm: "sh".into() };
    sketch.add(8, &["main"]);
    let kept = |change: fn(&mut Query)| {
        let mut query = Query::default();
        change(&mut query);
        summary(&sketch, &query).tree.total().samples
    };
    assert_eq!(kept(|query| query.selection.cpus = vec![1]), 14);
    assert_eq!(kept(|query| query.selection.tids = vec![101, 7]), 12);
    assert_eq!(kept(|query| query.selection.pids = vec![100]), 7);
    assert_eq!(kept(|query| query.selection.comms = vec!["sh".into()]), 8);
    assert_eq!(kept(|query| query.code.modules = vec!["libc.so.6".into()]), 2);
    assert_eq!(kept(|query| query.code.functions = vec!["a".into()]), 3);
    let sampled_in_a = |query: &mut Query| {
        (query.code.functions, query.reach) = (vec!["a".into()], Reach::SampledInstruction);
    };
    assert_eq!(kept(sampled_in_a), 1);
    let two_ranges = |query: &mut Query| {
        query.selection.times =
            Some([0..1_002_000_000, 1_014_000_000..u64::MAX].into_iter().collect());
    };
    assert_eq!(kept(two_ranges), 3);
}

#[test]
fn a_stack_of_a_hundred_thousand_frames_needs_no_deep_recursion() {
    let summary = summary(Sketch::default().add(1, &["again"; 100_000]), &Query::default());
    let entries = summary.tree.flat(&summary.names, Owner::Outer, |_, frame| Some(frame));
    assert_eq!((summary.tree.nodes.len(), entries[0].total.samples), (100_002, 1));
}
