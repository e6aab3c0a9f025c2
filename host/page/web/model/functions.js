// Figures by function, wherever in the tree it stands.

/** @import { Weights } from "./tally.js" */
/** @import { CallTree } from "./tree.js" */

/**
 * As in `boardperf report`, the self time of inlined code goes to the function that holds it, and
 * a sample counts once in the total of a recursive function.
 * @param {CallTree} tree @param {Weights} weights @returns {Weights}
 */
export function byFunction(tree, weights) {
  const { frame, end, size } = tree;
  const self = new Float64Array(tree.frames.length);
  const total = new Float64Array(tree.frames.length);
  const countedUpTo = new Uint32Array(tree.frames.length);
  for (let node = 0; node < size; node = weights.total[node] > 0 ? node + 1 : end[node]) {
    if (weights.self[node] > 0) self[frame[tree.outer(node)]] += weights.self[node];
    if (node >= countedUpTo[frame[node]]) {
      total[frame[node]] += weights.total[node];
      countedUpTo[frame[node]] = end[node];
    }
  }
  return { self, total };
}

/**
 * Who calls these nodes and what they call, inlined calls aside, heaviest first.
 * @param {CallTree} tree @param {Weights} weights @param {number[]} nodes
 */
export function neighbours(tree, { total }, nodes) {
  const [callers, callees] = [0, 1].map(() => new Float64Array(tree.frames.length));
  for (const node of nodes) callers[tree.frame[tree.outer(tree.parent[node])]] += total[node];
  for (const node of tree.callees(nodes, total, false)) callees[tree.frame[node]] += total[node];
  return { callers: heaviestFirst(callers), callees: heaviestFirst(callees) };
}

/** @param {Float64Array} weights By frame. */
export function heaviestFirst(weights) {
  const entries = [];
  for (let frame = 0; frame < weights.length; frame++) {
    if (weights[frame] > 0) entries.push({ frame, weight: weights[frame] });
  }
  return entries.sort((a, b) => b.weight - a.weight);
}
