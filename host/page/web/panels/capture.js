// The board, the run, and how far the capture can be trusted.

import { cached } from "../model/view.js";
import { notice } from "../widgets/cells.js";
import { el, fill, pairList } from "../widgets/dom.js";
import { counted, duration } from "../widgets/format.js";

/** @import { SampledEvent } from "../model/data.js" */
/** @import { View } from "../model/view.js" */

/** Below this share of whole stacks or named frames, the reader is told. */
const TRUSTED_SHARE = 0.99;

/** The facts come under perf's labels. */
const FACT_LABELS = new Map([
  ["cmdline", "command"],
  ["os release", "kernel"],
  ["arch", "architecture"],
  ["nrcpus online", "CPUs"],
]);

/** @param {SampledEvent} event The most important first; none if all is well. */
export function doubts({ lostSamples, wholeStacks, namedFrames, warnings }) {
  return [
    lostSamples > 0 && `${counted(lostSamples, "sample")} lost`,
    (wholeStacks ?? 1) < TRUSTED_SHARE && `${roundedDown(wholeStacks)} of stacks whole`,
    (namedFrames ?? 1) < TRUSTED_SHARE && `${roundedDown(namedFrames)} of frames named`,
    warnings.length > 0 && counted(warnings.length, "note"),
  ].filter((doubt) => doubt !== false);
}

export class CapturePanel {
  element = Object.assign(el("div", "capture"), { tabIndex: 0 });

  /** @param {View} view */
  constructor(view) {
    this.render = cached(
      () => [view.event],
      () => {
        const facts = pairList(
          view.data.facts.map(([label, value]) => [FACT_LABELS.get(label) ?? label, value]),
        );
        fill(
          this.element,
          qualitySection(view.event),
          el("section", "", el("h2", "", "Board and run"), facts),
        );
      },
    );
  }
}

/** @param {SampledEvent} event */
function qualitySection({
  name,
  samples,
  lostSamples,
  wholeStacks,
  namedFrames,
  cpuTime,
  warnings,
}) {
  /** @param {string} label @param {string} value @param {boolean} isGood */
  const tile = (label, value, isGood) =>
    el("div", isGood ? "tile" : "tile doubtful", el("b", "", value), label);
  const [isWhole, isNamed] = [wholeStacks, namedFrames].map(
    (share) => (share ?? 1) >= TRUSTED_SHARE,
  );
  const tiles = [
    tile("samples", samples.time.length.toLocaleString("en-US"), samples.time.length > 0),
    tile("lost", lostSamples.toLocaleString("en-US"), lostSamples === 0),
    wholeStacks !== null && tile("of stacks whole", roundedDown(wholeStacks), isWhole),
    namedFrames !== null && tile("of frames named", roundedDown(namedFrames), isNamed),
    cpuTime &&
      tile(
        `sampled, of ${duration(cpuTime[1] * 1e9)} of CPU time`,
        duration(cpuTime[0] * 1e9),
        true,
      ),
  ];
  const advice = {
    message: "Some stacks are cut or some frames have no name.",
    notes: [],
    help: "`boardperf explain` says why, module by module.",
  };
  const notices = isWhole && isNamed ? warnings : [...warnings, advice];
  return el(
    "section",
    "",
    el("h2", "", `Quality of ${name}`),
    el("div", "tiles", ...tiles),
    ...notices.map(notice),
  );
}

/** @param {number | null} share So that 100% means all. */
function roundedDown(share) {
  return `${Math.floor((share ?? 0) * 1000) / 10}%`;
}
