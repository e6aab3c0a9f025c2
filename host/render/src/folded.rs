//! Folded stacks: `comm;root;...;leaf WEIGHT`, one line for each distinct stack.

use std::io::{self, Write};

use boardperf_profile::{Label, Summary};
use boardperf_wire::printable;
use foldhash::HashMap;

use crate::Measure;

pub fn write(out: &mut impl Write, summary: &Summary, measure: Measure) -> io::Result<()> {
    let Summary { tree, names, .. } = summary;
    let mut texts: HashMap<Label, String> = HashMap::default();
    let mut line = String::new();
    // The line's length at each depth.
    let mut lengths = vec![0];
    for (id, depth) in tree.walk().skip(1) {
        let node = tree.node(id);
        lengths.truncate(depth);
        line.truncate(lengths[depth - 1]);
        if depth > 1 {
            line.push(';');
        }
        // The format has no escapes; perf's own collapser makes the same exchange.
        let text = || printable(&tree.name(node.label, names)).replace(';', ":");
        line.push_str(texts.entry(node.label).or_insert_with(text));
        lengths.push(line.len());
        if measure.of(node.own) > 0 {
            writeln!(out, "{line} {}", measure.of(node.own))?;
        }
    }
    Ok(())
}
