//! How the search for each module's files went, and what of that every view should mention.

use boardperf_wire::{Module, Problem};

use crate::{Attempt, Cache, Contents, Outcome};

/// How many files a warning names.
const EXAMPLES: usize = 3;

#[derive(Debug, Clone, Default)]
pub struct ModuleReport {
    /// What the files used have between them.
    pub contents: Contents,
    pub attempts: Vec<Attempt>,
    /// What was wrong in or missing from those files, as far as they were read.
    pub faults: Vec<String>,
}

pub fn warnings<'a>(
    reports: impl Iterator<Item = (&'a Module, ModuleReport)>,
    cache: Option<&Cache>,
) -> Vec<Problem> {
    let (mut other_builds, mut faults) = (Vec::new(), Vec::new());
    for (module, report) in reports {
        // Of several folders that the user named, all but one may well hold other builds.
        let is_found = report.attempts.iter().any(|attempt| {
            matches!(attempt.outcome, Outcome::Used(has) if has.dwarf)
                && !cache.is_some_and(|cache| cache.holds(&attempt.path))
        });
        for Attempt { path, outcome } in report.attempts.iter().filter(|_| !is_found) {
            let path = path.display();
            match outcome {
                Outcome::OtherBuild(_) => other_builds.push(format!(
                    "{path} is not used: it is another build than the {} that was sampled (the build ID or the code differs)",
                    module.path
                )),
                Outcome::Unreadable(why) => faults.push(format!("{path} is not used: {why}")),
                _ => {}
            }
        }
        faults.extend(report.faults.into_iter().take(1));
    }
    [other_builds, faults].into_iter().filter_map(summarize).collect()
}

fn summarize(mut messages: Vec<String>) -> Option<Problem> {
    messages.sort_unstable();
    messages.dedup();
    let (first, others) = messages.split_first()?;
    let mut problem = Problem::new(first).help("`boardperf explain` lists the paths tried");
    problem.notes.extend(others.iter().take(EXAMPLES - 1).cloned());
    if messages.len() > EXAMPLES {
        problem.notes.push(format!("and {} more like these", messages.len() - EXAMPLES));
    }
    Some(problem)
}
