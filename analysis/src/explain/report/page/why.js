import { byId, formatMs, make, showSource } from "./dom.js";

/**
 * @typedef {[text: number, line: ?number, ms: number]} Part
 * @typedef {{id: number, label: number, source: number, line: ?number, cause: ?number, lane: number,
 *   ran: boolean, due: number, start: number, end: number, parts: ?Part[]}} Task
 *   `label`, `source` and a part's `text` are indexes into the run's strings; `parts` are the largest ones
 */

const CAUSES_SHOWN = 5;

/**
 * Shows what a task waited behind, what led to it, and its source line.
 * @param {import("./main.js").Run} run
 * @param {Map<number, Task>} tasks
 * @param {?Task} task
 * @param {(id: number) => void} goTo
 */
export function showWhy(run, tasks, task, goTo) {
  const showLine = (line) => showSource(byId("why-source"), run.source, line);
  showLine(task?.line);
  if (!task) return;
  const wait = task.start - task.due;
  const origin = task.line ? ["Scheduled on ", linkButton(`line ${task.line}`, () => showLine(task.line)), ". "] : [];
  const fate = task.ran ? `started at ${formatMs(task.start)}, ran for ${formatMs(task.end - task.start)}` : "never ran";
  byId("why").replaceChildren(
    make("h3", {}, `${run.strings[task.label]} (${run.strings[task.source]}, task ${task.id}) waited ${formatMs(wait)}`),
    make("p", { className: "muted" }, ...origin, `Due at ${formatMs(task.due)}, ${fate}.`),
    partsTable(run, task, showLine),
    make("p", {}, ...causes(run, tasks, task, goTo)),
  );
}

/**
 * @param {string} text
 * @param {() => void} onclick
 * @returns {HTMLElement}
 */
function linkButton(text, onclick) {
  return make("button", { type: "button", className: "link", onclick }, text);
}

/**
 * @param {import("./main.js").Run} run
 * @param {Task} task
 * @param {(line: number) => void} showLine
 * @returns {HTMLElement}
 */
function partsTable(run, task, showLine) {
  if (!task.parts) {
    const hint = `The queues were too deep to split every wait here. For this one, run loopsim why with --task ${task.id}.`;
    return make("p", { className: "notice" }, hint);
  }
  const wait = task.start - task.due;
  const row = (name, ms) => {
    const bar = make("i", {});
    bar.style.width = `${(100 * ms) / wait}%`;
    return make("tr", {}, make("th", { scope: "row" }, name), make("td", {}, formatMs(ms)), make("td", { className: "share" }, bar));
  };
  const rows = task.parts.map(([text, line, ms]) => {
    const words = run.strings[text].replaceAll("`", "");
    return row(line ? linkButton(words, () => showLine(line)) : words, ms);
  });
  const rest = task.parts.reduce((left, part) => left - part[2], wait);
  if (rest > 1e-5) rows.push(row("everything else", rest));
  return make("table", {}, make("tbody", {}, ...rows));
}

/**
 * @param {import("./main.js").Run} run
 * @param {Map<number, Task>} tasks
 * @param {Task} task
 * @param {(id: number) => void} goTo
 * @returns {(Node | string)[]} the chain of causes that ends in `task`
 */
function causes(run, tasks, task, goTo) {
  const chain = [];
  let first = task;
  for (let shown = 0; shown < CAUSES_SHOWN && tasks.has(first.cause); shown++) {
    const { id, label } = (first = tasks.get(first.cause));
    chain.unshift(linkButton(run.strings[label], () => goTo(id)), " → ");
  }
  if (first === task) return [];
  return ["Caused by: ", first.cause === null ? "" : "… → ", ...chain, run.strings[task.label]];
}
