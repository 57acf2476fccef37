// Light or dark: the system's choice, until the user makes one.

import { byId } from "./dom.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement.dataset;

export const isDark = () => (root.theme ? root.theme === "dark" : systemIsDark.matches);

/** @param {() => void} onChange */
export function connectTheme(onChange) {
  const saved = sessionStorage.getItem("theme");
  if (saved) root.theme = saved;
  systemIsDark.addEventListener("change", onChange);
  byId("theme").addEventListener("click", () => {
    root.theme = isDark() ? "light" : "dark";
    sessionStorage.setItem("theme", root.theme);
    onChange();
  });
}
