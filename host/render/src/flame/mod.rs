//! The flame graph: one SVG file that reads as a picture, and zooms and searches in a browser.

mod differential;
mod svg;

use boardperf_profile::{Label, Profile, Summary, TreeId, short_name};

use crate::Measure;

/// Narrower boxes are left out. This one is a pixel wide after zooming eight times.
const MIN_SHARE: f64 = 1e-4;

pub struct Flame {
    pub title: String,
    pub subtitle: String,
    /// Each box comes before those that it calls.
    pub(crate) boxes: Vec<FlameBox>,
    pub(crate) legend: Vec<(&'static str, Color)>,
}

pub(crate) struct FlameBox {
    pub node: TreeId,
    pub depth: usize,
    /// Shares of the whole width.
    pub left: f64,
    pub width: f64,
    pub name: String,
    pub details: String,
    pub color: Color,
}

pub(crate) type Color = [u8; 3];

const USER: Color = [244, 160, 88];
const INLINED: Color = [248, 208, 130];
const KERNEL: Color = [134, 184, 226];
const UNNAMED: Color = [200, 188, 176];
const CUT: Color = [238, 120, 128];
const TASK: Color = [214, 217, 222];

impl Flame {
    pub fn new(profile: &Profile, summary: &Summary, measure: Measure) -> Self {
        let Summary { tree, names, tally, quality } = summary;
        let whole = measure.of(tree.total()).max(1) as f64;
        let share = |id| measure.of(tree.node(id).total) as f64 / whole;
        let mut boxes = Vec::new();
        let mut pending = vec![(TreeId::ROOT, 0, 0.0)];
        while let Some((id, depth, left)) = pending.pop() {
            let node = tree.node(id);
            let name = tree.name(node.label, names).into_owned();
            let width = if id == TreeId::ROOT { 1.0 } else { share(id) };
            let mut details = format!("{} samples, {:.2}%", node.total.samples, width * 100.0);
            if profile.events[tally.event as usize].is_clock {
                details += &format!(", {:.3} ms", node.total.period as f64 / 1e6);
            }
            let color = match node.label {
                Label::Root | Label::Task(_) => TASK,
                Label::Cut(_) => CUT,
                Label::Code(frame) => {
                    let function = names.function(frame.function);
                    details += if function.inlined { ", inlined in " } else { ", in " };
                    details += short_name(profile.module(function.module));
                    match () {
                        () if profile.is_kernel(function) => vary(KERNEL, &name),
                        () if !function.named => UNNAMED,
                        () if function.inlined => vary(INLINED, &name),
                        () => vary(USER, &name),
                    }
                }
            };
            boxes.push(FlameBox { node: id, depth, left, width, name, details, color });

            // By name, so that two graphs of one program look alike.
            let mut children = tree.children(id).to_vec();
            children.retain(|&child| share(child) >= MIN_SHARE);
            children.sort_by_cached_key(|&child| tree.name(tree.node(child).label, names));
            let (first, mut left) = (pending.len(), left);
            for child in children {
                pending.push((child, depth + 1, left));
                left += share(child);
            }
            pending[first..].reverse();
        }

        let event = &profile.events[tally.event as usize].name;
        let board = profile.board.as_ref().map(|board| format!(" on {}", board.hostname));
        let samples = format!("{} samples of {event}", tree.total().samples);
        Self {
            title: format!("Flame graph{}", board.unwrap_or_default()),
            subtitle: format!("{samples}; {}", quality.summary()),
            boxes,
            legend: vec![
                ("user", USER),
                ("inlined", INLINED),
                ("kernel", KERNEL),
                ("unnamed", UNNAMED),
                ("cut stack", CUT),
            ],
        }
    }
}

/// A shade that tells neighbours apart, and is the same for a name in every graph.
fn vary([red, green, blue]: Color, name: &str) -> Color {
    let [a, b, ..] = crc32fast::hash(name.as_bytes()).to_le_bytes();
    [red - 8 + a % 16, green - 14 + b % 28, blue - 14 + b % 28 + a % 8]
}
