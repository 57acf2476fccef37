// Draws a picture: its ground, its shapes and their labels.

/** @import { Picture, Point, Shape } from "./api.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Paint, Palette } from "./palette.js" */
import { paintFor } from "./palette.js";

/**
 * What is needed to draw. `ratio` is device pixels for a CSS pixel, and `em` the size of the page's text.
 * @typedef {{ pen: CanvasRenderingContext2D, camera: Camera, palette: Palette, ratio: number, em: number }} Easel
 */
/** @typedef {{ text: string, x: number, y: number, radius: number }} Caption */

/** Sizes in pixels. Below the first, every shape is a dot; below the others, detail is left out. */
const SMALLEST_OUTLINE = 3.5;
const SMALLEST_GRID_CELL = 7;
const SMALLEST_ROUNDED = 14;
const SMALLEST_TEXT = 9;
/** More labels than this, beside their shapes, would hide the picture. */
const MOST_CAPTIONS = 60;

/** @param {Easel} easel @param {Picture} picture */
export function drawGround({ pen, camera, palette, ratio }, { bounds: [x, y, width, height], is_grid }) {
  const [left, top] = camera.toScreen([x, y]);
  const [right, bottom] = camera.toScreen([x + width, y + height]);
  const [fromX, fromY] = [Math.max(left, 0), Math.max(top, 0)];
  const [toX, toY] = [Math.min(right, camera.width), Math.min(bottom, camera.height)];
  if (toX < fromX || toY < fromY) return;
  pen.fillStyle = palette.ground;
  pen.fillRect(fromX, fromY, Math.max(toX - fromX, 1), Math.max(toY - fromY, 1));
  const cell = camera.scale;
  if (!is_grid || cell < SMALLEST_GRID_CELL) return;
  pen.fillStyle = palette.rule;
  for (let line = left + Math.ceil((fromX - left) / cell) * cell; line <= toX + 0.5; line += cell) {
    pen.fillRect(snap(line, ratio), fromY, 1 / ratio, toY - fromY);
  }
  for (let line = top + Math.ceil((fromY - top) / cell) * cell; line <= toY + 0.5; line += cell) {
    pen.fillRect(fromX, snap(line, ratio), toX - fromX, 1 / ratio);
  }
}

/** Returns the labels that did not fit in their shapes. @param {Easel} easel @param {Picture} picture */
export function drawShapes(easel, { shapes, colours }) {
  const { pen, camera, palette } = easel;
  const paints = colours.map((colour) => paintFor(colour, palette));
  /** @type {Caption[]} */
  const captions = [];
  /** Setting a colour costs more than drawing a small shape does. @type {Paint | null} */
  let loaded = null;
  pen.lineCap = pen.lineJoin = "round";
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  for (const shape of shapes) {
    const [kind, pictureX, pictureY, size, colour, label, point] = shape;
    const x = camera.screenX(pictureX, pictureY);
    const y = camera.screenY(pictureX, pictureY);
    const width = size * camera.scale;
    const paint = paints[colour];
    if (kind === "line") {
      drawLine(easel, shape, paint, captions);
      continue;
    }
    const reach = kind === "text" ? camera.width : width;
    if (x < -reach || y < -reach || x > camera.width + reach || y > camera.height + reach) continue;
    if (kind === "text") {
      drawText(easel, label ?? "", [x, y], width, paint);
      loaded = null;
      continue;
    }
    if (paint !== loaded) pen.fillStyle = (loaded = paint).fill;
    if (kind === "square" || width < SMALLEST_OUTLINE) drawSquare(easel, x, y, width, paint);
    else if (kind === "circle") drawCircle(pen, x, y, width, paint);
    else drawTriangle(pen, x, y, width, point?.some(Boolean) ? camera.angle(point) : -Math.PI / 2, paint);
    if (!label || width < SMALLEST_OUTLINE) continue;
    if (kind !== "triangle" && drawInside(easel, label, [x, y], width * (kind === "circle" ? 0.78 : 0.88), paint)) {
      loaded = null;
    } else {
      captions.push({ text: label, x, y, radius: width / 2 });
    }
  }
  return captions;
}

/** Edges on whole pixels, so that neighbours meet without a seam. @param {number} length @param {number} ratio */
const snap = (length, ratio) => Math.round(length * ratio) / ratio;

/** @param {Easel} easel @param {number} x @param {number} y @param {number} width @param {Paint} paint */
function drawSquare({ pen, ratio }, x, y, width, paint) {
  const half = Math.max(width, 1.5) / 2;
  const left = snap(x - half, ratio);
  const top = snap(y - half, ratio);
  const across = snap(x + half, ratio) - left;
  const down = snap(y + half, ratio) - top;
  if (width < SMALLEST_ROUNDED) return pen.fillRect(left, top, across, down);
  pen.beginPath();
  pen.roundRect(left + 1 / ratio, top + 1 / ratio, across - 1 / ratio, down - 1 / ratio, Math.min(width * 0.1, 6));
  fillPath(pen, paint);
}

