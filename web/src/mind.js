// The right-hand card: which agent is chosen, and what is in its mind.

/** @import { View } from "./api.js" */
/** @import { Session } from "./session.js" */
import { activity } from "./activity.js";
import { byId, find, followEnd, html, render, update } from "./dom.js";
import { counted, formatNumber } from "./format.js";
import { beliefList, futureList, historyList, planList } from "./lists.js";
import { agentChip, prose, sourceLine } from "./parts.js";
import { Tabs } from "./tabs.js";

/** With more agents than this, the picker has a search field. */
const FEW_AGENTS = 10;

export class MindPane {
  #session;
  #tabs;
  #followHistory = followEnd(byId("history"));

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#tabs = new Tabs("mind-tabs", () => session.onChange());
    const agentSearch = find("agent-search", HTMLInputElement);
    const beliefSearch = find("belief-search", HTMLInputElement);
    agentSearch.addEventListener("input", () => session.filter("agents", agentSearch.value));
    beliefSearch.addEventListener("input", () => session.filter("beliefs", beliefSearch.value));
    agentSearch.addEventListener("keydown", (event) => {
      if (event.key === "Enter") byId("agents").querySelector("button")?.click();
    });
  }

  /** @param {View} view */
  show(view) {
    const { isBrief, filters } = this.#session;
    showPicker(view, filters.agents);
    showHeading(view);
    // A brief view has no history or futures. The old ones stay, dimmed, so that the card does not flicker.
    for (const id of ["history", "futures"]) byId(id).classList.toggle("stale", isBrief);
    if (!isBrief) this.#tabs.setCount("futures", view.futures?.count ?? 0);

    const { mind, history, futures, unit, breakpoints } = view;
    const tab = this.#tabs.current;
    if (tab === "state") showState(view, filters.beliefs);
    if (tab === "plans") render(byId("plans"), { plans: mind?.plans ?? [], breakpoints }, planList);
    if (isBrief) return;
    if (tab === "futures") render(byId("futures"), { futures, unit }, futureList);
    if (tab === "history" && render(byId("history"), { history, unit }, historyList)) this.#followHistory();
  }
}

/** @param {View} view @param {string} search */
function showPicker({ agents, agent_count, mind }, search) {
  const field = find("agent-search", HTMLInputElement);
  field.hidden = agent_count <= FEW_AGENTS && search === "" && document.activeElement !== field;
  field.placeholder = `Find among ${counted(agent_count, "agent")}`;
  render(byId("agents"), { agents, chosen: mind?.name }, ({ chosen }) =>
    agents.length > 0 ? agents.map((name) => agentChip(name, chosen)) : [html("span.quiet", {}, "No agents")]);
}

/** @param {View} view */
function showHeading({ mind, cycle }) {
  update(byId("agent-name"), [mind?.name ?? "No agent"]);
  update(byId("cycle-number"), [cycle ? `Cycle ${cycle.number} of ${cycle.count}` : "Cycle"]);
  for (const id of ["previous-cycle", "next-cycle", "ask-why"]) find(id, HTMLButtonElement).disabled = !mind;
  render(byId("cycle"), cycle, () => (cycle ? [html("p", {}, ...prose(cycle.summary)), sourceLine(cycle.place)] : []));
}

/** @param {View} view @param {string} search */
function showState({ mind }, search) {
  const { intentions = [], panels = [], events = [], mailbox = [], beliefs = [], belief_count = 0 } = mind ?? {};
  render(byId("activity"), { intentions, panels, events, mailbox }, activity);
  byId("belief-section").hidden = !mind;
  byId("no-mind").hidden = mind !== null;
  update(byId("belief-count"), [formatNumber(belief_count)]);
  render(byId("beliefs"), { beliefs, count: belief_count, search }, beliefList);
}
