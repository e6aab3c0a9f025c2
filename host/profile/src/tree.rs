//! The call tree: a tally's stacks by function, with inlined calls spelled out.
//!
//! Every summary is a walk of this tree, so none costs more than the number of distinct call
//! paths, however many samples and however deep their stacks.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeSet;

use boardperf_wire::{Caller, NodeId, StackEnd};

use crate::{Interner, Names, Profile, SourceFrame, Split, Tally, Task, Weight, cut_marker};

/// `nodes[0]` is the root, and a parent comes before its children.
pub struct CallTree {
    pub nodes: Vec<TreeNode>,
    pub tasks: Vec<Task>,
    /// The children of node `n` are `children[first_child[n]..first_child[n + 1]]`.
    first_child: Vec<u32>,
    children: Vec<TreeId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TreeId(pub u32);

#[derive(Debug, Clone, Copy)]
pub struct TreeNode {
    /// The root is its own parent.
    pub parent: TreeId,
    pub label: Label,
    /// An index into [`CallTree::tasks`]; meaningless for the root.
    pub task: u32,
    /// The samples whose innermost frame, inlined or not, is this node.
    pub own: Weight,
    pub total: Weight,
}

/// A path reads: root, task (if the tally was split), cut marker (if the stack was cut), code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Label {
    Root,
    Task(u32),
    Cut(StackEnd),
    /// Has a line only in a tree of [`Grain::Line`].
    Code(SourceFrame),
}

/// What makes two frames the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grain {
    Function,
    Line,
}

impl TreeId {
    pub const ROOT: Self = Self(0);
}

impl CallTree {
    /// `names` must cover the tally's stacks.
    pub fn new(profile: &Profile, names: &Names, tally: &Tally, grain: Grain) -> Self {
        let mut growth = Growth::new(profile, names, grain);
        let mut rows = Cow::from(&tally.rows);
        if !rows.is_sorted_by_key(|row| row.task) {
            rows.to_mut().sort_by_key(|row| row.task);
        }
        for rows in rows.chunk_by(|a, b| a.task == b.task) {
            let task = rows[0].task;
            let base = match tally.split {
                Split::NONE => TreeId::ROOT,
                _ => growth.child(TreeId::ROOT, Label::Task(task), task),
            };
            for row in rows {
                let leaf = growth.place(base, task, row.stack);
                growth.nodes[leaf.0 as usize].own += row.weight;
            }
        }
        Self::link(growth.nodes, tally.tasks.clone())
    }

    /// The tree of some tasks' stacks, without weights, and the node that each stack ends in.
    pub fn of_stacks(
        profile: &Profile,
        names: &Names,
        tasks: Vec<Task>,
        stacks: &[(u32, NodeId)],
    ) -> (Self, Vec<TreeId>) {
        let mut growth = Growth::new(profile, names, Grain::Function);
        let place = |&(task, stack): &(u32, NodeId)| {
            let base = growth.child(TreeId::ROOT, Label::Task(task), task);
            growth.place(base, task, stack)
        };
        let leaves = stacks.iter().map(place).collect();
        (Self::link(growth.nodes, tasks), leaves)
    }

    /// Only the paths from the root to these nodes, which get these weights.
    pub(crate) fn paths_to(&self, ends: &[(TreeId, Weight)]) -> Self {
        let mut kept = BTreeSet::from([TreeId::ROOT]);
        for &(mut id, _) in ends {
            while kept.insert(id) {
                id = self.node(id).parent;
            }
        }
        let kept = Vec::from_iter(kept);
        let renumber = |id| kept.partition_point(|&other| other < id);
        let copy = |&id| {
            let (own, total) = Default::default();
            let parent = TreeId(renumber(self.node(id).parent) as u32);
            TreeNode { parent, own, total, ..*self.node(id) }
        };
        let mut nodes: Vec<_> = kept.iter().map(copy).collect();
        for &(id, weight) in ends {
            nodes[renumber(id)].own += weight;
        }
        Self::link(nodes, self.tasks.clone())
    }

