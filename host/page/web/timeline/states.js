// The tracks that show whether each thread ran, waited for a CPU, was blocked or slept.

import { runningSum } from "../model/data.js";
import { StateHistory } from "../model/history.js";
import { countBelow } from "../model/search.js";
import { el, swatch } from "../widgets/dom.js";
import { duration, percent } from "../widgets/format.js";
import { fillSteps, themed } from "../widgets/paint.js";

/** @import { View } from "../model/view.js" */
/** @import { Child } from "../widgets/dom.js" */
/** @import { Axis } from "./axis.js" */
/** @import { Group, Track } from "./timeline.js" */

/** As `src/states.rs` numbers them. Each is also a colour in `theme.css`. */
const STATES = ["running", "runnable", "blocked", "sleeping"];

/** @param {View} view @returns {Group[]} */
export function stateGroups(view) {
  const { threads, step, state } = view.data.states;
  const rows = threads.map(({ name, tid, rows: { start, end } }) => {
    const time = runningSum(step.subarray(start, end));
    const history = new StateHistory(time, state.subarray(start, end));
    const [[running], [runnable], [blocked]] = history.spent(view.everything);
    return { track: stateTrack(view, name, tid, history), awake: running + runnable + blocked };
  });
  const tracks = rows.sort((a, b) => b.awake - a.awake).map(({ track }) => track);
  return [{ title: "Thread states", legend: STATES.map(stateLabel), tracks }];
}

/** @param {string} state */
function stateLabel(state) {
  return el("span", "", swatch(`var(--${state})`), state);
}

/**
 * @param {View} view @param {string} title @param {number} tid @param {StateHistory} history
 * @returns {Track}
 */
function stateTrack(view, title, tid, history) {
  const lasting = (/** @type {number} */ ticks) => duration(ticks * view.data.clock.tick);
  return {
    title,
    detail: String(tid),
    height: 20,
    draw: (context, axis, height) => drawStates(history, context, axis, height),
    figure: (span) => percent(history.spent(span)[0][0] / (span[1] - span[0])),
    describe(time) {
      const next = countBelow(history.time, Math.floor(time) + 1);
      const state = STATES[history.state[next - 1]];
      const length = history.time[next] - history.time[next - 1];
      const spent = history.spent(view.span);
      /** @type {[Child, Child][]} */
      const totals = STATES.map((name, at) => [stateLabel(name), lasting(spent[at][0])]);
      return [
        ["Here", state ? `${state} for ${lasting(length)}` : "not known"],
        [view.state.range ? "In the range" : "In view", lasting(view.span[1] - view.span[0])],
        ...totals,
      ];
    },
  };
}

/**
 * A pixel that holds several states stacks them by their shares.
 * @param {StateHistory} history @param {CanvasRenderingContext2D} context
 * @param {Axis} axis @param {number} height
 */
function drawStates(history, context, axis, height) {
  const { length, edges, xs } = axis.bins(1, 1);
  const tops = history.spent(edges);
  for (let state = 1; state < STATES.length; state++)
    tops[state] = tops[state].map((ticks, bin) => ticks + tops[state - 1][bin]);
  for (let state = STATES.length - 1; state >= 0; state--) {
    const pixels = tops[state].map((ticks) => Math.round((ticks / length) * (height - 4)));
    fillSteps(context, themed(STATES[state]), xs, pixels, (up) => height - 2 - up);
  }
}
