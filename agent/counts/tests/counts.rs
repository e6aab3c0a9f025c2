//! Readings as a kernel would give them, and the figures that must come out.

use boardperf_counts::*;
use boardperf_tables::{Catalog, EventKind, Machine};
use boardperf_wire::{BoardChoice, Counts, CpuTime, Interval};

const SECOND: u64 = 1_000_000_000;

/// A layout, and the words of one interval of a second.
#[derive(Default, Clone)]
struct Run {
    layout: Layout,
    words: Vec<u64>,
}

impl Run {
    fn event(&mut self, name: &str) -> usize {
        let events = &mut self.layout.events;
        events.iter().position(|event| event.name == name).unwrap_or_else(|| {
            events.push(CountedEvent {
                name: name.into(),
                kind: if name.ends_with("-clock") { EventKind::Clock } else { EventKind::Hardware },
                scale: 1.0,
                unit: String::new(),
                excluded: name.ends_with(":u").into(),
                uncore: false,
                unsupported: None,
                hidden: false,
            });
            events.len() - 1
        })
    }

    /// Adds a group with its time enabled and running, and its members' counts.
    fn slot(
        &mut self,
        pmu: &str,
        slot: Slot,
        times: [u64; 2],
        counts: &[(&str, u64)],
    ) -> &mut Self {
        let mut counter = |&(name, _): &(&str, u64)| {
            let new = Counter { event: self.event(name), pmu: pmu.into(), core_type: pmu != "cpu" };
            let counters = &mut self.layout.counters;
            counters.iter().position(|known| *known == new).unwrap_or_else(|| {
                counters.push(new);
                counters.len() - 1
            })
        };
        let members = counts.iter().map(&mut counter).collect();
        self.layout.slots.push(Slot { members, ..slot });
        self.words.extend(times.into_iter().chain(counts.iter().map(|(_, count)| *count)));
        self
    }

    fn whole(&mut self, counts: &[(&str, u64)]) -> &mut Self {
        self.slot("cpu", Slot::default(), [SECOND; 2], counts)
    }

    /// A task's group on a cluster where the task spent `present` of its second.
    fn cluster(
        &mut self,
        pmu: &str,
        present: u64,
        running: u64,
        counts: &[(&str, u64)],
    ) -> &mut Self {
        let presence = vec![self.layout.slots.len()];
        self.slot(pmu, Slot::default(), [SECOND, present], &[]);
        self.slot(pmu, Slot { presence, ..Slot::default() }, [SECOND, running], counts)
    }

    /// Plans a metric over software events, whose groups must then be added in order.
    fn with_metric(formula: &str) -> Self {
        let file = ("own.yaml".into(), format!("metrics:\n  m:\n    formula: {formula}\n"));
        let machine = Machine::new(std::collections::BTreeMap::new());
        let catalog = Catalog::new(machine, &BoardChoice::Files(vec![file])).unwrap();
        let plan = catalog.plan("m", false).unwrap();
        let metric_groups = (0..plan.groups.len()).collect();
        let layout = Layout { sections: plan.sections, metric_groups, ..Layout::default() };
        Self { layout, words: Vec::new() }
    }

    fn tally(&self, split: Split) -> Tally {
        let mut feed = Feed::new(split);
        feed.take(&Counts::Layout(self.layout.encode().unwrap())).unwrap();
        let interval = Interval { start: 5, end: 5 + SECOND, words: self.words.clone() };
        feed.take(&Counts::Intervals(vec![interval])).unwrap().remove(0)
    }

    fn on_sheet<T>(&self, look: impl FnOnce(Sheet) -> T) -> T {
        look(Sheet::all(&self.layout, &self.tally(Split::Whole)).next().unwrap())
    }

    /// Each as `name value coverage`.
    fn rows(&self) -> Vec<String> {
        let text = |row: &EventRow| {
            let value = row.value.number().map_or("none".into(), |value| format!("{value:.0}"));
            format!("{} {value} {:.0}%", row.name(), 100.0 * row.count.coverage())
        };
        self.on_sheet(|sheet| sheet.events().iter().map(text).collect())
    }

    fn derived(&self, name: &str) -> String {
        self.on_sheet(|sheet| {
            let rows = sheet.events();
            let derived = sheet.derived(&rows, rows.iter().find(|row| row.name() == name).unwrap());
            derived.map_or(String::new(), |it| format!("{:.2} {}", it.value, it.unit))
        })
    }

