// The flame graph. It hangs from its root, which so stays in place while a range is dragged.

import { cached } from "../model/view.js";
import { el, hideTooltip, onKeys, pairList, showTooltip } from "../widgets/dom.js";
import { amount, clamp, percent } from "../widgets/format.js";
import { blankCanvas, frameColor, themed } from "../widgets/paint.js";

/** @import { Branch } from "../model/branch.js" */
/** @import { View } from "../model/view.js" */

/** @typedef {{ branch: Branch, parent: Box | null, depth: number, x: number, width: number }} Box */

const LEVEL_HEIGHT = 19;
const NARROWEST_BOX = 0.7;
const NARROWEST_LABEL = 26;

export class FlameGraph {
  /** @type {number[]} Paths are the frames below the root, so they outlast a change of samples. */
  #zoom = [];
  /** @type {number[]} */
  #cursor = [];
  #canvas = el("canvas", "");
  #sheet = el("div", "", this.#canvas);
  element = el("div", "flame", this.#sheet);

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    const root = () => (view.state.inverted ? view.chosen.bottomUp() : view.chosen.topDown());
    this.startAfresh = cached(
      () => [view.state.inverted, view.state.focus],
      () => {
        this.#zoom = this.#cursor = [];
      },
    );
    this.levels = cached(
      () => [root(), this.#zoom, this.element.clientWidth],
      () => layOut(root(), this.#zoom, this.element.clientWidth),
    );
    this.colors = cached(
      () => [view.state.dark],
      () => /** @type {string[]} */ ([]),
    );
    Object.assign(this.element, { tabIndex: 0, role: "application", ariaLabel: "Flame graph" });
    this.element.onscroll = () => this.render();
    this.#canvas.onpointerleave = hideTooltip;
    this.#canvas.onpointermove = (event) => this.#hover(event);
    this.#canvas.onclick = (event) => {
      const box = this.#boxUnder(event);
      if (box) this.#zoom = pathOf(box);
      this.#moveTo(box);
      hideTooltip();
    };
    onKeys(this.element, {
      ArrowUp: () => this.#moveTo(this.#boxAtCursor().parent),
      ArrowDown: () =>
        this.#moveTo(this.#childrenOf(this.#boxAtCursor()).sort((a, b) => b.width - a.width)[0]),
      ArrowLeft: () => this.#moveAlong(-1),
      ArrowRight: () => this.#moveAlong(1),
      Enter: () => {
        this.#zoom = this.#cursor;
        view.redraw();
      },
      Escape: () => {
        if (this.#zoom.length === 0) return false;
        this.#zoom = [];
        return this.#moveTo(this.levels()[0][0]);
      },
    });
  }

  render() {
    this.startAfresh();
    const { view } = this;
    const { clientWidth, clientHeight, scrollTop } = this.element;
    const levels = this.levels();
    this.#sheet.style.height = `${levels.length * LEVEL_HEIGHT}px`;
    const context = blankCanvas(this.#canvas, clientWidth, clientHeight);
    const [colors, matches] = [this.colors(), view.matches()];
    const [ink, found] = [themed("flame-text"), themed("found-soft")];
    const first = Math.floor(scrollTop / LEVEL_HEIGHT);
    for (const level of levels.slice(first, first + clientHeight / LEVEL_HEIGHT + 2)) {
      for (const {
        branch: { frame },
        depth,
        x,
        width,
      } of level) {
        const y = depth * LEVEL_HEIGHT - scrollTop;
        const isDimmed = matches ? !matches[frame] : depth < this.#zoom.length;
        colors[frame] ??= frameColor(view.tree.frames[frame], view.state.dark);
        context.globalAlpha = isDimmed ? 0.45 : 1;
        context.fillStyle = matches?.[frame] ? found : colors[frame];
        const left = width > 3 ? Math.round(x) : x;
        context.fillRect(
          left,
          y,
          width > 3 ? Math.round(x + width) - left - 1 : width * 0.75,
          LEVEL_HEIGHT - 1,
        );
        if (width < NARROWEST_LABEL) continue;
        context.globalAlpha = isDimmed ? 0.75 : 1;
        context.fillStyle = ink;
        context.fillText(
          shortened(context, view.tree.frames[frame].name, width - 9),
          left + 4,
          y + LEVEL_HEIGHT / 2,
        );
      }
    }
    context.globalAlpha = 1;
    const { branch, depth, x, width } = this.#boxAtCursor();
    if (branch.frame !== view.state.frame) return;
    Object.assign(context, { strokeStyle: themed("text"), lineWidth: 1.5 });
    context.strokeRect(x + 0.75, depth * LEVEL_HEIGHT - scrollTop, width - 2, LEVEL_HEIGHT - 1);
  }

  /** @param {MouseEvent} event */
  #hover(event) {
    const branch = this.#boxUnder(event)?.branch;
    this.#canvas.style.cursor = branch ? "pointer" : "";
    if (!branch) return hideTooltip();
    const { view } = this;
    const { name, module, inlined } = view.tree.frames[branch.frame];
    const figure = (/** @type {number} */ weight) =>
      `${percent(weight / view.whole)} · ${amount(view.event, weight)}`;
    const place = module && el("p", "faint", inlined ? `inlined, in ${module}` : module);
    const figures = pairList([
      ["Total", figure(branch.total)],
      ["Self", branch.self ? figure(branch.self) : "none"],
    ]);
    showTooltip(event, el("h3", "", name), place, figures);
  }

  /** @param {MouseEvent} event */
  #boxUnder({ offsetX, offsetY }) {
    const level = this.levels()[Math.floor((offsetY + this.element.scrollTop) / LEVEL_HEIGHT)];
    return level?.find(({ x, width }) => x <= offsetX && offsetX < x + width);
  }

  /** Or the nearest box above it that is drawn. */
  #boxAtCursor() {
    let box = this.levels()[0][0];
    for (const frame of this.#cursor) {
      const child = this.#childrenOf(box).find(({ branch }) => branch.frame === frame);
      if (!child) break;
      box = child;
    }
    return box;
  }

