/* global setInterval, clearInterval */
import { byId, formatMs, make, onKeys, showSource } from "./dom.js";

/**
 * @typedef {{time_ms: number, thread: string, phase: string, event: string, line: ?number, stack: string[],
 *   queues: {name: string, length: number, first: string[]}[], printed: ?string}} Step
 */

const PLAY_EVERY_MS = 600;

/**
 * Sets up the step player.
 * @param {import("./main.js").Run} run
 */
export function startPlayer({ steps, queueNames, source }) {
  byId("player").hidden = steps.length === 0;
  if (steps.length === 0) return;
  const slider = Object.assign(byId("step"), { max: steps.length - 1 });
  let playing = null;
  const pause = () => {
    clearInterval(playing);
    playing = null;
    byId("step-play").textContent = "Play";
  };
  const move = (by) => {
    slider.valueAsNumber += by;
    if (slider.valueAsNumber === steps.length - 1) pause();
    showStep(steps, slider.valueAsNumber, queueNames, source);
  };
  byId("step-play").onclick = () => {
    if (playing) return pause();
    if (slider.valueAsNumber === steps.length - 1) move(-steps.length);
    playing = setInterval(() => move(1), PLAY_EVERY_MS);
    byId("step-play").textContent = "Pause";
  };
  byId("step-back").onclick = () => move(-1);
  byId("step-next").onclick = () => move(1);
  slider.oninput = () => move(0);
  onKeys(byId("player"), { arrowleft: () => move(-1), arrowright: () => move(1) });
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
  byId("step-count").textContent = [`step ${index + 1} of ${steps.length}`, formatMs(step.time_ms), step.thread !== "main" && step.thread, step.phase].filter(Boolean).join(" · ");
  byId("step-event").textContent = step.event;
  const queues = names.flatMap((name) => {
    const queue = step.queues.find((one) => one.name === name);
    return queueRow(name, queue?.first ?? [], queue?.length ?? 0);
  });
  byId("queues").replaceChildren(...queueRow("call stack", step.stack, step.stack.length), ...queues);
  const printed = byId("printed");
  printed.textContent = steps.slice(0, index + 1).flatMap((earlier) => earlier.printed ?? []).join("\n");
  printed.scrollTop = printed.scrollHeight;
  showSource(byId("step-source"), source, step.line);
}

/**
 * @param {string} name
 * @param {string[]} first
 * @param {number} length
 * @returns {HTMLElement[]}
 */
function queueRow(name, first, length) {
  const labels = length > first.length ? [...first, `+${length - first.length}`] : first;
  return [make("dt", {}, name), make("dd", {}, ...labels.map((label) => make("span", {}, label)))];
}
