// Draws what belongs to the chosen agent over the picture: its futures, and a ring round it.

/** @import { Future, Futures, Picture, Point } from "./api.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Easel } from "./shapes.js" */

/** @param {Easel} easel @param {Futures} futures @param {Future | null} highlighted @param {Path2D | null} ring */
export function drawFutures(easel, { tried, chosen }, highlighted, ring) {
  const { pen, camera, palette } = easel;
  const width = Math.min(Math.max(camera.scale * 0.09, 1.25), 3);
  const fade = highlighted ? 0.35 : 1;

  // Trails keep out of the ring, or they would hide the agent.
  const outside = new Path2D(ring ?? undefined);
  outside.rect(0, 0, camera.width, camera.height);
  pen.save();
  pen.clip(outside, "evenodd");

  // One path for all, so that the way that they share does not grow darker than the chosen one.
  pen.globalAlpha = 0.4 * fade;
  strokeTrails(easel, tried, palette.accent, width);
  pen.globalAlpha = fade;
  drawBoldly(easel, chosen, palette.accent, width);
  strokeProblems(easel, tried, width);
  pen.globalAlpha = 1;
  if (highlighted) drawBoldly(easel, highlighted, hasProblem(highlighted) ? palette.bad : palette.accent, width);
  pen.restore();
}

/** @param {Future} future */
const hasProblem = ({ end }) => end === "problem" || end === "no_way";

/** @param {Easel} easel @param {Future} future @param {string} colour @param {number} width */
function drawBoldly(easel, future, colour, width) {
  strokeTrails(easel, [future], easel.palette.ground, 2.4 * width + 2.5);
  strokeTrails(easel, [future], colour, 2.4 * width);
  strokeProblems(easel, [future], 1.6 * width);
}

/** @param {Easel} easel @param {Future[]} futures @param {string} colour @param {number} width */
function strokeTrails({ pen, camera }, futures, colour, width) {
  pen.beginPath();
  for (const { trail } of futures) {
    if (trail.length > 0) pen.moveTo(...camera.toScreen(trail[0]));
    for (const point of trail) pen.lineTo(...camera.toScreen(point));
  }
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}

/** A cross where each met its problem. @param {Easel} easel @param {Future[]} futures @param {number} width */
function strokeProblems({ pen, camera, palette }, futures, width) {
  const arm = 2.1 * width;
  pen.beginPath();
  for (const { trail } of futures.filter(hasProblem)) {
    const end = trail.at(-1);
    if (!end) continue;
    const [x, y] = camera.toScreen(end);
    for (const slope of [1, -1]) {
      pen.moveTo(x - arm, y - slope * arm);
      pen.lineTo(x + arm, y + slope * arm);
    }
  }
  pen.strokeStyle = palette.bad;
  pen.lineWidth = 1.1 * width;
  pen.stroke();
}

/** The circle round the chosen agent. @param {Camera} camera @param {Point} marker @param {Picture} picture */
export function ringAt(camera, marker, { shapes }) {
  const here = shapes.filter(([kind, x, y]) => x === marker[0] && y === marker[1] && kind !== "line");
  // What the agent carries may be drawn over it.
  const body = here.findLast(([, , , , , label]) => label) ?? here.at(-1);
  const radius = (body?.[3] ?? 1) * camera.scale * (body?.[0] === "square" ? 0.72 : 0.52);
  const ring = new Path2D();
  ring.arc(...camera.toScreen(marker), Math.max(radius + 3, 8), 0, 2 * Math.PI);
  return ring;
}

/** @param {Easel} easel @param {Path2D} ring */
export function drawRing({ pen, palette }, ring) {
  pen.strokeStyle = palette.card;
  pen.lineWidth = 5;
  pen.stroke(ring);
  pen.strokeStyle = palette.accent;
  pen.lineWidth = 2.5;
  pen.stroke(ring);
}
