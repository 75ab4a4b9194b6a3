// Taking things away from the page: figures and commands.
import { byId, make } from "../../explain/report/page/dom.js";
import { urlOf } from "./api.js";

const TOAST_MS = 6000;
let toastTimer;

/** @param {string} text shown for a moment, and read out */
export function tell(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").textContent = ""), TOAST_MS);
}

/**
 * @param {string} command
 * @param {boolean} isSaved whether the file that it names has the text that was run
 */
export async function copyCommand(command, isSaved) {
  const warning = isSaved ? "" : "\nIt runs the saved text, which is not what ran here. Save first, and copy it again.";
  const copied = await navigator.clipboard.writeText(command).then(() => "Copied", () => "The browser would not copy");
  tell(`${copied}: ${command}${warning}`);
}

/**
 * @param {number} of the number of a run or a sweep
 * @param {string} name
 * @param {string} scenario
 * @returns {HTMLElement} links to a figure's files
 */
export function downloads(of, name, scenario) {
  const link = (type) => {
    const [href, download] = [urlOf(`/figure.${type}`, { of, name }), `${scenario}-${name}.${type}`];
    const ariaLabel = `Download ${name} as ${type.toUpperCase()}`;
    return make("a", { href, download, ariaLabel, title: ariaLabel }, `↓ ${type.toUpperCase()}`);
  };
  return make("span", { className: "downloads" }, link("svg"), link("png"));
}

/**
 * @param {string} html the server's, in which it has escaped all that a script gave
 * @returns {DocumentFragment}
 */
export function fragmentOf(html) {
  return make("template", { innerHTML: html }).content;
}
