//! Counting: opens the events and metrics, and sends what the counters gain in each interval.
//! The host scales and evaluates, with `boardperf_counts`.

mod choice;
mod open;
mod places;

use std::io;
use std::mem;

use boardperf_wire::{Counting, Counts, Interval, Message, Nanoseconds, Problem};

use crate::instrument::{Context, Instrument, RingMemory};
use crate::outbox::Outbox;
use crate::stop::Stop;
use crate::sys;

/// Waking the link costs several times more than reading the counters, so short intervals wait
/// up to this long for company.
const BATCH_TIME: Nanoseconds = 200_000_000;
/// While this much waits for the link, intervals grow longer and memory does not.
const MAX_BACKLOG_BYTES: usize = 4 << 20;
const MAX_BATCH_WORDS: usize = 64 << 10;

pub fn open(settings: &Counting, context: &Context) -> Result<Box<dyn Instrument>, Problem> {
    let choice = choice::choose(settings, context)?;
    let (layout, groups) = open::open(choice, settings, context)?;
    let encoded = layout.encode().map_err(|error| Problem::new(error.to_string()))?;
    context.outbox.send(Message::Counts(Counts::Layout(encoded)));
    Ok(Box::new(Counters { groups, interval: settings.interval, last_read: 0 }))
}

struct Counters {
    /// One for each slot of the layout.
    groups: Vec<Group>,
    interval: Option<Nanoseconds>,
    last_read: Nanoseconds,
}

struct Group {
    /// The leader first.
    events: Vec<sys::Event>,
    starts_itself: bool,
    /// The slot's words as they were last read.
    totals: Vec<u64>,
}

impl Instrument for Counters {
    fn enable(&mut self) -> Result<(), Problem> {
        self.last_read = sys::now();
        let mut by_hand = self.groups.iter().filter(|group| !group.starts_itself);
        by_hand
            .try_for_each(|group| group.events[0].enable())
            .map_err(|error| Problem::new(format!("cannot start the counters: {error}")))
    }

    /// The counters are never disabled: on i.MX, stopping the DDR cycle counter halts the others.
    fn run(mut self: Box<Self>, stop: &Stop, outbox: &Outbox) -> Result<RingMemory, Problem> {
        let (origin, interval) = (self.last_read, self.interval.unwrap_or(u64::MAX).max(1));
        let (mut batch, mut buffer) = (Vec::new(), Vec::new());
        loop {
            // On a fixed grid, so that lateness does not add up.
            let passed = (sys::now() - origin) / interval;
            let running = stop.sleep_until(origin.saturating_add((passed + 1) * interval));
            if running && outbox.backlog() > MAX_BACKLOG_BYTES {
                continue;
            }
            batch.push(self.read(&mut buffer)?);
            let span = (self.last_read - batch[0].start).saturating_add(interval);
            if !running || span > BATCH_TIME || batch.len() * batch[0].words.len() > MAX_BATCH_WORDS
            {
                outbox.send(Message::Counts(Counts::Intervals(mem::take(&mut batch))));
            }
            if !running {
                return Ok(RingMemory::default());
            }
        }
    }
}

impl Counters {
    fn read(&mut self, buffer: &mut Vec<u64>) -> Result<Interval, Problem> {
        let end = sys::now();
        let mut words = Vec::with_capacity(self.groups.iter().map(|it| it.totals.len()).sum());
        for group in &mut self.groups {
            let now = read_group(&group.events, buffer)
                .map_err(|error| Problem::new(format!("cannot read the counters: {error}")))?;
            let Some((_, now)) = now.split_first() else {
                // A pinned group that lost its counter gives nothing: it was due and did not run.
                words.push(end - self.last_read);
                words.extend(std::iter::repeat_n(0, group.totals.len() - 1));
                continue;
            };
            for (total, &now) in group.totals.iter_mut().zip(now) {
                words.push(now.saturating_sub(mem::replace(total, now.max(*total))));
            }
        }
        Ok(Interval { start: mem::replace(&mut self.last_read, end), end, words })
    }
}

/// The number of members, time enabled, time running, and each member's count.
fn read_group<'a>(events: &[sys::Event], buffer: &'a mut Vec<u64>) -> io::Result<&'a [u64]> {
    buffer.resize(3 + events.len(), 0);
    // The kernel refuses while an exiting child's copy of the group is half taken apart.
    let mut patience = 200;
    let length = loop {
        match events[0].read(buffer) {
            Err(error) if error.raw_os_error() == Some(libc::ECHILD) && patience > 0 => {
                patience -= 1;
                std::thread::sleep(std::time::Duration::from_millis(1));
            }
            read => break read?.len(),
        }
    };
    Ok(&buffer[..length])
}
