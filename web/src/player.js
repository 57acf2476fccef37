// Plays the run by asking for steps in a loop. The server keeps no clock, so a closed page leaves it at rest.

/** @import { Session } from "./session.js" */

/** Positions a second. */
export const SPEEDS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, Infinity];

const PATIENCE_MS = 40;
const FRAME_MS = 1000 / 60;
/** More than any run takes within the patience. */
const UNLIMITED_STEPS = 1_000_000;
/** A run that cannot keep up owes no more than this, so that it does not race when it can again. */
const MOST_DEBT_MS = 250;

export class Player {
  speed = 5;
  #session;
  /** Names the loop that may go on. One that was paused can still be waiting for its answer. @type {symbol | null} */
  #loop = null;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  get isPlaying() {
    return this.#loop !== null;
  }

  toggle() {
    if (this.isPlaying || this.#session.isBusy) this.pause();
    else this.#play();
  }

  pause() {
    if (!this.isPlaying && !this.#session.isBusy) return;
    this.#session.interrupt();
    this.#finish();
  }

  #finish() {
    this.#loop = null;
    this.#session.onChange();
    this.#session.sendLatest("refresh", {});
  }

  async #play() {
    const session = this.#session;
    const loop = (this.#loop = Symbol());
    session.onChange();
    if (session.view?.stop) await session.send({ command: "go 0" });
    let owed = 1;
    let then = performance.now();
    while (this.#loop === loop) {
      const now = performance.now();
      const isPaced = Number.isFinite(this.speed);
      const most = 1 + (MOST_DEBT_MS * this.speed) / 1000;
      owed = isPaced ? Math.min(most, owed + ((now - then) * this.speed) / 1000) : UNLIMITED_STEPS;
      then = now;
      const steps = Math.floor(owed);
      owed -= steps;
      if (steps > 0 && !(await this.#advance(steps)) && this.#loop === loop) this.#finish();
      await new Promise((resolve) => setTimeout(resolve, now + FRAME_MS - performance.now()));
    }
  }

  /** Says whether the run can go on. @param {number} steps */
  async #advance(steps) {
    // At a lecturer's pace there is time to keep the history and the futures up to date too.
    const hasTime = this.speed <= 10 && 2 * this.#session.fullViewCost < 1000 / this.speed;
    const answer = await this.#session.send({ command: `step ${steps}`, brief: !hasTime, patience: PATIENCE_MS });
    return answer?.view && !answer.view.stop && !answer.view.halt && answer.reply?.kind !== "error";
  }
}
