// Making and finding elements. Text goes in only as text nodes, never as markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} classes @param {Child[]} children
 */
export function el(tag, classes, ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  const isShown = (/** @type {Child} */ child) =>
    child instanceof Node || typeof child === "string";
  element.replaceChildren(...children.filter(isShown));
}

/** @param {string} classes @param {() => void} action @param {Child[]} children */
export function button(classes, action, ...children) {
  return Object.assign(el("button", classes, ...children), { onclick: action });
}

/** @param {string} id An element of `body.html`. */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} color */
export function swatch(color) {
  const element = el("i", "swatch");
  element.style.background = color;
  return element;
}

/** @param {[Child, Child][]} pairs Labels and values. */
export function pairList(pairs) {
  return el(
    "dl",
    "",
    ...pairs.flatMap(([label, value]) => [el("dt", "", label), el("dd", "", value)]),
  );
}

/** @param {MouseEvent} pointer @param {Child[]} children */
export function showTooltip(pointer, ...children) {
  const tooltip = byId("tooltip");
  fill(tooltip, ...children);
  tooltip.hidden = false;
  /** @param {number} at @param {number} size @param {number} room */
  const beside = (at, size, room) =>
    at + 18 + size < room ? at + 14 : Math.max(4, at - 14 - size);
  const x = beside(pointer.clientX, tooltip.offsetWidth, innerWidth);
  tooltip.style.translate = `${x}px ${beside(pointer.clientY, tooltip.offsetHeight, innerHeight)}px`;
}

export function hideTooltip() {
  byId("tooltip").hidden = true;
}

/**
 * An action that gives `false` leaves its key to the elements around.
 * @param {HTMLElement} element
 * @param {Record<string, (event: KeyboardEvent) => unknown>} actions
 */
export function onKeys(element, actions) {
  element.addEventListener("keydown", (event) => {
    const isTyping =
      event.target !== element &&
      event.target instanceof Element &&
      event.target.matches("[type=search], select");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!Object.hasOwn(actions, event.key) || actions[event.key](event) === false) return;
    event.preventDefault();
    event.stopPropagation();
  });
}
