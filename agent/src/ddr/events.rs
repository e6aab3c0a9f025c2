//! The monitor's counters as perf events, on every controller at once.

use std::collections::HashMap;
use std::io;

use boardperf_ddr::{Count, Counters, Probe, Seconds};
use boardperf_tables::{Reach, Source};
use boardperf_wire::Problem;

use super::layout::Term;
use super::{Controller, Layout, seconds};
use crate::access;
use crate::sys::attr::{flag, read_format};
use crate::sys::{self, Attr, Event, Subject};

/// The number of events, the time enabled and the time running come before the counts.
const HEADER: usize = 3;
/// A counter that stops when full reads just below this.
const FULL: u64 = 1 << 32;
const NEARLY: u64 = 1 << 10;

pub struct Events {
    controller: Controller,
    layout: Layout,
    /// Pinned, so that neither rotation nor another program takes their counters.
    constant: Group,
    /// Opened on first use.
    roving: HashMap<Probe, Group>,
    running: Vec<Probe>,
}

/// Some probes' events, as one kernel group on each controller.
struct Group {
    kernel_groups: Vec<KernelGroup>,
    /// For each event, the index of its probe and what one count adds to it.
    factors: Vec<(usize, f64)>,
    /// For each probe, what has been read and not yet taken.
    counts: Vec<Count>,
    is_enabled: bool,
}

struct KernelGroup {
    /// The leader is first.
    events: Vec<Event>,
    previous: Vec<u64>,
    current: Vec<u64>,
}

impl Events {
    /// Starts the constant counters.
    pub fn open(controller: Controller, layout: Layout) -> Result<Self, Problem> {
        let mut constant = Group::open(&controller, &layout.constant, flag::PINNED)?;
        constant.switch(true)?;
        constant.skip()?;
        Ok(Self { controller, layout, constant, roving: HashMap::new(), running: Vec::new() })
    }

    pub fn cpu(&self) -> u32 {
        cpu(&self.controller.sources[0])
    }

    /// Some drivers reset every count when an event starts, and halt them all when one stops.
    fn restarts_together(&self) -> bool {
        self.controller.ddr.restarts_together == Some(true)
    }

    fn each_running(
        &mut self,
        mut act: impl FnMut(&mut Group) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        self.running
            .iter()
            .try_for_each(|probe| self.roving.get_mut(probe).map_or(Ok(()), &mut act))
    }
}

impl Counters for Events {
    type Error = Problem;

    fn now(&self) -> Seconds {
        seconds(sys::now())
    }

    fn poll(&mut self) -> Result<Vec<Count>, Problem> {
        if self.constant.is_enabled {
            self.constant.read()?;
        }
        Ok(self.constant.take())
    }

    fn start(&mut self, probes: &[Probe]) -> Result<(), Problem> {
        for &probe in probes {
            if !self.roving.contains_key(&probe) {
                let terms = self.layout.terms(&self.controller, probe).unwrap_or_default();
                self.roving.insert(probe, Group::open(&self.controller, &[(probe, terms)], 0)?);
            }
        }
        probes.clone_into(&mut self.running);
        let restarts = self.restarts_together();
        if restarts {
            if self.constant.is_enabled {
                self.constant.read()?;
            }
            self.constant.switch(true)?;
        }
        self.each_running(|group| group.switch(true))?;
        if restarts {
            self.constant.skip()?;
        }
        // Each probe that joined made the kernel restart the first, which counts from here on.
        if (restarts || probes.len() > 1)
            && let Some(first) = self.roving.get_mut(&probes[0])
        {
            first.skip()?;
        }
        Ok(())
    }

    fn peek(&mut self) -> Result<Count, Problem> {
        let Some(first) = self.running.first().and_then(|probe| self.roving.get_mut(probe)) else {
            return Ok(Count::default());
        };
        first.read()?;
        Ok(first.counts[0])
    }

    fn stop(&mut self) -> Result<Vec<Count>, Problem> {
        if self.restarts_together() {
            self.constant.read()?;
            self.each_running(Group::read)?;
            self.each_running(|group| group.switch(false))?;
            self.constant.switch(false)?;
        } else {
            self.each_running(|group| group.switch(false))?;
            self.each_running(Group::read)?;
        }
        let mut counts = Vec::new();
        self.each_running(|group| {
            counts.append(&mut group.take());
            Ok(())
        })?;
        Ok(counts)
    }
}

