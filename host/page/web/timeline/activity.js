// The tracks that come from samples: how busy each CPU and thread was, and where samples were lost.

import { Lane } from "../model/lane.js";
import { cached } from "../model/view.js";
import { amount, counted, isWaiting, percent } from "../widgets/format.js";
import { fillSteps, themed } from "../widgets/paint.js";

/** @import { Span, Thread } from "../model/data.js" */
/** @import { View } from "../model/view.js" */
/** @import { Axis } from "./axis.js" */
/** @import { Group, Track } from "./timeline.js" */

/** With fewer samples than this in a busy bin, the graph would show chance. */
const SAMPLES_PER_BIN = 4;
const BIN_PIXELS = 2;
/** Up to this many tracks have room to be taller. */
const FEW_TRACKS = 7;
/** In place of a CPU that was not recorded, or of the ID that an exiting thread has given up. */
const UNKNOWN = 2 ** 32 - 1;

/** @param {View} view @returns {Group[]} */
export function activityGroups(view) {
  const { cpus, threads } = view.data;
  const activity = new Activity(view);
  const cpuOrder = [...cpus.keys()].sort((a, b) => cpus[a] - cpus[b]);
  const samples = (/** @type {number} */ thread) => activity.lanes().threads[thread].time.length;
  const threadOrder = [...threads.keys()].filter((thread) => threads[thread].tid !== 0);
  threadOrder.sort((a, b) => samples(b) - samples(a));
  const knownCpus = cpuOrder.filter((cpu) => cpus[cpu] !== UNKNOWN);
  return [
    {
      title: "CPUs",
      tracks: [
        ...lossTracks(view),
        ...knownCpus.map((cpu) => activity.track("cpus", cpu, `CPU ${cpus[cpu]}`, "")),
      ],
    },
    {
      title: "Threads",
      tracks: threadOrder.map((thread) =>
        activity.track("threads", thread, threads[thread].name, threadDetail(threads[thread])),
      ),
    },
  ];
}

/** @param {Thread} thread */
function threadDetail({ tid, count }) {
  return tid === UNKNOWN ? "exiting" : String(tid ?? counted(count, "thread"));
}

/** @param {View} view @returns {Track[]} */
function lossTracks({ data: { losses } }) {
  const lostIn = (/** @type {Span} */ [from, to]) =>
    losses.reduce((sum, { time, count }) => (from <= time && time <= to ? sum + count : sum), 0);
  /** @type {Track} */
  const track = {
    title: "Lost samples",
    height: 18,
    draw(context, axis, height) {
      context.fillStyle = themed("bad");
      for (const { time } of losses) context.fillRect(axis.toX(time) - 1, 3, 2, height - 6);
    },
    figure: (span) => String(lostIn(span)),
    describe: (time, { ticksPerPixel }) => [
      [
        "Lost here",
        counted(lostIn([time - 3 * ticksPerPixel, time + 3 * ticksPerPixel]), "sample"),
      ],
    ],
  };
  return losses.length > 0 ? [track] : [];
}

class Activity {
  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.allStacks = new Uint8Array(view.tree.leaf.length).fill(1);
    this.kernelStacks = view.tree.kernelStacks();
    this.lanes = cached(
      () => [view.event],
      () => this.#split(),
    );
  }

  /**
   * @param {"cpus" | "threads"} kind @param {number} index
   * @param {string} title @param {string} detail @returns {Track}
   */
  track(kind, index, title, detail) {
    const { view } = this;
    const lane = () => this.lanes()[kind][index];
    /** @param {Span} span @param {Uint8Array} stacks */
    const figure = (span, stacks) => {
      const [weight] = lane().weights(span, stacks);
      if (!this.#isCpuTime()) return amount(view.event, weight);
      return percent(Math.min(1, weight / (span[1] - span[0]) / this.lanes().capacity));
    };
    return {
      title,
      detail,
      height:
        view.data.cpus.length + view.data.threads.length + view.data.series.length > FEW_TRACKS
          ? 24
          : 36,
      filter: { kind, index },
      draw: (context, axis, height) => this.#draw(lane(), context, axis, height),
      figure: (span) => figure(span, this.allStacks),
      describe: (time, axis) => {
        const { length } = this.#bins(axis);
        const start = Math.floor(time / length) * length;
        return [
          [
            this.#isCpuTime() ? "Busy" : view.event.name,
            figure([start, start + length], this.allStacks),
          ],
          ["In the kernel", figure([start, start + length], this.kernelStacks)],
        ];
      },
    };
  }

  #isCpuTime() {
    return this.view.event.isClock && !isWaiting(this.view.event);
  }

  #split() {
    const { data, event } = this.view;
    const { samples } = event;
    const busy = Uint8Array.from(data.threads, (thread) => Number(thread.tid !== 0));
    const cpus = Lane.split(samples, samples.cpu, data.cpus.length, busy);
    const threads = Lane.split(samples, samples.thread, data.threads.length, busy);
    const fullest = cpus.reduce((a, b) => (b.time.length > a.time.length ? b : a), cpus[0]);
    const interval = fullest ? usualInterval(fullest.time) : 1;
    // The weight per tick that fills a track: all the time, or else the most that any CPU reached.
    let capacity = data.clock.tick / samples.periodUnit;
    if (!this.#isCpuTime()) {
      const length = Math.max(data.clock.length / 200, interval * SAMPLES_PER_BIN);
      const edges = Array.from({ length: 201 }, (_, at) => at * length);
      capacity =
        Math.max(...cpus.map((lane) => Math.max(...lane.weights(edges, this.allStacks)))) / length;
    }
    return { cpus, threads, interval, capacity };
  }

  /** @param {Axis} axis Close up, each sample gets a bin of its own. */
  #bins(axis) {
    const { interval } = this.lanes();
    const samples = interval > 4 * axis.ticksPerPixel ? 1 : SAMPLES_PER_BIN;
    const perBin = Math.max(samples, Math.round((BIN_PIXELS * axis.ticksPerPixel) / interval));
    return axis.bins(1, interval * perBin);
  }

  /** @param {Lane} lane @param {CanvasRenderingContext2D} context @param {Axis} axis @param {number} height */
  #draw(lane, context, axis, height) {
    const { length, edges, xs } = this.#bins(axis);
    const full = this.lanes().capacity * length;
    const toY = (/** @type {number} */ weight) =>
      height - Math.min(1, weight / full) * (height - 3);
    const highlighted = this.view.highlighted();
    context.globalAlpha = highlighted ? 0.35 : 1;
    fillSteps(context, themed("user"), xs, lane.weights(edges, this.allStacks), toY);
    if (!highlighted)
      fillSteps(context, themed("kernel"), xs, lane.weights(edges, this.kernelStacks), toY);
    context.globalAlpha = 1;
    if (highlighted) fillSteps(context, themed("found"), xs, lane.weights(edges, highlighted), toY);
  }
}

/** @param {Uint32Array} times The median gap, of a thousand at most. */
function usualInterval(times) {
  const gaps = [];
  for (let at = 1; at < times.length; at += Math.ceil(times.length / 1000))
    gaps.push(times[at] - times[at - 1]);
  return Math.max(1, gaps.sort((a, b) => a - b)[gaps.length >> 1] ?? 1);
}
