//! The flags that say what is sampled and how.

use boardperf_wire::{CallGraph, Rate, RingSize, Sampling};

use crate::event_filters::EventFilters;

/// A record's size must fit in 16 bits.
const MAX_STACK_BYTES: u32 = 65_528;

#[derive(clap::Args)]
#[command(next_help_heading = "Sampling")]
pub struct SamplingArgs {
    #[command(flatten)]
    filters: EventFilters,

    /// Events in perf's syntax; see `boardperf list` [default: cycles, else cpu-clock]
    #[arg(id = "event", short = 'e', long = "event", value_name = "EVENT,...")]
    events: Vec<String>,

    /// Samples per second of running time, or `max` [default: 999]
    #[arg(short = 'F', long, value_name = "HZ", value_parser = frequency)]
    freq: Option<u64>,

    /// Take a sample every this many events
    #[arg(short, long, value_name = "PERIOD", conflicts_with = "freq")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=i64::MAX as u64))]
    count: Option<u64>,

    /// How stacks are walked: auto (the default), dwarf, fp or none
    ///
    /// auto uses unwind tables, and frame pointers where those give out. After auto or dwarf,
    /// ",BYTES" sets how much of the stack is read: 26624 by default, 65528 at most.
    #[arg(long, value_name = "MODE", value_parser = call_graph)]
    call_graph: Option<(CallGraph, u32)>,

    /// Stacks for tracepoints too; other events have them by default
    #[arg(short = 'g')]
    stacks: bool,

    /// Each CPU's ring, in pages or with K, M or G [default: enough for a 100 ms pause]
    #[arg(short = 'm', long, value_name = "SIZE", value_parser = ring_size)]
    mmap_pages: Option<RingSize>,
}

impl SamplingArgs {
    pub fn settings(&self) -> Sampling {
        let (call_graph, stack_bytes) =
            self.call_graph.unwrap_or((CallGraph::Auto, Sampling::STACK_BYTES));
        Sampling {
            events: self.events.clone(),
            filters: self.filters.0.clone(),
            tracepoint_stacks: self.stacks || self.call_graph.is_some(),
            scheduling: None,
            pairing: None,
            probes: Vec::new(),
            rate: self
                .count
                .map_or(Rate::Frequency(self.freq.unwrap_or(Sampling::HERTZ)), Rate::Period),
            call_graph,
            stack_bytes,
            ring_size: self.mmap_pages,
            epoch: None,
        }
    }
}

fn frequency(text: &str) -> Result<u64, &'static str> {
    let hertz = if text.eq_ignore_ascii_case("max") { Some(u64::MAX) } else { text.parse().ok() };
    hertz.filter(|&hertz| hertz > 0).ok_or("expected a whole number above 0, or max")
}

fn call_graph(text: &str) -> Result<(CallGraph, u32), String> {
    let text = text.to_lowercase();
    let (mode, size) =
        text.split_once(',').map_or((&*text, None), |(mode, size)| (mode, Some(size)));
    let mode = match (mode, size) {
        ("auto", _) => CallGraph::Auto,
        ("dwarf", _) => CallGraph::Dwarf,
        ("fp", None) => CallGraph::FramePointers,
        ("none", None) => CallGraph::None,
        _ => return Err("expected auto[,BYTES], dwarf[,BYTES], fp or none".into()),
    };
    match size.map_or(Ok(Sampling::STACK_BYTES), str::parse) {
        Ok(bytes @ 1..=MAX_STACK_BYTES) => Ok((mode, bytes.next_multiple_of(8))),
        _ => Err(format!("the stack size must be between 1 and {MAX_STACK_BYTES} bytes")),
    }
}

pub fn ring_size(text: &str) -> Result<RingSize, &'static str> {
    let (number, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let bytes = |shift: u32| move |count: u64| RingSize::Bytes(count.saturating_mul(1 << shift));
    let count = number.parse().ok();
    let size = match unit.to_uppercase().as_str() {
        "" => count.map(RingSize::Pages),
        "B" => count.map(bytes(0)),
        "K" => count.map(bytes(10)),
        "M" => count.map(bytes(20)),
        "G" => count.map(bytes(30)),
        _ => None,
    };
    size.ok_or("expected a number of pages, or a size such as 512K or 8M")
}
