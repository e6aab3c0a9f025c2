//! Finds masters that wake up, by testing many idle ones with one mask.
//!
//! The masters form a binary tree by the bits of their IDs, and each node has the filter that
//! passes all below it. The largest nodes without a busy master are tested in turn. One that counts
//! nothing clears all its masters; one that counts something is split.

use std::collections::VecDeque;

use crate::{Filter, Seconds};

/// A node that counted something stays split for this long, in case the traffic comes from an ID
/// that belongs to no master.
const STAYS_SPLIT: Seconds = 10.0;

/// The search in one direction.
#[derive(Debug)]
pub struct Search {
    /// The root is last.
    nodes: Vec<Node>,
    /// The rest of the current sweep.
    pending: VecDeque<NodeId>,
    /// How many of `pending` cannot wait.
    urgent: usize,
    sweep_size: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct NodeId(usize);

#[derive(Debug)]
struct Node {
    /// `None` where the hardware cannot select that many.
    filter: Option<Filter>,
    masters: Vec<usize>,
    children: Option<[NodeId; 2]>,
    split_until: Seconds,
}

impl Search {
    /// `masters` is not empty, and pairs each index with its filter.
    pub fn new(mut masters: Vec<(usize, Filter)>) -> Self {
        masters.sort_by_key(|(_, filter)| filter.position());
        let mut search =
            Self { nodes: Vec::new(), pending: VecDeque::new(), urgent: 0, sweep_size: 0 };
        search.grow(&masters);
        search
    }

    fn grow(&mut self, masters: &[(usize, Filter)]) -> NodeId {
        let (first, last) = (masters[0].1, masters[masters.len() - 1].1);
        let children = (masters.len() > 1).then(|| {
            let middle = match (first.position() ^ last.position()).checked_ilog2() {
                Some(bit) => masters.partition_point(|(_, f)| f.position() >> bit & 1 == 0),
                None => masters.len() / 2,
            };
            [self.grow(&masters[..middle]), self.grow(&masters[middle..])]
        });
        self.nodes.push(Node {
            filter: masters.iter().try_fold(first, |union, (_, filter)| union.union(*filter)),
            masters: masters.iter().map(|(index, _)| *index).collect(),
            children,
            split_until: f64::MIN,
        });
        NodeId(self.nodes.len() - 1)
    }

    pub fn masters(&self, node: NodeId) -> &[usize] {
        &self.nodes[node.0].masters
    }

    pub fn filter(&self, node: NodeId) -> Option<Filter> {
        self.nodes[node.0].filter
    }

    pub fn is_urgent(&self) -> bool {
        self.urgent > 0
    }

    /// How many tests clear all idle masters.
    pub fn sweep_size(&self) -> usize {
        self.sweep_size
    }

    pub fn is_between_sweeps(&self) -> bool {
        self.pending.is_empty()
    }

    /// Lines up a test of every master that is not `busy`, behind those that wait already.
    pub fn sweep(&mut self, now: Seconds, busy: &dyn Fn(usize) -> bool) {
        let mut nodes = self.idle_nodes(NodeId(self.nodes.len() - 1), now, busy);
        self.sweep_size = nodes.len();
        let is_waiting =
            |master: &usize| self.pending.iter().any(|it| self.masters(*it).contains(master));
        nodes.retain(|node| !self.masters(*node).iter().all(is_waiting));
        self.pending.extend(nodes);
    }

    pub fn hurry(&mut self) {
        self.urgent = self.pending.len();
    }

    pub fn next(&mut self) -> Option<NodeId> {
        self.urgent = self.urgent.saturating_sub(1);
        self.pending.pop_front()
    }

    /// A node for each master that is not `busy`.
    pub fn idle_leaves(&self, busy: &dyn Fn(usize) -> bool) -> impl Iterator<Item = NodeId> {
        (0..self.nodes.len())
            .map(NodeId)
            .filter(|node| matches!(self.masters(*node), [master] if !busy(*master)))
    }

    pub fn put_first(&mut self, node: NodeId) {
        self.pending.push_front(node);
        self.urgent += 1;
    }

    /// Notes that a node counted something. Returns its master, if it has only one.
    pub fn hit(
        &mut self,
        node: NodeId,
        now: Seconds,
        busy: &dyn Fn(usize) -> bool,
    ) -> Option<usize> {
        if let [master] = self.masters(node) {
            return Some(*master);
        }
        self.nodes[node.0].split_until = now + STAYS_SPLIT;
        self.idle_nodes(node, now, busy).into_iter().for_each(|part| self.put_first(part));
        None
    }

    /// Takes apart the waiting masks that would pass a master that has become busy.
    pub fn exclude(&mut self, now: Seconds, busy: &dyn Fn(usize) -> bool) {
        let waiting = std::mem::take(&mut self.pending);
        let urgent = std::mem::take(&mut self.urgent);
        for (index, node) in waiting.into_iter().enumerate() {
            self.pending.extend(self.idle_nodes(node, now, busy));
            if index < urgent {
                self.urgent = self.pending.len();
            }
        }
    }

    fn idle_nodes(&self, top: NodeId, now: Seconds, busy: &dyn Fn(usize) -> bool) -> Vec<NodeId> {
        let node = &self.nodes[top.0];
        let is_idle = !node.masters.iter().any(|master| busy(*master));
        if is_idle && node.filter.is_some() && node.split_until <= now {
            return vec![top];
        }
        node.children.iter().flatten().flat_map(|part| self.idle_nodes(*part, now, busy)).collect()
    }
}
