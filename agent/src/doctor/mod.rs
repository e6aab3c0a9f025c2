//! Answers `doctor`: what this machine has, and what works when it is tried.

mod hardware;
mod running;
mod settings;
mod trials;

use boardperf_tables::{Catalog, Machine};
use boardperf_wire::{BoardChoice, Examination, Finding, Problem};

pub use hardware::why_no_core_pmu;

use crate::access::Access;
use crate::{command, identity};

pub fn examine(choice: &BoardChoice) -> Result<Examination, Problem> {
    command::raise_file_limit();
    let board = identity::board();
    let catalog = Catalog::new(Machine::local(), choice)?;
    let mut findings = vec![hardware::board(&board, &catalog)];
    let Some(&first_cpu) = board.online_cpus.first() else {
        findings.push(Finding::broken("cores", identity::no_cpus()));
        return Ok(Examination { findings, running: running::modules() });
    };
    findings.extend(hardware::cores(&board, &catalog)?);
    findings.extend(hardware::uncore(&catalog)?);
    match Access::probe(first_cpu) {
        Ok(access) => {
            findings.push(settings::permissions(access));
            findings.extend(trials::run(&board, &catalog, access)?);
        }
        Err(problem) => findings.push(Finding::broken("permissions", problem)),
    }
    findings.extend(settings::limits(&board, catalog.machine()));
    findings.push(settings::kernel_symbols());
    findings.extend(settings::tracing(catalog.machine()));
    Ok(Examination { findings, running: running::modules() })
}
