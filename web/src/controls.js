// The top bar: play, the clock, the timeline and the speed.

/** @import { View } from "./api.js" */
/** @import { Player } from "./player.js" */
/** @import { Session } from "./session.js" */
import { byId, find, update } from "./dom.js";
import { capitalised, formatNumber, formatTime } from "./format.js";
import { SPEEDS } from "./player.js";

/** A drag far into the future must not hold up the places that it passes next. */
const DRAG_PATIENCE_MS = 250;

export class Controls {
  isDragging = false;
  #session;
  #player;
  #timeline = find("timeline", HTMLInputElement);

  /** @param {Session} session @param {Player} player */
  constructor(session, player) {
    this.#session = session;
    this.#player = player;
    byId("play").addEventListener("click", () => player.toggle());
    this.#listenToTimeline();
    connectSpeed(player);
  }

  #listenToTimeline() {
    const timeline = this.#timeline;
    timeline.addEventListener("input", () => {
      this.isDragging = true;
      this.#player.pause();
      shade(timeline, "--value", timeline.valueAsNumber);
      const command = `go ${timeline.value}`;
      this.#session.sendLatest("timeline", { command, brief: true, patience: DRAG_PATIENCE_MS });
    });
    const release = () => {
      if (!this.isDragging) return;
      this.isDragging = false;
      this.#session.sendLatest("timeline", { command: `go ${timeline.value}` });
    };
    // A drag that ends where it began fires no `change`.
    for (const type of ["change", "pointerup", "pointercancel", "blur"]) timeline.addEventListener(type, release);
  }

  /** @param {View} view */
  show(view) {
    const isRunning = this.#player.isPlaying || this.#session.isBusy;
    byId("play").ariaLabel = isRunning ? "Pause" : "Play";
    const isAtStart = view.position === 0 && !view.cycle;
    find("rewind", HTMLButtonElement).disabled = isAtStart;
    find("back", HTMLButtonElement).disabled = isAtStart;
    find("step", HTMLButtonElement).disabled = view.stop !== null;

    const position = `${capitalised(view.unit)} ${formatNumber(view.position)}`;
    update(byId("title"), [view.title]);
    update(byId("position"), [position]);
    update(byId("time"), [formatTime(view.time_us)]);
    const title = `${view.title} · Mopsus`;
    if (document.title !== title) document.title = title;

    // The thumb stays where the user has put it until the run has caught up.
    if (this.isDragging || (!this.#session.isIdle && !isRunning)) return;
    const end = view.last ?? roundNumberAbove(view.furthest);
    this.#timeline.max = String(end);
    this.#timeline.value = String(view.position);
    this.#timeline.ariaValueText = position;
    shade(this.#timeline, "--value", view.position);
    shade(this.#timeline, "--known", view.furthest);
    update(byId("timeline-end"), [formatNumber(end) + (view.last === null ? "…" : "")]);
  }
}

/** @param {Player} player */
function connectSpeed(player) {
  const slider = find("speed", HTMLInputElement);
  const apply = () => {
    player.speed = SPEEDS[slider.valueAsNumber];
    slider.ariaValueText = Number.isFinite(player.speed) ? `${player.speed}/s` : "max";
    update(byId("speed-text"), [slider.ariaValueText]);
    shade(slider, "--value", slider.valueAsNumber);
  };
  slider.max = String(SPEEDS.length - 1);
  slider.addEventListener("input", apply);
  apply();
}

/** @param {HTMLInputElement} slider @param {string} property @param {number} value */
function shade(slider, property, value) {
  slider.style.setProperty(property, `${(100 * value) / Math.max(1, Number(slider.max))}%`);
}

/** While the end is unknown, the timeline leaves room to drag into the future. @param {number} position */
function roundNumberAbove(position) {
  for (let power = 10; ; power *= 10) {
    const end = [2 * power, 5 * power, 10 * power].find((round) => round > position);
    if (end) return end;
  }
}
