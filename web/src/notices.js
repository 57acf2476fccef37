// Says why the run has stopped, and what is wrong with the sources or the connection.

/** @import { Session } from "./session.js" */
import { byId, html, render, update } from "./dom.js";
import { prose } from "./parts.js";

/** @param {Session} session */
export function showNotices({ view, failure, isBusy }) {
  render(byId("problems"), { failure, errors: view?.errors ?? [] }, ({ errors }) => {
    if (failure) return [html("strong", {}, ...prose(failure))];
    if (errors.length === 0) return [];
    return [
      html("strong", {}, "The sources did not load. They are read again when you save."),
      ...errors.map((error) => html("pre", {}, error)),
    ];
  });

  const status = byId("status");
  const [tone, text] = isBusy ? ["accent", "Running…"]
    : view?.halt ? ["warn", `Breakpoint: ${view.halt}`]
    : view?.stop ? ["good", `Ended: ${view.stop}`]
    : ["", ""];
  status.className = `badge ${tone}`;
  status.title = text;
  update(status, text ? prose(text) : []);
}
