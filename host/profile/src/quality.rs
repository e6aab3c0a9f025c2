//! How far a profile can be trusted.

use boardperf_wire::{Caller, LossCause, Problem, Rate, SampledEvent};

use crate::{Names, Profile, Tally, Weight, cut_marker};

/// Below this share of the consumed CPU time, the samples are said to fall short.
const SHORTFALL: f64 = 0.9;
/// A gap of fewer samples than this may be chance, or the ends of a few short threads.
const SHORTFALL_SAMPLES: f64 = 30.0;
/// At a low rate, fewer samples than that can be most of a run. From this much time, chance decides.
const SHORTFALL_SECONDS: f64 = 0.03;
/// From this share of the samples, the places where interrupts come back on deserve a word.
const HOT_UNLOCK: f64 = 0.05;

/// Facts about the samples of one tally.
#[derive(Debug, Clone)]
pub struct Quality {
    /// In the whole capture, of every event.
    pub lost_samples: u64,
    /// The share of samples, 0 to 1; `None` if stacks were not recorded.
    pub whole_stacks: Option<f64>,
    /// The share of all the samples' frames, 0 to 1.
    pub named_frames: Option<f64>,
    pub cpu_time: Option<CpuCoverage>,
    /// What a reader should know, the agent's notes included.
    pub warnings: Vec<Problem>,
}

/// An event's samples over the whole capture, against the scheduler's account.
#[derive(Debug, Clone, Copy)]
pub struct CpuCoverage {
    pub sampled_seconds: f64,
    pub consumed_seconds: f64,
    /// Samples per second of consumed CPU time.
    pub rate_reached: f64,
}

impl Quality {
    pub fn new(profile: &Profile, names: &Names, tally: &Tally) -> Self {
        let lost = |cause| {
            let losses = profile.losses.iter().filter(|loss| loss.cause == cause);
            losses.fold(0u64, |sum, loss| sum.saturating_add(loss.count))
        };
        let cpu_time = CpuCoverage::new(profile, tally);
        let mut warnings = profile.notes.clone();
        warnings.extend(LOSSES.iter().filter(|loss| lost(loss.0) > 0).map(
            |&(cause, what, help)| Problem::new(format!("{} {what}", lost(cause))).help(help),
        ));
        warnings.extend(
            cpu_time
                .and_then(|coverage| coverage.shortfall(tally.busy, !profile.losses.is_empty())),
        );
        warnings.extend(masked_interrupts(profile, names, tally));
        warnings.extend(profile.symbolizer.warnings());
        Self {
            lost_samples: lost(LossCause::RingFull).saturating_add(lost(LossCause::LinkBehind)),
            whole_stacks: whole_stacks(profile, tally),
            named_frames: named_frames(profile, names, tally),
            cpu_time,
            warnings,
        }
    }

    /// One line, such as `99.8% of stacks whole, 100.0% of frames named`.
    pub fn summary(&self) -> String {
        // Rounded down, so that 100% means all.
        let percent = |share: f64| (share * 1000.0).floor() / 10.0;
        let whole = self.whole_stacks.map(|s| format!("{:.1}% of stacks whole", percent(s)));
        let named = self.named_frames.map(|s| format!("{:.1}% of frames named", percent(s)));
        whole.into_iter().chain(named).collect::<Vec<_>>().join(", ")
    }
}

const LOSSES: [(LossCause, &str, &str); 4] = [
    (LossCause::RingFull, "samples were lost in full rings", "lower -F, or raise -m"),
    (LossCause::LinkBehind, "samples were dropped because the link was behind", "lower -F"),
    (
        LossCause::TaskRecords,
        "records of processes and mappings were lost, so some names may be missing",
        "profile fewer processes at once",
    ),
    (
        LossCause::Throttled,
        "times the kernel paused sampling because it fired too often",
        "lower -F, or raise kernel.perf_event_max_sample_rate on the board",
    ),
];

