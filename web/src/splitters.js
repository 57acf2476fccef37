// The gaps between the cards, which can be dragged to give the console or the mind more room.

import { byId } from "./dom.js";

const KEY_STEP = 32;

export function connectSplitters() {
  connect("dock", "height", (pane, event) => pane.bottom - event.clientY, { ArrowUp: 1, ArrowDown: -1 });
  connect("mind", "width", (pane, event) => pane.right - event.clientX, { ArrowLeft: 1, ArrowRight: -1 });
}

/**
 * @param {string} id
 * @param {"width" | "height"} side
 * @param {(pane: DOMRect, event: PointerEvent) => number} sizeAt
 * @param {Record<string, number>} keys
 */
function connect(id, side, sizeAt, keys) {
  const splitter = byId(`${id}-splitter`);
  const pane = () => byId(id).getBoundingClientRect();
  const resize = (/** @type {number} */ size) => byId("workspace").style.setProperty(`--${id}`, `${size}px`);
  splitter.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    splitter.setPointerCapture(event.pointerId);
  });
  splitter.addEventListener("pointermove", (event) => {
    if (splitter.hasPointerCapture(event.pointerId)) resize(sizeAt(pane(), event));
  });
  splitter.addEventListener("keydown", (event) => {
    if (!(event.key in keys)) return;
    event.preventDefault();
    resize(pane()[side] + keys[event.key] * KEY_STEP);
  });
}
