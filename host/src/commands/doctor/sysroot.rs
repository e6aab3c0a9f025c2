//! Whether a sysroot holds the builds that the board runs.

use boardperf_symbols::{Outcome, Search, Symbolizer};
use boardperf_wire::{Finding, Module, Problem};

const TOPIC: &str = "sysroot";
const MAX_EXAMPLES: usize = 3;

pub fn compare(search: Search, running: &[Module]) -> Finding {
    let Some(root) = search.sysroots.first().map(|root| root.display().to_string()) else {
        return Finding::fine(TOPIC, "none given; `record` fetches what it needs from the board");
    };
    if running.is_empty() {
        let problem = Problem::new("the board's programs cannot be read, so none was compared");
        return Finding::limited(TOPIC, problem.help("run as root, with /proc mounted"));
    }
    // The cache holds copies from the board, which always match.
    let symbolizer = Symbolizer::new(Search { sysroots: search.sysroots, ..Search::default() });
    let (mut differing, mut absent) = (Vec::new(), Vec::new());
    for module in running.iter().filter(|module| symbolizer.files(module).is_empty()) {
        let attempts = symbolizer.report(module).attempts;
        match attempts.iter().any(|attempt| matches!(attempt.outcome, Outcome::OtherBuild(_))) {
            true => differing.push(module.path.as_str()),
            false => absent.push(module.path.as_str()),
        }
    }
    let matching = running.len() - differing.len() - absent.len();
    let mut detail = Problem::new(format!(
        "{root} matches {matching} of {} programs and libraries in use",
        running.len()
    ));
    for (what, paths) in [("another build", &differing), ("not there", &absent)] {
        let more = if paths.len() > MAX_EXAMPLES { ", ..." } else { "" };
        let examples = paths[..paths.len().min(MAX_EXAMPLES)].join(", ");
        detail.notes.extend((!paths.is_empty()).then(|| format!("{what}: {examples}{more}")));
    }
    let help = "use the sysroot of the build that is on the board; other builds give no names";
    match (matching, differing.len()) {
        (0, _) => Finding::broken(TOPIC, detail.help(help)),
        (_, 1..) => Finding::limited(TOPIC, detail.help(help)),
        _ => Finding { detail, ..Finding::fine(TOPIC, "") },
    }
}
