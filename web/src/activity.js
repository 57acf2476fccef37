// What an agent is busy with: its intentions, its architectures' state, its events and its mail.

/** @import { Mind, Panel } from "./api.js" */
/** @import { Child } from "./dom.js" */
import { html } from "./dom.js";
import { capitalised, counted, formatNumber, isNumeric } from "./format.js";
import { frameItem, prose, term } from "./parts.js";

/** Deeper rows of a tree are indented no further, or they would have no room left. */
const MOST_INDENTS = 12;

/** @param {Pick<Mind, "intentions" | "panels" | "events" | "mailbox">} mind */
export function activity({ intentions, panels, events, mailbox }) {
  // Empty sections are hidden and not left out, so that each keeps its element, and stays open or closed.
  return [
    section("Intentions", intentions.length, intentions.map(intentionStack)),
    section("Events", events.length, events.map(termRow)),
    section("Mailbox", mailbox.length, mailbox.map(termRow)),
    ...panels.map((panel) => section(capitalised(panel.title), panel.rows.length, [table(panel)])),
  ];
}

/** @param {string} title @param {number} count @param {Child[]} content */
function section(title, count, content) {
  return html("details", { open: true, hidden: count === 0 },
    html("summary", {}, ...prose(title), " ", html("span.count", {}, formatNumber(count))),
    html("div.bounded", {}, ...content));
}

/** @param {string} text */
const termRow = (text) => html("div.row", {}, term(text));

/** @param {Mind["intentions"][number]} intention */
function intentionStack({ id, state, frames, hidden }) {
  return html("ol.stack", {},
    html("li.heading.quiet", {},
      html("span", {}, `Intention ${id}`),
      html("span.state", { title: state }, ...prose(state))),
    ...frames.map(frameItem),
    hidden > 0 && html("li.note", {}, `and ${counted(hidden, "more goal")}`));
}

/** @param {Panel} panel */
function table({ columns, rows }) {
  const isNumberColumn = (/** @type {number} */ column) =>
    column > 0 && rows.every(({ cells }) => !cells[column] || isNumeric(cells[column]));
  const classes = columns.map((_, column) => isNumberColumn(column) && "number");
  const head = html("tr", {}, ...columns.map((name, column) => html("th", { class: classes[column] }, name)));
  const body = rows.map(({ depth, cells, is_chosen }) =>
    html("tr",
      {
        class: is_chosen && "chosen",
        "aria-current": is_chosen,
        style: depth > 0 && `--depth: ${Math.min(depth, MOST_INDENTS)};`,
      },
      ...cells.map((cell, column) => html("td", { class: classes[column] }, ...cellContent(cell)))));
  return html("table", {}, html("thead", {}, head), html("tbody", {}, ...body));
}

/** A cell is a term, unless backquotes mark the code in it. @param {string} cell */
const cellContent = (cell) => (cell.includes("`") ? prose(cell) : [term(cell)]);
