//! The stacks with which threads leave their CPUs, within a budget.
//!
//! The length of every wait comes from the scheduler's steps, so only its stack is in question.
//! A quiet thread gives one at each switch. A thread that switches too often for that gives one
//! in so many, and the host shares its other waits among those. The kernel's own frequency mode
//! will not do: after one burst it stays at a long period, and misses the rare long waits.

use std::collections::HashMap;
use std::io;

use boardperf_wire::{Nanoseconds, Problem, Rate, Sampling};
use foldhash::fast::FixedState;

use super::{cannot_follow, tracepoint_attr};
use crate::instrument::Context;
use crate::procfs;
use crate::sampling::attrs;
use crate::sampling::opened::Sources;
use crate::sampling::rings::{Carries, Rings};
use crate::sys::{Attr, Event, Subject};
use crate::target::Watched;

const WINDOW: Nanoseconds = 100_000_000;
/// Switches in a window that make a followed thread busy, and any other.
const BUSY: u32 = 250;
const BUSY_STRANGER: u32 = 20;
/// With more stacks than this in a window from quiet threads, all count as strangers do.
const QUIET_BUDGET: u32 = 800;
/// The stacks of all busy threads in a window.
const BUSY_BUDGET: u32 = 100;
/// Primes, so that no loop of a few waits falls into step with the sampling.
const PERIODS: [u32; 7] = [7, 31, 61, 127, 251, 509, 1021];
/// A filter must fit in a page.
const MAX_BUSY: usize = 150;

pub struct BlockedStacks {
    /// The number of their event in the capture.
    event: u32,
    attr: Attr,
    cpus: Vec<u32>,
    events: Vec<Event>,
    ids: [Vec<u64>; 2],
    enabled: bool,
    window_began: Nanoseconds,
    /// In this window, with whether the thread is followed.
    switches: HashMap<u32, (u32, bool), FixedState>,
    quiet_switches: u32,
    busy: Vec<(u32, bool)>,
    period: u32,
    /// No followed thread has had a lower ID. It rules out all that ran before the command.
    lowest_tid: u32,
    /// The name of the agent's threads, which switch often while it starts.
    own_name: String,
    is_stale: bool,
}

impl BlockedStacks {
    pub fn new(event: u32, settings: &Sampling, context: &Context) -> Result<Self, Problem> {
        let attr = tracepoint_attr("sched", "sched_switch", context)?;
        Ok(Self {
            event,
            attr: attrs::sampling(attr, Rate::Period(1), settings, context.board.arch),
            cpus: context.target.cpus.clone(),
            events: Vec::new(),
            ids: Default::default(),
            enabled: false,
            window_began: 0,
            switches: HashMap::default(),
            quiet_switches: 0,
            busy: Vec::new(),
            period: PERIODS[3],
            lowest_tid: match &context.target.watched {
                Watched::Command(pid) => *pid,
                _ => 1,
            },
            own_name: procfs::text("/proc/self/comm").unwrap_or_default().trim().replace('"', ""),
            is_stale: true,
        })
    }

    pub fn set_enabled(&mut self, on: bool) -> io::Result<()> {
        self.enabled = on;
        self.events.iter().try_for_each(if on { Event::enable } else { Event::disable })
    }

    /// For when a CPU has come back, without its events.
    pub fn reopen_soon(&mut self) {
        self.is_stale = true;
    }

    pub fn count_switch(&mut self, time: Nanoseconds, tid: u32, followed: bool) {
        if time >= self.window_began + WINDOW {
            self.close_window();
            self.window_began = time;
        }
        if followed && tid < self.lowest_tid {
            (self.lowest_tid, self.is_stale) = (1, true);
        }
        let (count, _) = self.switches.entry(tid).or_insert((0, followed));
        *count += 1;
        if tid < self.lowest_tid || self.busy.iter().any(|busy| busy.0 == tid) {
            return;
        }
        self.quiet_switches += 1;
        let has_leeway = followed && self.quiet_switches < QUIET_BUDGET;
        if *count >= if has_leeway { BUSY } else { BUSY_STRANGER } && self.busy.len() < MAX_BUSY {
            self.busy.push((tid, followed));
            self.is_stale = true;
        }
    }

    fn close_window(&mut self) {
        let count = |tid| self.switches.get(&tid).map_or(0, |entry| entry.0);
        let were_busy = self.busy.len();
        self.busy.retain(|&(tid, _)| count(tid) >= BUSY_STRANGER / 2);
        let followed = self.busy.iter().filter(|busy| busy.1);
        let wanted = followed.map(|busy| count(busy.0)).sum::<u32>() / BUSY_BUDGET;
        let period = PERIODS.into_iter().find(|&period| period >= wanted).unwrap_or(PERIODS[6]);
        self.is_stale |= self.busy.len() != were_busy || (wanted > 0 && period != self.period);
        self.period = if wanted > 0 { period } else { self.period };
        self.switches.clear();
        self.quiet_switches = 0;
    }

    /// Opens the events anew if the busy threads have changed, since a filter can be set only once.
    pub fn adapt(&mut self, rings: &mut Rings, sources: &mut Sources) -> Result<(), Problem> {
        if !std::mem::take(&mut self.is_stale) {
            return Ok(());
        }
        let mut quiet = format!("prev_pid>={}&&prev_comm!=\"{}\"", self.lowest_tid, self.own_name);
        let mut busy = "prev_pid<0".to_owned();
        for &(tid, followed) in &self.busy {
            quiet += &format!("&&prev_pid!={tid}");
            busy.extend(followed.then(|| format!("||prev_pid=={tid}")));
        }
        let (mut events, mut ids) = (Vec::new(), Vec::new());
        for (filter, period) in [(quiet, 1), (busy, self.period)] {
            let attr = Attr { sample_period: period.into(), ..self.attr };
            for &cpu in &self.cpus {
                // A CPU may have gone offline since the start.
                let event = match Event::open(&attr, Subject::All, Some(cpu), None) {
                    Err(_) if self.enabled => continue,
                    opened => opened.map_err(cannot_follow)?,
                };
                let mut connect = || {
                    event.set_filter(&filter)?;
                    event.write_to(rings.owner(cpu, Carries::Samples)?)?;
                    event.id()
                };
                ids.push(connect().map_err(cannot_follow)?);
                events.push(event);
            }
        }
        // Records of the events being replaced may still wait in the rings; older ones do not.
        self.ids.swap(0, 1);
        sources.extend(ids.iter().map(|&id| (id, (self.event, attrs::layout(&self.attr)))));
        std::mem::replace(&mut self.ids[0], ids).iter().for_each(|id| _ = sources.remove(id));
        let _replaced = std::mem::replace(&mut self.events, events);
        self.set_enabled(self.enabled).map_err(cannot_follow)
    }
}
