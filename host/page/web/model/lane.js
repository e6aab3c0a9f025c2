// The samples of one CPU or thread, indexed so that drawing them costs pixels and not samples.

import { countBelow } from "./search.js";

/** @import { Column, Samples } from "./data.js" */

/** A running sum is kept for every this many samples. */
const STRIDE = 16;

export class Lane {
  /** @type {WeakMap<Uint8Array, Float64Array>} */
  #sums = new WeakMap();

  /**
   * One lane for each value of a column.
   * @param {Samples} samples @param {Column} column @param {number} count
   * @param {Uint8Array} threads Marks those whose samples go in.
   */
  static split(samples, column, count, threads) {
    const { time, stack, period, thread } = samples;
    const next = new Uint32Array(count + 1);
    for (let row = 0; row < column.length; row++) next[column[row] + 1] += threads[thread[row]];
    for (let lane = 1; lane <= count; lane++) next[lane] += next[lane - 1];
    const starts = next.slice();
    const [times, stacks, periods] = [0, 1, 2].map(() => new Uint32Array(starts[count]));
    for (let row = 0; row < column.length; row++) {
      if (!threads[thread[row]]) continue;
      const at = next[column[row]]++;
      times[at] = time[row];
      stacks[at] = stack[row];
      periods[at] = period[row];
    }
    return Array.from({ length: count }, (_, lane) => {
      const part = (/** @type {Uint32Array} */ all) => all.subarray(starts[lane], starts[lane + 1]);
      return new Lane(part(times), part(stacks), part(periods));
    });
  }

  /** @param {Uint32Array} time @param {Uint32Array} stack @param {Uint32Array} period */
  constructor(time, stack, period) {
    this.time = time;
    this.stack = stack;
    this.period = period;
  }

  /**
   * The weight between each two times, of the samples whose stacks are marked.
   * @param {ArrayLike<number>} edges @param {Uint8Array} marked
   */
  weights(edges, marked) {
    const sums = this.#sums.get(marked) ?? this.#index(marked);
    const weights = new Float64Array(edges.length - 1);
    let previous = 0;
    for (let edge = 0; edge < edges.length; edge++) {
      const end = countBelow(this.time, edges[edge]);
      const start = end - (end % STRIDE);
      const sum = sums[start / STRIDE] + this.#weight(start, end, marked);
      if (edge > 0) weights[edge - 1] = sum - previous;
      previous = sum;
    }
    return weights;
  }

  /** @param {Uint8Array} marked */
  #index(marked) {
    const sums = new Float64Array(Math.floor(this.time.length / STRIDE) + 1);
    for (let at = 1; at < sums.length; at++) {
      sums[at] = sums[at - 1] + this.#weight((at - 1) * STRIDE, at * STRIDE, marked);
    }
    this.#sums.set(marked, sums);
    return sums;
  }

  /** @param {number} start @param {number} end @param {Uint8Array} marked */
  #weight(start, end, marked) {
    const { stack, period } = this;
    let sum = 0;
    for (let at = start; at < end; at++) sum += marked[stack[at]] * period[at];
    return sum;
  }
}
