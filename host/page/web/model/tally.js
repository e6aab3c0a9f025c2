// Adds up the chosen samples of one event.

import { countBelow } from "./search.js";

/** @import { Samples, Span } from "./data.js" */
/** @import { CallTree } from "./tree.js" */

/** @typedef {{ threads: Uint8Array, cpus: Uint8Array }} Who Marks those whose samples count. */
/** @typedef {{ self: Float64Array, total: Float64Array }} Weights By node or by frame. */

export class Tally {
  /** @type {Who | null} */
  #who = null;
  #rows = [0, 0];

  /** @param {Samples} samples @param {CallTree} tree */
  constructor(samples, tree) {
    this.samples = samples;
    this.tree = tree;
    /** By stack. Periods are whole numbers, so taking samples away again is exact. */
    this.periods = new Float64Array(tree.leaf.length);
    this.counts = new Float64Array(tree.leaf.length);
    this.count = 0;
  }

  /**
   * While a range is dragged, this visits only the samples that enter or leave it.
   * @param {Span} span @param {Who} who
   */
  choose(span, who) {
    const [first, end] = span.map((time) => countBelow(this.samples.time, time));
    const change = Math.abs(first - this.#rows[0]) + Math.abs(end - this.#rows[1]);
    if (who !== this.#who || change > end - first) {
      this.periods.fill(0);
      this.counts.fill(0);
      this.count = 0;
      this.#rows = [first, first];
      this.#who = who;
    }
    this.#add(this.#rows[1], end, who);
    this.#add(first, this.#rows[0], who);
    this.#rows = [first, end];
  }

  /**
   * Spreads figures by stack over the tree.
   * @param {Float64Array} byStack @returns {Weights}
   */
  spread(byStack) {
    const { leaf, parent, size } = this.tree;
    const self = new Float64Array(size);
    for (let stack = 0; stack < leaf.length; stack++) self[leaf[stack]] += byStack[stack];
    const total = self.slice();
    for (let node = size - 1; node > 0; node--) total[parent[node]] += total[node];
    return { self, total };
  }

  /**
   * Takes the rows away if `to` is before `from`.
   * @param {number} from @param {number} to @param {Who} who
   */
  #add(from, to, { threads, cpus }) {
    const { thread, cpu, stack, period } = this.samples;
    const { periods, counts } = this;
    const [sign, end] = [Math.sign(to - from), Math.max(from, to)];
    let count = 0;
    for (let row = Math.min(from, to); row < end; row++) {
      if (threads[thread[row]] & cpus[cpu[row]]) {
        periods[stack[row]] += sign * period[row];
        counts[stack[row]] += sign;
        count += sign;
      }
    }
    this.count += count;
  }
}
