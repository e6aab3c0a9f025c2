// The top-down and bottom-up tables: a tree whose rows open and close.

import { countBelow } from "../model/search.js";
import { cached } from "../model/view.js";
import { frameName, shareBar } from "../widgets/cells.js";
import { el, onKeys } from "../widgets/dom.js";
import { amount } from "../widgets/format.js";
import { Table } from "../widgets/table.js";

/** @import { Branch, TopDown } from "../model/branch.js" */
/** @import { View } from "../model/view.js" */
/** @import { TableColumn } from "../widgets/table.js" */

/**
 * What the user did to a row. It is found by the frames above it, so it outlasts a change of samples.
 * @typedef {{ isOpen?: boolean, below: Map<number, Fold> }} Fold
 */
/** @typedef {{ branch: Branch, fold: Fold, depth: number, isOpen: boolean, isInMatch: boolean }} CallRow */

/** Until the user decides, a top-down row is open if it has this share of the samples. */
const OPEN_SHARE = 0.15;
/** A search opens the ways to its matches only while the table is shorter than this. */
const MOST_OPENED_ROWS = 2000;
const INDENT = 13;

export class CallTable {
  /** @type {Fold} */
  #folds = { below: new Map() };
  /** @type {Fold | undefined} */
  #cursor;
  #changes = 0;

  /** @param {View} view @param {"topDown" | "bottomUp"} direction */
  constructor(view, direction) {
    this.view = view;
    this.direction = direction;
    /** @type {Table<CallRow>} */
    this.table = new Table(direction === "topDown" ? "Top-down calls" : "Bottom-up calls", {
      select: ({ fold, branch }) => {
        this.#cursor = fold;
        view.set({ frame: branch.frame });
      },
      open: (row) => this.#setOpen(row, !row.isOpen),
    });
    this.element = this.table.element;
    onKeys(this.element, { ArrowRight: () => this.#goIn(), ArrowLeft: () => this.#goOut() });
    this.render = cached(
      () => [view.chosen[direction](), view.matches(), view.state.dark, this.#changes],
      () => {
        const rows = this.#rows();
        this.table.show(
          this.#columns(),
          rows,
          rows.findIndex(({ fold }) => fold === this.#cursor),
        );
      },
    );
  }

  #rows() {
    const { view } = this;
    const [matches, root] = [view.matches(), view.chosen[this.direction]()];
    /** @type {CallRow[]} */
    const rows = [];
    /** @type {CallRow[]} */
    const pending = [
      {
        branch: root,
        fold: this.#folds,
        depth: -1,
        isOpen: true,
        isInMatch: false,
      },
    ];
    for (let row = pending.pop(); row; row = pending.pop()) {
      if (row.depth >= 0) rows.push(row);
      if (!row.isOpen) continue;
      for (const branch of row.branch.children(0).sort((a, b) => a.total - b.total)) {
        const isInMatch = row.isInMatch || Boolean(matches?.[branch.frame]);
        if (matches && !isInMatch && !this.#leadsToMatch(branch)) continue;
        /** @type {Fold} */
        const fold = row.fold.below.get(branch.frame) ?? { below: new Map() };
        row.fold.below.set(branch.frame, fold);
        const mayOpen = this.direction === "topDown" || view.state.focus !== null;
        const isHeavy = mayOpen && branch.total >= root.total * OPEN_SHARE;
        const opensItself = matches ? !isInMatch && rows.length < MOST_OPENED_ROWS : isHeavy;
        pending.push({
          branch,
          fold,
          depth: row.depth + 1,
          isOpen: fold.isOpen ?? opensItself,
          isInMatch,
        });
      }
    }
    return rows;
  }

  /** @param {Branch} branch */
  #leadsToMatch(branch) {
    if (this.direction === "bottomUp") return false;
    const { nodes, shape } = /** @type {TopDown} */ (branch);
    const matched = this.view.matchedNodes() ?? [];
    return nodes.some((node) => {
      for (let at = countBelow(matched, node); matched[at] < shape.tree.end[node]; at++) {
        if (shape.weights.total[matched[at]] > 0) return true;
      }
      return false;
    });
  }

  /** @returns {TableColumn<CallRow>[]} */
  #columns() {
    const { view } = this;
    /** @param {string} title @param {"total" | "self"} key @returns {TableColumn<CallRow>[]} */
    const figures = (title, key) => [
      { title, width: 92, cell: ({ branch }) => shareBar(branch[key] / view.whole) },
      {
        title: "",
        width: 76,
        cell: ({ branch }) => branch[key] > 0 && amount(view.event, branch[key]),
      },
    ];
    const isTopDown = this.direction === "topDown";
    return [
      ...(isTopDown
        ? [...figures("Total", "total"), ...figures("Self", "self")]
        : figures(view.state.focus === null ? "Self" : "Total", "total")),
      {
        title: isTopDown ? "Function, and what it calls" : "Function, and who calls it",
        isText: true,
        cell: (row) => this.#name(row),
      },
      {
        title: "Module",
        width: 170,
        isText: true,
        cell: ({ branch }) => el("span", "faint", view.tree.frames[branch.frame].module),
      },
    ];
  }

  /** @param {CallRow} row */
  #name(row) {
    const twisty = el(
      "span",
      `twisty ${row.branch.hasChildren ? (row.isOpen ? "open" : "closed") : ""}`,
    );
    twisty.onclick = (event) => {
      event.stopPropagation();
      this.#setOpen(row, !row.isOpen);
    };
    twisty.style.marginLeft = `min(${row.depth * INDENT}px, 70%)`;
    return el("span", "indented", twisty, frameName(this.view, row.branch.frame));
  }

  /** @param {CallRow} row @param {boolean} isOpen */
  #setOpen(row, isOpen) {
    row.fold.isOpen = isOpen;
    this.#changes++;
    this.render();
  }

  #goIn() {
    const { rows, cursor } = this.table;
    if (rows[cursor]?.branch.hasChildren && !rows[cursor].isOpen) this.#setOpen(rows[cursor], true);
    else this.table.moveTo(cursor + 1);
  }

  #goOut() {
    const { rows, cursor } = this.table;
    const row = rows[cursor];
    if (row?.isOpen && row.branch.hasChildren) this.#setOpen(row, false);
    else if (row?.depth > 0)
      this.table.moveTo(rows.findLastIndex(({ depth }, at) => at < cursor && depth < row.depth));
  }
}
