//! The new run's flame graph, coloured by how each call path differs from the baseline.

use boardperf_profile::{Label, TreeId, Weight};
use foldhash::HashMap;

use super::{Color, Flame};
use crate::Measure;
use crate::diff::{Comparison, Side, Verdict, stable_name};

const MORE: Color = [236, 92, 84];
const LESS: Color = [88, 148, 232];
const UNCHANGED: Color = [224, 225, 228];

impl Flame {
    /// Paths that are gone have no width. Swapping the runs shows them.
    pub fn differential(comparison: &Comparison) -> Self {
        let [old, new] = comparison.sides;
        let mut flame = Self::new(new.profile, new.summary, Measure::Period);
        // For each depth of the path so far, the baseline's calls from there, by name.
        let mut path: Vec<HashMap<String, Vec<TreeId>>> = Vec::new();
        let mut judged = Vec::new();
        for each in &mut flame.boxes {
            path.truncate(each.depth);
            let same = match path.last() {
                Some(calls) => calls.get(&name(new, each.node)).cloned().unwrap_or_default(),
                None => vec![TreeId::ROOT],
            };
            let before: Weight = same.iter().map(|&id| old.summary.tree.node(id).total).sum();
            let (delta, verdict) =
                comparison.judge([before, new.summary.tree.node(each.node).total]);
            let share = before.share_of(old.summary.tree.total());
            each.details += &format!("; was {:.2}%, {}", share * 100.0, verdict.word());
            judged.push((delta.abs(), verdict));

            let mut calls: HashMap<_, Vec<_>> = HashMap::default();
            for &child in same.iter().flat_map(|&id| old.summary.tree.children(id)) {
                calls.entry(name(old, child)).or_default().push(child);
            }
            path.push(calls);
        }
        let largest = judged.iter().map(|&(size, _)| size).fold(0.0, f64::max);
        for (each, (size, verdict)) in flame.boxes.iter_mut().zip(judged) {
            each.color = match verdict {
                Verdict::More => tint(MORE, size / largest),
                Verdict::Less => tint(LESS, size / largest),
                _ => UNCHANGED,
            };
        }
        flame.title = format!("{} against {}", new.name, old.name);
        flame.legend = vec![("more", MORE), ("less", LESS), ("no clear change", UNCHANGED)];
        flame
    }
}

fn name(Side { profile, summary, .. }: Side, node: TreeId) -> String {
    match summary.tree.node(node).label {
        Label::Code(frame) => stable_name(profile, summary.names.function(frame.function)),
        other => summary.tree.name(other, &summary.names).into(),
    }
}

/// Even the smallest change stands out from none.
fn tint(color: Color, strength: f64) -> Color {
    color.map(|part| (255.0 - f64::from(255 - part) * (0.4 + 0.6 * strength)) as u8)
}
