//! Callers and callees, merged one level at a time so that only what is shown is computed.

use std::cmp::Reverse;

use crate::{CallTree, Label, TreeId, Weight};

/// The nodes of a tree that stand at the same step of a path up or down from some entry.
#[derive(Debug, Clone)]
pub struct Branch {
    pub label: Label,
    pub weight: Weight,
    parts: Vec<(TreeId, Weight)>,
}

impl Branch {
    /// The whole tree; its callees are the top-down view.
    pub fn root(tree: &CallTree) -> Self {
        Self { label: Label::Root, weight: tree.total(), parts: vec![(TreeId::ROOT, tree.total())] }
    }

    /// One branch for each label, heaviest first.
    pub(crate) fn group(
        tree: &CallTree,
        parts: impl Iterator<Item = (TreeId, Weight)>,
    ) -> Vec<Self> {
        let mut parts: Vec<_> =
            parts.map(|(id, weight)| (tree.node(id).label, id, weight)).collect();
        parts.sort_unstable_by_key(|&(label, id, _)| (label, id));
        let branch = |same: &[(Label, TreeId, Weight)]| {
            let by_node = same.chunk_by(|a, b| a.1 == b.1);
            let parts: Vec<_> =
                by_node.map(|same| (same[0].1, same.iter().map(|part| part.2).sum())).collect();
            Self { label: same[0].0, weight: parts.iter().map(|part| part.1).sum(), parts }
        };
        let mut branches: Vec<_> = parts.chunk_by(|a, b| a.0 == b.0).map(branch).collect();
        branches.sort_by_key(|branch| Reverse(branch.weight));
        branches
    }

    /// Heaviest first. For branches reached by going down.
    pub fn callees(&self, tree: &CallTree) -> Vec<Self> {
        let children = self.parts.iter().flat_map(|&(id, _)| tree.children(id));
        Self::group(tree, children.map(|&id| (id, tree.node(id).total)))
    }

    /// Heaviest first. They end with the outermost frame or a cut marker, not with the task.
    pub fn callers(&self, tree: &CallTree) -> Vec<Self> {
        let parents = self.parts.iter().map(|&(id, weight)| (tree.node(id).parent, weight));
        let is_frame = |id| matches!(tree.node(id).label, Label::Code(_) | Label::Cut(_));
        Self::group(tree, parents.filter(|&(id, _)| is_frame(id)))
    }

    /// The self time of the branch's nodes. For branches reached by going down.
    pub fn own(&self, tree: &CallTree) -> Weight {
        self.parts.iter().map(|&(id, _)| tree.node(id).own).sum()
    }
}
