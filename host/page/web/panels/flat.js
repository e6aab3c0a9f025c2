// The table of functions. With several events it has each one's count, and ratios between them.

import { cached } from "../model/view.js";
import { frameName, shareBar } from "../widgets/cells.js";
import { button, el } from "../widgets/dom.js";
import { amount, duration, percent, quantity, threeDigits } from "../widgets/format.js";
import { Table } from "../widgets/table.js";

/** @import { View } from "../model/view.js" */
/** @import { Child } from "../widgets/dom.js" */
/** @import { TableColumn } from "../widgets/table.js" */

/** @typedef {{ title: string, value: (frame: number) => number, cell: (frame: number) => Child }} Figure */

/** A ratio that rests on fewer samples than this is marked as rough. */
const FEW_SAMPLES = 20;

/** Known pairs of events: the title, the patterns above and below the line, and the form. */
const KNOWN_RATIOS = [
  {
    title: "IPC",
    above: /^(instructions|inst_retired)\b/,
    below: /^(cpu[-_])?cycles\b/,
    form: threeDigits,
  },
  {
    title: "Cache miss rate",
    above: /^cache-misses\b/,
    below: /^cache-references\b/,
    form: percent,
  },
  {
    title: "Branch miss rate",
    above: /^branch-misses\b/,
    below: /^branch(es|-instructions)\b/,
    form: percent,
  },
];

/**
 * The known ratios, and every other event against the one in view, of a function's own code.
 * @param {View} view @returns {Figure[]}
 */
export function ratios(view) {
  const { events } = view.data;
  const find = (/** @type {RegExp} */ pattern) =>
    events.findIndex(({ name }) => pattern.test(name));
  const known = KNOWN_RATIOS.map((ratio) => ({
    ...ratio,
    above: find(ratio.above),
    below: find(ratio.below),
  })).filter(({ above, below }) => above >= 0 && below >= 0);
  const below = view.state.event;
  const others = [...events.keys()]
    .filter(
      (above) =>
        above !== below && !known.some((ratio) => ratio.above === above && ratio.below === below),
    )
    .map((above) => {
      const isRate = view.event.isClock && !events[above].isClock;
      const isTime = !view.event.isClock && events[above].isClock;
      const form = (/** @type {number} */ ratio) =>
        isTime ? duration(ratio) : quantity(isRate ? ratio * 1e9 : ratio, "");
      return {
        title: `${events[above].name} / ${isRate ? "s" : view.event.name}`,
        above,
        below,
        form,
      };
    });
  return [...known, ...others].map(({ title, above, below, form }) => {
    /** @param {number} event @param {number} frame */
    const own = (event, frame) =>
      view.figures[event].functions().self[frame] * events[event].samples.periodUnit;
    const value = (/** @type {number} */ frame) =>
      own(below, frame) ? own(above, frame) / own(below, frame) : -1;
    const cell = (/** @type {number} */ frame) => {
      if (value(frame) < 0) return null;
      const isRough = [above, below].some(
        (event) => view.figures[event].functionCounts().self[frame] < FEW_SAMPLES,
      );
      if (!isRough) return form(value(frame));
      return Object.assign(el("span", "faint", `~${form(value(frame))}`), {
        title: "Rests on few samples",
      });
    };
    return { title, value, cell };
  });
}

export class FunctionTable {
  #sortedBy = "Self";

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    /** @type {Table<number>} */
    this.table = new Table("Functions", {
      select: (frame) => view.set({ frame }),
      open: (frame) => view.set({ frame, panel: "source" }),
    });
    this.element = this.table.element;
    this.render = cached(
      () => [
        view.chosen.functions(),
        view.matches(),
        view.state.frame,
        view.state.dark,
        this.#sortedBy,
      ],
      () => this.#show(),
    );
  }

  #show() {
    const { view } = this;
    const { frames } = view.tree;
    const [matches, figures] = [view.matches(), this.#figures()];
    const totals = view.figures.map((event) => event.functions().total);
    const rows = [...frames.keys()].filter(
      (frame) =>
        frames[frame].module && matches?.[frame] !== 0 && totals.some((total) => total[frame] > 0),
    );
    const order = figures.find(({ title }) => title === this.#sortedBy) ?? figures[0];
    const [keys, total] = [Float64Array.from(frames.keys(), order.value), totals[view.state.event]];
    rows.sort((a, b) => keys[b] - keys[a] || total[b] - total[a]);
    /** @type {TableColumn<number>[]} */
    const columns = figures.map((figure) => {
      const sort = () => {
        this.#sortedBy = figure.title;
        this.element.scrollTop = 0;
        this.element.focus();
        view.redraw();
      };
      const title = button(figure === order ? "sorted" : "", sort, figure.title);
      return { title, width: Math.max(92, figure.title.length * 7 + 30), cell: figure.cell };
    });
    columns.push(
      { title: "Function", isText: true, cell: (frame) => frameName(view, frame) },
      {
        title: "Module",
        width: 170,
        isText: true,
        cell: (frame) => el("span", "faint", frames[frame].module),
      },
    );
    this.table.show(columns, rows, rows.indexOf(view.state.frame ?? -1));
  }

  /** @returns {Figure[]} */
  #figures() {
    const { view } = this;
    /** @param {string} title @param {Float64Array} values @param {(value: number) => Child} form @returns {Figure} */
    const figure = (title, values, form) => ({
      title,
      value: (frame) => values[frame],
      cell: (frame) => values[frame] > 0 && form(values[frame]),
    });
    const { self, total } = view.chosen.functions();
    return [
      figure("Self", self, (weight) => shareBar(weight / view.whole)),
      figure("Total", total, (weight) => shareBar(weight / view.whole)),
      figure("Samples", view.chosen.functionCounts().self, String),
      ...view.data.events.map((event, at) =>
        figure(event.name, view.figures[at].functions().self, (weight) => amount(event, weight)),
      ),
      ...ratios(view),
    ];
  }
}
