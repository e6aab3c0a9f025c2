// The tracks that come from readings: DDR bandwidth by bus master, and recorded metrics.

import { Curve } from "../model/curve.js";
import { el, swatch } from "../widgets/dom.js";
import { percent, quantity } from "../widgets/format.js";
import { fillSteps, strokeSteps, themed } from "../widgets/paint.js";

/** @import { Series, Span } from "../model/data.js" */
/** @import { View } from "../model/view.js" */
/** @import { Child } from "../widgets/dom.js" */
/** @import { Axis } from "./axis.js" */
/** @import { Group, Track } from "./timeline.js" */

/** @typedef {{ name: string, curves: Curve[], color: string }} Layer Its curves add up. */

const DIRECTIONS = new Map([
  ["DdrRead", "Read"],
  ["DdrWrite", "Write"],
  ["DdrReadWrite", "Read and write"],
]);
const [TOTAL, UNEXPLAINED] = ["all", "other"];
const MASTER_COLORS = 8;

/** @param {View} view @returns {Group[]} */
export function measuredGroups({ data, everything }) {
  const traffic = data.series.filter(({ kind }) => DIRECTIONS.has(kind));
  return [
    {
      title: "DDR bandwidth",
      tracks: trafficTracks(
        traffic.map((series) => new Curve(series)),
        everything,
      ),
    },
    {
      title: "Metrics",
      tracks: data.series.filter(({ kind }) => kind === "Metric").map(metricTrack),
    },
  ];
}

/** @param {View} view @returns {Group[]} */
export function sensorGroups({ data }) {
  const sensors = data.series.filter(({ kind }) => kind !== "Metric" && !DIRECTIONS.has(kind));
  return [{ title: "Clocks and temperatures", tracks: sensors.map(metricTrack) }];
}

/** @param {Series} series */
function metricTrack(series) {
  return curveTrack({ name: series.title, curves: [new Curve(series)], color: "metric" }, 28);
}

/** @param {Curve[]} curves @param {Span} everything @returns {Track[]} */
function trafficTracks(curves, everything) {
  const keyOf = (/** @type {Curve} */ { series }) => `${series.unit} ${series.name}`;
  const layers = [...new Set(curves.map(keyOf))].map((key) => {
    const own = curves.filter((curve) => keyOf(curve) === key);
    return { name: own[0].series.name, curves: own, color: "unexplained" };
  });
  const rank = (/** @type {Layer} */ layer) =>
    layer.name === UNEXPLAINED ? -1 : sumOf(layer.curves, everything) || 0;
  const masters = layers.filter((layer) => layer.name !== TOTAL).sort((a, b) => rank(b) - rank(a));
  masters.forEach((layer, at) => {
    if (layer.name !== UNEXPLAINED) layer.color = `master-${at % MASTER_COLORS}`;
  });
  const totals = layers
    .filter((layer) => layer.name === TOTAL)
    .map((total) => {
      const parts = masters.filter(
        ({ curves: [{ series }] }) =>
          series.unit === total.curves[0].series.unit &&
          !masters.some(({ name }) => series.members.includes(name)),
      );
      return parts.length > 0
        ? stackedTrack(total, parts)
        : curveTrack({ ...total, color: "master-0" }, 44);
    });
  const active = masters.filter((layer) => layer.curves.some((curve) => curve.most > 0));
  return [...totals, ...active.map((layer) => curveTrack(layer, 24))];
}

/**
 * One layer on its own scale. Writes lie on top of reads, in a lighter shade.
 * @param {Layer} layer @param {number} height @returns {Track}
 */
function curveTrack({ name, curves, color }, height) {
  const { unit } = curves[0].series;
  const least = Math.min(...curves.map((curve) => curve.least));
  const most = highest(curves);
  return {
    title: name,
    color,
    height,
    draw(context, axis, height) {
      const toY = (/** @type {number} */ value) =>
        height - ((value - least) / (most - least || 1)) * (height - 3);
      const { edges, xs } = axis.bins(1, 0);
      for (let count = curves.length; count > 0; count--) {
        const values = means(curves.slice(0, count), edges);
        context.globalAlpha = 0.3;
        fillSteps(context, themed(color), xs, values, toY);
        context.globalAlpha = 1;
        if (count === curves.length) strokeSteps(context, themed(color), xs, values, toY);
      }
      markImplausible(context, axis, curves);
    },
    figure: (span) => quantity(sumOf(curves, span), unit),
    describe: (time) => [
      ...curves.map((curve) => describeReading(curve, time)),
      ["Highest", quantity(most, unit)],
    ],
  };
}

