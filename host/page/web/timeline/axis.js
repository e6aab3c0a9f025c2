// The time axis that all tracks share, and its ruler.

import { clamp } from "../widgets/format.js";
import { blankCanvas, themed } from "../widgets/paint.js";

/** @import { Clock, Span } from "../model/data.js" */

const PIXELS_PER_LABEL = 90;

export class Axis {
  /** @param {Clock} clock @param {Span} window @param {number} width In pixels. */
  constructor(clock, window, width) {
    this.clock = clock;
    this.window = window;
    this.width = Math.max(1, width);
    this.ticksPerPixel = (window[1] - window[0]) / this.width;
  }

  /** @param {number} time */
  toX(time) {
    return (time - this.window[0]) / this.ticksPerPixel;
  }

  /** @param {number} x */
  toTime(x) {
    return this.window[0] + clamp(x, 0, this.width) * this.ticksPerPixel;
  }

  /**
   * Bins that cover the window. They lie on a fixed grid, so a graph keeps its shape as it moves.
   * @param {number} pixels Their width. @param {number} least Their least length in ticks.
   */
  bins(pixels, least) {
    const length = Math.max(pixels * this.ticksPerPixel, least);
    const [first, last] = [Math.floor(this.window[0] / length), Math.ceil(this.window[1] / length)];
    const edges = new Float64Array(last - first + 1).map((_, at) => (first + at) * length);
    return { length, edges, xs: edges.map((time) => this.toX(time)) };
  }

  /**
   * Seconds into the capture, with the digits that tell pixels apart.
   * @param {number} time
   */
  label(time) {
    const digits = clamp(
      Math.ceil(-Math.log10((this.ticksPerPixel * this.clock.tick) / 1e9)),
      0,
      6,
    );
    return `${this.#seconds(time).toFixed(digits)} s`;
  }

  /** @param {HTMLCanvasElement} canvas @param {number} height */
  drawRuler(canvas, height) {
    const context = blankCanvas(canvas, this.width, height);
    const [from, to] = this.window.map((time) => this.#seconds(time));
    const least = ((to - from) / this.width) * PIXELS_PER_LABEL;
    const power = Math.floor(Math.log10(least));
    const factor = [1, 2, 5].find((factor) => factor * 10 ** power >= least) ?? 10;
    const step = factor * 10 ** power;
    const digits = Math.max(0, factor === 10 ? -power - 1 : -power);
    for (let mark = Math.ceil(from / step); mark * step < to; mark++) {
      const x = Math.round(((mark * step - from) / (to - from)) * this.width);
      context.fillStyle = themed("line-strong");
      context.fillRect(x, height - 14, 1, 14);
      context.fillStyle = themed("faint");
      context.fillText(`${(mark * step).toFixed(digits)} s`, x + 5, height - 9);
    }
  }

  /** @param {number} time */
  #seconds(time) {
    return (this.clock.offset + time * this.clock.tick) / 1e9;
  }
}
