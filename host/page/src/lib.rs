//! A profile as one HTML file, which needs no server and makes no request.
//!
//! The file is a fixed script (the sources under `web/`), a manifest in JSON, and columns of
//! numbers. Manifest and columns are deflated and written in Base64, so no text from a board is
//! ever markup. `web/model/data.js` states the same layout for the script.

mod clock;
mod columns;
mod document;
mod listings;
mod marks;
mod samples;
mod series;
mod stacks;
mod states;
mod threads;

use std::io::{self, Write};

use boardperf_annotate::Annotator;
use boardperf_profile::{Profile, Quality, Selection, Split, Tally, Timeline};
use boardperf_wire::{Problem, printable};
use serde::Serialize;

use clock::Clock;
use columns::Blobs;
use samples::Samples;
use threads::{Thread, Threads};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Manifest {
    title: String,
    facts: Vec<(&'static str, String)>,
    clock: Clock,
    cpus: Vec<u32>,
    threads: Vec<Thread>,
    events: Vec<Event>,
    stacks: stacks::Stacks,
    listings: listings::Listings,
    series: Vec<series::Series>,
    losses: Vec<series::Loss>,
    states: states::States,
    marks: marks::Marks,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Event {
    name: String,
    is_clock: bool,
    samples: samples::Table,
    lost_samples: u64,
    whole_stacks: Option<f64>,
    named_frames: Option<f64>,
    /// Seconds of CPU time: sampled, and consumed.
    cpu_time: Option<[f64; 2]>,
    warnings: Vec<Problem>,
}

pub struct Page<'a> {
    pub timeline: &'a Timeline<'a>,
    /// The one that the timeline was made with.
    pub selection: &'a Selection,
    pub annotator: &'a Annotator,
    /// By default, the board's name.
    pub title: Option<&'a str>,
}

impl Page<'_> {
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let Timeline { profile, events, .. } = self.timeline;
        let clock = Clock::new(profile, self.selection);
        let mut blobs = Blobs::default();
        let threads = Threads::new(self.timeline);
        let Samples { tables, stacks, cpus } = Samples::new(self.timeline, clock, &threads);
        let board = profile.board.as_ref();
        let board = board
            .and_then(|it| [&it.model, &it.hostname].into_iter().find(|name| !name.is_empty()));
        let facts = boardperf_render::facts(profile).into_iter();
        let mut manifest = Manifest {
            title: text(self.title.or(board.map(String::as_str)).unwrap_or("Profile")),
            facts: facts.map(|(label, value)| (label, text(&value))).collect(),
            clock,
            cpus,
            threads: threads.list,
            events: (events.iter().zip(tables))
                .map(|(&event, table)| self.event(event, table.store(&mut blobs)))
                .collect(),
            listings: listings::Listings::new(self.timeline, &stacks, self.annotator, &mut blobs),
            stacks: stacks.store(self.timeline, &mut blobs),
            series: series::series(profile, clock, &mut blobs),
            losses: series::losses(profile, clock),
            states: states::States::new(profile, self.selection, clock, &mut blobs),
            marks: marks::Marks::new(profile, clock, &mut blobs),
        };
        if events.is_empty() {
            manifest.events.push(Event::unsampled(profile, &mut blobs));
        }
        blobs.add(serde_json::to_vec(&manifest)?);
        document::write(out, blobs)
    }

    fn event(&self, index: u32, samples: samples::Table) -> Event {
        let Timeline { profile, names, .. } = self.timeline;
        let event = &profile.events[index as usize];
        let tally = Tally::new(profile, index, self.selection, Split::NONE);
        let quality = Quality::new(profile, names, &tally);
        Event {
            name: text(&event.name),
            is_clock: event.is_clock,
            samples,
            lost_samples: quality.lost_samples,
            whole_stacks: quality.whole_stacks,
            named_frames: quality.named_frames,
            cpu_time: quality.cpu_time.map(|cpu| [cpu.sampled_seconds, cpu.consumed_seconds]),
            warnings: quality.warnings.iter().map(problem).collect(),
        }
    }
}

impl Event {
    /// The script always has an event in view, and `sched` samples none.
    fn unsampled(profile: &Profile, blobs: &mut Blobs) -> Self {
        let lost = profile.schedule.lost();
        let message = format!("{lost} scheduler events were lost; states are blank around them");
        let loss = (lost > 0).then(|| Problem::new(message));
        Self {
            name: "scheduler".into(),
            is_clock: false,
            samples: samples::Table::<columns::Column>::default().store(blobs),
            lost_samples: 0,
            whole_stacks: None,
            named_frames: None,
            cpu_time: None,
            warnings: profile.notes.iter().map(problem).chain(loss).collect(),
        }
    }
}

/// Control characters would be invisible in a browser, and some would reorder their neighbours.
fn text(text: &str) -> String {
    printable(text).into_owned()
}

fn problem(problem: &Problem) -> Problem {
    Problem {
        message: text(&problem.message),
        notes: problem.notes.iter().map(|note| text(note)).collect(),
        help: problem.help.as_deref().map(text),
    }
}
