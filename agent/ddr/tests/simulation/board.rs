//! A memory controller with one shared filter, and a kernel that rotates what asks for it.

use boardperf_ddr::*;

/// Moves its rates, which are means, during the first `duty` of every period.
#[derive(Debug, Clone, Copy)]
pub struct Master {
    pub id: u32,
    pub read: f64,
    pub write: f64,
    pub period: Seconds,
    pub duty: f64,
    pub phase: Seconds,
    pub awake: (Seconds, Seconds),
}

impl Master {
    pub fn steady(id: u32, read: f64, write: f64) -> Self {
        Self { id, read, write, period: 1.0, duty: 1.0, phase: 0.0, awake: (-2.0, 1e9) }
    }

    pub fn bursting(self, hertz: f64, duty: f64) -> Self {
        Self { period: 1.0 / hertz, duty, ..self }
    }

    pub fn moved(&self, direction: Direction, from: Seconds, to: Seconds) -> f64 {
        let busy_until = |time: Seconds| {
            let frames = (time.clamp(self.awake.0, self.awake.1) + self.phase) / self.period;
            (frames.floor() + (frames.rem_euclid(1.0) / self.duty).min(1.0)) * self.period
        };
        let rate = if direction == Direction::Read { self.read } else { self.write };
        rate * (busy_until(to) - busy_until(from))
    }
}

pub struct Board {
    pub masters: Vec<Master>,
    /// The mean delay of a wake-up.
    pub latency: Seconds,
    /// The share of wake-ups that come up to 20 ms later still.
    pub stalls: f64,
    /// What a byte adds to a filtered count.
    pub filtered_per_byte: f64,
    pub clock: f64,
    /// How many groups of another program rotate along with ours.
    pub rivals: usize,
    /// The share of tests in which a stall takes most of the first mask's time, and every burst.
    pub misses: f64,
    pub wake_ups: u32,
    pub rotations: u32,
    pub plan: Plan,
    now: Seconds,
    polled: Seconds,
    started: Seconds,
    probes: Vec<Probe>,
    random: fastrand::Rng,
}

/// The IDs of the i.MX8MP's masters.
pub fn ids() -> Vec<u32> {
    let blocks = [0..=0, 0x20..=0x20, 0x41..=0x41, 0x62..=0x66, 0x68..=0x71, 0x73..=0x76];
    blocks.into_iter().chain([0x78..=0x7a, 0x7c..=0x7e]).flatten().collect()
}

impl Board {
    pub fn new(masters: Vec<Master>, seed: u64) -> Self {
        let plan = Plan {
            directions: vec![Direction::Read, Direction::Write],
            masters: ids().into_iter().map(|id| Filter::Id { id, ignored: 0 }).collect(),
            constant: vec![
                Probe::Clock,
                Probe::Total(Direction::Read),
                Probe::Total(Direction::Write),
            ],
            shared_totals: Vec::new(),
            whole: Whole::Total,
            rotation: Some(0.004),
            interval: 1.0,
            hindsight: 0.0,
            peak: None,
            bytes_per_cycle: Some(16.0),
            silence_is_a_fault: false,
            seed,
        };
        Self {
            masters,
            latency: 0.000_3,
            stalls: 0.0,
            filtered_per_byte: 1.0,
            clock: 1e9,
            rivals: 0,
            misses: 0.0,
            wake_ups: 0,
            rotations: 0,
            plan,
            now: -1.0,
            polled: -1.0,
            started: 0.0,
            probes: Vec::new(),
            random: fastrand::Rng::with_seed(seed),
        }
    }

    /// Each interval, and when it was reported.
    pub fn run(&mut self, length: Seconds) -> Vec<(Interval, Seconds)> {
        let Ok(mut monitor) = Monitor::survey(self.plan.clone(), self, Self::sleep_until);
        self.now = -0.000_1;
        let Ok(()) = monitor.start(self);
        let mut intervals = Vec::new();
        while monitor.deadline() <= length {
            self.sleep_until(monitor.deadline());
            let Ok(complete) = monitor.step(self);
            intervals.extend(complete.into_iter().map(|interval| (interval, self.now)));
        }
        self.now = self.now.max(length);
        let Ok(rest) = monitor.finish(self);
        intervals.extend(rest.into_iter().map(|interval| (interval, self.now)));
        intervals
    }

    fn sleep_until(&mut self, deadline: Seconds) {
        self.now = self.now.max(deadline) - self.latency * (1.0 - self.random.f64()).ln();
        if self.random.f64() < self.stalls {
            self.now += 0.02 * self.random.f64();
        }
        self.wake_ups += 1;
    }

    pub fn amount(&self, probe: Probe, from: Seconds, to: Seconds) -> f64 {
        let moved = |filter: Filter, direction| -> f64 {
            let passes = |it: &&Master| filter.overlaps(Filter::Id { id: it.id, ignored: 0 });
            self.masters.iter().filter(passes).map(|it| it.moved(direction, from, to)).sum()
        };
        match probe {
            Probe::Clock => self.clock * (to - from),
            Probe::Total(direction) => moved(Filter::ANY_ID, direction),
            Probe::Filtered(filter, direction) => moved(filter, direction) * self.filtered_per_byte,
        }
    }

    /// The rotation timer keeps its own grid, and gives the counter to the next group at each tick.
    fn counts(&mut self) -> Vec<Count> {
        let enabled = self.now - self.started;
        let mut counts = vec![Count { enabled, ..Count::default() }; self.probes.len()];
        let groups = self.probes.len() + self.rivals;
        let slice = self.plan.rotation.filter(|_| groups > 1).unwrap_or(1e9);
        let mut from = self.started;
        for tick in 0.. {
            let to = (((self.started / slice).floor() + 1.0 + tick as f64) * slice).min(self.now);
            if let Some(count) = counts.get_mut(tick % groups) {
                count.amount += self.amount(self.probes[tick % groups], from, to);
                count.running += to - from;
            }
            if to >= self.now {
                break;
            }
            from = to;
            self.rotations += 1;
        }
        counts
    }
}

impl Counters for Board {
    type Error = !;

    fn now(&self) -> Seconds {
        self.now
    }

    fn poll(&mut self) -> Result<Vec<Count>, !> {
        let from = std::mem::replace(&mut self.polled, self.now);
        let length = self.now - from;
        let count = |probe: &Probe| {
            let amount = self.amount(*probe, from, self.now);
            let spoiled = amount >= f64::from(u32::MAX);
            Count { amount: amount.min(u32::MAX.into()), enabled: length, running: length, spoiled }
        };
        Ok(self.plan.constant.iter().map(count).collect())
    }

    fn start(&mut self, probes: &[Probe]) -> Result<(), !> {
        assert!(probes.len() == 1 || self.plan.rotation.is_some(), "this driver cannot rotate");
        self.now += 0.000_1;
        (self.probes, self.started) = (probes.to_vec(), self.now);
        Ok(())
    }

    fn peek(&mut self) -> Result<Count, !> {
        Ok(self.counts()[0])
    }

    fn stop(&mut self) -> Result<Vec<Count>, !> {
        let mut counts = self.counts();
        if counts.len() > 1 && self.random.f64() < self.misses {
            counts[0] = Count { amount: 0.0, running: counts[0].running / 3.0, ..counts[0] };
        }
        Ok(counts)
    }
}
