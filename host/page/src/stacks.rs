//! The distinct stacks that samples refer to, and the call tree that they end in.

use boardperf_profile::{CallTree, Interner, Label, Task, Timeline, TreeId, short_name};
use boardperf_wire::{NodeId, Sample};
use serde::Serialize;

use crate::columns::{Blobs, Column, Stored};
use crate::text;

/// Stacks down to the instruction, kept apart by the name of their thread.
pub struct StackList {
    tasks: Vec<Task>,
    task_of_thread: Vec<u32>,
    pub stacks: Interner<(u32, NodeId)>,
    /// Of each stack, over all events.
    pub samples: Vec<u32>,
}

#[derive(Serialize)]
pub struct Stacks {
    /// The first are the functions, in the order of their IDs.
    frames: Vec<Frame>,
    /// The tree. Each node is followed by all that it calls, in the order of their names.
    depth: Stored,
    frame: Stored,
    /// The node of each stack.
    leaf: Stored,
}

#[derive(Serialize)]
struct Frame {
    name: String,
    module: String,
    kind: Kind,
    inlined: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    User,
    Kernel,
    Unnamed,
    Cut,
    Task,
}

impl StackList {
    pub fn new(timeline: &Timeline) -> Self {
        let mut tasks = Interner::default();
        let task_of_thread = (timeline.profile.threads.iter())
            .map(|thread| tasks.intern(Task { comm: Some(thread.comm.clone()), ..Task::default() }))
            .collect();
        Self {
            tasks: tasks.into_values(),
            task_of_thread,
            stacks: Interner::default(),
            samples: Vec::new(),
        }
    }

    /// Gives the number of the sample's stack.
    pub fn count(&mut self, sample: &Sample) -> u32 {
        let id = self.stacks.intern((self.task_of_thread[sample.thread.0 as usize], sample.stack));
        self.samples.resize(self.stacks.len(), 0);
        self.samples[id as usize] += 1;
        id
    }

    pub fn store(self, timeline: &Timeline, blobs: &mut Blobs) -> Stacks {
        let Timeline { profile, names, .. } = timeline;
        let (tree, leaves) = CallTree::of_stacks(profile, names, self.tasks, &self.stacks);
        let mut others = Interner::default();
        let (mut depths, mut frames) = <(Column, Column)>::default();
        let mut positions = vec![0; tree.nodes.len()];
        let mut pending = vec![(TreeId::ROOT, 0)];
        for position in 0.. {
            let Some((id, depth)) = pending.pop() else { break };
            positions[id.0 as usize] = position;
            depths.push(depth);
            frames.push(match tree.node(id).label {
                Label::Code(frame) => frame.function.0,
                other => names.functions().len() as u32 + others.intern(other),
            });
            let first = pending.len();
            pending.extend(tree.children(id).iter().map(|&child| (child, depth + 1)));
            let name = |id| tree.name(tree.node(id).label, names);
            pending[first..].sort_by(|a, b| name(b.0).cmp(&name(a.0)));
        }

        let functions = names.functions().iter().map(|function| Frame {
            name: text(&function.name),
            module: text(short_name(profile.module(function.module))),
            kind: match function.named {
                _ if profile.is_kernel(function) => Kind::Kernel,
                true => Kind::User,
                false => Kind::Unnamed,
            },
            inlined: function.inlined,
        });
        let others = others.iter().map(|&label| Frame {
            name: text(&tree.name(label, names)),
            module: String::new(),
            kind: if matches!(label, Label::Cut(_)) { Kind::Cut } else { Kind::Task },
            inlined: false,
        });
        Stacks {
            frames: functions.chain(others).collect(),
            depth: depths.store(blobs),
            frame: frames.store(blobs),
            leaf: blobs.column(leaves.iter().map(|leaf| positions[leaf.0 as usize])),
        }
    }
}
