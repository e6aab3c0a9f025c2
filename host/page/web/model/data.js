// What the file holds, as `src/lib.rs` writes it. Times are ticks from the page's start.

/** @typedef {Uint8Array | Uint16Array | Uint32Array} Column */
/** @typedef {readonly [number, number]} Span From its start up to, but not including, its end. */
/** @typedef {{ message: string, notes: string[], help: string | null }} Problem */
/** @typedef {{ start: number, tick: number, length: number, offset: number }} Clock */
/** @typedef {{ name: string, tid: number | null, count: number }} Thread Or a crowd of them. */
/** @typedef {{ name: string, tid: number, rows: { start: number, end: number } }} FollowedThread */

/**
 * @typedef {object} Frame
 * @property {string} name
 * @property {string} module
 * @property {"user" | "kernel" | "unnamed" | "cut" | "task"} kind
 * @property {boolean} inlined
 */

/**
 * @typedef {object} Samples
 * @property {Column} step
 * @property {Uint32Array} time The running sum of `step`.
 * @property {Column} thread
 * @property {Column} cpu
 * @property {Column} stack
 * @property {Column} period
 * @property {number} periodUnit
 */

/**
 * @typedef {object} SampledEvent
 * @property {string} name
 * @property {boolean} isClock
 * @property {Samples} samples
 * @property {number} lostSamples
 * @property {number | null} wholeStacks
 * @property {number | null} namedFrames
 * @property {[number, number] | null} cpuTime
 * @property {Problem[]} warnings
 */

/**
 * @typedef {object} Listing
 * @property {string} name
 * @property {string} module
 * @property {number} first
 * @property {{ address: string, text: string, jump: number | null, lines: number[] }[]} instructions
 * @property {string[]} files
 * @property {{ file: number, number: number, text: string | null }[]} lines
 * @property {Problem[]} notes
 */

/**
 * @typedef {object} Series
 * @property {string} kind
 * @property {string} name
 * @property {string} title
 * @property {string} unit
 * @property {number | null} peak
 * @property {string[]} members
 * @property {Column} start
 * @property {Column} end
 * @property {Column} implausible
 * @property {Column} value
 * @property {Column} coverage
 * @property {Column} uncertainty
 */

/**
 * @typedef {object} Data
 * @property {string} title
 * @property {[string, string][]} facts
 * @property {Clock} clock
 * @property {number[]} cpus
 * @property {Thread[]} threads
 * @property {SampledEvent[]} events
 * @property {{ frames: Frame[], depth: Column, frame: Column, leaf: Column }} stacks
 * @property {{ functions: Listing[], instruction: Column }} listings
 * @property {Series[]} series
 * @property {{ time: number, count: number }[]} losses
 * @property {{ threads: FollowedThread[], step: Column, state: Column }} states
 * @property {{ texts: string[], step: Column, tid: Column, text: Column }} marks
 */

/** @returns {Promise<Data>} */
export async function loadData() {
  const blobs = await Promise.all([...document.querySelectorAll(".blob")].map(inflate));
  /** @type {Data} */
  const data = JSON.parse(new TextDecoder().decode(blobs.at(-1)));
  attachColumns(data, blobs);
  for (const { samples } of data.events) samples.time = runningSum(samples.step);
  return data;
}

/** @param {Column} bits */
export function asFloats(bits) {
  return new Float32Array(Uint32Array.from(bits).buffer);
}

/**
 * Puts each column in the place of the reference to it.
 * @param {object} holder @param {Uint8Array[]} blobs
 */
function attachColumns(holder, blobs) {
  for (const key in holder) {
    const value = Reflect.get(holder, key);
    if (typeof value !== "object" || value === null) continue;
    if ("blob" in value) Reflect.set(holder, key, joinPlanes(blobs[value.blob], value.length));
    else if (key !== "instructions" && key !== "texts") attachColumns(value, blobs);
  }
}

/** @param {Element} element */
async function inflate(element) {
  const text = atob(element.textContent ?? "");
  element.remove();
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @param {Uint8Array} planes @param {number} length @returns {Column} */
function joinPlanes(planes, length) {
  if (planes.length === length) return planes;
  const size = planes.length === 0 ? 1 : planes.length === 2 * length ? 2 : 4;
  const bytes = new Uint8Array(length * size);
  for (let plane = 0; plane * length < planes.length; plane++) {
    for (let row = 0; row < length; row++) bytes[row * size + plane] = planes[plane * length + row];
  }
  return size === 1 ? bytes : new (size === 2 ? Uint16Array : Uint32Array)(bytes.buffer);
}

/** @param {Column} steps */
export function runningSum(steps) {
  const sums = new Uint32Array(steps);
  for (let row = 1; row < sums.length; row++) sums[row] += sums[row - 1];
  return sums;
}