  /** @param {Box} box */
  #childrenOf(box) {
    return this.levels()[box.depth + 1]?.filter(({ parent }) => parent === box) ?? [];
  }

  /** @param {number} step */
  #moveAlong(step) {
    const box = this.#boxAtCursor();
    const level = this.levels()[box.depth];
    this.#moveTo(level[level.indexOf(box) + step]);
  }

  /** @param {Box | null | undefined} box */
  #moveTo(box) {
    if (!box) return;
    this.#cursor = pathOf(box);
    const { scrollTop, clientHeight } = this.element;
    const top = box.depth * LEVEL_HEIGHT;
    this.element.scrollTop = clamp(scrollTop, top + 2 * LEVEL_HEIGHT - clientHeight, top);
    this.view.set({ frame: box.parent && box.branch.frame });
  }
}

/**
 * The boxes wide enough to see, level by level. Those on the path to the zoom fill the width.
 * @param {Branch} root @param {number[]} zoom @param {number} width
 */
function layOut(root, zoom, width) {
  /** @type {Box} */
  let top = { branch: root, parent: null, depth: 0, x: 0, width };
  const levels = [[top]];
  for (const frame of zoom) {
    const branch = top.branch.children(0).find((child) => child.frame === frame);
    if (!branch) break;
    top = { ...top, branch, parent: top, depth: levels.length };
    levels.push([top]);
  }
  const scale = width / top.branch.total;
  for (let above = [top]; ;) {
    /** @type {Box[]} */
    const level = [];
    for (const parent of above) {
      let { x } = parent;
      for (const branch of parent.branch.children(NARROWEST_BOX / scale)) {
        level.push({ branch, parent, depth: levels.length, x, width: branch.total * scale });
        x += branch.total * scale;
      }
    }
    if (level.length === 0) return levels;
    levels.push(level);
    above = level;
  }
}

/** @param {Box} box */
function pathOf(box) {
  const path = [];
  for (let at = box; at.parent; at = at.parent) path.push(at.branch.frame);
  return path.reverse();
}

/** @param {CanvasRenderingContext2D} context @param {string} text @param {number} room */
function shortened(context, text, room) {
  let kept = text.slice(0, room / 3);
  let shown = kept === text ? text : `${kept}…`;
  for (
    let { width } = context.measureText(shown);
    width > room && kept;
    { width } = context.measureText(shown)
  ) {
    kept = kept.slice(0, Math.min(kept.length - 1, (kept.length * room) / width));
    shown = `${kept}…`;
  }
  return shown;
}
