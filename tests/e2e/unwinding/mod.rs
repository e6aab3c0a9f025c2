//! Whole stacks on the images that people ship.

mod cases;
mod matrix;
mod perf_data;

use boardperf_testbed::Folded;

const NO_TABLES: [&str; 2] = ["-fno-asynchronous-unwind-tables", "-fno-unwind-tables"];

/// Leaves out the frames of the kernel on Arm, which would bury a failure's message.
fn user_part(stacks: &Folded) -> Folded {
    stacks.map(|frames| {
        frames
            .split(|it| it.starts_with("el0t_") || it == "__entry_text_start" || it == "__irq_usr")
            .next()
            .unwrap_or_default()
            .to_vec()
    })
}

fn is_cut(frames: &[String]) -> bool {
    frames.get(1).is_some_and(|outermost| outermost.starts_with("[cut"))
}

/// The share of whole stacks, leaving out the moments of `exec` and `exit` that have no user stack.
fn whole_share(stacks: &Folded) -> f64 {
    let stacks =
        stacks.filter(|frames| frames.get(1).is_none_or(|it| it != "[cut: no user state]"));
    stacks.filter(|frames| !is_cut(frames)).samples() as f64 / stacks.samples().max(1) as f64
}
