// The colours of the canvas.

import { isDark } from "./theme.js";

/** These match style.css. */
const LIGHT = {
  card: "#ffffff", ground: "#f4f5f8", rule: "#e2e4eb", ink: "#1e2230", accent: "#6553d9", bad: "#d6454d",
};
const DARK = {
  card: "#191c24", ground: "#222631", rule: "#2e3340", ink: "#e6e8ef", accent: "#a99cff", bad: "#ff8c8c",
};

/** @typedef {typeof LIGHT} Palette */
/** @typedef {{ fill: string, label: string, outline: string | null }} Paint */

/**
 * The plain names of CSS, such as `red` and `blue`, glare. Each has a calmer shade, for light and for dark.
 * @type {Record<string, [string, string] | undefined>}
 */
const SHADES = {
  "#ff0000": ["#e2574f", "#ee6f68"],
  "#008000": ["#4fa872", "#3f9463"],
  "#0000ff": ["#3577d9", "#5a9af0"],
  "#ffff00": ["#efc93d", "#e8cb57"],
  "#ffa500": ["#f09a33", "#f0a44a"],
  "#800080": ["#9a55b8", "#b980d4"],
  "#a52a2a": ["#a06f47", "#b3835b"],
  "#808080": ["#8d95a6", "#667085"],
  "#d3d3d3": ["#d5d9e2", "#3a4151"],
  "#add8e6": ["#bcdcf2", "#27455f"],
  "#90ee90": ["#bfe3c0", "#2c5540"],
  "#000000": ["#262b3a", "#0b0c10"],
};

export const currentPalette = () => (isDark() ? DARK : LIGHT);

/** @param {string} colour `#rrggbb` or `ink`. @param {Palette} palette @returns {Paint} */
export function paintFor(colour, palette) {
  const shade = SHADES[colour]?.[palette === DARK ? 1 : 0];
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
