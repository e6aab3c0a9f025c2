//! Packs sets of events that must be counted together into as few groups as the counters allow.

/// Indices into [`Rules::demands`], each once.
#[derive(Debug, Clone, Default)]
pub struct Set(Vec<usize>);

impl Set {
    pub fn iter(&self) -> impl Iterator<Item = usize> + Clone {
        self.0.iter().copied()
    }

    pub fn extend(&mut self, events: impl Iterator<Item = usize>) {
        for event in events {
            if !self.0.contains(&event) {
                self.0.push(event);
            }
        }
    }

    pub fn is_subset(&self, other: &Self) -> bool {
        self.beyond(other).next().is_none()
    }

    fn beyond(&self, other: &Self) -> impl Iterator<Item = usize> + Clone {
        self.iter().filter(|event| !other.0.contains(event))
    }
}

/// How many placements the search tries once it has a first answer. Sets that users ask for are
/// settled well within it; all of a core's metrics at once get the best found by then.
const SEARCH_BUDGET: usize = 4000;

/// What one event asks of its PMU.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Demand {
    /// A bit for each counter that can count it; 0 if it needs none.
    pub counters: u64,
    /// Events that have one can share a group only if theirs are equal.
    pub filter: Option<[u64; 2]>,
}

#[derive(Debug, Default)]
pub struct Rules {
    pub demands: Vec<Demand>,
    /// The counters of which another user holds one; 0 if there is none.
    pub reserved: u64,
}

impl Rules {
    /// Whether these events can all be counted at once.
    pub fn fits(&self, events: impl Iterator<Item = usize> + Clone) -> bool {
        let demands = events.map(|event| self.demands[event]);
        let mut filters = demands.clone().filter_map(|demand| demand.filter);
        let first = filters.next();
        let wishes = demands.map(|demand| demand.counters).chain([self.reserved]);
        let mut holders = [0; 64];
        filters.all(|filter| Some(filter) == first)
            && wishes.filter(|&wish| wish != 0).all(|wish| seat(wish, &mut holders, &mut 0))
    }

    /// Each of `sets` is within one of the groups returned.
    pub fn pack(&self, sets: &[Set]) -> Vec<Set> {
        let mut by_size: Vec<_> =
            sets.iter().map(|set| usize::MAX - set.0.len()).zip(0..).collect();
        by_size.sort_unstable();
        let mut largest: Vec<&Set> = Vec::new();
        for set in by_size.into_iter().map(|(_, index): (_, usize)| &sets[index]) {
            if !largest.iter().any(|other| set.is_subset(other)) {
                largest.push(set);
            }
        }
        let mut search = Search { rules: self, best: None, budget: SEARCH_BUDGET };
        search.place(&largest, &mut Vec::new());
        search.best.unwrap_or_default()
    }
}

/// Finds a counter among `wish`, moving others on if need be: one step of bipartite matching.
/// `holders` has the wish of each counter's event.
fn seat(wish: u64, holders: &mut [u64; 64], tried: &mut u64) -> bool {
    while wish & !*tried != 0 {
        let counter = (wish & !*tried).trailing_zeros() as usize;
        *tried |= 1 << counter;
        if holders[counter] == 0 || seat(holders[counter], holders, tried) {
            holders[counter] = wish;
            return true;
        }
    }
    false
}

/// Branch and bound. The first descent is the greedy answer: each set joins the group to which
/// it adds least.
struct Search<'a> {
    rules: &'a Rules,
    best: Option<Vec<Set>>,
    budget: usize,
}

impl Search<'_> {
    fn place(&mut self, sets: &[&Set], groups: &mut Vec<Set>) {
        if let Some(best) = &self.best {
            if groups.len() >= best.len() || self.budget == 0 {
                return;
            }
            self.budget -= 1;
        }
        let Some((&set, rest)) = sets.split_first() else {
            self.best = Some(groups.clone());
            return;
        };
        let roomy = (0..groups.len())
            .filter(|&i| self.rules.fits(groups[i].iter().chain(set.beyond(&groups[i]))));
        let mut choices: Vec<_> = roomy.map(|i| (set.beyond(&groups[i]).count(), i)).collect();
        choices.sort_unstable();
        for (added, index) in choices {
            let before = groups[index].0.len();
            groups[index].extend(set.iter());
            self.place(rest, groups);
            groups[index].0.truncate(before);
            // Nothing beats a place that costs nothing.
            if added == 0 {
                return;
            }
        }
        groups.push(set.clone());
        self.place(rest, groups);
        groups.pop();
    }
}
