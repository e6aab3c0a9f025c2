// The side bar: the chosen function with its callers and callees, or else the hottest functions.

import { heaviestFirst, neighbours } from "../model/functions.js";
import { cached } from "../model/view.js";
import { frameName, shareBar } from "../widgets/cells.js";
import { button, byId, el, fill, pairList } from "../widgets/dom.js";
import { amount, percent } from "../widgets/format.js";
import { ratios } from "./flat.js";

/** @import { View } from "../model/view.js" */
/** @import { Child } from "../widgets/dom.js" */

const HOTTEST_SHOWN = 20;
const NEIGHBOURS_SHOWN = 8;

/** @param {View} view */
export function showDetails(view) {
  const render = () => {
    const { frame } = view.state;
    fill(byId("details"), ...(frame === null ? hottestFunctions(view) : oneFunction(view, frame)));
  };
  view.onChange(
    cached(
      () => [view.chosen.weights(), view.state.frame, view.matches(), view.state.dark],
      render,
    ),
  );
}

/** @param {View} view */
export function focusOnFrame(view) {
  const { frame, panel } = view.state;
  view.set({ focus: frame, panel: ["top-down", "bottom-up"].includes(panel) ? panel : "flame" });
}

/** @param {View} view */
function hottestFunctions(view) {
  return frameList(
    view,
    "Most self time",
    heaviestFirst(view.chosen.functions().self),
    HOTTEST_SHOWN,
  );
}

/** @param {View} view @param {number} frame @returns {Child[]} */
function oneFunction(view, frame) {
  const { name, module, inlined } = view.tree.frames[frame];
  const { self, total } = view.chosen.functions();
  const figure = (/** @type {number} */ weight) =>
    weight > 0 ? `${percent(weight / view.whole)} · ${amount(view.event, weight)}` : "none";
  /** @type {[Child, Child][]} */
  const figures = [["Total", figure(total[frame])]];
  if (module && !inlined) figures.push(["Self", figure(self[frame])]);
  for (const ratio of ratios(view)) {
    if (ratio.value(frame) >= 0) figures.push([ratio.title, ratio.cell(frame)]);
  }
  const { callers, callees } = neighbours(
    view.tree,
    view.chosen.weights(),
    view.frameNodes() ?? [],
  );
  const close = Object.assign(
    button("close", () => view.set({ frame: null }), "×"),
    { ariaLabel: "Close" },
  );
  return [
    close,
    el("h3", "", name),
    el("p", "faint", inlined ? `inlined, in ${module}` : module),
    pairList(figures),
    module &&
      el(
        "div",
        "actions",
        button("plain", () => view.set({ panel: "source" }), "Source and assembly"),
        Object.assign(
          button("plain", () => focusOnFrame(view), "Focus"),
          { title: "Join all its calls at the root of the trees (f)" },
        ),
      ),
    ...frameList(view, "Callers", callers, NEIGHBOURS_SHOWN),
    ...frameList(view, "Callees", callees, NEIGHBOURS_SHOWN),
  ];
}

/**
 * @param {View} view @param {string} title
 * @param {{ frame: number, weight: number }[]} entries @param {number} most @returns {Child[]}
 */
function frameList(view, title, entries, most) {
  const rows = entries
    .slice(0, most)
    .map(({ frame, weight }) =>
      button(
        "entry",
        () => view.set({ frame }),
        shareBar(weight / view.whole),
        frameName(view, frame),
      ),
    );
  const rest = entries.length > most && el("p", "faint", `and ${entries.length - most} more`);
  return rows.length > 0 ? [el("h2", "", title), ...rows, rest] : [];
}
