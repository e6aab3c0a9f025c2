// Loads the data and puts the page together.

import { connectControls } from "./controls.js";
import { loadData } from "./model/data.js";
import { cached, View } from "./model/view.js";
import { CallTable } from "./panels/calls.js";
import { CapturePanel } from "./panels/capture.js";
import { showDetails } from "./panels/details.js";
import { FlameGraph } from "./panels/flame.js";
import { FunctionTable } from "./panels/flat.js";
import { SourcePanel } from "./panels/source.js";
import { Timeline } from "./timeline/timeline.js";
import { button, byId, fill, hideTooltip, onKeys } from "./widgets/dom.js";

/** @typedef {{ element: HTMLElement, render: () => void }} Panel */

/** @param {View} view */
function showPanels(view) {
  /** @type {{ id: string, title: string, panel: Panel }[]} */
  const panels = [
    { id: "flame", title: "Flame graph", panel: new FlameGraph(view) },
    { id: "top-down", title: "Top-down", panel: new CallTable(view, "topDown") },
    { id: "bottom-up", title: "Bottom-up", panel: new CallTable(view, "bottomUp") },
    { id: "functions", title: "Functions", panel: new FunctionTable(view) },
    { id: "source", title: "Source", panel: new SourcePanel(view) },
    { id: "capture", title: "Capture", panel: new CapturePanel(view) },
  ];
  const tabs = panels.map(({ id, title }, at) => {
    const open = () => view.set({ panel: id });
    onKeys(document.body, { [at + 1]: open });
    return Object.assign(button("", open, title), { role: "tab", title: `Key ${at + 1}` });
  });
  fill(byId("tabs"), ...tabs);
  const current = cached(
    () => [view.state.panel],
    () => {
      const index = panels.findIndex(({ id }) => id === view.state.panel);
      const { panel } = panels[index];
      for (const [at, tab] of tabs.entries()) tab.ariaSelected = String(at === index);
      fill(byId("panel"), panel.element);
      byId("details").hidden = view.state.panel === "capture";
      /** @type {HTMLElement | null} */ (byId("panel").querySelector("[tabindex]"))?.focus();
      hideTooltip();
      return panel;
    },
  );
  view.onChange(() => current().render());
}

async function start() {
  const scheme = matchMedia("(prefers-color-scheme: dark)");
  document.documentElement.classList.toggle("dark", scheme.matches);
  const view = new View(await loadData(), "flame", scheme.matches);
  scheme.onchange = () => view.set({ dark: scheme.matches });
  connectControls(view);
  showDetails(view);
  showPanels(view);
  new Timeline(view);
  const resizes = new ResizeObserver(() => view.redraw());
  for (const id of ["panel", "overlay"]) resizes.observe(byId(id));
  view.onChange(() => {
    byId("loading").hidden = true;
  });
  view.redraw();
}

start().catch((error) => {
  fill(
    byId("loading"),
    `This page cannot be shown (${error}). If the file was cut short, export it again.`,
  );
  throw error;
});
