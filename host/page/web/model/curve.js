// A series of readings, with its mean over any span of time.

import { asFloats } from "./data.js";
import { countBelow } from "./search.js";

/** @import { Series, Span } from "./data.js" */

export class Curve {
  /** @param {Series} series */
  constructor(series) {
    this.series = series;
    this.value = asFloats(series.value);
    this.coverage = asFloats(series.coverage);
    this.uncertainty = asFloats(series.uncertainty);
    /** Running sums up to each reading: of the time counted, and of value times time. */
    this.counted = new Float64Array(this.value.length + 1);
    this.area = new Float64Array(this.value.length + 1);
    /** @type {Span[]} */
    this.implausible = [];
    this.value.forEach((value, at) => {
      if (series.implausible[at]) this.implausible.push([series.start[at], series.end[at]]);
      const length = series.end[at] - series.start[at];
      this.counted[at + 1] = this.counted[at] + length;
      this.area[at + 1] = this.area[at] + length * value;
    });
    this.least = this.value.reduce((a, b) => Math.min(a, b), 0);
    this.most = this.value.reduce((a, b) => Math.max(a, b), 0);
  }

  /**
   * Over the part of the span that was counted; NaN if none was.
   * @param {Span} span
   */
  mean([from, to]) {
    const { start, end } = this.series;
    const [first, last] = [countBelow(end, Math.floor(from) + 1), countBelow(start, to) - 1];
    if (last < first) return Number.NaN;
    const [before, after] = [Math.max(0, from - start[first]), Math.max(0, end[last] - to)];
    const area = this.area[last + 1] - this.area[first];
    const counted = this.counted[last + 1] - this.counted[first] - before - after;
    if (first === last) return this.value[first];
    return (area - before * this.value[first] - after * this.value[last]) / counted;
  }

  /** @param {number} time */
  readingAt(time) {
    const at = countBelow(this.series.end, Math.floor(time) + 1);
    if (!(this.series.start[at] <= time)) return null;
    return {
      value: this.value[at],
      coverage: this.coverage[at],
      uncertainty: this.uncertainty[at],
      implausible: this.series.implausible[at] > 0,
    };
  }
}
