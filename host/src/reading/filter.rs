//! The flags that choose samples, with perf's names.

use boardperf_profile::{
    CodeFilter, LineFilter, Profile, Query, Reach, Selection, TimeRanges, Wanted,
};
use boardperf_wire::{Problem, Rate, parse_cpu_list};

use super::NameArgs;
use super::traffic::Threshold;

/// Under this name, clap takes it for one value.
type CpuList = Vec<u32>;

#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
pub struct FilterArgs {
    /// Only this event, of those recorded
    #[arg(short, long, value_name = "NAME")]
    pub event: Option<String>,
    /// Only the time that threads spent waiting, from `record --off-cpu`
    #[arg(long, conflicts_with = "event")]
    pub off_cpu: bool,
    /// CPU time and waiting time together, from `record --off-cpu`
    #[arg(long, conflicts_with = "off_cpu")]
    pub wall: bool,
    /// Only from each mark that begins with FIRST to the next that begins with LAST
    #[arg(long, num_args = 2, value_names = ["FIRST", "LAST"])]
    between: Option<Vec<String>>,
    /// Only threads with these names
    #[arg(short, long, value_name = "NAME,...", value_delimiter = ',', alias = "comm")]
    comms: Vec<String>,
    /// Only these processes
    #[arg(long, value_name = "PID,...", value_delimiter = ',')]
    pid: Vec<u32>,
    /// Only these threads
    #[arg(long, value_name = "TID,...", value_delimiter = ',')]
    tid: Vec<u32>,
    /// Only these CPUs, such as 0,2-3
    #[arg(short = 'C', long, value_name = "CPU,...", value_parser = cpus)]
    cpu: Vec<CpuList>,
    /// Only code in these programs and libraries, by file name or path
    #[arg(short, long, value_name = "FILE,...", value_delimiter = ',', alias = "dso")]
    dsos: Vec<String>,
    /// Only these functions
    #[arg(short = 'S', long, value_name = "NAME,...", alias = "symbol")]
    symbols: Vec<String>,
    /// Only this source: FILE, FILE:LINE or FILE:FIRST-LAST
    #[arg(long, value_name = "FILE:LINE,...", value_delimiter = ',', alias = "srcline")]
    srclines: Vec<LineFilter>,
    /// Only these times: START,STOP in seconds as `script` prints them; +2,+3.5 for seconds into
    /// the capture; 10%-20%; or 10%/2 for the second tenth
    #[arg(long, value_name = "RANGES")]
    time: Option<String>,
    /// Only while DDR bandwidth was above this: 2GB/s, 40% of the peak, or one master's, as in
    /// npu=800MB/s
    #[arg(long, value_name = "[MASTER=]BANDWIDTH")]
    ddr_above: Option<Threshold>,
}

impl FilterArgs {
    /// Keeps a sample if any of its frames passes, and wants no source lines.
    pub fn query(&self, profile: &Profile, names: &NameArgs) -> anyhow::Result<Query> {
        let times = self.time.as_ref().map(|text| TimeRanges::parse(text, &profile.span()));
        let busy = self.ddr_above.as_ref().map(|threshold| threshold.times(profile));
        let marked = self.between.as_ref().map(|marks| between(profile, &marks[0], &marks[1]));
        let times =
            [times.transpose()?, busy.transpose()?, marked.transpose()?].into_iter().flatten();
        Ok(Query {
            selection: Selection {
                times: times.reduce(|chosen, busy| chosen.intersect(&busy)),
                cpus: self.cpu.concat(),
                comms: self.comms.clone(),
                pids: self.pid.clone(),
                tids: self.tid.clone(),
                with_event: self.wall.then(|| waits(profile)).transpose()?,
            },
            code: CodeFilter {
                modules: self.dsos.clone(),
                functions: self.symbols.iter().flat_map(|list| function_names(list)).collect(),
                lines: self.srclines.clone(),
            },
            reach: Reach::AnyFrame,
            wanted: Wanted { inlines: !names.no_inline, lines: false },
        })
    }

    /// The chosen event, or all. Never empty.
    pub fn events(&self, profile: &Profile) -> anyhow::Result<Vec<u32>> {
        if self.off_cpu {
            return Ok(vec![waits(profile)?]);
        }
        let mut events = self.named_events(profile)?;
        if self.wall {
            events.truncate(1);
            let event = &profile.events[events[0] as usize];
            if !event.is_clock && !matches!(event.rate, Rate::Frequency(_)) {
                let problem =
                    Problem::new(format!("{} cannot be added to waiting time", event.name));
                Err(problem.help("record cpu-clock, or an event sampled by frequency"))?;
            }
        }
        Ok(events)
    }

