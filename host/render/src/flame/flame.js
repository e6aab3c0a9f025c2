"use strict";
const CHARACTER_WIDTH = 7.3;
const HINT = "Click a box to zoom. Press / to search, Escape to reset.";
const picture = document.documentElement;
const header = document.getElementById("header");
const details = document.getElementById("details");

// In the order of the file: each box is followed by all that it calls.
const boxes = Array.from(document.getElementById("boxes").children, (group, index) => {
  const [title, rect, label] = group.children;
  const text = title.textContent;
  const [left, width, y] = ["x", "width", "y"].map((name) => parseFloat(rect.getAttribute(name)));
  const name = text.match(/^(.*) \(\d+ samples, /s)[1];
  const box = { group, rect, label, text, name, left, width, y, index };
  group.onclick = () => zoom(box);
  group.onmouseenter = () => (details.textContent = text);
  group.onmouseleave = () => (details.textContent = HINT);
  return box;
});
const open = [];
for (const box of boxes) {
  while (open.length && open.at(-1).y >= box.y) open.pop().end = box.index;
  box.end = boxes.length;
  open.push(box);
}
const calls = (outer, inner) => outer.index <= inner.index && inner.index < outer.end;
let focus = boxes[0];

function zoom(target) {
  focus = target;
  reset.disabled = focus === boxes[0];
  const pixels = picture.clientWidth * 0.98;
  for (const box of boxes) {
    const isCaller = box !== focus && calls(box, focus);
    const isShown = isCaller || calls(focus, box);
    box.group.classList.toggle("hidden", !isShown);
    box.group.classList.toggle("caller", isCaller);
    if (!isShown) continue;
    const left = isCaller ? 0 : (box.left - focus.left) / focus.width;
    const width = isCaller ? 1 : box.width / focus.width;
    box.rect.setAttribute("x", `${left * 100}%`);
    box.rect.setAttribute("width", `${width * 100}%`);
    box.label.setAttribute("x", `${left * 100}%`);
    const room = Math.floor((width * pixels - 4) / CHARACTER_WIDTH);
    const cut = room < 3 ? "" : `${box.name.slice(0, room - 1)}…`;
    box.label.textContent = box.name.length <= room ? box.name : cut;
  }
}

// Text matches itself, so `operator[]` is found; a valid regular expression matches too.
function search() {
  const text = input.value.toLowerCase();
  let pattern = null;
  try {
    pattern = new RegExp(input.value, "i");
  } catch {
    // Not a regular expression.
  }
  let share = 0;
  let countedUpTo = 0;
  for (const box of boxes.slice(1)) {
    const matches = text !== "" && (box.name.toLowerCase().includes(text) || !!pattern?.test(box.name));
    box.group.classList.toggle("match", matches);
    if (matches && box.index >= countedUpTo) {
      share += box.width;
      countedUpTo = box.end;
    }
  }
  matched.textContent = text === "" ? "" : `${share.toFixed(1)}% matched`;
}

function resetAll() {
  input.value = "";
  search();
  zoom(boxes[0]);
}

// Made here, since the controls are of no use where scripts do not run.
function add(parent, tag, attributes) {
  const namespace = parent === header ? picture.namespaceURI : "http://www.w3.org/1999/xhtml";
  const element = parent.appendChild(document.createElementNS(namespace, tag));
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  return element;
}
const frame = add(header, "foreignObject", { x: "45%", y: 6, width: "54%", height: 28 });
const controls = add(frame, "div", { id: "controls" });
const matched = add(controls, "span", { id: "matched" });
const input = add(controls, "input", { id: "search", placeholder: "Search", "aria-label": "Search" });
const reset = add(controls, "button", { id: "reset" });
reset.textContent = "Reset zoom";
reset.onclick = () => zoom(boxes[0]);
input.oninput = search;

onkeydown = (event) => {
  const wantsSearch = event.key === "/" || (event.key === "f" && (event.ctrlKey || event.metaKey));
  if (event.key === "Escape") resetAll();
  if (wantsSearch && document.activeElement !== input) {
    event.preventDefault();
    input.focus({ preventScroll: true });
  }
};
onresize = () => zoom(focus);
onscroll = () => header.setAttribute("transform", `translate(0 ${scrollY})`);
picture.setAttribute("width", "100%");
details.textContent = HINT;
zoom(focus);
