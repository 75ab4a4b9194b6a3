/* global document */

/** By their digits. Making one takes far longer than using it. @type {Intl.NumberFormat[]} */
const FORMATS = [];

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  return document.getElementById(id);
}

/**
 * Strings among the children become text, never markup.
 * @param {string} tag
 * @param {object} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} text with names between backticks
 * @returns {(Node | string)[]}
 */
export function withCode(text) {
  return text.split("`").map((piece, index) => (index % 2 ? make("code", {}, piece) : piece));
}

/**
 * @param {number} ms
 * @param {number} [digits]
 * @returns {string}
 */
export function formatMs(ms, digits = 3) {
  FORMATS[digits] ??= new Intl.NumberFormat("en", { maximumFractionDigits: digits });
  return `${FORMATS[digits].format(ms)} ms`;
}

/**
 * Runs the action that a key names, unless it is part of a browser shortcut.
 * @param {HTMLElement} element
 * @param {Record<string, () => void>} actions by lower-case key name
 */
export function onKeys(element, actions) {
  element.addEventListener("keydown", (event) => {
    const action = actions[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
}

/**
 * Fills `pane` with the script, or with the part around the highlighted line if it is long.
 * @param {HTMLElement} pane
 * @param {string[]} lines
 * @param {?number} current counted from 1
 */
export function showSource(pane, lines, current) {
  const first = Math.max(0, (current ?? 0) - 200);
  const rows = lines.slice(first, first + 400).map((text, index) => {
    const row = make("div", {}, text);
    row.dataset.line = String(first + index + 1);
    return row;
  });
  const scrolled = pane.scrollTop;
  pane.replaceChildren(...rows);
  const row = current ? rows[current - first - 1] : undefined;
  row?.setAttribute("aria-current", "true");
  const inView = !row || (row.offsetTop >= scrolled && row.offsetTop + row.offsetHeight <= scrolled + pane.clientHeight);
  pane.scrollTop = inView ? scrolled : row.offsetTop - pane.clientHeight / 2;
}
