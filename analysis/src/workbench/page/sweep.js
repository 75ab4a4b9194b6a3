import { byId, make, withCode } from "../../explain/report/page/dom.js";
import { job } from "./api.js";
import { copyCommand, downloads, fragmentOf } from "./figures.js";

/** A sweep of a slider has at most so many steps. */
const MOST_STEPS = 10;

/** The sweep of one control, with the others as they are. */
export class SweepPanel {
  #running = null;
  #name = "";

  /** @param {{experiment: () => object, isSaved: (text: ?string) => boolean, name: () => string}} owner */
  constructor(owner) {
    this.owner = owner;
    byId("sweep-close").onclick = () => {
      this.close();
      byId("controls").querySelector(`[data-name="${CSS.escape(this.#name)}"] .sweep`)?.focus();
    };
    byId("sweep-form").onsubmit = (event) => {
      event.preventDefault();
      this.#run();
    };
  }

  /** @param {import("./controls.js").Control} control */
  open(control) {
    this.#name = control.name;
    byId("sweep-title").textContent = `Sweep of ${control.name}`;
    byId("sweep-values").value = valuesToTry(control);
    byId("sweep-results").replaceChildren();
    byId("sweep").hidden = false;
    byId("sweep").scrollIntoView();
    byId("sweep").focus({ preventScroll: true });
    this.#run();
  }

  close() {
    this.#running?.abort();
    byId("sweep").hidden = true;
  }

  /** Something has been changed. A sweep that does not depend on it stays. */
  check() {
    if (byId("sweep").hidden || this.#basis() === this.basis) return;
    this.#running?.abort();
    this.#conclude("Something has changed since. Press Sweep to bring this up to date.");
    byId("sweep-results").classList.add("stale");
  }

  /** @returns {string} all that decides the sweep, apart from its own form */
  #basis() {
    const { values, ...rest } = this.owner.experiment();
    return JSON.stringify({ ...rest, pinned: null, values: { ...values, [this.#name]: undefined } });
  }

  #run() {
    this.#running?.abort();
    this.#running = new AbortController();
    this.basis = this.#basis();
    const [experiment, bar] = [this.owner.experiment(), byId("sweep-progress")];
    const asked = { experiment, name: this.#name, values: byId("sweep-values").value, reps: byId("sweep-reps").valueAsNumber || 1 };
    this.#conclude("Running…");
    bar.removeAttribute("value");
    bar.hidden = false;
    byId("sweep-copy").disabled = true;
    byId("sweep-results").classList.add("stale");
    job("/sweep", asked, this.#running.signal, {
      progress: ([value, max]) => Object.assign(bar, { max, value }),
      failure: ({ failure }) => this.#conclude(failure.message, "alert"),
      sweep: ({ id, charts, facts, blocks, command }) => {
        const figure = ([name, html]) => make("div", { className: "figure" }, downloads(id, name, `${this.owner.name()}-sweep`), fragmentOf(html));
        const [warnings, others] = [true, false].map((is) => blocks.filter(({ kind }) => (kind === "warning") === is).map(blockOf));
        byId("sweep-results").replaceChildren(...warnings, ...charts.map(figure), ...others, make("pre", {}, command));
        byId("sweep-results").classList.remove("stale");
        Object.assign(byId("sweep-copy"), { disabled: false, onclick: () => copyCommand(command, this.owner.isSaved(experiment.text)) });
        this.#conclude(facts);
      },
    });
  }

  /**
   * @param {string} words
   * @param {string} [className]
   */
  #conclude(words, className = "muted") {
    Object.assign(byId("sweep-status"), { className }).replaceChildren(...withCode(words));
    byId("sweep-progress").hidden = true;
  }
}

/**
 * @param {import("./controls.js").Control} control
 * @returns {string} as `--vary` takes them
 */
function valuesToTry({ default: usual, slider, choices }) {
  if (typeof usual === "boolean") return "false,true";
  if (choices.length > 0) return choices.join(",");
  if (typeof usual === "string") return usual;
  if (!slider) return (usual ? [usual / 2, usual, usual * 2, usual * 4] : [1, 2, 4, 8]).join(",");
  const [from, to, step] = slider;
  const least = Math.max((to - from) / MOST_STEPS, step);
  const stride = [1, 2, 5, 10].map((lead) => Number(`${lead}e${Math.floor(Math.log10(least))}`)).find((round) => round >= least);
  // Zero is often a case of its own, such as "no limit".
  const start = from < 0 ? from : usual === 0 ? 0 : stride;
  return `${from > 0 && from < start ? `${from},` : ""}${start}..${to}:${stride}`;
}

/**
 * @param {{kind: string, content: any}} block as in study/page.rs
 * @returns {HTMLElement | string}
 */
function blockOf({ kind, content }) {
  if (kind === "text" || kind === "warning") return make("p", { className: kind === "text" ? "hint" : "notice" }, ...withCode(content));
  if (kind !== "table") return "";
  const [header, ...rows] = content.rows;
  const row = (tag) => (cells) => make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
  const table = make("table", {}, make("thead", {}, row("th")(header)), make("tbody", {}, ...rows.map(row("td"))));
  return make("div", { className: "scroll", tabIndex: 0, role: "region", ariaLabel: "The points of the sweep" }, table);
}
