// A small chart for each measure. What lies after the current position is faint.

/** @import { View } from "./api.js" */
import { byId, html, svg, update } from "./dom.js";
import { formatNumber, isNumeric } from "./format.js";

/** A measure for each of a thousand agents would bury the page. */
const MOST_CHARTS = 24;
/** The width and height of a chart in its own units. It is stretched to fit. */
const EXTENT = 1000;

/** @param {View} view */
export function showCharts({ measures, series, position }) {
  const current = new Map(measures.map(({ name, value }) => [name, value]));
  const lines = new Map(series.lines.map(({ name, values }) => [name, values]));
  const names = [...new Set([...lines.keys(), ...current.keys()])];
  const charts = names.slice(0, MOST_CHARTS).map((name) => {
    const value = current.get(name) ?? "–";
    return html("figure.chart", {},
      html("figcaption", {},
        html("span.quiet", { title: name }, name),
        html("strong", { title: value }, isNumeric(value) ? formatNumber(Number(value)) : value)),
      plot(series.positions, lines.get(name) ?? [], position));
  });
  const left = names.length - charts.length;
  byId("charts").hidden = names.length === 0;
  update(byId("charts"), [...charts, left > 0 && html("p.note", {}, `and ${formatNumber(left)} more`)]);
}

/** @param {number[]} positions @param {(number | null)[]} values @param {number} now */
function plot(positions, values, now) {
  const numbers = values.filter((value) => value !== null);
  const [low, high] = [Math.min(...numbers), Math.max(...numbers)];
  const end = Math.max(1, positions.at(-1) ?? 0);
  let [past, ahead, dot] = ["", "", ""];
  values.forEach((value, index) => {
    if (value === null) return;
    const height = high > low ? (value - low) / (high - low) : value === 0 ? 0 : 0.5;
    const point = `${Math.round((EXTENT * positions[index]) / end)} ${Math.round(EXTENT * (0.95 - 0.9 * height))}`;
    const segment = (index > 0 && values[index - 1] !== null ? "L" : "M") + point;
    if (positions[index] <= now) [past, ahead, dot] = [past + segment, `M${point}`, `M${point}h0`];
    else ahead += segment;
  });
  const range = numbers.length > 0 ? `Between ${formatNumber(low)} and ${formatNumber(high)}` : "No values yet";
  return svg("svg", { viewBox: `0 0 ${EXTENT} ${EXTENT}`, preserveAspectRatio: "none", role: "img" },
    svg("title", {}, range),
    svg("path", { class: "ahead", d: ahead }),
    svg("path", { d: past }),
    svg("path", { class: "now", d: dot }));
}
