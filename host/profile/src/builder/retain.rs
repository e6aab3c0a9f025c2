//! Forgetting samples, so that a live view can run for ever in bounded memory.

use std::ops::Range;

use boardperf_wire::{Caller, LocationId, Nanoseconds, Node, NodeId, Sample, ThreadId};

use super::Builder;

impl Builder {
    /// Drops the samples and losses at other times, and all that only they used. Modules keep
    /// their IDs; threads, locations and nodes get new ones.
    pub fn retain(&mut self, times: &Range<Nanoseconds>) {
        let Self { profile, epoch, .. } = self;
        let is_kept = |sample: &Sample| times.contains(&sample.time);
        let mut samples: Vec<_> = profile.samples.iter().filter(is_kept).collect();
        profile.losses.retain(|loss| times.contains(&loss.time));

        // Later samples may use anything that the current epoch has stated.
        let mut is_used = vec![false; profile.nodes.len()];
        let stacks = samples.iter().map(|sample| sample.stack).chain(epoch.nodes.iter().copied());
        stacks.for_each(|stack| is_used[stack.0 as usize] = true);
        for (id, node) in profile.nodes.iter().enumerate().rev() {
            if let Caller::Node(caller) = node.caller {
                is_used[caller.0 as usize] |= is_used[id];
            }
        }

        let (threads, locations) =
            (std::mem::take(&mut profile.threads), std::mem::take(&mut profile.locations));
        let mut move_location =
            |id: LocationId| LocationId(profile.locations.intern(locations[id.0 as usize]));
        let mut moved = vec![NodeId(0); is_used.len()];
        for (id, node) in
            std::mem::take(&mut profile.nodes).iter().enumerate().filter(|(id, _)| is_used[*id])
        {
            let caller = match node.caller {
                Caller::Node(caller) => Caller::Node(moved[caller.0 as usize]),
                outermost => outermost,
            };
            moved[id] = NodeId(
                profile.nodes.intern(Node { caller, location: move_location(node.location) }),
            );
        }
        epoch.locations.iter_mut().for_each(|id| *id = move_location(*id));
        for id in samples.iter_mut().map(|sample| &mut sample.stack).chain(&mut epoch.nodes) {
            *id = moved[id.0 as usize];
        }
        let mut moved = vec![None; threads.len()];
        for id in samples.iter_mut().map(|sample| &mut sample.thread).chain(&mut epoch.threads) {
            let old = id.0 as usize;
            *id = *moved[old]
                .get_or_insert_with(|| ThreadId(profile.threads.intern(threads[old].clone())));
        }
        profile.samples = Default::default();
        profile.samples.extend(&samples);
    }
}

#[cfg(test)]
mod tests {
    use boardperf_symbols::Search;
    use boardperf_wire::{Frame, Samples};

    use super::*;
    use crate::{Query, Sketch, Split};

    #[test]
    fn a_sliding_window_holds_only_what_it_needs_and_its_epoch_goes_on() {
        let mut builder = Builder::new(Search::default());
        for round in 0..50 {
            let mut sketch = Sketch::default();
            sketch.thread.tid = round;
            sketch.add(1, &[&format!("lib{round}.so!main"), "old"]).add(2, &["new"]);
            sketch.frames().into_iter().for_each(|frame| builder.add(frame).unwrap());
            let is_last = round == 49;
            builder.retain(&if is_last { 1_001_000_000..u64::MAX } else { 0..0 });
        }
        let profile = builder.profile();
        assert_eq!((profile.samples.len(), profile.threads.len()), (2, 1));
        assert_eq!((profile.nodes.len(), profile.locations.len()), (3, 3));

        let late = Sample { thread: ThreadId(0), stack: NodeId(1), ..profile.samples.get(0) };
        let batch =
            Samples { first_location: 3, first_node: 3, samples: vec![late], ..<_>::default() };
        builder.add(Frame::Samples(batch.pack())).unwrap();
        let summary = Query::default().summary(builder.profile(), 0, Split::NONE);
        let nodes = summary.tree.walk().map(|(id, _)| summary.tree.node(id));
        let found = nodes.map(|node| {
            format!("{} {}", summary.tree.name(node.label, &summary.names), node.total.samples)
        });
        assert_eq!(found.collect::<Vec<_>>(), ["all 3", "new 2", "main 1", "old 1"]);
    }
}
