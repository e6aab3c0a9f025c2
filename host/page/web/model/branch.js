// The tree seen from its root or from its leaves. Only the branches that are shown get computed.

/** @import { Weights } from "./tally.js" */
/** @import { CallTree } from "./tree.js" */

/**
 * @typedef {object} Branch
 * @property {number} frame
 * @property {number} total
 * @property {number} self
 * @property {boolean} hasChildren
 * @property {(least: number) => Branch[]} children Those that weigh more than `least`.
 */

/** @implements {Branch} */
export class TopDown {
  /** @param {CallTree} tree @param {Weights} weights @param {number} node */
  constructor(tree, weights, node) {
    this.tree = tree;
    this.weights = weights;
    this.node = node;
    this.frame = tree.frame[node];
    this.total = weights.total[node];
    this.self = weights.self[node];
    this.hasChildren = this.total > this.self;
  }

  /** @param {number} least @returns {Branch[]} */
  children(least) {
    const { tree, weights, node } = this;
    const children = [];
    for (let child = node + 1; child < tree.end[node]; child = tree.end[child]) {
      if (weights.total[child] > least) children.push(new TopDown(tree, weights, child));
    }
    return children;
  }
}

/**
 * All the leaves of an inverted tree, each with the node that the climb from it has reached.
 * A branch owns a stretch of them, which it sorts by caller to give each child a stretch.
 */
class Climb {
  /** @param {CallTree} tree @param {Weights} weights */
  constructor(tree, { self }) {
    let count = 0;
    const nodes = new Uint32Array(tree.size);
    const weights = new Float64Array(tree.size);
    for (let node = 1; node < tree.size; node++) {
      if (self[node] === 0) continue;
      nodes[count] = node;
      weights[count++] = self[node];
    }
    this.tree = tree;
    this.count = count;
    this.nodes = nodes;
    this.weights = weights;
    this.spareNodes = new Uint32Array(count);
    this.spareWeights = new Float64Array(count);
    this.sizes = new Uint32Array(tree.frames.length);
    this.totals = new Float64Array(tree.frames.length);
  }

  /**
   * Groups a stretch by the frames of its nodes, and moves each on to its caller. Neighbours that
   * then stand at the same node become one, so the stretches shrink on the way up.
   * @param {number} start @param {number} end
   */
  step(start, end) {
    const { nodes, weights, spareNodes, spareWeights, sizes, totals } = this;
    const { frame, parent } = this.tree;
    const frames = [];
    for (let at = start; at < end; at++) {
      const node = nodes[at];
      spareNodes[at] = node;
      spareWeights[at] = weights[at];
      if (node === 0) continue;
      if (sizes[frame[node]]++ === 0) frames.push(frame[node]);
      totals[frame[node]] += weights[at];
    }
    let next = start;
    const groups = frames.map((id) => {
      const group = { frame: id, total: totals[id], start: next, end: next };
      next += sizes[id];
      return group;
    });
    for (let group = 0; group < frames.length; group++) sizes[frames[group]] = group;
    for (let at = start; at < end; at++) {
      const node = spareNodes[at];
      if (node === 0) continue;
      const group = groups[sizes[frame[node]]];
      if (group.end > group.start && nodes[group.end - 1] === parent[node]) {
        weights[group.end - 1] += spareWeights[at];
      } else {
        nodes[group.end] = parent[node];
        weights[group.end++] = spareWeights[at];
      }
    }
    for (const id of frames) sizes[id] = totals[id] = 0;
    return groups;
  }
}

/** @implements {Branch} */
export class BottomUp {
  /** @type {BottomUp[] | undefined} */
  #children;

  /** @param {CallTree} tree @param {Weights} weights */
  static root(tree, weights) {
    const climb = new Climb(tree, weights);
    const all = { frame: tree.frame[0], total: weights.total[0], start: 0, end: climb.count };
    return new BottomUp(climb, all, 0);
  }

  /** @param {Climb} climb @param {ReturnType<Climb["step"]>[0]} group @param {number} depth */
  constructor(climb, group, depth) {
    this.climb = climb;
    this.group = group;
    this.depth = depth;
    this.frame = group.frame;
    this.total = group.total;
    this.self = depth === 1 ? group.total : 0;
    this.hasChildren = depth === 0 || !climb.tree.isTask[group.frame];
  }

  /** @param {number} least @returns {Branch[]} */
  children(least) {
    this.#children ??= this.climb
      .step(this.group.start, this.group.end)
      .sort((a, b) => b.total - a.total)
      .map((group) => new BottomUp(this.climb, group, this.depth + 1));
    return this.#children.filter((child) => child.total > least);
  }
}
