// The form that restarts the run with another seed or other parameters.

/** @import { Pair, Reply, View } from "./api.js" */
import { byId, html, update } from "./dom.js";

export class Settings {
  #fields = byId("setting-fields");
  #shown = "";

  /** @param {(command: string) => Promise<Reply | null>} run */
  constructor(run) {
    const form = byId("settings");
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      // A parameter that is left alone keeps following its source.
      const changes = [...this.#fields.querySelectorAll("input")]
        .filter((input) => input.value.trim() !== input.defaultValue)
        .map((input) => `${input.name}=${input.value.trim()}`);
      const reply = await run(`restart ${changes.join("; ")}`.trim());
      const error = reply?.kind === "error" ? reply.text : null;
      update(byId("settings-error"), [error]);
      if (!error) form.hidePopover();
    });
  }

  /** @param {View} view */
  show(view) {
    const settings = [{ name: "seed", value: view.seed }, ...view.settings];
    const key = JSON.stringify(settings);
    if (key === this.#shown) return;
    this.#shown = key;
    // New fields, because one that has been typed in no longer shows its `value` attribute.
    this.#fields.replaceChildren(...settings.map(field));
  }
}

/** @param {Pair} setting */
function field({ name, value }) {
  const input = html("input", { name, value, required: true, autocomplete: "off", spellcheck: "false" });
  return html("label", {}, html("span", {}, name), input);
}
