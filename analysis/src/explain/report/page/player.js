/* global setInterval, clearInterval */
import { byId, formatMs, make, onKeys, showSource } from "./dom.js";

/**
 * @typedef {{name: string, length: number, first: string[], lines: (?number)[]}} Queue
 * @typedef {{time_ms: number, thread: string, phase: string, event: string, reason: string, line: ?number,
 *   stack: string[], queues: Queue[], printed: ?string}} Step
 */

const PLAY_EVERY_MS = 1200;
/** How many functions of a stack are drawn, from its top. */
const STACK_SHOWN = 8;

/**
 * Sets up the step player.
 * @param {import("./views.js").Run} run
 * @param {AbortSignal} [gone] tells that its section has left the page
 */
export function startPlayer({ steps, queueNames, source }, gone) {
  byId("player").hidden = steps.length === 0;
  if (steps.length === 0) return;
  const slider = Object.assign(byId("step"), { max: steps.length - 1 });
  // The deepest stack has room from the start, so that the queues below it stand still.
  const depth = Math.max(...steps.map((step) => stackRows(step.stack).length));
  byId("queues").style.setProperty("--depth", String(depth));
  let playing = null;
  const pause = () => {
    clearInterval(playing);
    playing = null;
    byId("step-play").textContent = "Play";
  };
  gone?.addEventListener("abort", () => clearInterval(playing));
  const move = (by) => {
    slider.valueAsNumber += by;
    if (slider.valueAsNumber === steps.length - 1) pause();
    showStep(steps, slider.valueAsNumber, queueNames, source);
  };
  const byHand = (by) => () => {
    pause();
    move(by);
  };
  byId("step-play").onclick = () => {
    if (playing) return pause();
    if (slider.valueAsNumber === steps.length - 1) move(-steps.length);
    playing = setInterval(() => move(1), PLAY_EVERY_MS);
    byId("step-play").textContent = "Pause";
  };
  byId("step-back").onclick = byHand(-1);
  byId("step-next").onclick = byHand(1);
  slider.oninput = byHand(0);
  onKeys(byId("player"), { arrowleft: byHand(-1), arrowright: byHand(1) });
  move(0);
}

/**
 * @param {Step[]} steps
 * @param {number} index
 * @param {string[]} names of every queue that is ever used
 * @param {string[]} source
 */
function showStep(steps, index, names, source) {
  const step = steps[index];
  const thread = step.thread !== "main" && step.thread;
  const facts = [`step ${index + 1} of ${steps.length}`, formatMs(step.time_ms), thread, step.phase];
  byId("step-count").textContent = facts.filter(Boolean).join(" · ");
  byId("step-event").textContent = step.event;
  byId("step-reason").textContent = `${step.reason}.`;
  const stack = make("dd", { id: "stack" }, ...stackRows(step.stack).map((label) => make("span", {}, label)));
  const queues = names.flatMap((name) => queueRow(name, step.queues.find((one) => one.name === name), source));
  byId("queues").replaceChildren(make("dt", {}, "call stack"), stack, ...queues);
  const printed = byId("printed");
  printed.textContent = steps.slice(0, index + 1).flatMap((earlier) => earlier.printed ?? []).join("\n");
  printed.scrollTop = printed.scrollHeight;
  // With an empty stack no line runs, and the one that scheduled the callback is only outlined.
  byId("step-source").classList.toggle("idle", step.stack.length === 0);
  showSource(byId("step-source"), source, step.line);
}

/**
 * The innermost function first. One that calls itself stands once.
 * @param {string[]} stack
 * @returns {string[]}
 */
function stackRows(stack) {
  const rows = [];
  for (const name of stack) {
    if (rows[0]?.name === name) rows[0].calls += 1;
    else rows.unshift({ name, calls: 1 });
  }
  const labels = rows.map(({ name, calls }) => (calls > 1 ? `${name} ×${calls}` : name));
  if (labels.length <= STACK_SHOWN) return labels;
  return [...labels.slice(0, STACK_SHOWN - 2), "…", labels.at(-1)];
}

/**
 * A callback that is known only by its line comes with that line's code.
 * @param {string} name
 * @param {Queue | undefined} queue
 * @param {string[]} source
 * @returns {HTMLElement[]}
 */
function queueRow(name, queue, source) {
  const { first = [], lines = [], length = 0 } = queue ?? {};
  const entries = first.map((label, at) => {
    const code = lines[at] ? [make("small", {}, source[lines[at] - 1]?.trim() ?? "")] : [];
    return make("span", {}, label, ...code);
  });
  if (length > first.length) entries.push(make("span", {}, `+${length - first.length}`));
  return [make("dt", {}, name), make("dd", {}, ...entries)];
}
