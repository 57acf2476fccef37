// The lists of an agent's beliefs, history, futures and plans.

/** @import { Future, Futures, Happening, Mind } from "./api.js" */
import { html } from "./dom.js";
import { capitalised, counted, formatNumber } from "./format.js";
import { explainableRow, fileAndLine, term } from "./parts.js";

/** @type {Record<string, string | undefined>} */
const HAPPENING_TONES = { action: "accent", failure: "bad", censor: "bad", sent: "good", received: "good" };
const CHANGE_SIGNS = { added: "+", removed: "−" };
/** How many actions of a future are listed. */
const MOST_ACTIONS = 12;

/** @param {{ beliefs: Mind["beliefs"], count: number, search: string }} data */
export function beliefList({ beliefs, count, search }) {
  if (beliefs.length === 0) return [html("p.note", {}, search ? "No belief contains that." : "It has no beliefs.")];
  const rows = beliefs.map(({ text, sources, change, why }) =>
    explainableRow(`belief ${change ?? ""}`, why,
      change && html("span.sign", { role: "img", "aria-label": change }, CHANGE_SIGNS[change]),
      term(text),
      html("span.quiet", {}, sources.join(", "))));
  const left = search ? 0 : count - beliefs.filter(({ change }) => change !== "removed").length;
  return [html("ul", {}, ...rows), left > 0 && html("p.note", {}, `Search to see the other ${formatNumber(left)}.`)];
}

/** @param {{ history: Happening[] | null, unit: string }} data */
export function historyList({ history, unit }) {
  if (!history?.length) return [html("p.empty", {}, "Nothing has happened to it lately.")];
  const rows = history.flatMap(({ position, kind, text, why }, index) => {
    const moment = html("button.moment.quiet", { "data-command": `go ${position}`, title: "Go there" },
      `${capitalised(unit)} ${formatNumber(position)}`);
    const row = explainableRow("happening", why,
      html("span.kind", {}, html("span.badge", { class: HAPPENING_TONES[kind] }, kind)),
      term(text),
      why && html("span.ask", {}, "why?"));
    return position === history[index - 1]?.position ? [row] : [html("li", {}, moment), row];
  });
  return [html("ol", {}, ...rows)];
}

/** @param {{ futures: Futures | null, unit: string }} data */
export function futureList({ futures, unit }) {
  if (!futures) return [html("p.empty", {}, "An agent with foresight shows here the futures that it tried.")];
  const { position, goal, tried, count, chosen } = futures;
  return [
    html("p.lead", {},
      `At ${unit} ${formatNumber(position)} it tried ${counted(count, "future")} for `, term(goal), "."),
    html("ol", {},
      futureItem(chosen, "Chosen", "chosen"),
      ...tried.map((future, index) => futureItem(future, `Try ${index + 1}`, index))),
    count > tried.length && html("p.note", {}, `${formatNumber(count - tried.length)} more are not shown.`),
  ];
}

/** @param {Future} future @param {string} name @param {number | "chosen"} key */
function futureItem({ actions, end, problem, certainty }, name, key) {
  const tone = end === "achieved" ? "good" : end === "problem" || end === "no_way" ? "bad" : "warn";
  const doubt = certainty < 1 ? `, certainty ${formatNumber(certainty)}` : "";
  const outcome = problem ?? end.replaceAll("_", " ");
  return html("li.future", { "data-future": key, tabindex: 0 },
    html("div.row", {},
      html(key === "chosen" ? "strong" : "span", {}, name),
      html("span.quiet.grow", {}, counted(actions.length, "action") + doubt),
      html("span.badge", { class: tone, title: outcome }, outcome)),
    html("code", { title: actions.join("; ") }, summary(actions)));
}

/**
 * Repeats are counted, and a long list loses its middle: futures mostly differ at the end.
 * @param {string[]} actions
 */
function summary(actions) {
  /** @type {{ action: string, times: number }[]} */
  const runs = [];
  for (const action of actions) {
    const last = runs.at(-1);
    if (last?.action === action) last.times += 1;
    else runs.push({ action, times: 1 });
  }
  const words = runs.map(({ action, times }) => (times > 1 ? `${action}×${times}` : action));
  if (words.length > MOST_ACTIONS) words.splice(MOST_ACTIONS / 2, words.length - MOST_ACTIONS, "…");
  return words.join(" ");
}

/** @param {{ plans: Mind["plans"], breakpoints: string[] }} data */
export function planList({ plans, breakpoints }) {
  const planRows = plans.map(({ trigger, place, has_breakpoint, toggle }) =>
    html("li", {},
      html("button.row.plan", { "data-command": toggle, "aria-pressed": String(has_breakpoint) },
        html("span.dot"), html("code", {}, trigger), place && fileAndLine(place))));
  const breakpointRows = breakpoints.map((breakpoint, index) =>
    html("li.row", {},
      html("code", {}, breakpoint),
      html("button.clear", { "data-command": `clear ${index + 1}`, "aria-label": `Clear ${breakpoint}` }, "Clear")));
  return [
    html("h4", {}, plans.length > 0 ? "Click a plan to break there" : "It has no plans"),
    html("ul", {}, ...planRows),
    html("h4", {}, "Breakpoints"),
    html("ol", {}, ...breakpointRows),
    html("p.note", {}, "To stop on a condition, type ", html("code", {}, "break if …"), " in the console."),
  ];
}