/**
 * The masters on top of each other, over the total that was measured apart from them.
 * @param {Layer} total @param {Layer[]} parts @returns {Track}
 */
function stackedTrack(total, parts) {
  const { unit, peak } = total.curves[0].series;
  const most = highest(total.curves);
  return {
    title: "All masters",
    detail: peak ? `of ${quantity(peak, unit)}` : "",
    height: 64,
    draw(context, axis, height) {
      const toY = (/** @type {number} */ value) => height - (value / (most || 1)) * (height - 4);
      const { edges, xs } = axis.bins(1, 0);
      fillSteps(context, themed("line-strong"), xs, means(total.curves, edges), toY);
      let top = new Float64Array(edges.length - 1);
      const tops = parts.map((part) => {
        top = means(part.curves, edges).map((value, at) => (value || 0) + top[at]);
        return { top, color: themed(part.color) };
      });
      for (const { top, color } of tops.reverse()) fillSteps(context, color, xs, top, toY);
      markImplausible(context, axis, total.curves);
      drawScale(context, axis, quantity(most, unit));
    },
    figure: (span) => quantity(sumOf(total.curves, span), unit),
    describe(time) {
      /** @type {[Child, Child][]} */
      const masters = parts.flatMap(({ name, curves, color }) => {
        const value = sumOf(curves, [time, time + 1]);
        return value > 0
          ? [[el("span", "", swatch(themed(color)), name), quantity(value, unit)]]
          : [];
      });
      return [...total.curves.map((curve) => describeReading(curve, time)), ...masters];
    },
  };
}

/** @param {CanvasRenderingContext2D} context @param {Axis} axis @param {Curve[]} curves */
function markImplausible(context, axis, curves) {
  context.fillStyle = themed("bad");
  for (const [start, end] of curves.flatMap((curve) => curve.implausible)) {
    context.fillRect(axis.toX(start), 0, Math.max(1, axis.toX(end) - axis.toX(start)), 2);
  }
}

/** @param {CanvasRenderingContext2D} context @param {Axis} axis @param {string} text */
function drawScale(context, axis, text) {
  const width = context.measureText(text).width + 8;
  context.fillStyle = themed("veil");
  context.fillRect(axis.width - width, 0, width, 16);
  context.fillStyle = themed("text");
  context.fillText(text, axis.width - width + 4, 9);
}

/** @param {Curve} curve @param {number} time @returns {[string, string]} */
function describeReading(curve, time) {
  const { kind, unit } = curve.series;
  const reading = curve.readingAt(time);
  let text = quantity(reading?.value ?? Number.NaN, unit);
  if (reading?.uncertainty) text += ` ± ${quantity(reading.uncertainty, unit)}`;
  if (reading && reading.coverage < 0.995)
    text += `, estimated from ${percent(reading.coverage)} of the time`;
  return [DIRECTIONS.get(kind) ?? "Value", reading?.implausible ? `${text} (implausible)` : text];
}

/** @param {Curve[]} curves @param {Span} span NaN only if none of them was counted. */
function sumOf(curves, span) {
  let sum = Number.NaN;
  for (const curve of curves) {
    const mean = curve.mean(span);
    if (!Number.isNaN(mean)) sum = (sum || 0) + mean;
  }
  return sum;
}

/** @param {Curve[]} curves @param {Float64Array} edges */
function means(curves, edges) {
  return edges.subarray(1).map((end, at) => sumOf(curves, [edges[at], end]));
}

/** @param {Curve[]} curves The most that they reach together. */
function highest(curves) {
  const { start, end } = curves[0].series;
  let most = Math.max(...curves.map((curve) => curve.most));
  for (let at = 0; at < start.length; at++)
    most = Math.max(most, sumOf(curves, [start[at], end[at]]) || 0);
  return most;
}
