// Small pieces that several panes show.

/** @import { Frame, Place } from "./api.js" */
/** @import { Child } from "./dom.js" */
import { html } from "./dom.js";

/** How much of a source line is kept on each side of the part that is meant. */
const CONTEXT_LENGTH = 28;

/** A sentence in which backquotes mark code. @param {string} text @returns {Child[]} */
export function prose(text) {
  return text.split(/`([^`]*)`/).map((part, index) => (index % 2 === 1 ? term(part) : part));
}

/** A term, with long fractions cut short. The tooltip has all of it. @param {string} text */
export function term(text) {
  const short = text.replace(/("(?:[^"\\]|\\.)*")|(\d\.\d{3})\d{5,}/g, (_, string, digits) => string ?? `${digits}…`);
  return html("code", { title: short !== text && text }, short);
}

/** @param {Place | null} place */
export function sourceLine(place) {
  if (!place) return null;
  const before = place.before.trimStart();
  const after = place.after.trimEnd();
  const line = html("code", { title: before + place.text + after },
    before.length > CONTEXT_LENGTH ? `…${before.slice(-CONTEXT_LENGTH)}` : before,
    html("mark", {}, place.text),
    after.length > CONTEXT_LENGTH ? `${after.slice(0, CONTEXT_LENGTH)}…` : after);
  return html("span.place", {}, line, fileAndLine(place));
}

/** @param {Place} place */
export function fileAndLine({ file, line }) {
  return html("span.file.quiet", { title: file }, `${file.split(/[/\\]/).at(-1)}:${line}`);
}

/** One goal of a stack. @param {Frame} frame */
export function frameItem({ goal, place, why }) {
  const attributes = { "data-command": why, title: "Why this goal?" };
  return html("li", {}, html("button.frame", attributes, term(goal), sourceLine(place)));
}

/**
 * A row of a list, which asks why when it is clicked, if there is an answer.
 * @param {string} className @param {string | null} why @param {Child[]} children
 */
export function explainableRow(className, why, ...children) {
  const attributes = { class: className, "data-command": why };
  return html("li", {}, html(why ? "button.row" : "div.row", attributes, ...children));
}

/** @param {string} name @param {string | undefined} chosen */
export function agentChip(name, chosen) {
  const attributes = { "data-command": `agent ${name}`, "aria-pressed": String(name === chosen), title: name };
  return html("button.chip", attributes, name);
}
