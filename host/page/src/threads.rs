//! The threads as the timeline shows them: one track each, except that a crowd shares one.

use boardperf_profile::{Interner, Timeline};
use boardperf_wire::ThreadId;
use foldhash::HashMap;
use serde::Serialize;

use crate::text;

/// A crowd is at least this many threads of one name, each with at most this share of the samples.
const CROWD: usize = 8;
const SMALL_SHARE: f64 = 0.02;

#[derive(Serialize)]
pub struct Thread {
    name: String,
    /// `None` for a crowd.
    tid: Option<u32>,
    count: usize,
}

pub struct Threads {
    pub list: Vec<Thread>,
    indices: Vec<u32>,
}

impl Threads {
    pub fn new(timeline: &Timeline) -> Self {
        let all = &timeline.profile.threads;
        let mut samples = vec![0u64; all.len()];
        timeline.samples().for_each(|sample| samples[sample.thread.0 as usize] += 1);
        let small = samples.iter().sum::<u64>() as f64 * SMALL_SHARE;
        let sampled = || (0..all.len()).filter(|&id| samples[id] > 0);
        let is_small = |id: usize| samples[id] as f64 <= small && all[id].tid != 0;
        let mut crowds: HashMap<&str, usize> = HashMap::default();
        for id in sampled().filter(|&id| is_small(id)) {
            *crowds.entry(&all[id].comm).or_default() += 1;
        }

        let (mut tracks, mut list, mut indices) =
            (Interner::default(), Vec::new(), vec![0; all.len()]);
        for id in sampled() {
            let name = all[id].comm.as_str();
            let tid = (!is_small(id) || crowds[name] < CROWD).then_some(all[id].tid);
            indices[id] = tracks.intern((name, tid));
            list.resize_with(tracks.len(), || Thread { name: text(name), tid, count: 0 });
            list[indices[id] as usize].count += 1;
        }
        Self { list, indices }
    }

    /// Into `list`, for a thread that has samples.
    pub fn index(&self, thread: ThreadId) -> u32 {
        self.indices[thread.0 as usize]
    }
}
