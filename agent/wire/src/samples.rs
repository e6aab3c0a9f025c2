//! Samples and the tree of stacks they share.
//!
//! Locations and nodes are numbered from 0 in each epoch, in the order they are stated. A node
//! points to its caller, so a stack is the number of its innermost node.

use serde::{Deserialize, Serialize};

use crate::{ModuleId, Nanoseconds};

/// Samples in time order, with the locations and nodes that they are the first to use.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Samples {
    /// The number of `locations[0]`.
    pub first_location: u32,
    pub locations: Vec<Location>,
    /// The number of `nodes[0]`.
    pub first_node: u32,
    pub nodes: Vec<Node>,
    pub samples: Vec<Sample>,
    /// What the host needs to go on with each stack that ends in [`StackEnd::Continued`].
    /// `boardperf-records` writes and reads it.
    pub tails: Vec<u8>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sample {
    pub time: Nanoseconds,
    pub thread: ThreadId,
    pub cpu: u32,
    /// An index into [`crate::Frame::Events`].
    pub event: u32,
    pub period: u64,
    pub stack: NodeId,
}

/// An instruction. For a caller it is one byte before the return address, so inside the call.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Location {
    pub module: ModuleId,
    pub offset: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct LocationId(pub u32);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct NodeId(pub u32);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node {
    pub caller: Caller,
    pub location: LocationId,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Caller {
    Node(NodeId),
    /// This node is the outermost that is known.
    None(StackEnd),
}

/// Why a stack goes no further.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum StackEnd {
    /// It reached the start of its thread.
    Whole,
    /// The user asked for no stacks.
    NotRecorded,
    /// The outermost module has no tables on the board; [`Samples::tails`] holds the rest.
    Continued,
    /// The stack is deeper than the bytes or frames that the kernel was asked for.
    TooDeep,
    /// The kernel's copy stopped at a page that was not in memory.
    AbsentPage,
    /// The outermost module has no unwind rule for this address.
    NoTables,
    /// The outermost module's unwind tables are malformed, or gave an impossible caller.
    BadTables,
    /// The outermost module's file was gone, or was another build.
    FileGone,
    /// A return address lies in no executable mapping.
    Unmapped,
    /// The chain of frame pointers broke.
    FramePointer,
    /// The agent was behind and left the stack out to keep the sample.
    Shed,
    /// The kernel gave no user registers, as while a process starts or exits.
    NoUserState,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ThreadId(pub u32);

/// A thread under one name. After `exec` or a rename it is stated again, under a new number.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Thread {
    pub pid: u32,
    pub tid: u32,
    pub comm: String,
}