impl CpuCoverage {
    fn new(profile: &Profile, tally: &Tally) -> Option<Self> {
        let event = profile
            .events
            .get(tally.event as usize)
            .filter(|it| it.name != SampledEvent::OFF_CPU)?;
        let consumed = profile.ended.as_ref()?.consumed?;
        let consumed_seconds = match privilege(event) {
            (true, false) => consumed.user as f64,
            (false, true) => consumed.kernel as f64,
            _ => consumed.user as f64 + consumed.kernel as f64,
        } / 1e9;
        let sampled_seconds = match event.rate {
            _ if event.is_clock => tally.busy.period as f64 / 1e9,
            // Other events than cycles may be too rare to keep up any rate.
            Rate::Frequency(rate @ 1..) if event.name.contains("cycles") => {
                tally.busy.samples as f64 / rate as f64
            }
            _ => return None,
        };
        let rate_reached = tally.busy.samples as f64 / consumed_seconds;
        (consumed_seconds > 0.0).then_some(Self { sampled_seconds, consumed_seconds, rate_reached })
    }

    fn shortfall(self, busy: Weight, has_losses: bool) -> Option<Problem> {
        let Self { sampled_seconds: sampled, consumed_seconds: consumed, .. } = self;
        let per_sample = if busy.samples == 0 { 1e-3 } else { sampled / busy.samples as f64 };
        let (expected, missing) = (consumed / per_sample, (consumed - sampled) / per_sample);
        let is_beyond_chance = missing > SHORTFALL_SAMPLES
            || consumed - sampled > SHORTFALL_SECONDS && missing > 3.0 * expected.sqrt();
        let short = sampled < consumed * SHORTFALL && is_beyond_chance;
        let gap = Problem::new(format!(
            "the samples cover only {sampled:.2} s of the {consumed:.2} s of CPU time consumed"
        ));
        short.then(|| match has_losses {
            true => gap.note("lost or throttled samples leave such a gap").help("lower -F"),
            false => gap
                .note("without root, tasks that live for less than a period are missed; in a virtual machine, interrupts may come late")
                .help("record as root and with -e cpu-clock, where you have not"),
        })
    }
}

/// Whether the event's modifiers name user space, and the kernel.
fn privilege(event: &SampledEvent) -> (bool, bool) {
    let modifiers = event.name.rsplit_once([':', '/']).map_or("", |(_, modifiers)| modifiers);
    (modifiers.contains('u'), modifiers.contains('k'))
}

fn whole_stacks(profile: &Profile, tally: &Tally) -> Option<f64> {
    let ends = profile.stack_ends();
    let whole = tally.rows.iter().filter(|row| cut_marker(ends[row.stack.0 as usize]).is_none());
    let whole: Weight = whole.map(|row| row.weight).sum();
    ratio(whole.samples, tally.total().samples).filter(|_| profile.has_stacks())
}

fn named_frames(profile: &Profile, names: &Names, tally: &Tally) -> Option<f64> {
    let mut passing = vec![0u32; profile.nodes.len()];
    for row in &tally.rows {
        passing[row.stack.0 as usize] += row.weight.samples as u32;
    }
    let (mut named, mut all) = (0u64, 0u64);
    for (id, node) in profile.nodes.iter().enumerate().rev() {
        let samples = passing[id];
        if let Caller::Node(caller) = node.caller {
            passing[caller.0 as usize] += samples;
        }
        all += u64::from(samples);
        if names.outer_function(node.location).is_some_and(|function| function.named) {
            named += u64::from(samples);
        }
    }
    ratio(named, all)
}

fn ratio(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

fn masked_interrupts(profile: &Profile, names: &Names, tally: &Tally) -> Option<Problem> {
    let unmasks: Vec<bool> = (names.functions().iter())
        .map(|function| {
            profile.is_kernel(function)
                && ["unlock_irq", "local_irq_restore", "local_irq_enable", "finish_task_switch"]
                    .iter()
                    .any(|part| function.name.contains(part))
        })
        .collect();
    let rows = tally.rows.iter().filter(|row| {
        let frames = names.frames(profile.node(row.stack).location);
        frames.iter().any(|frame| unmasks[frame.function.0 as usize])
    });
    let share = rows.map(|row| row.weight).sum::<Weight>().share_of(tally.total());
    (share >= HOT_UNLOCK && profile.tracepoints.iter().all(|it| it.event != tally.event)).then(
        || {
            Problem::new(format!(
                "{:.0}% of the samples fall where the kernel unmasks interrupts",
                share * 100.0
            ))
            .note("without NMIs, time spent with interrupts masked lands on the unlock function")
            .help("the cost is in its callers: see them with `report --no-children -g`")
        },
    )
}
