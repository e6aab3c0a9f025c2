// One thread's states, indexed so that drawing them costs pixels and not switches.

import { countBelow } from "./search.js";

/** @import { Column } from "./data.js" */

/** Four known states, and the unknown one. */
const STATE_COUNT = 5;
/** Running sums are kept for every this many changes. */
const CHANGES_PER_SUM = 16;

export class StateHistory {
  /** @param {Uint32Array} time @param {Column} state From each time on; the last is unknown. */
  constructor(time, state) {
    this.time = time;
    this.state = state;
    this.sums = new Uint32Array(Math.ceil(time.length / CHANGES_PER_SUM) * STATE_COUNT);
    const sums = new Uint32Array(STATE_COUNT);
    for (let row = 0; row < time.length; row++) {
      if (row > 0) sums[state[row - 1]] += time[row] - time[row - 1];
      if (row % CHANGES_PER_SUM === 0) this.sums.set(sums, (row / CHANGES_PER_SUM) * STATE_COUNT);
    }
  }

  /**
   * For each state, the ticks spent in it between each two times.
   * @param {ArrayLike<number>} edges
   */
  spent(edges) {
    const spent = Array.from({ length: STATE_COUNT }, () => new Float64Array(edges.length - 1));
    let [before, now] = [new Float64Array(STATE_COUNT), new Float64Array(STATE_COUNT)];
    for (let edge = 0; edge < edges.length; edge++) {
      this.#sumUpTo(edges[edge], now);
      for (let state = 0; edge > 0 && state < STATE_COUNT; state++)
        spent[state][edge - 1] = now[state] - before[state];
      [before, now] = [now, before];
    }
    return spent;
  }

  /** @param {number} limit @param {Float64Array} sums */
  #sumUpTo(limit, sums) {
    const { time, state } = this;
    const last = countBelow(time, limit) - 1;
    sums.fill(0);
    if (last < 0) return;
    const block = Math.floor(last / CHANGES_PER_SUM);
    for (let at = 0; at < STATE_COUNT; at++) sums[at] = this.sums[block * STATE_COUNT + at];
    for (let row = block * CHANGES_PER_SUM; row < last; row++)
      sums[state[row]] += time[row + 1] - time[row];
    sums[state[last]] += limit - time[last];
  }
}