    fn metric(&self) -> (Value, f64) {
        self.on_sheet(|sheet| (sheet.metrics()[0].value, sheet.metrics()[0].coverage))
    }
}

fn percent(share: u64) -> u64 {
    SECOND / 100 * share
}

#[test]
fn time_on_the_other_cluster_is_not_multiplexing() {
    let mut run = Run::default();
    // The presence clocks are read a moment later.
    run.cluster("little", percent(18) + 900, percent(18), &[("cycles", 180_000_000)]);
    run.cluster("big", percent(82) + 900, percent(82), &[("cycles", 1_640_000_000)]);
    assert_eq!(
        run.rows(),
        ["cycles 1820000000 100%", "little/cycles/ 180000000 100%", "big/cycles/ 1640000000 100%"]
    );
    assert_eq!([run.derived("little/cycles/"), run.derived("cycles")], ["", ""]);
    run.whole(&[("task-clock", SECOND)]);
    assert_eq!(
        [run.derived("little/cycles/"), run.derived("big/cycles/")],
        ["1.00 GHz", "2.00 GHz"]
    );
}

#[test]
fn each_cluster_is_scaled_by_its_own_multiplexing() {
    let mut run = Run::default();
    run.cluster("little", percent(20), percent(10), &[("cycles:u", 100)]);
    run.cluster("big", percent(80), percent(80), &[("cycles:u", 4000)]);
    assert_eq!(
        run.rows(),
        ["cycles:u 4200 90%", "little/cycles/u 200 50%", "big/cycles/u 4000 100%"]
    );
}

#[test]
fn a_cluster_that_the_task_never_visited_takes_nothing_from_the_sum() {
    let mut run = Run::default();
    run.cluster("little", 0, 0, &[("cycles", 0)]).cluster("big", SECOND, SECOND, &[("cycles", 7)]);
    assert_eq!(run.rows(), ["cycles 7 100%", "little/cycles/ none 100%", "big/cycles/ 7 100%"]);
}

#[test]
fn ten_events_on_six_counters_are_scaled_and_show_their_coverage() {
    let mut run = Run::default();
    for event in 0..10 {
        run.slot(
            "cpu",
            Slot::default(),
            [SECOND, percent(60)],
            &[(&format!("r{event}"), 600 * event)],
        );
    }
    let expected: Vec<_> = (0..10).map(|event| format!("r{event} {} 60%", 1000 * event)).collect();
    assert_eq!(run.rows(), expected);
}

#[test]
fn what_never_ran_is_not_zero_and_neither_is_its_metric() {
    let mut run = Run::with_metric("cs + faults");
    run.whole(&[("cs", 5)]).slot("cpu", Slot::default(), [SECOND, 0], &[("faults", 0)]);
    assert_eq!(run.rows(), ["cs 5 100%", "faults none 0%"]);
    assert_eq!(run.metric(), (Value::NotCounted, 0.0));
    run.layout.events[1].unsupported = Some(boardperf_wire::Problem::new("no"));
    assert_eq!(run.metric().0, Value::NotSupported);
}

#[test]
fn a_cpu_that_got_no_turn_lowers_the_coverage_and_not_the_count() {
    let mut run = Run::default();
    run.whole(&[("cycles", 100)]).slot("cpu", Slot::default(), [SECOND, 0], &[("cycles", 0)]);
    assert_eq!(run.rows(), ["cycles 200 50%"]);
}

#[test]
fn a_metric_takes_only_its_own_interval() {
    for (a, b, sum) in [(16720, 6201, 22921.0), (8316, 2738, 11054.0)] {
        let mut run = Run::with_metric("cs + faults");
        run.whole(&[("cs", a)]).whole(&[("faults", b)]);
        assert_eq!(run.metric(), (Value::Number(sum), 1.0));
    }
}

#[test]
fn a_metric_has_the_coverage_of_its_weakest_event() {
    let mut run = Run::with_metric("(cs + faults) / duration_time");
    run.whole(&[("cs", 10)]).slot("cpu", Slot::default(), [SECOND, percent(25)], &[("faults", 5)]);
    assert_eq!(run.metric(), (Value::Number(30.0), 0.25));
}

#[test]
fn cycles_are_a_clock_rate_only_if_they_never_stop() {
    let mut run = Run::default();
    run.whole(&[("cpu-clock", SECOND), ("cycles", 1_200_000_000), ("cycles:u", 300_000_000)]);
    assert_eq!([run.derived("cycles"), run.derived("cycles:u")], ["1.20 GHz", "300.00 M/sec"]);
    run.layout.includes_idle = true;
    assert_eq!(run.derived("cycles"), "1.20 G/sec");
}

