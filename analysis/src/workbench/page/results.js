import { byId, make, withCode } from "../../explain/report/page/dom.js";
import { startViews } from "../../explain/report/page/views.js";
import { downloads, fragmentOf } from "./figures.js";

/**
 * @typedef {{message: string, file?: ?string, line?: ?number}} Failure
 * @typedef {{name: string, unit: ?string, value: string, pinned: ?string}} Headline
 * @typedef {object} Shown as `Bench::show` gives it
 * @property {number} id
 * @property {string} html the report's sections
 * @property {import("../../explain/report/page/views.js").Run} data
 * @property {string[]} facts
 * @property {string[]} conditions
 * @property {string[]} notes
 * @property {Record<string, unknown>} params
 * @property {Headline[]} headlines
 * @property {Failure[]} failures
 * @property {(Failure & {kind: string})[]} findings
 * @property {string} command
 * @property {boolean} isLesson
 * @property {boolean} isWhole false if waterfalls or more of a forecast are to come
 * @property {boolean} isOverlaid
 */

/** What a slider moves comes first, since the length of the findings would push it about. */
const SECTIONS = { charts: "Charts", timeline: "Timeline", verdict: "Findings", forecast: "Forecast", requests: "Requests", output: "Output", player: "Steps", metrics: "Metrics", reproduce: "Command" };
const FIRST_IN_A_LESSON = ["output", "player", "verdict"];
const CHART_TABS = { drift: "Timer drift", tail: "Tail latency", latency: "Waits by source" };

/** The report's views of the latest run. */
export class Results {
  #gone = new AbortController();
  /** The tab that the user chose last. @type {string | undefined} */
  #chart;

  /**
   * @param {Shown} shown
   * @param {string} scenario
   */
  show(shown, scenario) {
    const report = fragmentOf(shown.html);
    for (const figure of report.querySelectorAll("[data-figure]")) figure.prepend(downloads(shown.id, figure.dataset.figure, scenario));
    this.#addTabs(report.getElementById("charts"));
    const [restorePlace, focused] = [keepPlace(), byId("views").contains(document.activeElement) && document.activeElement.id];
    const sections = arrange(report, shown);
    this.clear();
    byId("views").replaceChildren(...sections);
    byId("window").after(downloads(shown.id, "timeline", scenario));
    byId("reproduce").append(make("p", { className: "facts" }, ...shown.facts.map((fact) => make("span", {}, fact))));
    byId("headlines").replaceChildren(...(shown.isLesson ? [] : shown.headlines.map(headline)));
    byId("notes").replaceChildren(...shown.notes.map((note) => make("p", { className: "notice" }, ...withCode(note))));
    this.timeline = startViews(shown.data, this.#gone.signal);
    byId("contents").replaceChildren(...sections.filter((section) => !section.hidden).map((section) => linkTo(section, shown)));
    restorePlace();
    if (focused) byId(focused)?.focus({ preventScroll: true });
  }

  clear() {
    this.#gone.abort();
    [this.#gone, this.timeline] = [new AbortController(), undefined];
    for (const id of ["views", "headlines", "notes", "contents"]) byId(id).replaceChildren();
  }

  /** @param {HTMLElement} section It then shows one of its charts at a time. */
  #addTabs(section) {
    const figures = [...section.querySelectorAll("[data-figure]")];
    const nameOf = (figure) => figure.dataset.figure;
    // A replay's timers are only its background.
    const order = byId("code").hidden ? ["tail"] : ["drift", "tail"];
    const first = [this.#chart, ...order].find((name) => figures.map(nameOf).includes(name)) ?? nameOf(figures[0]);
    const select = (name) => figures.forEach((figure) => (figure.hidden = nameOf(figure) !== name));
    const tab = (name) => {
      const onchange = () => select((this.#chart = name));
      return make("label", {}, make("input", { type: "radio", name: "chart", id: `chart ${name}`, checked: name === first, onchange }), CHART_TABS[name] ?? name);
    };
    section.querySelector("h2").replaceWith(make("fieldset", { className: "segments", ariaLabel: "Chart" }, ...figures.map(nameOf).reverse().map(tab)));
    section.ariaLabel = "Charts";
    select(first);
  }
}

/**
 * @param {DocumentFragment} report
 * @param {Shown} shown
 * @returns {HTMLElement[]} its sections in the workbench's order
 */
function arrange(report, { isLesson, isWhole }) {
  // The last whole forecast keeps the place of the next, so that nothing jumps.
  const earlier = !isWhole && document.querySelector("#forecast.whole");
  if (earlier) {
    report.getElementById("forecast")?.remove();
    earlier.classList.add("stale");
    report.append(earlier);
  }
  if (!isWhole) report.getElementById("requests")?.classList.add("pending");
  if (isWhole) report.getElementById("forecast")?.classList.add("whole");
  const order = [...(isLesson ? FIRST_IN_A_LESSON : []), ...Object.keys(SECTIONS)];
  return [...report.children].sort((a, b) => order.indexOf(a.id) - order.indexOf(b.id));
}

/** @returns {() => void} what brings the section that is being read back to where it was, once it has been replaced */
function keepPlace() {
  const scroller = byId("results").scrollTop > 0 ? byId("results") : document.scrollingElement;
  const edge = Math.max(byId("results-bar").getBoundingClientRect().bottom, 0);
  const boxes = [...byId("views").children].map((section) => [section.id, section.getBoundingClientRect()]);
  const [id, box] = boxes.find(([, { bottom }]) => bottom > edge + 40) ?? [];
  const { scrollTop } = scroller;
  return () => {
    scroller.scrollTop = scrollTop;
    if (box?.top < edge + 40 && byId(id)) scroller.scrollTop += byId(id).getBoundingClientRect().top - box.top;
  };
}

/**
 * @param {HTMLElement} section
 * @param {Shown} shown
 * @returns {HTMLElement}
 */
function linkTo(section, { findings, failures }) {
  const count = section.id === "verdict" ? findings.length + failures.length : 0;
  const isBad = section.querySelector(".finding.bad");
  const badge = count > 0 || isBad ? make("span", { className: `badge${isBad ? " bad" : ""}` }, String(count || "!")) : "";
  const onclick = (event) => {
    // The address's fragment holds the timeline's view.
    event.preventDefault();
    section.tabIndex = -1;
    section.scrollIntoView();
    section.focus({ preventScroll: true });
  };
  return make("a", { href: `#${section.id}`, onclick }, SECTIONS[section.id] ?? section.id, badge);
}

/**
 * @param {Headline} headline
 * @returns {HTMLElement}
 */
function headline({ name, unit, value, pinned }) {
  const before = pinned === null ? "" : make("small", { className: "before" }, `pinned ${pinned}`);
  return make("div", {}, make("dt", { title: name }, name), make("dd", {}, make("b", {}, value), " ", make("small", {}, unit ?? ""), before));
}
