//! Decides when to test the idle masters, and how many masks share a turn.

use crate::schedule::{Turn, TurnKind};
use crate::search::{NodeId, Search};
use crate::stream::{State, Stream};
use crate::{Direction, Plan, Probe, Seconds};

/// Longer than the pause between two frames at 25 Hz.
const TEST: Seconds = 0.032;
/// How long a mask looks away while others have their slice. The first is shorter than a quarter
/// of a frame at 60 Hz and cannot miss one. The second may, and takes fewer wake-ups.
const URGENT_BLINK: Seconds = 0.004;
const ROUTINE_BLINK: Seconds = 0.008;
/// The time in which every idle master is tested, if a third of the time is enough for that.
const SWEEP: Seconds = 0.6;
/// Long enough to catch a master that works a few times a second, such as an NPU.
const STAKEOUT: Seconds = 0.35;
/// Traffic from an ID without a name stays unexplained, so stakeouts for it become rare.
const STAKEOUT_PAUSE: std::ops::RangeInclusive<Seconds> = 0.4..=30.0;

#[derive(Debug)]
pub struct Lookout {
    /// A search's masters are indices of streams.
    searches: Vec<(Direction, Search)>,
    rotation: Option<Seconds>,
    /// Busy masters lose by every moment that they are not watched.
    pub is_short_of_time: bool,
    test_due: Seconds,
    /// The search whose idle masters are all to be watched at once.
    stakeout: Option<usize>,
    stakeout_allowed: Seconds,
    stakeout_pause: Seconds,
}

/// Some idle masters in one direction.
#[derive(Debug, Clone, Copy)]
pub struct Mask {
    search: usize,
    node: NodeId,
}

impl Lookout {
    pub fn new(plan: &Plan, streams: &[Stream], now: Seconds) -> Self {
        let search = |&direction| {
            let idle = streams.iter().enumerate().filter(|(_, stream)| stream.state == State::Idle);
            let idle: Vec<_> = idle
                .filter_map(|(index, stream)| match stream.probe {
                    Probe::Filtered(filter, d) if d == direction => Some((index, filter)),
                    _ => None,
                })
                .collect();
            (!idle.is_empty()).then(|| (direction, Search::new(idle)))
        };
        let mut lookout = Self {
            searches: plan.directions.iter().filter_map(search).collect(),
            rotation: plan.rotation,
            is_short_of_time: false,
            test_due: now,
            stakeout: None,
            stakeout_allowed: now,
            stakeout_pause: *STAKEOUT_PAUSE.start(),
        };
        plan.directions.iter().for_each(|direction| lookout.surged(*direction, streams, now));
        lookout
    }

    /// A total has risen: test all idle masters before anything else.
    pub fn surged(&mut self, direction: Direction, streams: &[Stream], now: Seconds) {
        for (_, search) in self.searches.iter_mut().filter(|(d, _)| *d == direction) {
            search.sweep(now, &is_busy(streams));
            search.hurry();
        }
    }

    /// Arranges to watch all idle masters at once for a while, unless that was done too recently.
    pub fn stake_out(&mut self, direction: Direction, now: Seconds) -> bool {
        let is_allowed = self.rotation.is_some() && now >= self.stakeout_allowed;
        if is_allowed {
            self.stakeout = self.searches.iter().position(|(d, _)| *d == direction);
            self.stakeout_allowed = now + self.stakeout_pause;
            self.stakeout_pause = (2.0 * self.stakeout_pause).min(*STAKEOUT_PAUSE.end());
        }
        is_allowed
    }

    pub fn is_urgent(&self) -> bool {
        self.searches.iter().any(|(_, search)| search.is_urgent())
    }

    pub fn is_due(&self, now: Seconds) -> bool {
        self.is_urgent() || self.stakeout.is_some() || now >= self.test_due
    }

    /// How much of the time routine tests take.
    pub fn share_of_time(&self) -> f64 {
        let masks: usize = self.searches.iter().map(|(_, search)| search.sweep_size()).sum();
        let tests = masks.div_ceil(self.masks_at_once(ROUTINE_BLINK)).max(1);
        (tests as f64 * TEST / SWEEP).min(if self.is_short_of_time { 0.1 } else { 1.0 / 3.0 })
    }

    /// `None` if no master is idle.
    pub fn test(
        &mut self,
        streams: &[Stream],
        now: Seconds,
        random: &mut fastrand::Rng,
    ) -> Option<Turn> {
        let is_urgent = self.is_urgent();
        let (masks, length) = match self.stakeout.take_if(|_| !is_urgent) {
            Some(search) => {
                let busy = is_busy(streams);
                let nodes = self.searches[search].1.idle_leaves(&busy);
                (nodes.map(|node| Mask { search, node }).collect(), STAKEOUT)
            }
            None => (self.next_masks(streams, now), TEST),
        };
        let pause = TEST / self.share_of_time() * (0.5 + random.f64());
        self.test_due = self.test_due.clamp(now - 4.0 * TEST, now) + pause;

        let probe = |mask: &Mask| {
            let (direction, search) = &self.searches[mask.search];
            Some(Probe::Filtered(search.filter(mask.node)?, *direction))
        };
        let probes: Vec<_> = masks.iter().map(probe).collect::<Option<_>>()?;
        (!probes.is_empty()).then_some(Turn {
            kind: TurnKind::Test(masks),
            probes,
            length,
            is_urgent,
        })
    }

    pub fn streams(&self, mask: Mask) -> &[usize] {
        self.searches[mask.search].1.masters(mask.node)
    }

    pub fn repeat(&mut self, mask: Mask) {
        self.searches[mask.search].1.put_first(mask.node);
    }

    /// Notes that a mask counted something. Returns its stream, if it has only one.
    pub fn hit(&mut self, mask: Mask, streams: &[Stream], now: Seconds) -> Option<usize> {
        self.searches[mask.search].1.hit(mask.node, now, &is_busy(streams))
    }

    /// Notes that a stream is no longer idle.
    pub fn exclude(&mut self, streams: &[Stream], now: Seconds) {
        self.stakeout_pause = *STAKEOUT_PAUSE.start();
        for (_, search) in &mut self.searches {
            search.exclude(now, &is_busy(streams));
        }
    }

    fn next_masks(&mut self, streams: &[Stream], now: Seconds) -> Vec<Mask> {
        let at_once =
            self.masks_at_once(if self.is_urgent() { URGENT_BLINK } else { ROUTINE_BLINK });
        if self.searches.iter().all(|(_, search)| search.is_between_sweeps()) {
            self.searches.iter_mut().for_each(|(_, search)| search.sweep(now, &is_busy(streams)));
        }
        let mut masks = Vec::new();
        for urgent_only in [true, false] {
            for (index, (_, search)) in self.searches.iter_mut().enumerate() {
                while masks.len() < at_once
                    && (search.is_urgent() || !urgent_only)
                    && let Some(node) = search.next()
                {
                    masks.push(Mask { search: index, node });
                }
            }
        }
        masks
    }

    fn masks_at_once(&self, blink: Seconds) -> usize {
        1 + self.rotation.map_or(0, |slice| (blink * 1.01 / slice) as usize)
    }
}

fn is_busy(streams: &[Stream]) -> impl Fn(usize) -> bool {
    |stream| streams[stream].state != State::Idle
}
