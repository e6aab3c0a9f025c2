//! One kind of measurement within a job.

use std::sync::Arc;

use boardperf_tables::Catalog;
use boardperf_wire::{Board, Measurement, Nanoseconds, Problem};

use crate::access::Access;
use crate::counting;
use crate::fetch::Shelf;
use crate::outbox::Outbox;
use crate::sensors::Sensors;
use crate::stop::Stop;
use crate::target::Target;
use crate::{ddr, sampling};

/// What an instrument may draw on while it opens.
pub struct Context<'a> {
    pub board: &'a Board,
    pub catalog: &'a Catalog,
    pub target: &'a Arc<Target>,
    pub access: Access,
    pub outbox: &'a Outbox,
    pub shelf: &'a Shelf,
}

/// Opened with its events disabled, then driven on a thread of its own.
pub trait Instrument: Send {
    /// Passes the job's delay, if it has one.
    fn idle_until(&mut self, deadline: Nanoseconds, stop: &Stop) {
        stop.sleep_until(deadline);
    }

    /// Starts measuring. Without a delay this comes just before the command's `exec`.
    fn enable(&mut self) -> Result<(), Problem>;

    /// Measures until `stop`, and sends the last results. An error ends the whole job.
    fn run(self: Box<Self>, stop: &Stop, outbox: &Outbox) -> Result<RingMemory, Problem>;
}

/// Kernel memory that an instrument had mapped, which is reported apart from the agent's own.
#[derive(Debug, Clone, Copy, Default)]
pub struct RingMemory {
    pub mapped: u64,
    /// The part that the kernel counted in the agent's resident set.
    pub resident: u64,
}

pub fn open(measurement: &Measurement, context: &Context) -> Result<Box<dyn Instrument>, Problem> {
    Ok(match measurement {
        Measurement::Sampling(settings) => Box::new(sampling::Sampler::open(settings, context)?),
        Measurement::Counting(settings) => counting::open(settings, context)?,
        Measurement::Ddr(settings) => Box::new(ddr::Bandwidth::open(settings, context)?),
        Measurement::Marks => Box::new(crate::tracing::Marks::open(context)?),
        Measurement::Sensors(interval) => Box::new(Sensors::open(*interval)),
        Measurement::MemoryLoad(pattern) => Box::new(ddr::Load::open(*pattern, context.board)),
    })
}
