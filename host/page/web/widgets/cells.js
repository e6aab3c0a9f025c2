// Pieces that several panels show alike.

import { el, swatch } from "./dom.js";
import { percent } from "./format.js";
import { frameColor } from "./paint.js";

/** @import { Problem } from "../model/data.js" */
/** @import { View } from "../model/view.js" */

/** @param {number} share A percentage over a bar of that length; nothing for 0. */
export function shareBar(share) {
  if (!(share > 0)) return null;
  const bar = el("span", "bar", percent(share));
  bar.style.setProperty("--share", `${share * 100}%`);
  return bar;
}

/** @param {View} view @param {number} id */
export function frameName(view, id) {
  const frame = view.tree.frames[id];
  const name = el("span", view.matches()?.[id] ? "name found" : "name", frame.name);
  const inlined = frame.inlined && el("span", "tag", "inlined");
  const element = el("span", "frame", swatch(frameColor(frame, view.state.dark)), name, inlined);
  element.title = frame.name;
  return element;
}

/** @param {Problem} problem */
export function notice({ message, notes, help }) {
  const more = [...notes, ...(help ? [help] : [])].map((line) => el("span", "faint", line));
  return el("p", "notice", el("span", "", message), ...more);
}
