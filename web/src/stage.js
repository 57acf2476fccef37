// The large card, which shows either the world or the mail.

/** @import { View } from "./api.js" */
/** @import { Session } from "./session.js" */
import { byId, followEnd, render } from "./dom.js";
import { sequenceDiagram } from "./mail.js";
import { Tabs } from "./tabs.js";
import { connectTheme } from "./theme.js";
import { World } from "./world.js";

export class Stage {
  #tabs;
  #world;
  #followMail = followEnd(byId("mail"));
  #hasUserChosen = false;

  /** @param {Session} session @param {(command: string) => unknown} run */
  constructor(session, run) {
    this.#tabs = new Tabs("stage-tabs", () => {
      this.#hasUserChosen = true;
      session.onChange();
    });
    this.#world = new World(([x, y]) => run(`agent at ${x.toFixed(3)} ${y.toFixed(3)}`));
    connectTheme(() => this.#world.draw());
  }

  /** @param {View} view */
  show(view) {
    const { picture, mail, agents, mind } = view;
    if (!this.#hasUserChosen) this.#tabs.select(picture ? "world" : "mail");
    this.#tabs.setCount("mail", mail.length);
    if (this.#tabs.current === "world") this.#world.show(view);
    else if (render(byId("mail"), { mail, agents, chosen: mind?.name }, sequenceDiagram)) this.#followMail();
  }
}
