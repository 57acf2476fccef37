// Builds and updates elements. A string only ever becomes a text node or the value of an attribute, never markup.

/** @typedef {Node | string | null | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`The page has no ${kind.name} named ${id}`);
  return element;
}

/** @param {string} id */
export const byId = (id) => find(id, HTMLElement);

/**
 * @param {string} selector A tag and its classes, as in `li.row.chosen`.
 * @param {Attributes} attributes Those that are null or false are left out.
 * @param {Child[]} children
 */
export function html(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  fill(element, attributes, children);
  if (classes.length > 0) element.classList.add(...classes);
  return element;
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  fill(element, attributes, children);
  return element;
}

/** @param {HTMLElement | SVGElement} element @param {Attributes} attributes @param {Child[]} children */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null && value !== undefined && value !== false) setAttribute(element, name, String(value));
  }
  element.append(...children.filter((child) => child !== null && child !== false));
}

/** @param {Element} element @param {string} name @param {string} value */
function setAttribute(element, name, value) {
  // The content security policy forbids the attribute, and allows the property.
  if (name === "style" && element instanceof HTMLElement) element.style.cssText = value;
  else element.setAttribute(name, value);
}

/**
 * Makes the children of `parent` look like `children`. Nodes are reused, so that focus, selection, scroll
 * positions and a click in progress all survive.
 * @param {Element} parent @param {Child[]} children
 */
export function update(parent, children) {
  let old = parent.firstChild;
  for (const child of children) {
    if (child === null || child === false) continue;
    const fresh = typeof child === "string" ? new Text(child) : child;
    const next = old?.nextSibling ?? null;
    if (old) reconcile(old, fresh);
    else parent.append(fresh);
    old = next;
  }
  while (old) {
    const next = old.nextSibling;
    old.remove();
    old = next;
  }
}

/** @param {ChildNode} old @param {Node} fresh */
function reconcile(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeName !== fresh.nodeName) {
    old.replaceWith(fresh);
  } else if (old instanceof Element && fresh instanceof Element) {
    // Whether a section is open is the user's to say.
    for (const name of old.getAttributeNames()) {
      if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (name !== "open" && old.getAttribute(name) !== value) setAttribute(old, name, value);
    }
    update(old, [...fresh.childNodes]);
  } else {
    old.nodeValue = fresh.nodeValue;
  }
}

/** @type {WeakMap<Element, string>} */
const shownData = new WeakMap();

/**
 * Updates `parent` unless it already shows this data. Most of a view is the same as the one before.
 * @template Data
 * @param {Element} parent @param {Data} data @param {(data: Data) => Child[]} build
 */
export function render(parent, data, build) {
  const key = JSON.stringify(data);
  if (shownData.get(parent) === key) return false;
  shownData.set(parent, key);
  update(parent, build(data));
  return true;
}

/**
 * Returns a function to call when `pane` has changed. It scrolls to the end, unless the user has scrolled away.
 * @param {HTMLElement} pane
 */
export function followEnd(pane) {
  let isAtEnd = true;
  let lastTop = 0;
  pane.addEventListener("scroll", () => {
    const isNear = pane.scrollHeight - pane.scrollTop - pane.clientHeight < 24;
    // The pane may have grown since it was scrolled, so only a move upwards counts as leaving.
    if (isNear || pane.scrollTop < lastTop) isAtEnd = isNear;
    lastTop = pane.scrollTop;
  });
  const follow = (isForced = false) => {
    isAtEnd ||= isForced;
    if (isAtEnd) pane.scrollTop = pane.scrollHeight;
  };
  new ResizeObserver(() => follow()).observe(pane);
  return follow;
}

/**
 * The value of a `data-` attribute on the target of an event, or on something that holds it.
 * @param {Event} event @param {string} name
 */
export function dataAt(event, name) {
  const holder = event.target instanceof Element ? event.target.closest(`[data-${name}]`) : null;
  return holder?.getAttribute(`data-${name}`) ?? null;
}
