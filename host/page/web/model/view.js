// What the user has chosen, and all that follows from it, each computed when first needed.

import { BottomUp, TopDown } from "./branch.js";
import { byFunction } from "./functions.js";
import { matchFrames } from "./search.js";
import { Tally } from "./tally.js";
import { CallTree } from "./tree.js";

/** @import { Data, Span } from "./data.js" */

/**
 * @typedef {object} State
 * @property {number} event
 * @property {Span} window The part of the timeline in view.
 * @property {Span | null} range The samples in it count; without one, those in the window.
 * @property {readonly number[]} threads None means all.
 * @property {readonly number[]} cpus None means all.
 * @property {boolean} idle Whether the idle task's samples count.
 * @property {string} search
 * @property {number | null} frame The function in the details and the source.
 * @property {number | null} focus The function at the root of the trees.
 * @property {boolean} inlines Whether the trees show inlined calls.
 * @property {string} panel
 * @property {boolean} inverted
 * @property {boolean} dark
 */

/**
 * Computes again only when one of the inputs is another value.
 * @template T
 * @param {() => unknown[]} inputs @param {() => T} compute @returns {() => T}
 */
export function cached(inputs, compute) {
  /** @type {{ inputs: unknown[], value: T } | undefined} */
  let last;
  return () => {
    const now = inputs();
    if (!last || now.some((input, at) => input !== last?.inputs[at])) {
      last = { inputs: now, value: compute() };
    }
    return last.value;
  };
}

export class View {
  /** @type {(() => void)[]} */
  #renderers = [];
  #isScheduled = false;

  /** @param {Data} data @param {string} panel @param {boolean} dark */
  constructor(data, panel, dark) {
    this.data = data;
    this.tree = new CallTree(data.stacks);
    /** @type {Span} */
    this.everything = [0, data.clock.length];
    /** @type {Readonly<State>} */
    this.state = {
      event: Math.max(
        0,
        data.events.findIndex((event) => event.samples.time.length > 0),
      ),
      window: this.everything,
      range: null,
      threads: [],
      cpus: [],
      idle: data.threads.every((thread) => thread.tid === 0),
      search: "",
      frame: null,
      focus: null,
      inlines: true,
      panel,
      inverted: false,
      dark,
    };
    this.figures = data.events.map((_, event) => this.#figuresOf(event));
  }

  /** @param {Partial<State>} change */
  set(change) {
    this.state = { ...this.state, ...change };
    this.redraw();
  }

  /** @param {() => void} render Runs once a frame at most, after any change. */
  onChange(render) {
    this.#renderers.push(render);
  }

  redraw() {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    requestAnimationFrame(() => {
      this.#isScheduled = false;
      for (const render of this.#renderers) render();
    });
  }

  get span() {
    return this.state.range ?? this.state.window;
  }

  get event() {
    return this.data.events[this.state.event];
  }

  /** The figures of the event in view. */
  get chosen() {
    return this.figures[this.state.event];
  }

  /** The weight of all chosen samples. */
  get whole() {
    return this.chosen.weights().total[0];
  }

  who = cached(
    () => [this.state.threads, this.state.cpus, this.state.idle],
    () => {
      const { threads, cpus, idle } = this.state;
      /** @param {readonly number[]} list @param {number} index */
      const allows = (list, index) => list.length === 0 || list.includes(index);
      return {
        threads: Uint8Array.from(this.data.threads, ({ tid }, index) =>
          Number(allows(threads, index) && (idle || tid !== 0)),
        ),
        cpus: Uint8Array.from(this.data.cpus, (_, index) => Number(allows(cpus, index))),
      };
    },
  );

  /** Marks the frames that the search finds; null without a search. */
  matches = cached(
    () => [this.state.search],
    () => matchFrames(this.tree.frames, this.state.search),
  );

  matchedNodes = cached(
    () => [this.matches()],
    () => {
      const matches = this.matches();
      return matches && this.tree.outermost(matches);
    },
  );

  frameNodes = cached(
    () => [this.state.frame],
    () => this.#nodesOf(this.state.frame),
  );

  focusNodes = cached(
    () => [this.state.focus],
    () => this.#nodesOf(this.state.focus),
  );

  /** Marks the stacks that the timeline picks out: the search's, or else the chosen function's. */
  highlighted = cached(
    () => [this.matchedNodes() ?? this.frameNodes()],
    () => {
      const nodes = this.matchedNodes() ?? this.frameNodes();
      return nodes && this.tree.stacksThrough(nodes);
    },
  );

  /** @param {number | null} frame */
  #nodesOf(frame) {
    if (frame === null) return null;
    const marked = new Uint8Array(this.tree.frames.length);
    marked[frame] = 1;
    return this.tree.outermost(marked);
  }

  /** @param {number} event */
  #figuresOf(event) {
    const { tree } = this;
    const selection = () => [...this.span, this.who()];
    /** @type {Tally | undefined} */
    let kept;
    const tally = cached(selection, () => {
      kept ??= new Tally(this.data.events[event].samples, tree);
      kept.choose(this.span, this.who());
      return kept;
    });
    const weights = cached(selection, () => tally().spread(tally().periods));
    const shape = cached(
      () => [weights(), this.state.inlines, this.state.focus],
      () => ({ tree, weights: weights(), inlines: this.state.inlines, focus: this.focusNodes() }),
    );
    return {
      tally,
      weights,
      topDown: cached(
        () => [shape()],
        () => TopDown.root(shape()),
      ),
      bottomUp: cached(
        () => [shape()],
        () => BottomUp.root(shape()),
      ),
      functions: cached(selection, () => byFunction(tree, weights())),
      functionCounts: cached(selection, () => byFunction(tree, tally().spread(tally().counts))),
    };
  }
}
