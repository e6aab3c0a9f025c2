//! The flat profile: self and total weight for each function, module, line or other key.

use std::hash::Hash;

use crate::{Branch, CallTree, Interner, Label, Names, SourceFrame, TreeId, Weight};

pub struct Entry<K> {
    pub key: K,
    pub own: Weight,
    /// A sample counts once, however often the key is on its stack.
    pub total: Weight,
    /// The nodes with this key that have none with it above them.
    outermost: Vec<TreeId>,
    /// The nodes that `own` comes from.
    owners: Vec<(TreeId, Weight)>,
}

/// Whose self time it is when a sample falls in inlined code.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    /// The function in the symbol table, as in perf.
    Outer,
    Inlined,
}

impl CallTree {
    /// Groups frames by `key`, which gets an index into `tasks` and may leave a frame out.
    /// The entries come in no particular order.
    pub fn flat<K: Hash + Eq + Clone>(
        &self,
        names: &Names,
        owner: Owner,
        mut key: impl FnMut(u32, SourceFrame) -> Option<K>,
    ) -> Vec<Entry<K>> {
        struct Level {
            entry: Option<usize>,
            /// The depth of the level that gets this one's self time.
            owner: usize,
            node: TreeId,
        }
        let mut keys = Interner::default();
        let mut entries: Vec<Entry<K>> = Vec::new();
        let mut times_on_path: Vec<u32> = Vec::new();
        let mut path: Vec<Level> = Vec::new();
        for (id, depth) in self.walk() {
            for left in path.drain(depth..).filter_map(|level| level.entry) {
                times_on_path[left] -= 1;
            }
            let node = self.node(id);
            let mut level = Level { entry: None, owner: depth, node: id };
            if let Label::Code(frame) = node.label {
                if owner == Owner::Outer && names.function(frame.function).inlined {
                    level.owner = path[depth - 1].owner;
                }
                level.entry = key(node.task, frame).map(|key| keys.intern(key) as usize);
            }
            if let Some(index) = level.entry {
                if index == entries.len() {
                    entries.push(Entry::new(keys[index].clone()));
                    times_on_path.push(0);
                }
                if times_on_path[index] == 0 {
                    entries[index].total += node.total;
                    entries[index].outermost.push(id);
                }
                times_on_path[index] += 1;
            }
            path.push(level);
            let owning = &path[path[depth].owner];
            if let Some(index) = owning.entry.filter(|_| node.own.samples > 0) {
                entries[index].own += node.own;
                entries[index].owners.push((owning.node, node.own));
            }
        }
        entries
    }
}

impl<K> Entry<K> {
    fn new(key: K) -> Self {
        let (own, total, outermost, owners) = Default::default();
        Self { key, own, total, outermost, owners }
    }

    /// All the entry's samples, by function (one, if the key holds the function).
    /// Ask each for its [`Branch::callees`] or [`Branch::callers`].
    pub fn branches(&self, tree: &CallTree) -> Vec<Branch> {
        Branch::group(tree, self.outermost.iter().map(|&id| (id, tree.node(id).total)))
    }

    /// The ways from the root down to the entry's self time, as a tree of their own.
    pub fn own_paths(&self, tree: &CallTree) -> CallTree {
        tree.paths_to(&self.owners)
    }

    /// As [`Entry::branches`] for self time only; their callers are the bottom-up view.
    pub fn own_branches(&self, tree: &CallTree) -> Vec<Branch> {
        Branch::group(tree, self.owners.iter().copied())
    }
}
