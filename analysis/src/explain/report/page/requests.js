import { byId, formatMs, make, withCode } from "./dom.js";

/**
 * @typedef {[start: number, end: number, task: ?number, cover: number]} Stretch
 *   `cover` is below 1 where many short stretches are drawn as one
 * @typedef {{kind: string, words: string, ms: number, bars: Stretch[]}} Row
 * @typedef {{id: number, label: string, from: number, to: number, finished: boolean, failed: boolean,
 *   mostly: ?[string, number], rows: Row[]}} Request
 */

const QUEUES = ["loop", "pool_queue", "limiter"];

/**
 * Lists the slowest requests, each with its waterfall.
 * @param {import("./views.js").Run} run
 * @param {import("./timeline.js").Timeline} timeline
 */
export function listRequests(run, timeline) {
  for (const request of run.requests) {
    const link = (stretch, properties, ...children) => {
      const onclick = (event) => {
        event.preventDefault();
        timeline.follow(request, stretch);
        timeline.enter();
      };
      return make("a", { href: "#timeline", onclick, ...properties }, ...children);
    };
    const command = make("code", {}, `loopsim why ${run.sameRun} --request ${request.id}`);
    const body = request.rows.length > 0 || request.to === request.from
      ? [...request.rows.map((row) => waterfallRow(request, row, link)), waterfallAxis(request)]
      : [make("p", { className: "notice" }, "This page does not hold its critical path. To see it, run ", command)];
    const open = request === timeline.view.request;
    const whole = make("p", {}, link(undefined, { className: "whole" }, "Show the request in the timeline"));
    byId("request-list").append(make("details", { open }, requestSummary(request), ...body, whole));
  }
}

/**
 * @param {Request} request
 * @returns {HTMLElement}
 */
function requestSummary({ id, label, from, to, finished, failed, mostly }) {
  const facts = [`number ${id}`, `arrived at ${formatMs(from, 1)}`];
  if (!finished) facts.push("unfinished");
  if (failed) facts.push("failed");
  if (mostly) facts.push(`${Math.round((100 * mostly[1]) / (to - from))}% ${mostly[0]}`);
  const latency = make("b", {}, `${finished ? "" : "≥ "}${formatMs(to - from, to - from < 10 ? 3 : 1)}`);
  return make("summary", {}, latency, " ", make("code", {}, label), " ", make("span", { className: "muted" }, facts.join(" · ")));
}

/**
 * @param {Request} request
 * @param {Row} row
 * @param {(stretch: Stretch, properties: object, ...children: (Node | string)[]) => HTMLElement} link
 * @returns {HTMLElement}
 */
function waterfallRow({ from, to }, { kind, words, ms, bars }, link) {
  const percent = (time) => `${(100 * time) / (to - from)}%`;
  const bar = (stretch) => {
    const [start, end, , cover] = stretch;
    const title = `${formatMs(start - from)} to ${formatMs(end - from)} after its arrival`;
    const element = link(stretch, { title, ariaLabel: title, tabIndex: -1 });
    Object.assign(element.style, { left: percent(start - from), width: percent(end - start), opacity: Math.max(cover, 0.3) });
    return element;
  };
  const longest = bars.toSorted((a, b) => b[1] - b[0] - (a[1] - a[0]))[0];
  return make(
    "div",
    { className: `fall${QUEUES.includes(kind) ? " queue" : ""}` },
    make("span", {}, make("span", { className: "kind" }, kind), " ", link(longest, {}, ...withCode(words))),
    make("span", { className: "ms" }, formatMs(ms)),
    make("span", { className: "track" }, ...bars.map(bar)),
  );
}

/**
 * @param {Request} request
 * @returns {HTMLElement}
 */
function waterfallAxis({ from, to, finished }) {
  const ends = ["arrival", `${formatMs(to - from)}${finished ? "" : ", when the run ended"}`];
  return make("div", { className: "fall" }, make("span", { className: "axis muted" }, ...ends.map((end) => make("span", {}, end))));
}
