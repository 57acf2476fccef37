// The card that explains an action, a goal or a belief.

/** @import { Explanation } from "./api.js" */
import { byId, html, update } from "./dom.js";
import { fileAndLine, frameItem, prose, sourceLine, term } from "./parts.js";

/** @typedef {Explanation["choices"][number]} Choice */

const VERDICT_SIGNS = { chosen: "✓", outranked: "↓", inapplicable: "✕" };

export function closeExplanation() {
  byId("why").hidden = true;
}

/** @param {Explanation} explanation */
export function showExplanation({ title, facts, frames, choices }) {
  byId("why").hidden = false;
  const body = byId("explanation");
  update(body, [
    html("h3", {}, ...prose(title)),
    ...facts.map(({ text, place }) => html("div.fact", {}, html("p", {}, ...prose(text)), sourceLine(place))),
    ...choices.map(choiceSection),
    frames.length > 0 && html("h4", {}, "The goals that led to it"),
    frames.length > 0 && html("ol.stack", {}, ...frames.map(frameItem)),
  ]);
  body.scrollTop = 0;
}

/** @param {Choice} choice */
function choiceSection({ title, options }) {
  return html("section", {}, html("h4", {}, ...prose(title)), html("ol.stack", {}, ...options.map(optionItem)));
}

/** @param {Choice["options"][number]} option */
function optionItem({ text, verdict, reason, place }) {
  // Only a condition that failed is worth seeing in its source line.
  const hasFailed = verdict === "inapplicable";
  return html("li.option", { class: verdict },
    html("span.verdict", { role: "img", "aria-label": verdict, title: verdict }, VERDICT_SIGNS[verdict]),
    html("div.subject", {}, term(text), place && !hasFailed && fileAndLine(place)),
    reason !== "" && html("p.reason", {}, ...prose(reason)),
    hasFailed && sourceLine(place));
}