impl Group {
    fn open(
        controller: &Controller,
        probes: &[(Probe, Vec<Term>)],
        leader_flags: u64,
    ) -> Result<Self, Problem> {
        let terms = || {
            let probes = probes.iter().enumerate();
            probes.flat_map(|(index, (probe, terms))| {
                terms.iter().map(move |term| (index, *probe, term))
            })
        };
        let mut kernel_groups = Vec::new();
        for source in &controller.sources {
            let mut events = Vec::new();
            for (_, probe, term) in terms() {
                let encoding = term.encode(controller, source, probe)?;
                let [config, config1, config2] = encoding.config;
                let attr = Attr {
                    kind: encoding.type_id,
                    config,
                    config1,
                    config2,
                    read_format: read_format::GROUP
                        | read_format::TIME_ENABLED
                        | read_format::TIME_RUNNING,
                    flags: if events.is_empty() { flag::DISABLED | leader_flags } else { 0 },
                    ..Attr::default()
                };
                let event = Event::open(&attr, Subject::All, Some(cpu(source)), events.first());
                events.push(event.map_err(|error| refused(source, &term.event, &error))?);
            }
            let words = vec![0; HEADER + events.len()];
            if !events.is_empty() {
                kernel_groups.push(KernelGroup { events, previous: words.clone(), current: words });
            }
        }
        let factors = terms().map(|(index, _, term)| (index, term.factor)).collect();
        Ok(Self {
            kernel_groups,
            factors,
            counts: vec![Count::default(); probes.len()],
            is_enabled: false,
        })
    }

    fn switch(&mut self, on: bool) -> Result<(), Problem> {
        self.is_enabled = on;
        let mut leaders = self.kernel_groups.iter().map(|group| &group.events[0]);
        leaders
            .try_for_each(|leader| if on { leader.enable() } else { leader.disable() })
            .map_err(failed)
    }

    /// Leaves out what has been counted since the last read.
    fn skip(&mut self) -> Result<(), Problem> {
        self.kernel_groups.iter_mut().try_for_each(KernelGroup::read)
    }

    fn read(&mut self) -> Result<(), Problem> {
        self.skip()?;
        let readings: Vec<_> =
            self.kernel_groups.iter().map(|it| (&it.previous[..], &it.current[..])).collect();
        accumulate(&mut self.counts, &self.factors, &readings);
        Ok(())
    }

    fn take(&mut self) -> Vec<Count> {
        // The events of a difference are not read at the same instant.
        let taken = self.counts.iter_mut().map(std::mem::take);
        taken.map(|count| Count { amount: count.amount.max(0.0), ..count }).collect()
    }
}

impl KernelGroup {
    fn read(&mut self) -> Result<(), Problem> {
        std::mem::swap(&mut self.previous, &mut self.current);
        if self.events[0].read(&mut self.current).map_err(failed)?.is_empty() {
            return Err(Problem::new("another program holds the DDR counters")
                .help("end the other boardperf, or the perf that has pinned DDR events"));
        }
        Ok(())
    }
}

/// Adds what each controller counted between two of its readings.
fn accumulate(counts: &mut [Count], factors: &[(usize, f64)], readings: &[(&[u64], &[u64])]) {
    for (before, after) in readings {
        let time =
            |word: usize| seconds(after[word].saturating_sub(before[word])) / readings.len() as f64;
        for count in counts.iter_mut() {
            count.enabled += time(1);
            count.running += time(2);
        }
        for (&(probe, factor), (before, after)) in
            factors.iter().zip(before.iter().zip(*after).skip(HEADER))
        {
            let change = after.checked_sub(*before);
            counts[probe].amount += change.unwrap_or(0) as f64 * factor;
            counts[probe].spoiled |=
                change.is_none_or(|change| (FULL - NEARLY..=FULL).contains(&change));
        }
    }
}

fn cpu(source: &Source) -> u32 {
    match source.pmu.reach() {
        Reach::Uncore(cpus) => cpus.first().copied().unwrap_or(0),
        _ => 0,
    }
}

fn refused(source: &Source, event: &str, error: &io::Error) -> Problem {
    match error.kind() {
        io::ErrorKind::PermissionDenied => access::denied("count DDR traffic", 0),
        _ => Problem::new(format!("cannot count {}/{event}/: {error}", source.pmu.name()))
            .help("check that the board file names the right table for this PMU"),
    }
}

fn failed(error: io::Error) -> Problem {
    Problem::new(format!("cannot use the DDR counters: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: u64 = 1_000_000_000;

    fn counted(factor: f64, controllers: &[(u64, u64)]) -> Count {
        let words: Vec<_> = controllers
            .iter()
            .map(|&(before, after)| ([1, 0, 0, before], [1, SECOND, SECOND, after]))
            .collect();
        let readings: Vec<_> =
            words.iter().map(|(before, after)| (&before[..], &after[..])).collect();
        let mut counts = [Count::default()];
        accumulate(&mut counts, &[(0, factor)], &readings);
        counts[0]
    }

    #[test]
    fn two_controllers_add_up_over_one_time() {
        let count = counted(16.0, &[(0, 22748), (0, 24640)]);
        assert_eq!(count, Count { amount: 758_208.0, enabled: 1.0, running: 1.0, spoiled: false });
    }

    #[test]
    fn a_counter_that_is_full_or_runs_backwards_is_spoiled() {
        assert!(counted(1.0, &[(500, 500 + u64::from(u32::MAX))]).spoiled);
        assert!(counted(1.0, &[(500, 20)]).spoiled);
        assert!(!counted(1.0, &[(500, 3 << 31)]).spoiled);
    }
}
