// Tracks on one time axis. A new kind of track is a function in `SOURCES`.

import { cached } from "../model/view.js";
import {
  button,
  byId,
  el,
  fill,
  hideTooltip,
  pairList,
  showTooltip,
  swatch,
} from "../widgets/dom.js";
import { clamp } from "../widgets/format.js";
import { blankCanvas } from "../widgets/paint.js";
import { activityGroups } from "./activity.js";
import { Axis } from "./axis.js";
import { listenToGestures } from "./gestures.js";
import { markGroups } from "./marks.js";
import { measuredGroups, sensorGroups } from "./series.js";
import { stateGroups } from "./states.js";

/** @import { Span } from "../model/data.js" */
/** @import { View } from "../model/view.js" */
/** @import { Child } from "../widgets/dom.js" */

/**
 * @typedef {object} Track
 * @property {string} title
 * @property {string} [detail]
 * @property {string} [color] A property in `theme.css`, for a swatch before the title.
 * @property {number} height
 * @property {{ kind: "cpus" | "threads", index: number }} [filter] What a click on its title chooses.
 * @property {(context: CanvasRenderingContext2D, axis: Axis, height: number) => void} draw
 * @property {(span: Span) => string} figure Sums up the chosen time, beside the title.
 * @property {(time: number, axis: Axis) => [Child, Child][]} describe For the tooltip.
 * @property {(time: number, axis: Axis) => Span | null} [rangeAt] What a click on it selects.
 */

/** @typedef {{ title: string, legend?: Child[], tracks: Track[] }} Group */

/** @type {((view: View) => Group[])[]} */
const SOURCES = [markGroups, measuredGroups, stateGroups, activityGroups, sensorGroups];
/** A group starts with this many tracks, and shows ten times as many on request. */
const FIRST_TRACKS = 8;
const RULER_HEIGHT = 26;

export class Timeline {
  /** @type {Set<() => void>} The renderers of the tracks that are scrolled into view. */
  #visible = new Set();
  /** @type {Map<EventTarget | null, Track>} By their canvases. */
  #tracks = new Map();

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.ruler = /** @type {HTMLCanvasElement} */ (byId("ruler"));
    const width = () => byId("overlay").clientWidth;
    this.axis = cached(
      () => [view.state.window, width(), devicePixelRatio],
      () => new Axis(view.data.clock, view.state.window, width()),
    );
    const groups = SOURCES.flatMap((source) => source(view)).filter(
      ({ tracks }) => tracks.length > 0,
    );
    fill(byId("groups"), ...groups.map((group) => this.#group(group)));
    listenToGestures(
      view,
      byId("tracks"),
      this.axis,
      (event) => this.#xOf(event),
      (event) => this.#rangeAt(event),
    );
    byId("tracks").addEventListener("pointermove", (event) => {
      const x = this.#xOf(event);
      Object.assign(byId("hairline"), { hidden: x < 0 }).style.left = `${x}px`;
    });
    view.onChange(() => this.#render());
  }

  #render() {
    const axis = this.axis();
    const { range } = this.view.state;
    axis.drawRuler(this.ruler, RULER_HEIGHT);
    for (const render of this.#visible) render();
    byId("range").hidden = !range;
    if (!range) return;
    const [left, right] = range.map((time) => clamp(axis.toX(time), -2, axis.width + 2));
    Object.assign(byId("range").style, { left: `${left}px`, width: `${right - left}px` });
  }

  /** @param {Group} group */
  #group({ title, legend, tracks }) {
    const key = legend && el("div", "key", ...legend);
    const list = el("div", "");
    const more = button("more", () => showUpTo(list.childElementCount * 10));
    const showUpTo = (/** @type {number} */ count) => {
      list.append(...tracks.slice(list.childElementCount, count).map((track) => this.#row(track)));
      more.hidden = count >= tracks.length;
      fill(more, `${tracks.length - count} more…`);
    };
    showUpTo(FIRST_TRACKS);
    return Object.assign(el("details", "group", el("summary", "", title), key, list, more), {
      open: true,
    });
  }

  /** @param {Track} track */
  #row(track) {
    const { view } = this;
    const { filter } = track;
    const [canvas, figure] = [el("canvas", ""), el("span", "figure")];
    const parts = [track.color && swatch(`var(--${track.color})`), el("span", "name", track.title)];
    const label = el(
      filter ? "button" : "div",
      "label",
      ...parts,
      el("span", "faint", track.detail),
      figure,
    );
    label.title = filter
      ? `${track.title}: click to see it alone, Ctrl-click to add it`
      : track.title;
    if (filter)
      label.onclick = (event) =>
        this.#choose(filter, event.ctrlKey || event.metaKey || event.shiftKey);
    this.#tracks.set(canvas, track);
    canvas.classList.toggle("selecting", Boolean(track.rangeAt));
    canvas.onpointerleave = hideTooltip;
    canvas.onpointermove = (event) => {
      const time = this.axis().toTime(this.#xOf(event));
      const heading = el(
        "h3",
        "",
        track.title,
        el("span", "faint", ` at ${this.axis().label(time)}`),
      );
      showTooltip(event, heading, pairList(track.describe(time, this.axis())));
    };
    const row = el("div", "track", label, canvas);
    row.style.height = `${track.height}px`;

    const draw = cached(
      () => [this.axis(), view.event, view.highlighted(), view.state.dark],
      () =>
        track.draw(
          blankCanvas(canvas, this.axis().width, track.height - 1),
          this.axis(),
          track.height - 1,
        ),
    );
    const render = () => {
      draw();
      figure.textContent = track.figure(view.span);
      if (!filter) return;
      const chosen = view.state[filter.kind];
      label.ariaPressed = String(chosen.includes(filter.index));
      row.classList.toggle("left-out", chosen.length > 0 && !chosen.includes(filter.index));
    };
    const observer = new IntersectionObserver(
      (changes) => {
        if (changes.at(-1)?.isIntersecting) this.#visible.add(render);
        else this.#visible.delete(render);
        view.redraw();
      },
      { root: byId("timeline"), rootMargin: "100px" },
    );
    observer.observe(row);
    return row;
  }

  /** @param {NonNullable<Track["filter"]>} filter @param {boolean} keepOthers */
  #choose({ kind, index }, keepOthers) {
    const chosen = this.view.state[kind];
    const others = chosen.filter((other) => other !== index);
    const isUndone = chosen.includes(index) && (keepOthers || others.length === 0);
    this.view.set({ [kind]: isUndone ? others : [...(keepOthers ? others : []), index] });
  }

  /** @param {MouseEvent} event */
  #rangeAt(event) {
    const axis = this.axis();
    return this.#tracks.get(event.target)?.rangeAt?.(axis.toTime(this.#xOf(event)), axis) ?? null;
  }

  /** @param {MouseEvent} event */
  #xOf(event) {
    return event.clientX - this.ruler.getBoundingClientRect().left;
  }
}
