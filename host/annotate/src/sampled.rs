//! Which functions the sampled instructions lie in.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use boardperf_profile::{Names, Profile, Weight};
use boardperf_wire::{ModuleId, NodeId};
use foldhash::HashMap;

/// In code with no known bounds, samples this close together are listed as one stretch.
const MAX_GAP: u64 = 256;
const LONGEST_INSTRUCTION: u64 = 15;

/// A function and the samples that fell in it, its callees aside.
#[derive(Debug, Clone)]
pub struct Sampled {
    /// The name that [`Names`] has for it.
    pub name: Arc<str>,
    pub module: ModuleId,
    /// Its offsets in the module.
    pub extent: Range<u64>,
    pub weight: Weight,
    pub by_offset: BTreeMap<u64, Weight>,
}

impl Sampled {
    /// Every function that is innermost on one of the stacks, heaviest first.
    pub fn all(
        profile: &Profile,
        names: &Names,
        stacks: impl IntoIterator<Item = (NodeId, Weight)>,
    ) -> Vec<Self> {
        let mut by_location: HashMap<_, Weight> = HashMap::default();
        for (stack, weight) in stacks {
            *by_location.entry(profile.node(stack).location).or_default() += weight;
        }
        let mut sampled: Vec<_> = by_location.into_iter().collect();
        sampled.sort_unstable_by_key(|&(id, _)| {
            (profile.location(id).module, profile.location(id).offset)
        });

        let mut functions: Vec<Self> = Vec::new();
        let mut known = HashMap::default();
        for (id, weight) in sampled {
            let Some(function) = names.outer_function(id) else { continue };
            let offset = profile.location(id).offset;
            let is_bounded = !function.extent.is_empty();
            let goes_on = |&index: &usize| {
                is_bounded || offset.saturating_sub(functions[index].extent.end) < MAX_GAP
            };
            let index = known.get(function).copied().filter(goes_on).unwrap_or(functions.len());
            if index == functions.len() {
                known.insert(function, index);
                functions.push(Self {
                    name: function.name.clone(),
                    module: function.module,
                    extent: if is_bounded { function.extent.clone() } else { offset..offset },
                    weight: Weight::default(),
                    by_offset: BTreeMap::new(),
                });
            }
            let sampled = &mut functions[index];
            sampled.weight += weight;
            sampled.by_offset.insert(offset, weight);
            if !is_bounded {
                sampled.extent.end = offset.saturating_add(LONGEST_INSTRUCTION + 1);
            }
        }
        functions.sort_by_key(|function| std::cmp::Reverse(function.weight));
        functions
    }
}
