// A hot function's source beside its instructions, each with its share of the chosen samples.

import { countBelow } from "../model/search.js";
import { cached } from "../model/view.js";
import { notice, shareBar } from "../widgets/cells.js";
import { el, fill } from "../widgets/dom.js";
import { amount, percent } from "../widgets/format.js";
import { Table } from "../widgets/table.js";

/** @import { Listing } from "../model/data.js" */
/** @import { View } from "../model/view.js" */

/** @typedef {{ line: number, heading?: string, isAfterGap?: boolean }} SourceRow A heading has line -1. */

export class SourcePanel {
  /** @type {Listing | undefined} */
  #listing;
  /** The line that both tables mark. */
  #line = -1;
  #picker = Object.assign(el("select", ""), { ariaLabel: "Function" });
  #summary = el("span", "faint");
  #notes = el("div", "notes");
  /** @type {Table<SourceRow>} */
  #source = new Table("Source", {
    select: ({ line }) => this.#markLine(line),
    classes: ({ heading, isAfterGap }) => (heading ? "heading" : isAfterGap ? "after-gap" : ""),
  });
  /** @type {Table<number>} */
  #assembly = new Table("Instructions", {
    select: (row) => this.#markInstruction(row),
    open: (row) => this.#assembly.moveTo(this.#listing?.instructions[row].jump ?? row),
    classes: (row) =>
      this.#listing?.instructions[row].lines.includes(this.#line) ? "related" : "",
  });
  element = el(
    "div",
    "source",
    el("div", "strip", this.#picker, this.#summary),
    this.#notes,
    el("div", "sides", this.#source.element, this.#assembly.element),
  );

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    const { functions, instruction } = view.data.listings;
    this.firsts = functions.map(({ first }) => first);
    this.#picker.onchange = () => this.#pick(functions[Number(this.#picker.value)]);
    this.byInstruction = cached(
      () => [view.chosen.weights()],
      () => {
        const { periods } = view.chosen.tally();
        const weights = new Float64Array(
          functions.reduce((sum, one) => sum + one.instructions.length, 1),
        );
        for (let stack = 0; stack < periods.length; stack++)
          weights[instruction[stack]] += periods[stack];
        return weights;
      },
    );
    this.follow = cached(
      () => [view.state.frame],
      () => {
        this.#listing = this.#listingOf(view.state.frame);
      },
    );
    this.show = cached(
      () => [this.byInstruction(), this.#listing, view.state.frame],
      () => this.#show(),
    );
    this.goToHottest = cached(
      () => [this.#listing],
      () => {
        const weights = this.#weights(this.#listing);
        const hottest = weights.reduce(
          (best, weight, row) => (weight > weights[best] ? row : best),
          0,
        );
        this.#assembly.reveal(hottest);
        this.#assembly.moveTo(hottest);
      },
    );
  }

  render() {
    this.follow();
    this.show();
    this.goToHottest();
  }

  /** @param {Listing} listing Makes its function the chosen one of the whole page. */
  #pick(listing) {
    const { tree, data } = this.view;
    const end = listing.first + listing.instructions.length;
    const stack = data.listings.instruction.findIndex((at) => listing.first <= at && at < end);
    if (stack >= 0) this.view.set({ frame: tree.frame[tree.outer(tree.leaf[stack])] });
    this.follow();
    this.#listing = listing;
    this.view.redraw();
  }

  /**
   * The listing with most of a function's own or inlined code; for no function, the hottest.
   * @param {number | null} frame
   */
  #listingOf(frame) {
    const { tree, data, chosen } = this.view;
    const { functions, instruction } = data.listings;
    const weights = functions.map(() => 0);
    chosen.tally().periods.forEach((weight, stack) => {
      if (instruction[stack] === 0) return;
      let node = tree.leaf[stack];
      while (tree.frame[node] !== frame && tree.isInlined[tree.frame[node]])
        node = tree.parent[node];
      if (frame !== null && tree.frame[node] !== frame) return;
      weights[countBelow(this.firsts, instruction[stack] + 1) - 1] += weight + Number.MIN_VALUE;
    });
    return functions[weights.indexOf(Math.max(Number.MIN_VALUE, ...weights))];
  }

  /** @param {Listing | undefined} listing */
  #weights(listing) {
    const first = listing?.first ?? 0;
    return this.byInstruction().subarray(first, first + (listing?.instructions.length ?? 0));
  }

  #show() {
    const { view } = this;
    const listing = this.#listing;
    const weightOf = (/** @type {Listing} */ one) => this.#weights(one).reduce((a, b) => a + b, 0);
    const choices = view.data.listings.functions.map((one, at) => ({
      one,
      at,
      weight: weightOf(one),
    }));
    const options = choices
      .sort((a, b) => b.weight - a.weight)
      .map(
        ({ one, at, weight }) =>
          new Option(
            `${percent(weight / view.whole)}  ${one.name.slice(0, 120)}`,
            String(at),
            false,
            one === listing,
          ),
      );
    fill(this.#picker, !listing && new Option("Choose a function"), ...options);
    this.#summary.textContent = listing
      ? `${amount(view.event, weightOf(listing))} in its own code, in ${listing.module}`
      : "";
    const missing = {
      message:
        "The page holds no code for this function: few or no samples fell in its own instructions.",
      notes: [],
      help: "Choose another above, or use `boardperf annotate`.",
    };
    fill(this.#notes, ...(listing?.notes ?? [missing]).map(notice));
    this.#assembly.element.hidden = !listing;
    this.#source.element.hidden = !listing?.lines.length;
    if (!listing) return;
    this.element.classList.toggle(
      "textless",
      listing.lines.every(({ text }) => text === null),
    );
    this.#showSource(listing, weightOf(listing));
    this.#showAssembly(listing, weightOf(listing));
  }

  /** @param {Listing} listing @param {number} whole */
  #showSource({ lines, files, instructions }, whole) {
    const [self, total] = [0, 1].map(() => new Float64Array(lines.length));
    this.#weights(this.#listing).forEach((weight, row) => {
      for (const line of new Set(instructions[row].lines)) total[line] += weight;
      self[instructions[row].lines.at(-1) ?? -1] += weight;
    });
    const rows = lines.flatMap(
      /** @returns {SourceRow[]} */ ({ file, number }, line) =>
        lines[line - 1]?.file === file
          ? [{ line, isAfterGap: lines[line - 1].number + 1 < number }]
          : [{ line: -1, heading: files[file] }, { line }],
    );
    const lineText = (/** @type {number} */ line) => {
      const { text, file } = lines[line];
      return text === null ? el("span", "faint", files[file].split("/").at(-1)) : code(text);
    };
    this.#source.show(
      [
        { title: "Total", width: 70, cell: ({ line }) => shareBar(total[line] / whole) },
        { title: "Self", width: 70, cell: ({ line }) => shareBar(self[line] / whole) },
        {
          title: "Line",
          width: 52,
          cell: ({ line }) => line >= 0 && el("span", "faint", String(lines[line].number)),
        },
        {
          title: "Source",
          isText: true,
          cell: ({ line, heading }) => heading ?? lineText(line),
        },
      ],
      rows,
      this.#source.cursor < rows.length ? this.#source.cursor : -1,
    );
  }

  /** @param {Listing} listing @param {number} whole */
  #showAssembly({ instructions }, whole) {
    const weights = this.#weights(this.#listing);
    const targets = new Set(instructions.map(({ jump }) => jump));
    const arrow = (/** @type {number} */ row) => {
      const { jump } = instructions[row];
      return jump === null ? "" : jump > row ? " ↓" : " ↑";
    };
    this.#assembly.show(
      [
        { title: "Self", width: 70, cell: (row) => shareBar(weights[row] / whole) },
        {
          title: "Address",
          width: Math.max(76, (instructions.at(-1)?.address.length ?? 0) * 8 + 20),
          cell: (row) =>
            el("code", targets.has(row) ? "target" : "faint", instructions[row].address),
        },
        {
          title: "Instruction",
          isText: true,
          cell: (row) => code(instructions[row].text + arrow(row)),
        },
      ],
      [...instructions.keys()],
      this.#assembly.cursor < instructions.length ? this.#assembly.cursor : -1,
    );
  }

  /** @param {number} line */
  #markLine(line) {
    this.#line = line;
    const weights = this.#weights(this.#listing);
    const rows = this.#assembly.rows.filter((row) =>
      this.#listing?.instructions[row].lines.includes(line),
    );
    this.#assembly.cursor = -1;
    this.#assembly.draw();
    if (rows.length > 0)
      this.#assembly.reveal(rows.reduce((a, b) => (weights[b] > weights[a] ? b : a)));
  }

  /** @param {number} row Marks its innermost line whose text is at hand. */
  #markInstruction(row) {
    const lines = this.#listing?.instructions[row].lines ?? [];
    this.#line =
      lines.findLast((line) => this.#listing?.lines[line].text !== null) ?? lines.at(-1) ?? -1;
    this.#source.cursor = this.#source.rows.findIndex(
      ({ line }) => line >= 0 && line === this.#line,
    );
    this.#source.reveal(this.#source.cursor);
  }
}

/** @param {string} text */
function code(text) {
  return Object.assign(el("code", "", text), { title: text });
}
