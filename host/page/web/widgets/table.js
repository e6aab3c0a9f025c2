// A table of any length. Only the rows in view are elements.

import { el, fill, onKeys } from "./dom.js";
import { clamp } from "./format.js";

/** @import { Child } from "./dom.js" */

const ROW_HEIGHT = 22;

/**
 * @template Row
 * @typedef {object} TableColumn
 * @property {Child} title
 * @property {number} [width] In pixels; without one it takes the rest.
 * @property {boolean} [isText] Aligned to the left.
 * @property {(row: Row) => Child} cell
 */

/**
 * @template Row
 * @typedef {object} TableActions
 * @property {(row: Row) => void} select A click or an arrow key has reached the row.
 * @property {(row: Row) => void} [open] Enter, or a double click.
 * @property {(row: Row) => string} [classes]
 */

/** @template Row */
export class Table {
  /** @type {TableColumn<Row>[]} */
  #columns = [];
  /** @type {Row[]} */
  rows = [];
  cursor = -1;
  #head = el("div", "row head");
  #body = el("div", "rows");
  element = el("div", "table", this.#head, this.#body);

  /** @param {string} label @param {TableActions<Row>} actions */
  constructor(label, actions) {
    this.actions = actions;
    Object.assign(this.element, { tabIndex: 0, role: "grid", ariaLabel: label });
    this.#head.role = "row";
    this.element.onscroll = () => this.draw();
    new ResizeObserver(() => this.draw()).observe(this.element);
    this.#body.onclick = (event) => {
      this.moveTo(
        Math.floor((event.clientY - this.#body.getBoundingClientRect().top) / ROW_HEIGHT),
      );
      if (event.detail === 2) this.#open();
    };
    const page = () => Math.floor(this.element.clientHeight / ROW_HEIGHT) - 2;
    onKeys(this.element, {
      ArrowUp: () => this.moveTo(this.cursor - 1),
      ArrowDown: () => this.moveTo(this.cursor + 1),
      PageUp: () => this.moveTo(this.cursor - page()),
      PageDown: () => this.moveTo(this.cursor + page()),
      Home: () => this.moveTo(0),
      End: () => this.moveTo(this.rows.length),
      Enter: (event) => event.target === this.element && this.#open(),
    });
  }

  /** @param {TableColumn<Row>[]} columns @param {Row[]} rows @param {number} cursor */
  show(columns, rows, cursor) {
    this.#columns = columns;
    this.rows = rows;
    this.cursor = cursor;
    const widths = columns.map(({ width }) => (width ? `${width}px` : "minmax(160px, 1fr)"));
    this.element.style.setProperty("--columns", widths.join(" "));
    this.element.ariaRowCount = String(rows.length + 1);
    this.#body.style.height = `${rows.length * ROW_HEIGHT}px`;
    fill(this.#head, ...this.#cells("columnheader", (column) => column.title));
    this.draw();
  }

  /** @param {number} index */
  moveTo(index) {
    if (this.rows.length === 0) return;
    this.cursor = clamp(index, 0, this.rows.length - 1);
    const { scrollTop, clientHeight } = this.element;
    const top = this.cursor * ROW_HEIGHT;
    const lowest = top + ROW_HEIGHT + this.#head.offsetHeight - clientHeight;
    this.element.scrollTop = clamp(scrollTop, lowest, top);
    this.actions.select(this.rows[this.cursor]);
    this.draw();
  }

  /** @param {number} index Comes to the middle, unless it is in view. */
  reveal(index) {
    const { scrollTop, clientHeight } = this.element;
    const top = index * ROW_HEIGHT;
    if (top < scrollTop || top > scrollTop + clientHeight - 4 * ROW_HEIGHT) {
      this.element.scrollTop = top - clientHeight / 2 + 2 * ROW_HEIGHT;
    }
    this.draw();
  }

  draw() {
    const first = Math.max(0, Math.floor(this.element.scrollTop / ROW_HEIGHT) - 4);
    const shown = this.rows.slice(first, first + this.element.clientHeight / ROW_HEIGHT + 8);
    const rows = shown.map((row, at) => {
      const cells = this.#cells("gridcell", (column) => column.cell(row));
      const element = el("div", `row ${this.actions.classes?.(row) ?? ""}`, ...cells);
      element.style.top = `${(first + at) * ROW_HEIGHT}px`;
      return Object.assign(element, {
        role: "row",
        ariaSelected: String(first + at === this.cursor),
      });
    });
    fill(this.#body, ...rows);
  }

  #open() {
    if (this.cursor >= 0) this.actions.open?.(this.rows[this.cursor]);
  }

  /** @param {string} role @param {(column: TableColumn<Row>) => Child} content */
  #cells(role, content) {
    return this.#columns.map((column) =>
      Object.assign(el("div", column.isText ? "text" : "number", content(column)), { role }),
    );
  }
}
