import { byId, formatMs, make, showSource, withCode } from "./dom.js";

/**
 * @typedef {[text: number, line: ?number, ms: number, task: ?number]} Part
 *   `task` is the one that took most of it
 * @typedef {{id: number, label: number, source: number, line: ?number, cause: ?number, lane: number,
 *   ran: boolean, due: number, start: number, end: number, parts: ?Part[], spent?: Part[]}} Task
 *   `label`, `source` and a part's `text` are indexes into the run's strings; `parts` are the largest ones of its
 *   wait, and `spent` those of its own run
 */

const CAUSES_SHOWN = 5;

/**
 * Shows what a task waited behind, where its own time went, what led to it, and its source line.
 * @param {import("./views.js").Run} run
 * @param {Map<number, Task>} tasks
 * @param {Task} task
 * @param {(id: number) => void} goTo
 * @param {number} [tick] the time of a display tick that this frame missed
 */
export function showWhy(run, tasks, task, goTo, tick) {
  const showLine = (line) => showSource(byId("why-source"), run.source, line);
  const link = ([text, line, , other]) => {
    const words = withCode(run.strings[text]);
    if (tasks.has(other)) return [linkButton(words, () => goTo(other))];
    return line ? [linkButton(words, () => showLine(line))] : words;
  };
  const [wait, duration] = [task.start - task.due, task.end - task.start];
  const waited = wait < 0 ? `started ${formatMs(-wait)} early` : `waited ${task.ran ? "" : "≥ "}${formatMs(wait)}`;
  const fate = task.ran ? `ran for ${task.end === run.end && !run.finished ? "≥ " : ""}${formatMs(duration)}` : "never ran";
  const origin = task.line ? ["Scheduled on ", linkButton([`line ${task.line}`], () => showLine(task.line)), ". "] : [];
  const times = `Due at ${formatMs(task.due)}${task.ran ? `, started at ${formatMs(task.start)}` : ""}.`;
  const waiting = task.parts ? partsTable("It waited for", task.parts, wait, link) : wait !== 0 && askWhy(run, task.id);
  const running = task.spent && partsTable("Its own time went to", task.spent, duration, link);
  const ranLonger = duration > wait;
  showLine((ranLonger && task.spent?.[0][1]) || task.line);
  const blocks = [
    tick !== undefined && make("p", { className: "notice" }, ...missedTick(run, tick, goTo)),
    make("h3", {}, `${run.strings[task.label]} (${run.strings[task.source]}, task ${task.id}) ${waited} and ${fate}`),
    make("p", { className: "muted" }, ...origin, times),
    ...(ranLonger ? [running, waiting] : [waiting, running]),
    make("p", {}, ...causes(run, tasks, task, goTo)),
  ];
  byId("why").replaceChildren(...blocks.filter(Boolean));
}

/**
 * For a task that the page does not hold, or for none.
 * @param {import("./views.js").Run} run
 * @param {?number} id
 */
export function showMissing(run, id) {
  showSource(byId("why-source"), run.source, null);
  byId("why").replaceChildren(id ? askWhy(run, id) : make("p", { className: "muted" }, "No task is selected."));
}

/**
 * @param {import("./views.js").Run} run
 * @param {number} id
 * @returns {HTMLElement}
 */
function askWhy(run, id) {
  const command = make("code", {}, `loopsim why ${run.sameRun} --task ${id}`);
  return make("p", { className: "notice" }, `This page does not hold what task ${id} waited for. To see it, run `, command);
}

/**
 * @param {import("./views.js").Run} run
 * @param {number} tick
 * @param {(id: number) => void} goTo
 * @returns {(Node | string)[]}
 */
function missedTick(run, tick, goTo) {
  const mainLane = Math.min(...new Set(run.tasks.map((task) => task.lane)));
  const busy = run.tasks.find((task) => task.lane === mainLane && task.start <= tick && tick < task.end);
  const cause = busy ? [", while ", linkButton([run.strings[busy.label]], () => goTo(busy.id)), " ran"] : [];
  return [`The display tick at ${formatMs(tick)} got no frame`, ...cause, ". This is the next frame."];
}

/**
 * @param {(Node | string)[]} words
 * @param {() => void} onclick
 * @returns {HTMLElement}
 */
function linkButton(words, onclick) {
  return make("button", { type: "button", className: "link", onclick }, ...words);
}

/**
 * @param {string} caption
 * @param {Part[]} parts
 * @param {number} total
 * @param {(part: Part) => (Node | string)[]} name
 * @returns {HTMLElement | false}
 */
function partsTable(caption, parts, total, name) {
  const rest = parts.reduce((left, part) => left - part[2], total);
  const rows = parts.map((part) => [name(part), part[2]]).concat(rest > 1e-5 ? [[["everything else"], rest]] : []);
  const whole = rows.reduce((sum, [, ms]) => sum + Math.max(ms, 0), 0);
  const row = ([words, ms]) => {
    const bar = make("i", { hidden: ms <= 0 || total <= 0 });
    bar.style.width = `${(100 * ms) / whole}%`;
    return make("tr", {}, make("th", { scope: "row" }, ...words), make("td", {}, formatMs(ms)), make("td", { className: "share" }, bar));
  };
  return rows.length > 0 && make("table", {}, make("caption", {}, caption), make("tbody", {}, ...rows.map(row)));
}

/**
 * @param {import("./views.js").Run} run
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
    chain.unshift(linkButton([run.strings[label]], () => goTo(id)), " → ");
  }
  if (first === task) return [];
  return ["Caused by: ", first.cause === null ? "" : "… → ", ...chain, run.strings[task.label]];
}
