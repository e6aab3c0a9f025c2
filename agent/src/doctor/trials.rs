//! Counts and samples for real, on each CPU: a PMU can open and still be dead or miswired.

use std::thread;

use boardperf_tables::{Catalog, Encoding, Event};
use boardperf_wire::{Board, Finding, Problem, format_cpu_list};

use crate::access::Access;
use crate::events;
use crate::sampling::choice::{reaches, try_encoding};
use crate::sys::{self, Subject};

type Attempt = fn(&Event, &Encoding, Vec<u32>, Access) -> Result<(), Problem>;

pub fn run(board: &Board, catalog: &Catalog, access: Access) -> Result<Vec<Finding>, Problem> {
    let clock = catalog.resolve("cpu-clock")?.remove(0).events.remove(0);
    let cycles = catalog.resolve("cycles")?.remove(0).events.remove(0);
    let has_pmu = super::hardware::has_core_pmu(catalog);
    let cpus = &board.online_cpus;
    let judge = |topic, success: &str, attempt: Attempt| {
        let trial = |event: &Event, cpu| {
            let encoding = event.encodings.iter().find(|encoding| reaches(encoding, cpu));
            let lacking = || Problem::new("no PMU counts cycles").help("see `core PMU` above");
            attempt(event, encoding.ok_or_else(lacking)?, vec![cpu], access)
        };
        if let Err(problem) = trial(&clock, cpus[0]) {
            return Finding::broken(topic, problem);
        }
        if !has_pmu {
            return Finding::fine(topic, format!("cpu-clock {success}; cycles need a core PMU"));
        }
        let failures = cpus.iter().filter_map(|&cpu| Some((cpu, trial(&cycles, cpu).err()?)));
        let (failed, problems): (Vec<_>, Vec<_>) = failures.unzip();
        match problems.into_iter().next() {
            None => {
                Finding::fine(topic, format!("cycles {success} on CPU {}", format_cpu_list(cpus)))
            }
            Some(problem) => {
                let note =
                    format!("that is on CPU {}; cpu-clock {success}", format_cpu_list(&failed));
                Finding::limited(topic, problem.note(note))
            }
        }
    };
    Ok(vec![
        judge("counting", "advanced", try_counting),
        judge("sampling", "gave a sample", try_encoding),
    ])
}

/// Passes on a CPU that the agent may not run on.
fn try_counting(
    event: &Event,
    encoding: &Encoding,
    cpus: Vec<u32>,
    access: Access,
) -> Result<(), Problem> {
    let attr = events::attr(event, encoding, access, true);
    let trial = move || {
        if sys::run_only_on(cpus).is_err() {
            return Ok(true);
        }
        let counter = sys::Event::open(&attr, Subject::Task(0), None, None)?;
        counter.enable()?;
        // Long enough for a turn on counters that others are using too.
        let deadline = sys::now() + 200_000_000;
        loop {
            let advanced = counter.read(&mut [0])?.first() > Some(&0);
            if advanced || sys::now() > deadline {
                return Ok(advanced);
            }
        }
    };
    match thread::spawn(trial).join().unwrap_or(Ok(false)) {
        Ok(true) => Ok(()),
        Ok(false) => Err(Problem::new(format!("{} opens, but stays at 0", event.name))
            .note("another user may hold the counter, or the firmware forbids counting")
            .help("stop other profilers; have the boot firmware allow non-invasive debug (NIDEN)")),
        Err(error) => Err(events::refusal("count", event, &attr, &error)),
    }
}
