// The call tree of the whole capture. It has no weights; a tally brings those.

/** @import { Data } from "./data.js" */

/** Node 0 is the root. A node's descendants are the nodes from it up to its `end`. */
export class CallTree {
  /** @param {Data["stacks"]} stacks */
  constructor({ frames, depth, frame, leaf }) {
    this.frames = frames;
    this.depth = depth;
    this.frame = frame;
    this.leaf = leaf;
    this.size = depth.length;
    this.parent = new Uint32Array(this.size);
    this.end = new Uint32Array(this.size).fill(this.size);
    this.isInlined = Uint8Array.from(frames, (one) => Number(one.inlined));
    this.isTask = Uint8Array.from(frames, (one) => Number(one.kind === "task"));
    const path = [0];
    for (let node = 1; node < this.size; node++) {
      while (path.length > depth[node]) this.end[path.pop() ?? 0] = node;
      this.parent[node] = path[path.length - 1];
      path.push(node);
    }
  }

  /**
   * The nodes of the marked frames that have no other above them.
   * @param {Uint8Array} marked
   */
  outermost(marked) {
    const nodes = [];
    for (let node = 0; node < this.size;) {
      const isMarked = marked[this.frame[node]];
      if (isMarked) nodes.push(node);
      node = isMarked ? this.end[node] : node + 1;
    }
    return nodes;
  }

  /**
   * The nodes with any weight that these call: directly, or without `inlines` from inlined code too.
   * @param {number[]} nodes @param {Float64Array} total @param {boolean} inlines
   */
  callees(nodes, total, inlines) {
    const { end, frame, isInlined } = this;
    const callees = [];
    for (const node of nodes) {
      for (let child = node + 1; child < end[node];) {
        const isPassed = !inlines && isInlined[frame[child]] && total[child] > 0;
        if (!isPassed && total[child] > 0) callees.push(child);
        child = isPassed ? child + 1 : end[child];
      }
    }
    return callees;
  }

  /**
   * Marks the stacks that run through any of these nodes.
   * @param {number[]} nodes
   */
  stacksThrough(nodes) {
    const below = new Uint8Array(this.size);
    for (const node of nodes) below.fill(1, node, this.end[node]);
    const stacks = new Uint8Array(this.leaf.length);
    for (let stack = 0; stack < stacks.length; stack++) stacks[stack] = below[this.leaf[stack]];
    return stacks;
  }

  /** Marks the stacks that end in the kernel. */
  kernelStacks() {
    const isKernel = Uint8Array.from(this.frames, (one) => Number(one.kind === "kernel"));
    return new Uint8Array(this.leaf.length).map(
      (_, stack) => isKernel[this.frame[this.leaf[stack]]],
    );
  }

  /**
   * The node of the function that this one's code is inlined into, or else itself.
   * @param {number} node
   */
  outer(node) {
    let outer = node;
    while (this.isInlined[this.frame[outer]]) outer = this.parent[outer];
    return outer;
  }
}
