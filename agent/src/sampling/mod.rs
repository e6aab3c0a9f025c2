//! Sampling.

mod choice;
mod rings;
mod sizing;

use boardperf_wire::{Problem, Sampling};

use crate::instrument::{Context, Instrument};

pub fn open(settings: &Sampling, context: &Context) -> Result<Box<dyn Instrument>, Problem> {
    choice::groups(settings, context)?;
    Err(Problem::new("this agent cannot sample"))
}
