// The colours of the canvas.

import { isDark } from "./theme.js";

/** These match style.css. */
const LIGHT = {
  card: "#ffffff", ground: "#f2f3f7", rule: "#dfe1e8", ink: "#1e2230", accent: "#6553d9", bad: "#d6454d",
};
const DARK = {
  card: "#191c24", ground: "#222631", rule: "#2e3340", ink: "#e6e8ef", accent: "#a99cff", bad: "#ff8c8c",
};

/** @typedef {typeof LIGHT} Palette */
/** @typedef {{ fill: string, label: string, outline: string | null }} Paint */

/**
 * Pale colours are meant as backdrops, so each has a shade that recedes on a light ground, and one for a dark.
 * @type {Record<string, [string, string] | undefined>}
 */
const BACKDROPS = {
  "#d3d3d3": ["#d3d7e0", "#434b5d"], // lightgrey
  "#add8e6": ["#b5d8ec", "#2f5674"], // lightblue
  "#90ee90": ["#b1dcb6", "#2f5d45"], // lightgreen
  "#d2b48c": ["#dcc4a3", "#6b5740"], // tan
};

export const currentPalette = () => (isDark() ? DARK : LIGHT);

/** @param {string} colour `#rrggbb` or `ink`. @param {Palette} palette @returns {Paint} */
export function paintFor(colour, palette) {
  const shade = BACKDROPS[colour]?.[palette === DARK ? 1 : 0];
  const fill = colour === "ink" ? palette.ink : (shade ?? colour);
  // White on light and black on dark would vanish.
  const isFaint = palette === DARK ? brightness(fill) < 0.2 : brightness(fill) > 0.92;
  return { fill, label: brightness(fill) > 0.6 ? LIGHT.ink : "#ffffff", outline: isFaint ? "#8d95a6" : null };
}

/** From 0 to 1. @param {string} colour */
function brightness(colour) {
  const [red, green, blue] = [1, 3, 5].map((start) => parseInt(colour.slice(start, start + 2), 16));
  return (0.299 * red + 0.587 * green + 0.114 * blue) / 255;
}
