// The page's side of the conversation with the server.
//
// Invariant: one request is in flight at a time, so views arrive in the order of the commands that made them.

/** @import { Answer, Reply, Request, View } from "./api.js" */
import { ask, interrupt } from "./server.js";

const POLL_MS = 500;
/** A command that takes longer than this is offered a pause button. */
const SLOW_MS = 300;

export class Session {
  /** @type {View | null} */
  view = null;
  /** Whether the view lacks what takes a replay to find. */
  isBrief = false;
  /** How long the latest full view took, in milliseconds. */
  fullViewCost = 0;
  /** Whether a slow command is running that will not stop by itself. */
  isBusy = false;
  /** Why the server cannot be reached. @type {string | null} */
  failure = null;
  filters = { agents: "", beliefs: "" };
  /** Called when any of the above has changed. */
  onChange = () => {};
  /** @type {(reply: Reply, request: Request) => void} */
  onReply = () => {};

  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #waiting = 0;
  /** Requests that a later one may still replace. @type {Map<string, Request>} */
  #replaceable = new Map();

  get isIdle() {
    return this.#waiting === 0;
  }

  /** @param {Request} request */
  send(request) {
    return this.#enqueue(() => request);
  }

  /**
   * Sends a request in the place of any on the same topic that has not left yet.
   * @param {string} topic @param {Request} request
   */
  sendLatest(topic, request) {
    const isQueued = this.#replaceable.has(topic);
    this.#replaceable.set(topic, request);
    if (isQueued) return;
    this.#enqueue(() => {
      const latest = this.#replaceable.get(topic) ?? request;
      this.#replaceable.delete(topic);
      return latest;
    });
  }

  /** @param {"agents" | "beliefs"} list @param {string} text */
  filter(list, text) {
    this.filters[list] = text;
    this.sendLatest("refresh", {});
  }

  interrupt() {
    // Later requests wait for it, or it might cut one of them short. A failure shows with the next of them.
    this.#queue = Promise.allSettled([this.#queue, interrupt()]);
  }

  /** @param {() => boolean} isMoving Whether something else is asking for views. */
  startPolling(isMoving) {
    this.send({});
    setInterval(() => {
      if (!this.isIdle || isMoving()) return;
      this.send(this.view && !this.isBrief && !this.failure ? { seen: this.view.revision } : {});
    }, POLL_MS);
  }

  /** @param {() => Request} takeRequest @returns {Promise<Answer | null>} */
  #enqueue(takeRequest) {
    this.#waiting += 1;
    const answer = this.#queue.then(() => this.#exchange(takeRequest()));
    this.#queue = answer.catch(reportError);
    return answer;
  }

  /** @param {Request} request */
  async #exchange(request) {
    const start = performance.now();
    const slowTimer = setTimeout(() => {
      this.isBusy = request.command !== undefined && request.patience === undefined;
      this.onChange();
    }, SLOW_MS);
    /** @type {Answer | null} */
    let answer = null;
    try {
      answer = await ask({ ...this.filters, ...request });
      this.failure = null;
    } catch (error) {
      this.failure = error instanceof Error ? error.message : String(error);
    }
    clearTimeout(slowTimer);
    this.isBusy = false;
    this.#waiting -= 1;
    if (answer?.view) {
      this.view = answer.view;
      this.isBrief = request.brief ?? false;
      if (!this.isBrief) this.fullViewCost = performance.now() - start;
    }
    const isQuietPoll = request.seen !== undefined && answer?.view === null;
    if (!isQuietPoll) this.onChange();
    if (answer?.reply) this.onReply(answer.reply, request);
    return answer;
  }
}
