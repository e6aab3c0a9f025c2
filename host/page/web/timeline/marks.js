// The track of what applications wrote to `trace_marker`.

import { runningSum } from "../model/data.js";
import { countBelow } from "../model/search.js";
import { duration } from "../widgets/format.js";
import { themed } from "../widgets/paint.js";

/** @import { View } from "../model/view.js" */
/** @import { Child } from "../widgets/dom.js" */
/** @import { Axis } from "./axis.js" */
/** @import { Group, Track } from "./timeline.js" */

/** In pixels: how near a mark catches the pointer from its left, and the room that a text needs. */
const MARK_REACH = 3;
const MARK_TEXT_ROOM = 30;
/** The tooltip lists at most this many marks of one instant. */
const MARKS_LISTED = 6;

/** @param {View} view @returns {Group[]} */
export function markGroups({ data: { marks, clock } }) {
  const times = runningSum(marks.step);
  const textOf = (/** @type {number} */ row) => marks.texts[marks.text[row]];
  const countUpTo = (/** @type {number} */ time) => countBelow(times, Math.floor(time) + 1);
  /** From the mark at or before a time to the next. @type {NonNullable<Track["rangeAt"]>} */
  const rangeAt = (time, axis) => {
    const next = countUpTo(time);
    const reach = Math.min(MARK_REACH * axis.ticksPerPixel, time - (times[next - 1] ?? -Infinity));
    const start = times[times[next] - time < reach ? next : next - 1];
    return start === undefined ? null : [start, times[countUpTo(start)] ?? clock.length];
  };
  /** @type {Track} */
  const track = {
    title: "Marks",
    height: 22,
    rangeAt,
    draw: (context, axis, height) => drawMarks(times, textOf, context, axis, height),
    figure: ([from, to]) => String(countBelow(times, to) - countBelow(times, from)),
    describe(time, axis) {
      const range = rangeAt(time, axis);
      if (!range) return [["Here", "before the first mark"]];
      const [first, end] = range.map((edge) => countBelow(times, edge));
      /** @type {[Child, Child][]} */
      const listed = Array.from({ length: Math.min(end - first, MARKS_LISTED) }, (_, at) => [
        `Thread ${marks.tid[first + at]}`,
        textOf(first + at),
      ]);
      const length = duration((range[1] - range[0]) * clock.tick);
      const until = end < times.length ? "the next mark" : "the end";
      return [...listed, ["Click to select", `${length}, up to ${until}`]];
    },
  };
  return [{ title: "Application", tracks: times.length > 0 ? [track] : [] }];
}

/**
 * Draws one mark to a pixel at most, with as much of its text as fits before the next.
 * @param {Uint32Array} times @param {(row: number) => string} textOf
 * @param {CanvasRenderingContext2D} context @param {Axis} axis @param {number} height
 */
function drawMarks(times, textOf, context, axis, height) {
  const [line, ink] = [themed("accent"), themed("text")];
  const [from, to] = axis.window;
  let next = Math.max(1, countBelow(times, from));
  while (times[next - 1] < to) {
    const x = Math.round(axis.toX(times[next - 1]));
    const left = Math.max(0, x) + 4;
    const room = axis.toX(times[next] ?? to) - left - 2;
    context.fillStyle = line;
    context.fillRect(x, 3, 1, height - 6);
    if (room >= MARK_TEXT_ROOM) {
      context.save();
      context.beginPath();
      context.rect(left, 0, room, height);
      context.clip();
      context.fillStyle = ink;
      context.fillText(textOf(next - 1), left, height / 2 + 1);
      context.restore();
    }
    next = Math.max(next + 1, countBelow(times, from + (x + 1.5) * axis.ticksPerPixel));
  }
}