#[test]
fn a_ratio_needs_both_sides_in_the_same_modes() {
    let mut run = Run::default();
    run.whole(&[("CPU-Cycles", 200), ("instructions", 300), ("instructions:u", 50)]);
    run.whole(&[("branch-instructions", 80), ("branch-misses", 2)]);
    assert_eq!(run.derived("instructions"), "1.50 insn per cycle");
    assert_eq!(run.derived("instructions:u"), "");
    assert_eq!(run.derived("branch-misses"), "2.50 of all branches");
}

#[test]
fn cores_stay_apart_where_their_numbers_repeat_and_threads_of_one_are_added() {
    let parts = |cores: [(u32, u32); 4]| {
        let mut run = Run::default();
        for (cpu, (core, first_sibling)) in (0..).zip(cores) {
            run.layout.cpus.push(CpuPlace { cpu, socket: 0, die: 0, core, first_sibling });
            let slot = Slot { cpu: Some(cpu), ..Slot::default() };
            run.slot("cpu", slot, [SECOND; 2], &[("cycles", 1 << cpu)]);
        }
        let text = |sheet: Sheet| {
            let value = sheet.events()[0].value.number().unwrap();
            format!("{} {} {value}", sheet.part.label, sheet.part.cpus)
        };
        Sheet::all(&run.layout, &run.tally(Split::Core)).map(text).collect::<Vec<_>>()
    };
    let clusters = parts([(0, 0), (1, 1), (0, 2), (1, 3)]);
    assert_eq!(clusters, ["S0-D0-C0 1 1", "S0-D0-C1 1 2", "S0-D0-C2 1 4", "S0-D0-C3 1 8"]);
    assert_eq!(parts([(0, 0), (4, 1), (0, 0), (4, 1)]), ["S0-D0-C0 2 5", "S0-D0-C4 2 10"]);
}

#[test]
fn repeats_give_the_mean_and_its_standard_error() {
    let (mut repeats, mut layout) = (Repeats::default(), Layout::default());
    for count in [90, 100, 110] {
        let mut run = Run::default();
        repeats.add(&run.whole(&[("cycles", count)]).layout.clone(), &run.tally(Split::Whole));
        layout = run.layout;
    }
    let mean = repeats.mean();
    let row = Sheet::all(&layout, &mean).next().unwrap().events().remove(0);
    assert_eq!((row.value, mean.elapsed), (Value::Number(100.0), SECOND));
    assert!((repeats.error("", &row) - 0.1 / 3f64.sqrt()).abs() < 1e-12);
}

#[test]
fn suggestions_follow_the_counts() {
    let tests = |clock, kernel, counts: &[(&str, u64)]| {
        let mut run = Run::default();
        run.whole(&[("task-clock", clock)]).whole(counts);
        let command_cpu = Some(CpuTime { user: clock - kernel, kernel });
        let tally = Tally { command_cpu, ..run.tally(Split::Whole) };
        let found = Sheet::all(&run.layout, &tally).next().unwrap().suggestions();
        found.into_iter().map(|suggestion| suggestion.test).collect::<Vec<_>>()
    };
    let stalled = [("cycles", 1000), ("instructions", 300)];
    assert_eq!(tests(SECOND, 0, &[("cycles", 1000), ("instructions", 1500)]), ["record"]);
    assert_eq!(tests(SECOND, 0, &stalled), ["stat -M topdown", "record"]);
    assert_eq!(tests(SECOND, 0, &stalled[..1]), ["record"]);
    // A millisecond of start-up says nothing about the pipeline.
    assert_eq!(tests(SECOND / 1000, 0, &stalled), ["record --off-cpu"]);
    assert_eq!(tests(SECOND, percent(60), &[("cs", 90_000)]), ["trace -s", "sched", "record"]);
}

#[test]
fn messages_that_do_not_fit_together_are_refused() {
    let mut run = Run::default();
    run.whole(&[("cycles", 1)]);
    let mut feed = Feed::new(Split::Whole);
    feed.take(&Counts::Layout(run.layout.encode().unwrap())).unwrap();
    let short = Interval { start: 0, end: 1, words: vec![1, 1] };
    assert!(feed.take(&Counts::Intervals(vec![short])).is_err());
    run.layout.slots[0].members = vec![9];
    assert!(feed.take(&Counts::Layout(run.layout.encode().unwrap())).is_err());
}
