// The bars around the timeline and the panels, and the keys that work everywhere.

import { sumAt } from "./model/branch.js";
import { cached } from "./model/view.js";
import { doubts } from "./panels/capture.js";
import { focusOnFrame } from "./panels/details.js";
import { zoomToRange } from "./timeline/gestures.js";
import { button, byId, el, fill, onKeys } from "./widgets/dom.js";
import { amount, clamp, counted, duration, isWaiting, percent } from "./widgets/format.js";

/** @import { View } from "./model/view.js" */

/** @param {View} view */
export function connectControls(view) {
  connectHeader(view);
  connectSelection(view);
  connectSearch(view);
  connectDivider(view);
  connectSwitch(view, "idle");
  connectSwitch(view, "inverted");
  connectSwitch(view, "inlines");
  const help = /** @type {HTMLDialogElement} */ (byId("help"));
  byId("show-help").onclick = () => help.showModal();
  help.onclick = () => help.close();
  onKeys(document.body, {
    "?": () => help.showModal(),
    "/": () => byId("search").focus(),
    e: () => view.set({ event: (view.state.event + 1) % view.data.events.length }),
    i: () => view.set({ inverted: !view.state.inverted, panel: "flame" }),
    f: () => focusOnFrame(view),
    n: () => view.set({ inlines: !view.state.inlines }),
    d: () => view.set({ dark: !view.state.dark }),
    t: () => byId("timeline").focus(),
    Escape: () => !help.open && stepBack(view),
  });
}

/** @param {View} view Undoes one choice, the narrowest first. */
function stepBack(view) {
  const { search, frame, focus, range, threads, cpus } = view.state;
  if (search) view.set({ search: "" });
  else if (frame !== null) view.set({ frame: null });
  else if (focus !== null) view.set({ focus: null });
  else if (range) view.set({ range: null });
  else if (threads.length + cpus.length > 0) view.set({ threads: [], cpus: [] });
  else view.set({ window: view.everything });
}

/** @param {View} view */
function connectHeader(view) {
  const { title, facts, events, threads } = view.data;
  const fact = (/** @type {string} */ wanted) => facts.find(([label]) => label === wanted)?.[1];
  document.title = `${title} · boardperf`;
  fill(byId("title"), title);
  const kernel = fact("os release");
  fill(
    byId("subtitle"),
    [fact("arch"), kernel && `Linux ${kernel}`, fact("cmdline")?.split(" -- ")[1]]
      .filter(Boolean)
      .join(" · "),
  );
  const picker = /** @type {HTMLSelectElement} */ (byId("event"));
  fill(picker, ...events.map(({ name }) => new Option(name)));
  picker.disabled = events.length === 1;
  picker.onchange = () => view.set({ event: picker.selectedIndex });
  byId("idle-switch").hidden = !threads.some(({ tid }) => tid === 0);
  const hasInlines = view.tree.isInlined.includes(1);
  byId("quality").onclick = () => view.set({ panel: "capture" });
  byId("theme").onclick = () => view.set({ dark: !view.state.dark });
  view.onChange(() => {
    document.documentElement.classList.toggle("dark", view.state.dark);
    picker.selectedIndex = view.state.event;
    byId("inverted-switch").hidden = view.state.panel !== "flame";
    byId("inlines-switch").hidden =
      !hasInlines || !["flame", "top-down", "bottom-up"].includes(view.state.panel);
    const [doubt] = doubts(view.event);
    byId("quality").classList.toggle("doubtful", doubt !== undefined);
    byId("highlight").hidden = !view.highlighted();
    byId("quality").textContent = doubt ?? "No samples lost";
  });
}

/** @param {View} view */
function connectSelection(view) {
  if (view.data.threads.length === 0 && view.data.states.threads.length > 0)
    fill(byId("nothing"), "This page has no samples. `record --off-cpu` takes stacks as well.");
  const render = () => {
    const { data, state, span } = view;
    const length = (/** @type {readonly number[]} */ [from, to]) =>
      duration((to - from) * data.clock.tick);
    /** @param {string} text @param {Parameters<View["set"]>[0]} undo */
    const chip = (text, undo) => button("chip", () => view.set(undo), text);
    /** @param {readonly number[]} list @param {number} index */
    const without = (list, index) => list.filter((other) => other !== index);
    const samples = view.chosen.tally().count;
    fill(
      byId("selection"),
      state.window !== view.everything &&
        chip(`Zoomed to ${length(state.window)}`, { window: view.everything }),
      state.range && chip(`Range of ${length(state.range)}`, { range: null }),
      state.range && button("plain", () => zoomToRange(view), "Zoom in"),
      ...state.cpus.map((cpu) => chip(`CPU ${data.cpus[cpu]}`, { cpus: without(state.cpus, cpu) })),
      ...state.threads.map((thread) =>
        chip(data.threads[thread].name, { threads: without(state.threads, thread) }),
      ),
      state.focus !== null &&
        chip(`Focus on ${view.tree.frames[state.focus].name.slice(0, 40)}`, { focus: null }),
      span === view.everything &&
        state.focus === null &&
        el("span", "faint", "Drag across the tracks to choose a range"),
    );
    const time = isWaiting(view.event) ? "of waits that began then" : "of CPU time";
    const weight = `${amount(view.event, view.whole)} ${view.event.isClock ? time : view.event.name}`;
    fill(
      byId("count"),
      el("b", "", counted(samples, "sample")),
      ` in ${length(span)}`,
      samples > 0 && ` · ${weight}`,
    );
    byId("nothing").hidden = samples > 0 || state.panel === "capture";
  };
  view.onChange(
    cached(
      () => [
        view.chosen.weights(),
        view.state.window,
        view.state.range,
        view.state.focus,
        view.state.panel,
      ],
      render,
    ),
  );
}

/** @param {View} view */
function connectSearch(view) {
  const field = /** @type {HTMLInputElement} */ (byId("search"));
  field.oninput = () => view.set({ search: field.value });
  const leave = () => /** @type {HTMLElement} */ (byId("panel").firstElementChild).focus();
  onKeys(field, {
    Enter: leave,
    Escape: () => {
      view.set({ search: "" });
      leave();
    },
  });
  view.onChange(() => {
    if (field.value !== view.state.search) field.value = view.state.search;
    const nodes = view.matchedNodes();
    const weight = nodes && sumAt(view.chosen.weights().total, nodes);
    byId("matched").textContent =
      weight === null ? "" : weight ? `${percent(weight / view.whole)} match` : "no match";
  });
}

/** @param {View} view @param {"idle" | "inverted" | "inlines"} name */
function connectSwitch(view, name) {
  const box = /** @type {HTMLInputElement} */ (byId(name));
  box.onchange = () => view.set({ [name]: box.checked });
  view.onChange(() => {
    box.checked = view.state[name];
  });
}

/** @param {View} view */
function connectDivider(view) {
  const [divider, timeline] = [byId("divider"), byId("timeline")];
  const resize = (/** @type {number} */ height) => {
    timeline.style.maxHeight = `${clamp(height, 28, innerHeight - 220)}px`;
    view.redraw();
  };
  divider.onpointerdown = (event) => divider.setPointerCapture(event.pointerId);
  divider.onpointermove = (event) => {
    if (divider.hasPointerCapture(event.pointerId))
      resize(event.clientY - timeline.getBoundingClientRect().top);
  };
  onKeys(divider, {
    ArrowUp: () => resize(timeline.offsetHeight - 24),
    ArrowDown: () => resize(timeline.offsetHeight + 24),
  });
}
