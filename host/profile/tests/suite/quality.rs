//! What a profile admits about itself.

use boardperf_profile::{Quality, Query, Sketch, Split};
use boardperf_wire::{CpuTime, Ending, Frame, Loss, LossCause, StackEnd};

fn quality(sketch: &Sketch, more: impl IntoIterator<Item = Frame>) -> Quality {
    Query::default().summary(&sketch.profile(more).unwrap(), 0, Split::NONE).quality
}

fn consumed(user_ms: u64, kernel_ms: u64) -> [Frame; 1] {
    let consumed = Some(CpuTime { user: user_ms * 1_000_000, kernel: kernel_ms * 1_000_000 });
    [Frame::Ended(Ending { time: 0, consumed, agent_cpu: 0, agent_memory_bytes: 0, ring_bytes: 0 })]
}

#[test]
fn cut_stacks_and_losses_are_counted() {
    let mut sketch = Sketch::default();
    sketch.add(3, &["main", "a"]).end = StackEnd::TooDeep;
    sketch.add(1, &["a"]);
    let lost = |cause, count| Frame::Lost(Loss { time: 0, cause, count });
    let quality = quality(&sketch, [lost(LossCause::RingFull, 5), lost(LossCause::LinkBehind, 2)]);
    assert_eq!(quality.summary(), "75.0% of stacks whole, 100.0% of frames named");
    assert_eq!((quality.lost_samples, quality.warnings.len()), (7, 2));
}

#[test]
fn a_shortfall_of_sampled_time_is_shown_only_where_there_is_one() {
    let mut sketch = Sketch::default();
    sketch.add(500, &["main"]);
    assert_eq!(quality(&sketch, consumed(500, 10)).warnings, []);
    let short = quality(&sketch, consumed(500, 1500));
    assert!(short.warnings[0].message.contains("0.50 s of the 2.00 s"), "{short:?}");
    assert_eq!(short.cpu_time.unwrap().rate_reached, 250.0);

    sketch.events[0].name += ":u";
    assert_eq!(quality(&sketch, consumed(500, 1500)).warnings, []);
}

#[test]
fn at_a_low_rate_a_few_missing_samples_are_a_shortfall_unless_chance_explains_them() {
    let warnings = |period_ms: u64, samples, consumed_ms| {
        let mut sketch = Sketch::default();
        sketch.period = period_ms * 1_000_000;
        sketch.add(samples, &["main"]);
        quality(&sketch, consumed(consumed_ms, 0)).warnings.len()
    };
    assert_eq!([warnings(50, 2, 1560), warnings(50, 2, 800)], [1, 1]);
    assert_eq!([warnings(50, 25, 1560), warnings(50, 1, 200), warnings(1, 2, 20)], [0, 0, 0]);
}

#[test]
fn a_hot_unlock_function_is_explained() {
    let mut sketch = Sketch::default();
    sketch.add(90, &["main"]).add(1, &["main", "[kernel.kallsyms]!_raw_spin_unlock_irqrestore"]);
    assert_eq!(quality(&sketch, []).warnings, []);
    sketch.add(9, &["main", "[kernel.kallsyms]!_raw_spin_unlock_irqrestore"]);
    assert!(quality(&sketch, []).warnings[0].message.starts_with("10% of the samples"));
}
