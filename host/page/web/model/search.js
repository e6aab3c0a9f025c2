// Finding things: places in sorted lists, and frames by name.

/** @import { Frame } from "./data.js" */

/**
 * How many of the sorted values are less than `limit`.
 * @param {ArrayLike<number>} values @param {number} limit
 */
export function countBelow(values, limit) {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (values[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Marks the frames whose name or module holds any of the parts that `|` separates, in any case.
 * @param {Frame[]} frames @param {string} text @returns {Uint8Array | null}
 */
export function matchFrames(frames, text) {
  const parts = text
    .toLowerCase()
    .split("|")
    .map((part) => part.trim())
    .filter(Boolean);
  if (parts.length === 0) return null;
  return Uint8Array.from(frames, ({ name, module }) => {
    const both = `${name}\n${module}`.toLowerCase();
    return Number(parts.some((part) => both.includes(part)));
  });
}
