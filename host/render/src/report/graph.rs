//! The call graph under an entry, drawn as perf draws it.

use std::io::{self, Write};
use std::str::FromStr;

use boardperf_profile::{Branch, CallTree, Entry, Label, Summary, Weight};
use boardperf_wire::printable;

const MARGIN: &str = "            ";

/// The value of `-g`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CallGraph {
    /// False for `none`.
    pub shown: bool,
    /// Shares are of the branch above, not of the whole.
    pub fractal: bool,
    pub min_percent: f64,
    /// By default, as in perf, callers come first with children and callees without.
    pub order: Option<Order>,
}

/// Which end of a call is drawn above the other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Caller,
    Callee,
}

impl Default for CallGraph {
    fn default() -> Self {
        Self { shown: true, fractal: false, min_percent: 0.5, order: None }
    }
}

impl FromStr for CallGraph {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut graph = Self::default();
        for word in text.to_lowercase().split(',').map(str::trim) {
            match (word, word.parse()) {
                ("graph" | "function" | "percent", _) => {}
                ("none", _) => graph.shown = false,
                ("fractal", _) => graph.fractal = true,
                ("caller", _) => graph.order = Some(Order::Caller),
                ("callee", _) => graph.order = Some(Order::Callee),
                (_, Ok(percent @ 0.0..=100.0)) => graph.min_percent = percent,
                ("folded" | "flat", _) => return Err("use `export --format folded`".into()),
                _ => {
                    return Err(format!(
                        "`{word}` is not graph, fractal, none, caller, callee or a percentage"
                    ));
                }
            }
        }
        Ok(graph)
    }
}

type Step = fn(&Branch, &CallTree) -> Vec<Branch>;

/// A branch that waits to be drawn.
struct Pending {
    branch: Branch,
    /// The bars of the forks above it.
    bars: String,
    share: f64,
    is_last: bool,
}

impl CallGraph {
    pub(super) fn write<K>(
        &self,
        out: &mut impl Write,
        summary: &Summary,
        entry: &Entry<K>,
        children: bool,
        whole: Weight,
    ) -> io::Result<()> {
        let tree = &summary.tree;
        let starts = if children { entry.branches(tree) } else { entry.own_branches(tree) };
        let weight = if children { entry.total } else { entry.own };
        let mut drawing = Drawing { out, graph: self, summary, whole };
        match (self.order, children) {
            (Some(Order::Callee), _) | (None, false) => {
                drawing.draw(tree, starts, weight, Branch::callers)
            }
            (_, true) => drawing.draw(tree, starts, weight, Branch::callees),
            (_, false) => {
                let paths = entry.own_paths(tree);
                let mut starts = Branch::root(&paths).callees(&paths);
                if let [task @ Branch { label: Label::Task(_), .. }] = &starts[..] {
                    starts = task.callees(&paths);
                }
                drawing.draw(&paths, starts, weight, Branch::callees)
            }
        }
    }
}

struct Drawing<'a, W> {
    out: &'a mut W,
    graph: &'a CallGraph,
    summary: &'a Summary,
    whole: Weight,
}

impl<W: Write> Drawing<'_, W> {
    fn draw(
        &mut self,
        tree: &CallTree,
        starts: Vec<Branch>,
        weight: Weight,
        step: Step,
    ) -> io::Result<()> {
        let mut pending = Vec::new();
        let is_chain = starts.len() == 1;
        self.fork(&mut pending, starts, weight, MARGIN);
        let (any, mut is_first) = (!pending.is_empty(), true);
        while let Some(Pending { mut branch, mut bars, share, is_last }) = pending.pop() {
            let name = self.name(branch.label);
            if std::mem::take(&mut is_first) && is_chain {
                writeln!(self.out, "{bars}|\n{bars}---{name}")?;
                bars += "   ";
            } else {
                let (bar, percent) = (if is_last { ' ' } else { '|' }, share * 100.0);
                writeln!(self.out, "{bars}|\n{bars}{bar}--{percent:.2}%--{name}")?;
                bars = format!("{bars}{bar}          ");
            }
            // A call that takes all of its parent's weight needs no percentage of its own.
            let mut next = step(&branch, tree);
            while let [only] = &next[..]
                && only.weight == branch.weight
            {
                branch = next.remove(0);
                writeln!(self.out, "{bars}{}", self.name(branch.label))?;
                next = step(&branch, tree);
            }
            self.fork(&mut pending, next, branch.weight, &bars);
        }
        if any { writeln!(self.out) } else { Ok(()) }
    }

    fn fork(&self, pending: &mut Vec<Pending>, branches: Vec<Branch>, above: Weight, bars: &str) {
        let base = if self.graph.fractal { above } else { self.whole };
        let mut is_last = true;
        for branch in branches.into_iter().rev() {
            // The limit is on the share of the whole, or a fractal graph would have no end.
            if branch.weight.share_of(self.whole) * 100.0 >= self.graph.min_percent {
                let (share, is_last) = (branch.weight.share_of(base), std::mem::take(&mut is_last));
                pending.push(Pending { branch, bars: bars.into(), share, is_last });
            }
        }
    }

    fn name(&self, label: Label) -> String {
        let Summary { tree, names, .. } = self.summary;
        let inlined = matches!(label, Label::Code(frame) if names.function(frame.function).inlined);
        let mut name = tree.name(label, names).into_owned();
        if let Label::Code(frame) = label
            && let Some((file, line)) = frame.line.map(|line| names.line(line))
        {
            name += &format!(" {}:{line}", file.rsplit('/').next().unwrap_or(file));
        }
        format!("{}{}", printable(&name), if inlined { " (inlined)" } else { "" })
    }
}
