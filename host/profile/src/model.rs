//! The one profile that every view reads, whatever its frames came from.

use std::ops::Range;

use boardperf_symbols::{Search, Symbolizer};
use boardperf_wire::{
    Board, Caller, Ending, Location, LocationId, Loss, Mark, Module, ModuleId, Nanoseconds, Node,
    NodeId, Origin, Problem, Reading, SampledEvent, Series, SeriesKind, StackEnd, TablesInUse,
    Thread, ThreadId, Tracepoint,
};

use crate::{Function, Interner, PayloadTable, SampleTable, Schedule, TimeRanges};

/// Made by a [`crate::Builder`]. Epochs are merged: every ID in it indexes these tables, and a
/// node's caller always comes before the node.
pub struct Profile {
    pub origin: Option<Origin>,
    pub board: Option<Board>,
    pub tables: Option<TablesInUse>,
    pub events: Vec<SampledEvent>,
    pub started: Option<Nanoseconds>,
    /// `None` while recording goes on, or if it was cut short.
    pub ended: Option<Ending>,

    pub modules: Interner<Module>,
    pub threads: Interner<Thread>,
    pub locations: Interner<Location>,
    pub nodes: Interner<Node>,
    pub samples: SampleTable,

    /// Has learnt every frame so far.
    pub symbolizer: Symbolizer,
    pub losses: Vec<Loss>,
    pub notes: Vec<Problem>,
    pub tracks: Vec<Track>,

    pub tracepoints: Vec<Tracepoint>,
    pub payloads: PayloadTable,
    pub schedule: Schedule,
    /// In the order they arrived, which is that of their times.
    pub marks: Vec<Mark>,
}

/// A series with all its readings.
#[derive(Debug, Clone, PartialEq)]
pub struct Track {
    pub series: Series,
    pub points: Vec<Point>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Point {
    pub start: Nanoseconds,
    pub end: Nanoseconds,
    pub reading: Reading,
}

impl Track {
    /// Such as `DDR read: npu`. The unit is not part of it.
    pub fn title(&self) -> String {
        let kind = match self.series.kind {
            SeriesKind::DdrRead => "DDR read",
            SeriesKind::DdrWrite => "DDR write",
            SeriesKind::DdrReadWrite => "DDR read and write",
            SeriesKind::Metric => return self.series.name.clone(),
            SeriesKind::CpuFrequency => "CPU frequency",
            SeriesKind::DdrFrequency => "DDR frequency",
            SeriesKind::Temperature => "Temperature",
            SeriesKind::Throttling => "Throttling",
        };
        format!("{kind}: {}", self.series.name)
    }
}

impl Profile {
    pub(crate) fn new(search: Search) -> Self {
        Self {
            origin: None,
            board: None,
            tables: None,
            events: Vec::new(),
            started: None,
            ended: None,
            modules: Interner::default(),
            threads: Interner::default(),
            locations: Interner::default(),
            nodes: Interner::default(),
            samples: SampleTable::default(),
            symbolizer: Symbolizer::new(search),
            losses: Vec::new(),
            notes: Vec::new(),
            tracks: Vec::new(),
            tracepoints: Vec::new(),
            payloads: PayloadTable::default(),
            schedule: Schedule::default(),
            marks: Vec::new(),
        }
    }

    pub fn module(&self, id: ModuleId) -> &Module {
        &self.modules[id.0 as usize]
    }

    pub fn is_kernel(&self, function: &Function) -> bool {
        self.module(function.module).kind.is_kernel()
    }

    pub fn thread(&self, id: ThreadId) -> &Thread {
        &self.threads[id.0 as usize]
    }

    pub fn location(&self, id: LocationId) -> Location {
        self.locations[id.0 as usize]
    }

    pub fn node(&self, id: NodeId) -> Node {
        self.nodes[id.0 as usize]
    }

    /// The nodes of a stack, innermost first.
    pub fn stack(&self, innermost: NodeId) -> impl Iterator<Item = Node> {
        std::iter::successors(Some(self.node(innermost)), |node| match node.caller {
            Caller::Node(caller) => Some(self.node(caller)),
            Caller::None(_) => None,
        })
    }

    /// How the stack of each node ends.
    pub fn stack_ends(&self) -> Vec<StackEnd> {
        let mut ends = Vec::with_capacity(self.nodes.len());
        for node in self.nodes.iter() {
            ends.push(match node.caller {
                Caller::Node(caller) => ends[caller.0 as usize],
                Caller::None(end) => end,
            });
        }
        ends
    }

    /// The event whose samples are waits, if they were recorded.
    pub fn off_cpu_event(&self) -> Option<u32> {
        self.events.iter().position(|event| event.name == SampledEvent::OFF_CPU).map(|at| at as u32)
    }

    /// From each mark that begins with `first` to the next that begins with `last`.
    pub fn between_marks(&self, first: &str, last: &str) -> TimeRanges {
        let mut open = None;
        let ranges = self.marks.iter().filter_map(|mark| {
            let ended = open.take_if(|_| mark.text.starts_with(last)).map(|start| start..mark.time);
            open = open.or(mark.text.starts_with(first).then_some(mark.time));
            ended
        });
        ranges.collect()
    }

    pub fn has_stacks(&self) -> bool {
        self.nodes.iter().any(|node| node.caller != Caller::None(StackEnd::NotRecorded))
    }

    /// The time that was measured. It holds every sample and reading, and is found by a scan.
    pub fn span(&self) -> Range<Nanoseconds> {
        let points = self.tracks.iter().flat_map(|track| &track.points);
        let times = (self.samples.times().iter().copied())
            .chain(points.flat_map(|point| [point.start, point.end]))
            .chain(self.schedule.steps.first().filter(|_| self.started.is_none()).map(|it| it.0))
            .chain(self.schedule.steps.last().filter(|_| self.ended.is_none()).map(|it| it.0))
            .chain(self.started)
            .chain(self.ended.iter().map(|ending| ending.time));
        let (first, last) =
            times.fold((u64::MAX, 0), |(first, last), time| (first.min(time), last.max(time)));
        first.min(last)..last.saturating_add(1)
    }
}

/// A module's name without its folder, as in perf's "Shared Object" column.
pub fn short_name(module: &Module) -> &str {
    module.path.rsplit('/').next().filter(|name| !name.is_empty()).unwrap_or("[unknown]")
}

/// What stands in for the missing callers of a stack; `None` if it is not cut.
pub fn cut_marker(end: StackEnd) -> Option<&'static str> {
    Some(match end {
        StackEnd::Whole | StackEnd::NotRecorded => return None,
        StackEnd::Continued => "[cut: no unwind tables on the board or in the sysroot]",
        StackEnd::TooDeep => "[cut: stack too deep]",
        StackEnd::AbsentPage => "[cut: stack page not in memory]",
        StackEnd::NoTables => "[cut: no unwind tables]",
        StackEnd::BadTables => "[cut: bad unwind tables]",
        StackEnd::FileGone => "[cut: file gone or replaced]",
        StackEnd::Unmapped => "[cut: caller not mapped]",
        StackEnd::FramePointer => "[cut: broken frame pointers]",
        StackEnd::Shed => "[cut: agent was behind]",
        StackEnd::NoUserState => "[cut: no user state]",
    })
}