/**
 * @param {CanvasRenderingContext2D} pen @param {number} x @param {number} y
 * @param {number} width @param {Paint} paint
 */
function drawCircle(pen, x, y, width, paint) {
  pen.beginPath();
  pen.arc(x, y, width * 0.44, 0, 2 * Math.PI);
  fillPath(pen, paint);
}

/**
 * @param {CanvasRenderingContext2D} pen @param {number} x @param {number} y @param {number} width
 * @param {number} angle @param {Paint} paint
 */
function drawTriangle(pen, x, y, width, angle, paint) {
  const alongX = (Math.cos(angle) * width) / 2;
  const alongY = (Math.sin(angle) * width) / 2;
  pen.beginPath();
  pen.moveTo(x + 0.9 * alongX, y + 0.9 * alongY);
  pen.lineTo(x - 0.7 * (alongX + alongY), y - 0.7 * (alongY - alongX));
  pen.lineTo(x - 0.7 * (alongX - alongY), y - 0.7 * (alongY + alongX));
  pen.closePath();
  fillPath(pen, paint);
}

/** @param {CanvasRenderingContext2D} pen @param {Paint} paint */
function fillPath(pen, { outline }) {
  pen.fill();
  if (!outline) return;
  pen.strokeStyle = outline;
  pen.lineWidth = 1;
  pen.stroke();
}

/** @param {Easel} easel @param {Shape} shape @param {Paint} paint @param {Caption[]} captions */
function drawLine({ pen, camera }, [, x, y, size, , label, end], paint, captions) {
  const from = camera.toScreen([x, y]);
  const to = camera.toScreen(end ?? [x, y]);
  pen.strokeStyle = paint.outline ?? paint.fill;
  pen.lineWidth = Math.max(1, size * camera.scale * 0.1);
  pen.beginPath();
  pen.moveTo(...from);
  pen.lineTo(...to);
  pen.stroke();
  if (label) captions.push({ text: label, x: (from[0] + to[0]) / 2, y: (from[1] + to[1]) / 2, radius: 0 });
}

/** @param {Easel} easel @param {string} text @param {Point} at @param {number} width @param {Paint} paint */
function drawText({ pen, palette }, text, at, width, paint) {
  const height = width / 2;
  if (height < SMALLEST_OUTLINE) return;
  pen.font = font(Math.max(height, SMALLEST_TEXT));
  pen.fillStyle = paint.outline ? palette.ink : paint.fill;
  pen.fillText(text, ...at);
}

/**
 * Says whether the label fits.
 * @param {Easel} easel @param {string} text @param {Point} at @param {number} room @param {Paint} paint
 */
function drawInside({ pen, em }, text, at, room, paint) {
  const largest = Math.min(room * 0.7, 1.25 * em);
  if (largest < SMALLEST_TEXT) return false;
  pen.font = font(largest);
  const height = largest * Math.min(1, (0.92 * room) / pen.measureText(text).width);
  if (height < SMALLEST_TEXT) return false;
  pen.font = font(height);
  pen.fillStyle = paint.label;
  pen.fillText(text, ...at);
  return true;
}

/**
 * Puts each label under its shape, or else over it, where no other is.
 * @param {Easel} easel @param {Caption[]} captions
 */
export function drawCaptions({ pen, palette, em }, captions) {
  if (captions.length > MOST_CAPTIONS) return;
  const height = 0.88 * em;
  pen.font = font(height);
  /** @type {{ x: number, y: number, width: number }[]} */
  const placed = [];
  // Shapes in front have the first pick.
  for (const { text, x, y: middle, radius } of captions.toReversed()) {
    const { width } = pen.measureText(text);
    const offset = radius === 0 ? 0 : radius + 1.1 * height;
    const rivals = placed.filter((other) => Math.abs(other.x - x) < (other.width + width) / 2);
    const y = [middle + offset, middle - offset, middle + offset + 1.1 * height]
      .find((candidate) => rivals.every((other) => Math.abs(other.y - candidate) > height));
    if (y === undefined) continue;
    placed.push({ x, y, width });
    pen.beginPath();
    pen.roundRect(x - width / 2 - 3, y - 0.62 * height, width + 6, 1.2 * height, 4);
    pen.fillStyle = `${palette.ground}e6`;
    pen.fill();
    pen.fillStyle = palette.ink;
    pen.fillText(text, x, y);
  }
}

/** @param {number} height */
const font = (height) => `500 ${height.toFixed(1)}px Inter, system-ui, sans-serif`;
