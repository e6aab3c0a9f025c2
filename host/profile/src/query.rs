//! One question to a profile, and everything that a view needs to answer it.

use boardperf_wire::{Nanoseconds, Sample};

use crate::{
    CallTree, CodeFilter, Grain, Names, Profile, Quality, Reach, Selection, Split, Tally, Wanted,
};

#[derive(Debug, Clone, Default)]
pub struct Query {
    pub selection: Selection,
    pub code: CodeFilter,
    pub reach: Reach,
    pub wanted: Wanted,
}

/// The chosen samples of one event, added up.
pub struct Summary {
    pub tally: Tally,
    pub names: Names,
    /// By line if the query wants lines.
    pub tree: CallTree,
    pub quality: Quality,
}

/// The chosen samples of some events, one by one, for views with a time axis.
pub struct Timeline<'a> {
    pub profile: &'a Profile,
    pub names: Names,
    pub events: Vec<u32>,
    selection: &'a Selection,
    threads: Vec<bool>,
    stacks: Vec<bool>,
}

impl Query {
    pub fn summary(&self, profile: &Profile, event: u32, split: Split) -> Summary {
        let mut tally = Tally::new(profile, event, &self.selection, split);
        let names = Names::new(profile, tally.rows.iter().map(|row| row.stack), self.needs());
        let stacks = self.code.stacks(profile, &names, self.reach);
        tally.rows.retain(|row| stacks[row.stack.0 as usize]);
        let grain = if self.wanted.lines { Grain::Line } else { Grain::Function };
        let tree = CallTree::new(profile, &names, &tally, grain);
        Summary { quality: Quality::new(profile, &names, &tally), tally, names, tree }
    }

    pub fn timeline<'a>(&'a self, profile: &'a Profile, events: &[u32]) -> Timeline<'a> {
        let selection = &self.selection;
        let mut timeline = Timeline {
            profile,
            names: Names::default(),
            events: events.to_vec(),
            selection,
            threads: profile.threads.iter().map(|thread| selection.has_thread(thread)).collect(),
            stacks: vec![true; profile.nodes.len()],
        };
        let chosen = profile.samples.iter().filter(|sample| timeline.has(sample));
        timeline.names = Names::new(profile, chosen.map(|sample| sample.stack), self.needs());
        timeline.stacks = self.code.stacks(profile, &timeline.names, self.reach);
        timeline
    }

    fn needs(&self) -> Wanted {
        Wanted { lines: self.wanted.lines || !self.code.lines.is_empty(), ..self.wanted }
    }
}

impl Timeline<'_> {
    /// In time order.
    pub fn samples(&self) -> impl Iterator<Item = Sample> {
        self.rows().map(|(_, sample)| sample)
    }

    /// As [`Self::samples`], each with its row in the profile.
    pub fn rows(&self) -> impl Iterator<Item = (usize, Sample)> {
        let samples = &self.profile.samples;
        let rows = samples.rows_in_time_order().map(|row| (row, samples.get(row)));
        rows.filter(|(_, sample)| self.has(sample))
    }

    pub fn has_time(&self, time: Nanoseconds) -> bool {
        self.selection.times.as_ref().is_none_or(|times| times.contains(time))
    }

    pub fn is_empty(&self) -> bool {
        !self.profile.samples.iter().any(|sample| self.has(&sample))
    }

    fn has(&self, sample: &Sample) -> bool {
        self.events.contains(&sample.event)
            && self.threads[sample.thread.0 as usize]
            && self.stacks[sample.stack.0 as usize]
            && self.selection.has_time_and_cpu(sample)
    }
}
