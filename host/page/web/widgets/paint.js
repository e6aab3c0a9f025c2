// Canvases, and the colours that they share with the style sheet.

/** @import { Frame } from "../model/data.js" */

/** @param {string} name A property in `theme.css`, without its dashes. */
export function themed(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

/**
 * Clears a canvas and gives its context, which counts in CSS pixels.
 * @param {HTMLCanvasElement} canvas @param {number} width @param {number} height
 */
export function blankCanvas(canvas, width, height) {
  const [across, down] = [width, height].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down) {
    Object.assign(canvas, { width: across, height: down });
  }
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width, height);
  context.font = `11.5px ${themed("sans")}`;
  // Any spacing turns ligatures off, as the style sheet does.
  context.letterSpacing = "0.01px";
  context.textBaseline = "middle";
  return context;
}

/**
 * Fills the steps between 0 and each value. NaN leaves a gap.
 * @param {CanvasRenderingContext2D} context @param {string} color
 * @param {ArrayLike<number>} xs One more than there are values.
 * @param {ArrayLike<number>} values @param {(value: number) => number} toY
 */
export function fillSteps(context, color, xs, values, toY) {
  const base = toY(0);
  context.fillStyle = color;
  for (let from = 0, to = 1; from < values.length; from = to++) {
    while (values[to] === values[from]) to++;
    const left = Math.round(xs[from]);
    if (values[from])
      context.fillRect(left, base, Math.round(xs[to]) - left, toY(values[from]) - base);
  }
}

/** @type {typeof fillSteps} Draws the upper edge of what that fills. */
export const strokeSteps = (context, color, xs, values, toY) => {
  context.fillStyle = color;
  for (let at = 0; at < values.length; at++) {
    const [y, before] = [
      toY(values[at]),
      toY(Number.isNaN(values[at - 1] ?? Number.NaN) ? values[at] : values[at - 1]),
    ];
    const left = Math.round(xs[at]);
    context.fillRect(
      left,
      Math.min(y, before) - 1,
      Math.round(xs[at + 1]) - left,
      Math.abs(y - before) + 1.5,
    );
  }
};

/** Hue, saturation and lightness on a light page. */
const FRAME_COLORS = {
  user: [29, 92, 69],
  inlined: [43, 92, 75],
  kernel: [208, 70, 75],
  unnamed: [30, 16, 76],
  cut: [355, 78, 76],
  task: [220, 16, 87],
};

/**
 * The kind sets the hue, and the name a shade that tells neighbours apart.
 * @param {Frame} frame @param {boolean} dark
 */
export function frameColor({ name, kind, inlined }, dark) {
  let hash = 0;
  for (let at = 0; at < name.length; at++) hash = (Math.imul(hash, 31) + name.charCodeAt(at)) >>> 0;
  const [hue, saturation, lightness] = FRAME_COLORS[inlined && kind === "user" ? "inlined" : kind];
  const [turn, shade] = kind === "task" ? [0, 0] : [(hash % 11) - 5, ((hash >>> 8) % 9) - 4];
  const [s, l] = dark ? [saturation * 0.66, 72 - lightness / 2] : [saturation, lightness];
  return `hsl(${hue + turn} ${s}% ${l + shade}%)`;
}
