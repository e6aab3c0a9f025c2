//! Whole stacks on the images that people ship.

mod matrix;

use boardperf_testbed::Folded;

fn is_cut(frames: &[String]) -> bool {
    frames.get(1).is_some_and(|outermost| outermost.starts_with("[cut"))
}

/// The share of whole stacks, leaving out the moments of `exec` and `exit` that have no user stack.
fn whole_share(stacks: &Folded) -> f64 {
    let stacks = stacks.filter(|frames| frames[1] != "[cut: no user state]");
    stacks.filter(|frames| !is_cut(frames)).samples() as f64 / stacks.samples().max(1) as f64
}
