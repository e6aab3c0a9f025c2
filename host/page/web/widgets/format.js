// Numbers as people read them.

/** @import { SampledEvent } from "../model/data.js" */

const WHOLE_NUMBERS = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

/** @param {number} number @param {string} noun */
export function counted(number, noun) {
  return `${WHOLE_NUMBERS.format(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {number} share From 0 to 1. */
export function percent(share) {
  return share > 0 && share < 0.0005 ? "<0.1%" : `${((share || 0) * 100).toFixed(1)}%`;
}

/** @param {number} value */
export function threeDigits(value) {
  if (value === 0) return "0";
  return Math.abs(value) >= 99.95 ? value.toFixed(0) : value.toPrecision(3);
}

/** @param {number} nanoseconds */
export function duration(nanoseconds) {
  const step = clamp(Math.floor(Math.log10(nanoseconds * 1.0005) / 3), 0, 3);
  return `${threeDigits(nanoseconds / 1000 ** step)} ${["ns", "µs", "ms", "s"][step]}`;
}

/** @param {number} value @param {string} unit Prefixes are powers of 1000. */
export function quantity(value, unit) {
  if (Number.isNaN(value)) return "not counted";
  const step = clamp(Math.floor(Math.log10(Math.abs(value) * 1.0005) / 3), 0, 4);
  const [number, prefix] = [threeDigits(value / 1000 ** step), ["", "k", "M", "G", "T"][step]];
  const symbol = unit === "bytes/s" ? "B/s" : unit;
  if (["B/s", "Hz", ""].includes(symbol)) return `${number} ${prefix}${symbol}`.trim();
  return `${number}${prefix}${unit === "%" ? "" : " "}${unit}`;
}

/** @param {SampledEvent} event Whether its samples are waits, each at the time when it began. */
export function isWaiting(event) {
  return event.name === "offcpu-time";
}

/** @param {SampledEvent} event @param {number} weight As time, or as a number of events. */
export function amount(event, weight) {
  const value = weight * event.samples.periodUnit;
  if (event.isClock) return duration(value);
  return value < 1000 ? String(value) : quantity(value, "");
}
