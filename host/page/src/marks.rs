//! What applications wrote to `trace_marker`, in time order.

use boardperf_profile::{Interner, Profile};
use serde::Serialize;

use crate::clock::Clock;
use crate::columns::{Blobs, Stored};
use crate::text;

#[derive(Serialize)]
pub struct Marks {
    texts: Vec<String>,
    /// Ticks since the mark before.
    step: Stored,
    tid: Stored,
    /// Into `texts`.
    text: Stored,
}

impl Marks {
    pub fn new(profile: &Profile, clock: Clock, blobs: &mut Blobs) -> Self {
        let mut marks: Vec<_> = profile.marks.iter().filter(|mark| clock.has(mark.time)).collect();
        marks.sort_by_key(|mark| mark.time);
        let (mut texts, mut last) = (Interner::default(), 0);
        let ticks = marks.iter().map(|mark| clock.ticks(mark.time));
        Self {
            step: blobs.column(ticks.map(|time| time - std::mem::replace(&mut last, time))),
            tid: blobs.column(marks.iter().map(|mark| mark.tid)),
            text: blobs.column(marks.iter().map(|mark| texts.intern(mark.text.as_str()))),
            texts: texts.into_values().into_iter().map(text).collect(),
        }
    }
}
