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
