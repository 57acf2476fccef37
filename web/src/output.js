// What the run has printed, with the console's commands and replies in their places.

/** @import { View } from "./api.js" */
import { byId, followEnd, html, render } from "./dom.js";

/** @typedef {{ position: number, kind: string, text: string }} Line */

const MOST_REMARKS = 200;

/** A remark takes this as its position, so that it follows all that was printed before it. @param {Line[]} log */
const endOf = (log) => log.at(-1)?.position ?? -1;

export class Output {
  #pane = byId("output");
  #follow = followEnd(this.#pane);
  /** @type {Line[]} */
  #log = [];
  /** Commands and replies. Unlike the log, they stay when the run goes back. @type {Line[]} */
  #remarks = [];

  /** @param {View} view */
  show({ log }) {
    this.#log = log;
    for (const remark of this.#remarks) remark.position = Math.min(remark.position, endOf(log));
    if (this.#render()) this.#follow();
  }

  /** @param {"command" | "text" | "error"} kind @param {string} text @param {View | null} view */
  remark(kind, text, view) {
    if (view) this.show(view);
    this.#remarks = [...this.#remarks, { position: endOf(this.#log), kind, text }].slice(-MOST_REMARKS);
    this.#render();
    this.#follow(true);
  }

  #render() {
    const lines = [
      ...this.#log.map((line) => ({ ...line, margin: String(line.position) })),
      ...this.#remarks.map((line) => ({ ...line, margin: line.kind === "command" ? "›" : "" })),
    ].sort((a, b) => a.position - b.position);
    return render(this.#pane, lines, () =>
      lines.length === 0
        ? [html("p.note", {}, "What the agents print appears here.")]
        : lines.map(({ kind, text, margin }) =>
          html("div.line", { class: kind }, html("span.when", {}, margin), html("pre", {}, text))));
  }
}
