// The console's input line, with its history and completion.

/** @import { Session } from "./session.js" */
import { byId, find, update } from "./dom.js";

export class Prompt {
  #session;
  #input = find("line", HTMLInputElement);
  /** @type {string[]} */
  #history = [];
  /** How many lines back in the history the input is. */
  #depth = 0;
  /** What was typed before the user went into the history. */
  #draft = "";

  /** @param {Session} session @param {(line: string) => void} onLine */
  constructor(session, onLine) {
    this.#session = session;
    const input = this.#input;
    byId("prompt").addEventListener("submit", (event) => {
      event.preventDefault();
      const line = input.value.trim();
      if (line === "") return;
      if (line !== this.#history.at(-1)) this.#history.push(line);
      this.#depth = 0;
      input.value = "";
      offer([]);
      onLine(line);
    });
    for (const type of ["input", "blur"]) input.addEventListener(type, () => offer([]));
    input.addEventListener("keydown", (event) => {
      if (event.key === "ArrowUp") this.#recall(this.#depth + 1);
      else if (event.key === "ArrowDown") this.#recall(this.#depth - 1);
      // On an empty line Tab moves the focus, so that the keyboard is not trapped here.
      else if (event.key === "Tab" && !event.shiftKey && input.value !== "") this.#complete();
      else return;
      event.preventDefault();
    });
  }

  /** @param {number} depth */
  #recall(depth) {
    if (depth < 0 || depth > this.#history.length) return;
    if (this.#depth === 0) this.#draft = this.#input.value;
    this.#depth = depth;
    this.#input.value = depth === 0 ? this.#draft : this.#history[this.#history.length - depth];
  }

  async #complete() {
    const input = this.#input;
    const line = input.value;
    const head = line.slice(0, input.selectionStart ?? line.length);
    const reply = (await this.#session.send({ complete: head }))?.reply;
    if (reply?.kind !== "completions" || input.value !== line) return;
    // The server counts characters, and a string counts UTF-16 units.
    const start = [...head].slice(0, reply.start).join("").length;
    const shared = commonPrefix(reply.words);
    if (shared.length >= head.length - start) input.setRangeText(shared, start, head.length, "end");
    offer(reply.words.length > 1 ? reply.words : []);
  }
}

/** @param {string[]} words */
function offer(words) {
  update(byId("completions"), words.length > 0 ? [words.join("   ")] : []);
}

/** @param {string[]} words */
function commonPrefix([first = "", ...others]) {
  let length = 0;
  while (length < first.length && others.every((word) => word[length] === first[length])) length += 1;
  return first.slice(0, length);
}
