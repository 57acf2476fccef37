// Words for numbers and times.

const WHOLE = new Intl.NumberFormat("en");
const ROUNDED = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });

/** @param {number} number */
export const formatNumber = (number) =>
  Math.abs(number) >= 1000 ? WHOLE.format(Math.round(number)) : ROUNDED.format(number);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} text */
export const isNumeric = (text) => /^[-+]?\d[\d,]*(\.\d+)?(e[-+]?\d+)?$/i.test(text);

/** @param {number} microseconds */
export function formatTime(microseconds) {
  const seconds = microseconds / 1e6;
  if (seconds > 0 && seconds < 1) return `${formatNumber(microseconds / 1000)} ms`;
  if (seconds < 60) return `${formatNumber(seconds)} s`;
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes} min ${Math.floor(seconds % 60)} s`;
  return `${formatNumber(Math.floor(minutes / 60))} h ${minutes % 60} min`;
}