    /// As [`Self::events`], but none for a capture by `sched`, which still has a timeline.
    pub fn events_if_any(&self, profile: &Profile) -> anyhow::Result<Vec<u32>> {
        let only_schedule = profile.events.is_empty() && !profile.schedule.steps.is_empty();
        let wants_samples = self.off_cpu || self.wall || self.event.is_some();
        if only_schedule && !wants_samples { Ok(Vec::new()) } else { self.events(profile) }
    }

    fn named_events(&self, profile: &Profile) -> anyhow::Result<Vec<u32>> {
        let names: Vec<_> = profile.events.iter().map(|event| &*event.name).collect();
        let those = |test: &dyn Fn(&str) -> bool| -> Vec<u32> {
            (0..).zip(&names).filter(|(_, name)| test(name)).map(|(index, _)| index).collect()
        };
        let Some(wanted) = &self.event else {
            let none = Problem::new("the capture holds no sampled event")
                .help("record it again with `boardperf record`");
            return if names.is_empty() { Err(none.into()) } else { Ok(those(&|_| true)) };
        };
        let exact = those(&|name| name.eq_ignore_ascii_case(wanted));
        let bare = those(&|name| {
            name.split([':', '/']).next().unwrap_or(name).eq_ignore_ascii_case(wanted)
        });
        [exact, bare].into_iter().find(|events| !events.is_empty()).ok_or_else(|| {
            Problem::new(format!("the capture has no event `{wanted}`"))
                .help(format!("its events are: {}", names.join(", ")))
                .into()
        })
    }
}

fn waits(profile: &Profile) -> Result<u32, Problem> {
    let absent = Problem::new("the capture holds no waiting time");
    profile.off_cpu_event().ok_or(absent.help("record it with `boardperf record --off-cpu`"))
}

fn between(profile: &Profile, first: &str, last: &str) -> Result<TimeRanges, Problem> {
    let ranges = profile.between_marks(first, last);
    if !ranges.ranges().is_empty() {
        return Ok(ranges);
    }
    let some: Vec<_> = profile.marks.iter().take(4).map(|mark| &*mark.text).collect();
    let problem = Problem::new(format!("no mark `{first}` is followed by a mark `{last}`"));
    Err(problem.help(match some[..] {
        [] => "record with --marks, and have the program write to trace_marker".into(),
        _ => format!("the first marks are: {}", some.join(", ")),
    }))
}

/// For a view that holds one event: the first of these that has samples. Says so if it had to choose.
pub fn one_event(profile: &Profile, events: &[u32]) -> u32 {
    let has_samples = |event: &u32| profile.samples.iter().any(|sample| sample.event == *event);
    // Waiting time is shown only when asked for.
    let running = events.iter().copied().filter(|&event| Some(event) != profile.off_cpu_event());
    let event = running.clone().find(has_samples).unwrap_or(events[0]);
    if running.count() > 1 {
        let name = &profile.events[event as usize].name;
        let message = format!("the capture has {} events, and only {name} is used", events.len());
        crate::diagnostics::warn(&Problem::new(message).help("choose another with --event"));
    }
    event
}

/// What to say when a view has nothing to show.
pub fn nothing_chosen(profile: &Profile) -> Problem {
    if profile.samples.is_empty() {
        return Problem::new("the capture has no samples")
            .help("record for longer, or at a higher rate with -F");
    }
    let span = profile.span();
    let [start, end] = [span.start, span.end].map(|time| time as f64 / 1e9);
    Problem::new("no sample passes the filters")
        .note(format!("the capture runs from {start:.3} to {end:.3} s"))
        .help("names must be whole; `boardperf report --stdio` lists them")
}

fn cpus(text: &str) -> Result<Vec<u32>, &'static str> {
    parse_cpu_list(text).ok_or("write CPUs as in 0,2-3")
}

/// Splits at commas, except those between a template's brackets.
fn function_names(list: &str) -> Vec<String> {
    let mut depth = 0u32;
    let is_separator = |character| {
        match character {
            '<' | '(' => depth += 1,
            '>' | ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        character == ',' && depth == 0
    };
    list.split(is_separator).map(|name| name.trim().into()).collect()
}
