// The agents' mail, as a sequence diagram.

/** @import { Letter, View } from "./api.js" */
import { html } from "./dom.js";
import { formatNumber } from "./format.js";
import { agentChip, term } from "./parts.js";

/** With no more agents than this, each has a lane even before it has had mail. */
const FEW_AGENTS = 8;

/** @param {Pick<View, "mail" | "agents"> & { chosen: string | undefined }} data */
export function sequenceDiagram({ mail, agents, chosen }) {
  const lanes = laneNames(mail, agents);
  const latest = mail.at(-1)?.position;
  const letters = mail.map((letter, index) => {
    const isOwn = letter.from === chosen || letter.to === chosen;
    const isFirst = letter.position !== mail[index - 1]?.position;
    return html("div.letter", { class: letter.position === latest ? "latest" : isOwn && "own", role: "listitem" },
      isFirst && html("span.when.quiet", {}, formatNumber(letter.position)),
      arrow(letter, lanes));
  });
  return [
    html("div.diagram", { style: `--lanes: ${Math.max(1, lanes.length)};` },
      html("div.lanes", {}, ...lanes.map((name) => agentChip(name, chosen))),
      html("div", { role: "list", "aria-label": "Messages" }, ...letters),
      mail.length === 0 && html("p.empty", {}, "No mail has been sent yet.")),
  ];
}

/**
 * Lanes keep the order of the agents, so that they do not swap as letters come.
 * @param {Letter[]} mail @param {string[]} agents
 */
function laneNames(mail, agents) {
  const correspondents = new Set(mail.flatMap(({ from, to }) => [from, to]));
  const minds = agents.filter((name) => name !== "world");
  if (mail.length === 0) return minds.slice(0, FEW_AGENTS);
  const known = minds.filter((name) => minds.length <= FEW_AGENTS || correspondents.has(name));
  return [...new Set([...known, ...correspondents])];
}

/** @param {Letter} letter @param {string[]} lanes */
function arrow({ from, to, performative, content }, lanes) {
  const [start, end] = [from, to].map((name) => 2 * lanes.indexOf(name) + 2);
  const description = `${from} to ${to}: ${performative} ${content}`;
  return html("div.arrow",
    {
      class: start === end ? "loop" : start > end && "leftward",
      style: `grid-column: ${Math.min(start, end)} / ${Math.max(start, end)};`,
      role: "img",
      "aria-label": description,
      title: description,
    },
    html("span.caption", {}, html("i", {}, performative), " ", term(content)));
}
