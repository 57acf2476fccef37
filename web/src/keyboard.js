// The keyboard shortcuts. index.html lists them for the user.

/** @import { Session } from "./session.js" */
import { byId } from "./dom.js";

/** The button that each key presses. @type {Record<string, string>} */
const BUTTONS = {
  " ": "play",
  ArrowLeft: "back",
  ArrowRight: "step",
  Home: "rewind",
  ",": "previous-cycle",
  ".": "next-cycle",
  w: "ask-why",
  f: "fit",
  "+": "zoom-in",
  "=": "zoom-in",
  "-": "zoom-out",
  Escape: "close-why",
};

/** @param {Session} session @param {(command: string) => unknown} run */
export function connectKeyboard(session, run) {
  // A clicked button gives the focus up, or the next Space would press it again and not play.
  document.addEventListener("click", (event) => {
    const focused = document.activeElement;
    if (event.detail > 0 && focused instanceof HTMLElement && focused.matches("button, summary")) focused.blur();
  });

  /** @param {KeyboardEvent} event @returns {(() => unknown) | null} */
  const actionFor = ({ key, shiftKey }) => {
    if (shiftKey && key === "ArrowRight") return () => run("step 10");
    if (shiftKey && key === "ArrowLeft") return () => run("back 10");
    if (key === "End") return () => run(`go ${session.view?.furthest ?? 0}`);
    if (key === "/") return () => byId("line").focus();
    const button = BUTTONS[key.length === 1 ? key.toLowerCase() : key];
    return button ? () => byId(button).click() : null;
  };

  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!(target instanceof HTMLElement) || document.querySelector(":popover-open")) return;
    if (key === "Escape" && target.matches("input")) return target.blur();
    const action = isKeyOf(target, key) ? null : actionFor(event);
    if (!action) return;
    event.preventDefault();
    // A held key must not queue up more steps than the run can take.
    if (!event.repeat || (session.isIdle && key !== " ")) action();
  });
}

/** Whether the focused element has its own use for a key. @param {HTMLElement} element @param {string} key */
function isKeyOf(element, key) {
  if (element.matches("[type=range]")) return /^(Arrow|Home|End)/.test(key);
  return element.matches("input") || (key === " " && element.matches("button, summary"));
}
