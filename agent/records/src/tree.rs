//! The tree of an epoch's stacks.
//!
//! A new stack leaves the known ones at one node, and all its nodes from there on are new too.
//! They are numbered in a row, and only the first goes into the hash table. So a stack costs a
//! lookup for each branch that it takes, not for each frame, and a node costs about four bytes.
//!
//! ```text
//! main(0) - parse(1) - lex(2)          branches: (none, main) -> 0
//!         \ emit(3) - write(4)                   (0, emit) -> 3
//! ```

use boardperf_wire::{Caller, LocationId, Node, NodeId, StackEnd, ThreadId};
use foldhash::HashMap;

#[derive(Default)]
pub(crate) struct Tree {
    /// For each node, the location of the next one if that is its callee.
    continuations: Vec<u32>,
    /// By caller and location.
    branches: HashMap<(u32, u32), NodeId>,
    /// The last stack of some threads. The next one mostly shares its outer part.
    recent: [Recent; 16],
}

#[derive(Default)]
struct Recent {
    end: Option<StackEnd>,
    /// Outermost first.
    nodes: Vec<(LocationId, NodeId)>,
}

const NO_CALLEE: u32 = u32::MAX;

impl Tree {
    /// A hash table has 13 bytes a slot, and is on average two thirds full.
    pub fn bytes(&self) -> usize {
        4 * self.continuations.len() + 20 * self.branches.len()
    }

    pub fn clear(&mut self) {
        self.continuations.clear();
        self.branches.clear();
        self.recent.iter_mut().for_each(|recent| recent.end = None);
    }

    /// `stack` is innermost first, and not empty. Its new nodes are added to `new`.
    pub fn intern(
        &mut self,
        thread: ThreadId,
        stack: &[LocationId],
        end: StackEnd,
        new: &mut Vec<Node>,
    ) -> NodeId {
        let recent = &mut self.recent[thread.0 as usize % self.recent.len()];
        if recent.end.replace(end) != Some(end) {
            recent.nodes.clear();
        }
        let (path, outermost_first) = (&mut recent.nodes, stack.iter().rev());
        let shared =
            path.iter().zip(outermost_first.clone()).take_while(|(a, b)| a.0 == **b).count();
        path.truncate(shared);
        let mut is_new = false;
        for &location in outermost_first.skip(shared) {
            let caller = path.last().map(|&(_, caller)| caller);
            let next = NodeId(self.continuations.len() as u32);
            let node = match caller {
                Some(caller) if is_new => {
                    self.continuations[caller.0 as usize] = location.0;
                    next
                }
                Some(caller) if self.continuations[caller.0 as usize] == location.0 => {
                    NodeId(caller.0 + 1)
                }
                _ => {
                    let caller = caller.map_or(u32::MAX - end as u32, |caller| caller.0);
                    *self.branches.entry((caller, location.0)).or_insert(next)
                }
            };
            is_new = node == next;
            if is_new {
                self.continuations.push(NO_CALLEE);
                new.push(Node { caller: caller.map_or(Caller::None(end), Caller::Node), location });
            }
            path.push((location, node));
        }
        path[stack.len() - 1].1
    }
}
