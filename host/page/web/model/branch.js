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

/**
 * @typedef {object} Shape
 * @property {CallTree} tree
 * @property {Weights} weights
 * @property {boolean} inlines Without them, inlined code belongs to the function that holds it.
 * @property {number[] | null} focus The nodes of one function, which then is the only first step.
 */

/**
 * The nodes that one path of frames leads to.
 * @implements {Branch}
 */
export class TopDown {
  /** @param {Shape} shape */
  static root(shape) {
    const root = new TopDown(shape, [0]);
    if (!shape.focus) return root;
    const only = new TopDown(shape, shape.focus);
    root.total = only.total;
    root.children = (least) => (only.total > least ? [only] : []);
    return root;
  }

  /** @param {Shape} shape @param {number[]} nodes */
  constructor(shape, nodes) {
    this.shape = shape;
    this.nodes = nodes;
    this.frame = shape.tree.frame[nodes[0]];
    this.total = sumAt(shape.weights.total, nodes);
  }

  get self() {
    return this.nodes[0] === 0 ? 0 : this.total - sumAt(this.shape.weights.total, this.#callees());
  }

  get hasChildren() {
    return this.total > this.self;
  }

  /** @param {number} least @returns {Branch[]} In the order of their names. */
  children(least) {
    const { shape } = this;
    const { frame, frames } = shape.tree;
    if (shape.inlines && this.nodes.length === 1) {
      const heavy = this.#callees().filter((node) => shape.weights.total[node] > least);
      return heavy.map((node) => new TopDown(shape, [node]));
    }
    /** @type {Map<number, number[]>} */
    const groups = new Map();
    for (const node of this.#callees()) {
      const group = groups.get(frame[node]);
      if (group) group.push(node);
      else groups.set(frame[node], [node]);
    }
    return Array.from(groups.values(), (nodes) => new TopDown(shape, nodes))
      .filter((child) => child.total > least)
      .sort((a, b) => (frames[a.frame].name < frames[b.frame].name ? -1 : 1));
  }

  #callees() {
    return this.shape.tree.callees(this.nodes, this.shape.weights.total, this.shape.inlines);
  }
}

/** @param {Float64Array} values @param {number[]} nodes */
export function sumAt(values, nodes) {
  let sum = 0;
  for (const node of nodes) sum += values[node];
  return sum;
}

/**
 * All the leaves of an inverted tree, each with the node that the climb from it has reached.
 * A branch owns a stretch of them, which it sorts by caller to give each child a stretch.
 */
class Climb {
  /** @param {Shape} shape */
  constructor({ tree, weights: { self, total }, inlines, focus }) {
    let count = 0;
    const nodes = new Uint32Array(tree.size);
    const weights = new Float64Array(tree.size);
    /** @param {number} node @param {number} weight */
    const start = (node, weight) => {
      if (weight === 0) return;
      nodes[count] = node;
      weights[count++] = weight;
    };
    if (focus) for (const node of focus) start(node, total[node]);
    else
      for (let node = 1; node < tree.size; node++)
        start(inlines ? node : tree.outer(node), self[node]);
    this.parent = inlines ? tree.parent : tree.parent.map((node) => tree.outer(node));
    this.tree = tree;
    this.isOfSelfTime = !focus;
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
    const [{ frame }, { parent }] = [this.tree, this];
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

  /** @param {Shape} shape */
  static root(shape) {
    const climb = new Climb(shape);
    const total = sumAt(shape.weights.total, shape.focus ?? [0]);
    const all = { frame: shape.tree.frame[0], total, start: 0, end: climb.count };
    return new BottomUp(climb, all, 0);
  }

  /** @param {Climb} climb @param {ReturnType<Climb["step"]>[0]} group @param {number} depth */
  constructor(climb, group, depth) {
    this.climb = climb;
    this.group = group;
    this.depth = depth;
    this.frame = group.frame;
    this.total = group.total;
    this.self = depth === 1 && climb.isOfSelfTime ? group.total : 0;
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
