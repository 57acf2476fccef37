// A list of tabs, each of which shows the panel that it controls.

import { byId } from "./dom.js";
import { formatNumber } from "./format.js";

export class Tabs {
  /** The id of the panel that shows. */
  current = "";
  #tabs;
  #onChoose;

  /** @param {string} id @param {() => void} onChoose Called when the user has picked a tab. */
  constructor(id, onChoose) {
    const list = byId(id);
    this.#tabs = [...list.querySelectorAll("button")];
    this.#onChoose = onChoose;
    for (const tab of this.#tabs) tab.addEventListener("click", () => this.#choose(tab));
    list.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      const index = this.#tabs.findIndex((tab) => panelOf(tab) === this.current);
      const next = this.#tabs[(index + step + this.#tabs.length) % this.#tabs.length];
      next.focus();
      this.#choose(next);
    });
    this.select(panelOf(this.#tabs[0]));
  }

  /** @param {string} panel */
  select(panel) {
    if (panel === this.current) return;
    this.current = panel;
    for (const tab of this.#tabs) {
      const isSelected = panelOf(tab) === panel;
      tab.ariaSelected = String(isSelected);
      tab.tabIndex = isSelected ? 0 : -1;
      byId(panelOf(tab)).hidden = !isSelected;
    }
  }

  /** Puts a number beside a tab's name, unless it is zero. @param {string} panel @param {number} count */
  setCount(panel, count) {
    const { dataset } = byId(`${panel}-tab`);
    if (count > 0) dataset.count = formatNumber(count);
    else delete dataset.count;
  }

  /** @param {HTMLElement} tab */
  #choose(tab) {
    this.select(panelOf(tab));
    this.#onChoose();
  }
}

/** @param {HTMLElement} tab */
const panelOf = (tab) => tab.getAttribute("aria-controls") ?? "";
