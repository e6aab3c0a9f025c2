//! DDR bandwidth: joins the board's table and perf events to the logic in `boardperf_ddr`.
//!
//! ```text
//! Catalog -> Controller -> Layout -> Plan ---> Monitor -> Publisher -> frames
//!                 (who has which counter) '-> Events <-'
//! ```

mod controller;
mod events;
mod layout;
mod load;
mod masters;
mod publisher;
#[cfg(test)]
mod tests;

use std::thread;
use std::time::Duration;

use boardperf_ddr::{Counters, Monitor, Seconds};
use boardperf_wire::{DdrSettings, Nanoseconds, Problem};

use crate::instrument::{Context, Instrument, RingMemory};
use crate::outbox::Outbox;
use crate::stop::Stop;
use crate::sys;
use controller::Controller;
use events::Events;
use layout::Layout;
pub use load::Load;
use masters::Selection;
use publisher::Publisher;

/// Each block wakes the link and costs a packet, so short intervals travel together.
const LIVE_BATCH: Nanoseconds = 90_000_000;
const RECORDED_BATCH: Nanoseconds = 500_000_000;

pub struct Bandwidth {
    events: Events,
    publisher: Publisher,
    batch: Nanoseconds,
    monitor: Monitor,
}

impl Bandwidth {
    pub fn open(settings: &DdrSettings, context: &Context) -> Result<Self, Problem> {
        let controller = Controller::find(context.catalog)?;
        let selection = Selection::new(&controller, settings.masters.as_deref())?;
        let layout = Layout::new(&controller, &selection)?;
        let plan = layout.plan(&controller, &selection, settings, sys::now());
        let mut events = Events::open(controller.clone(), layout)?;
        if settings.masters.is_none()
            && let Err(reason) = controller.filter_or_reason()
        {
            context.outbox.note(Problem {
                message: format!("only the total is shown: {reason}"),
                ..reason
            })?;
        }
        Ok(Self {
            publisher: Publisher::new(&controller, selection, &plan),
            batch: if settings.is_live { LIVE_BATCH } else { RECORDED_BATCH },
            monitor: Monitor::survey(plan, &mut events, |events, deadline| {
                thread::sleep(Duration::from_secs_f64((deadline - events.now()).max(0.0)));
            })?,
            events,
        })
    }
}

impl Instrument for Bandwidth {
    fn enable(&mut self) -> Result<(), Problem> {
        self.monitor.start(&mut self.events)
    }

    fn run(mut self: Box<Self>, stop: &Stop, outbox: &Outbox) -> Result<RingMemory, Problem> {
        let mut monitor = self.monitor;
        // From any other CPU, each call would interrupt the one that owns the events.
        let _ = sys::run_only_on([self.events.cpu()]);
        let (mut frames, mut sent) = (Vec::new(), 0);
        while stop.sleep_until(nanoseconds(monitor.deadline()) + 1) {
            for interval in monitor.step(&mut self.events)? {
                self.publisher.publish(&interval, &mut frames);
            }
            if !frames.is_empty() && sys::now() - sent >= self.batch {
                outbox.emit(&std::mem::take(&mut frames))?;
                sent = sys::now();
            }
        }
        for interval in monitor.finish(&mut self.events)? {
            self.publisher.publish(&interval, &mut frames);
        }
        outbox.emit(&frames)?;
        Ok(RingMemory::default())
    }
}

fn seconds(time: Nanoseconds) -> Seconds {
    time as f64 / 1e9
}

fn nanoseconds(time: Seconds) -> Nanoseconds {
    (time * 1e9).ceil() as Nanoseconds
}
