// What the pointer and the keys do to the timeline's window and range.

import { byId, onKeys } from "../widgets/dom.js";
import { clamp } from "../widgets/format.js";

/** @import { Span } from "../model/data.js" */
/** @import { View } from "../model/view.js" */
/** @import { Axis } from "./axis.js" */

const SHORTEST_WINDOW = 100;
/** In pixels: how near an end of the range is taken hold of, and how far a click may slip. */
const GRIP = 4;

/** @param {View} view */
export function zoomToRange(view) {
  const { range } = view.state;
  if (range) view.set({ window: fitted(view, range[0], range[1] - range[0]), range: null });
}

/**
 * @param {View} view @param {HTMLElement} area
 * @param {() => Axis} axis @param {(event: MouseEvent) => number} xOf
 * @param {(event: MouseEvent) => Span | null} rangeAt What a click there selects.
 */
export function listenToGestures(view, area, axis, xOf, rangeAt) {
  /** The end of the range that stays if the user takes hold at `x`. @param {number} x */
  const otherEnd = (x) => {
    const held =
      view.state.range?.findIndex((time) => Math.abs(axis().toX(time) - x) <= GRIP) ?? -1;
    return held < 0 ? undefined : view.state.range?.[1 - held];
  };
  /** @type {{ x: number, anchor: number, hasMoved: boolean, offered: Span | null } | null} */
  let drag = null;
  area.addEventListener("pointerdown", (event) => {
    const x = xOf(event);
    if (event.button !== 0 || x < 0 || x > axis().width) return;
    drag = { x, anchor: otherEnd(x) ?? axis().toTime(x), hasMoved: false, offered: rangeAt(event) };
    area.setPointerCapture(event.pointerId);
  });
  area.addEventListener("pointermove", (event) => {
    const x = xOf(event);
    area.classList.toggle("gripping", drag?.hasMoved || otherEnd(x) !== undefined);
    if (!drag || (!drag.hasMoved && Math.abs(x - drag.x) < GRIP)) return;
    drag.hasMoved = true;
    const [from, to] = [drag.anchor, axis().toTime(x)].sort((a, b) => a - b);
    view.set({ range: from < to ? [from, to] : null });
  });
  area.addEventListener("lostpointercapture", () => {
    const { range } = view.state;
    const time = drag && !drag.hasMoved ? axis().toTime(drag.x) : null;
    if (time !== null && drag?.offered) view.set({ range: drag.offered });
    else if (range && time !== null && (time < range[0] || time > range[1]))
      view.set({ range: null });
    drag = null;
  });
  area.addEventListener("dblclick", (event) => xOf(event) >= 0 && zoomToRange(view));
  area.addEventListener(
    "wheel",
    (event) => {
      const sideways = event.shiftKey ? event.deltaX + event.deltaY : event.deltaX;
      if (event.ctrlKey || event.metaKey)
        zoom(view, 1.01 ** clamp(event.deltaY, -30, 30), axis().toTime(xOf(event)));
      else if (Math.abs(sideways) >= Math.abs(event.deltaY)) pan(view, sideways / axis().width);
      else return;
      event.preventDefault();
    },
    { passive: false },
  );

  const middle = () => (view.span[0] + view.span[1]) / 2;
  onKeys(document.body, {
    "+": () => zoom(view, 0.5, middle()),
    "=": () => zoom(view, 0.5, middle()),
    "-": () => zoom(view, 2, middle()),
    ",": () => pan(view, -0.2),
    ".": () => pan(view, 0.2),
    z: () => zoomToRange(view),
    0: () => view.set({ window: view.everything, range: null }),
  });
  onKeys(byId("timeline"), {
    ArrowLeft: (event) => nudge(view, -1, event.shiftKey),
    ArrowRight: (event) => nudge(view, 1, event.shiftKey),
  });
}

/** @param {View} view @param {number} factor @param {number} around */
function zoom(view, factor, around) {
  const [from, to] = view.state.window;
  const length = Math.max(SHORTEST_WINDOW, (to - from) * factor);
  view.set({ window: fitted(view, around - ((around - from) / (to - from)) * length, length) });
}

/** @param {View} view @param {number} share Of the window. */
function pan(view, share) {
  const [from, to] = view.state.window;
  view.set({ window: fitted(view, from + (to - from) * share, to - from) });
}

/**
 * Moves the range by a twentieth of the window, or only its end. The first press makes one.
 * @param {View} view @param {number} direction @param {boolean} onlyEnd
 */
function nudge(view, direction, onlyEnd) {
  const { window, range } = view.state;
  const step = (window[1] - window[0]) / 20;
  if (!range) return view.set({ range: [window[0], window[0] + step] });
  const lowest = onlyEnd ? Math.min(0, range[0] + step - range[1]) : window[0] - range[0];
  const move = clamp(direction * step, lowest, window[1] - range[1]);
  view.set({ range: [onlyEnd ? range[0] : range[0] + move, range[1] + move] });
}

/** @param {View} view @param {number} start @param {number} length @returns {Span} */
function fitted({ everything }, start, length) {
  const kept = Math.max(length, SHORTEST_WINDOW);
  if (kept >= everything[1]) return everything;
  const from = clamp(start, 0, everything[1] - kept);
  return [from, from + kept];
}