    fn link(mut nodes: Vec<TreeNode>, tasks: Vec<Task>) -> Self {
        let mut first_child = vec![0; nodes.len() + 1];
        for id in (0..nodes.len()).rev() {
            let TreeNode { parent, own, .. } = nodes[id];
            nodes[id].total += own;
            if id > 0 {
                let total = nodes[id].total;
                nodes[parent.0 as usize].total += total;
                first_child[parent.0 as usize] += 1;
            }
        }
        for id in 1..first_child.len() {
            first_child[id] += first_child[id - 1];
        }
        // Each entry now marks the end of a node's children, and moves to their start.
        let mut children = vec![TreeId::ROOT; nodes.len() - 1];
        for (id, node) in nodes.iter().enumerate().skip(1).rev() {
            let slot = &mut first_child[node.parent.0 as usize];
            *slot -= 1;
            children[*slot as usize] = TreeId(id as u32);
        }
        for &[start, end] in first_child.array_windows() {
            children[start as usize..end as usize]
                .sort_by_key(|child| Reverse(nodes[child.0 as usize].total));
        }
        Self { nodes, tasks, first_child, children }
    }

    pub fn node(&self, id: TreeId) -> &TreeNode {
        &self.nodes[id.0 as usize]
    }

    /// Heaviest first.
    pub fn children(&self, id: TreeId) -> &[TreeId] {
        let id = id.0 as usize;
        &self.children[self.first_child[id] as usize..self.first_child[id + 1] as usize]
    }

    pub fn total(&self) -> Weight {
        self.nodes[0].total
    }

    /// Every node with its depth, each followed by all that it calls. The root has depth 0.
    pub fn walk(&self) -> impl Iterator<Item = (TreeId, usize)> {
        let mut pending = vec![(TreeId::ROOT, 0)];
        std::iter::from_fn(move || {
            let (id, depth) = pending.pop()?;
            pending.extend(self.children(id).iter().rev().map(|&child| (child, depth + 1)));
            Some((id, depth))
        })
    }

    /// A label's text, as it came: the view must escape it.
    pub fn name<'a>(&self, label: Label, names: &'a Names) -> Cow<'a, str> {
        match label {
            Label::Root => "all".into(),
            Label::Task(task) => self.tasks[task as usize].name().into(),
            Label::Cut(end) => cut_marker(end).unwrap_or_default().into(),
            Label::Code(frame) => names.function(frame.function).name[..].into(),
        }
    }
}

/// A tree under construction.
struct Growth<'a> {
    profile: &'a Profile,
    names: &'a Names,
    grain: Grain,
    nodes: Vec<TreeNode>,
    edges: Interner<(TreeId, Label)>,
    /// Where each of the profile's nodes landed last. It holds for that tree node's task only.
    placed: Vec<TreeId>,
    path: Vec<NodeId>,
}

impl<'a> Growth<'a> {
    fn new(profile: &'a Profile, names: &'a Names, grain: Grain) -> Self {
        let placed = vec![TreeId::ROOT; profile.nodes.len()];
        // There are about as many call paths as stack nodes, and growing there would copy them twice.
        let expected = profile.nodes.len() + 1;
        let (nodes, edges) = (Vec::with_capacity(expected), Interner::with_capacity(expected));
        let path = Vec::new();
        let mut growth = Self { profile, names, grain, nodes, edges, placed, path };
        growth.child(TreeId::ROOT, Label::Root, u32::MAX);
        growth
    }

    fn child(&mut self, parent: TreeId, label: Label, task: u32) -> TreeId {
        let id = self.edges.intern((parent, label));
        if id as usize == self.nodes.len() {
            let (own, total) = Default::default();
            self.nodes.push(TreeNode { parent, label, task, own, total });
        }
        TreeId(id)
    }

    /// Climbs to the first frame that is already in the tree, and adds the rest below it.
    fn place(&mut self, base: TreeId, task: u32, stack: NodeId) -> TreeId {
        let mut next = Caller::Node(stack);
        let mut at = loop {
            match next {
                Caller::Node(id) => {
                    let placed = self.placed[id.0 as usize];
                    if self.nodes[placed.0 as usize].task == task {
                        break placed;
                    }
                    self.path.push(id);
                    next = self.profile.node(id).caller;
                }
                Caller::None(end) if cut_marker(end).is_some() => {
                    break self.child(base, Label::Cut(end), task);
                }
                Caller::None(_) => break base,
            }
        };
        while let Some(id) = self.path.pop() {
            for &frame in self.names.frames(self.profile.node(id).location) {
                let line = frame.line.filter(|_| self.grain == Grain::Line);
                at = self.child(at, Label::Code(SourceFrame { line, ..frame }), task);
            }
            self.placed[id.0 as usize] = at;
        }
        at
    }
}
