import { byId, make } from "../../explain/report/page/dom.js";

/**
 * @typedef {{name: string, default: ?(number | boolean | string), unit: string, about: string,
 *   slider: ?[from: number, to: number, step: number], choices: string[], excludes: ?string}} Control
 * @typedef {{host: string, hosts: [name: string, about: string][], parameters: Control[], settings: Control[],
 *   otherSettings: Control[]}} Offer as controls.rs gives it
 * @typedef {{host: ?string, values: Record<string, string>}} Choice what the user has set
 */

/** A value that is being typed is not run after each key. */
const TYPING_MS = 350;
/** Of a recording's routes and functions, so many start unfolded. */
const GROUPS_OPEN = 2;

/** The host switch, and a row for each parameter and setting. */
export class Controls {
  /** What each part of the panel was made from. @type {Map<string, string>} */
  #made = new Map();
  /** What brings each row into line with the choice. @type {WeakMap<Element, (read?: object) => void>} */
  #updates = new WeakMap();

  /** @param {{choice: () => Choice, changed: () => void, sweep: (control: Control) => void}} owner */
  constructor(owner) {
    this.owner = owner;
    // They would take room from the editor or, in one column, stand between the parameters and the chart.
    byId("host-settings").open = matchMedia("(min-width: 900px) and (min-height: 800px)").matches;
    byId("reset-all").onclick = () => {
      owner.choice().values = {};
      this.update();
      owner.changed();
    };
  }

  /** @param {Offer} offer Only what differs from the last is made anew, so that a slider can be held. */
  show({ host, hosts, parameters, settings, otherSettings }) {
    const rows = (controls) => controls.map((control) => this.#row(control));
    this.#fill("hosts", hosts, () => hosts.map((one) => this.#host(...one)));
    this.#fill("parameters", parameters, () => this.#grouped(parameters));
    this.#fill("settings", settings, rows);
    this.#fill("other-settings", otherSettings, rows);
    for (const radio of byId("hosts").elements) radio.checked = radio.value === host;
    this.update();
  }

  /** @param {Record<string, unknown>} [read] the values that a run read, for defaults that only it knows */
  update(read) {
    for (const row of byId("controls").querySelectorAll(".control")) this.#updates.get(row)(read);
    byId("reset-all").classList.toggle("idle", Object.keys(this.owner.choice().values).length === 0);
  }

  /** @param {Iterable<HTMLElement>} cells Each that holds just `NAME=VALUE` for a control becomes a button that sets it. */
  link(cells) {
    for (const cell of cells) {
      const [text, name, value] = cell.textContent.match(/^(.+)=([\w.]+)$/) ?? [];
      const row = text && byId("controls").querySelector(`[data-name="${CSS.escape(name)}"]`);
      const onclick = () => {
        this.owner.choice().values[name] = value;
        row.closest("details")?.toggleAttribute("open", true);
        this.update();
        this.owner.changed();
      };
      if (row) cell.replaceChildren(make("button", { type: "button", className: "link", title: "Try it", onclick }, text));
    }
  }

  /**
   * @template T
   * @param {string} id
   * @param {T} source
   * @param {(source: T) => Node[]} build
   */
  #fill(id, source, build) {
    const key = JSON.stringify(source);
    if (this.#made.get(id) !== key) byId(id).replaceChildren(...build(source));
    this.#made.set(id, key);
  }

  /**
   * @param {string} name
   * @param {string} about
   * @returns {HTMLElement}
   */
  #host(name, about) {
    const onchange = () => {
      this.owner.choice().host = name;
      this.owner.changed();
    };
    return make("label", { title: about }, make("input", { type: "radio", name: "host", value: name, onchange }), name);
  }

  /**
   * A recording's what-ifs, such as `cost[GET /]`, stand together by their labels.
   * @param {Control[]} controls
   * @returns {HTMLElement[]}
   */
  #grouped(controls) {
    const groups = new Map([["", []]]);
    for (const control of controls) {
      const [, short, label = ""] = control.name.match(/^(.+?)\[([^]+)\]$/) ?? [];
      if (!groups.has(label)) groups.set(label, []);
      groups.get(label).push(this.#row(control, short));
    }
    const none = make("p", { className: "muted hint" }, "None yet. ", make("code", {}, "sim.param('size', 10)"), " makes one; in Rhai it is ", make("code", {}, "param"), ".");
    const group = ([label, rows], index) => (label ? make("details", { open: index <= GROUPS_OPEN }, make("summary", {}, label), ...rows) : rows);
    return controls.length > 0 ? [...groups].flatMap(group) : [none];
  }

  /**
   * @param {Control} control
   * @param {string} [shown] its name within its group
   * @returns {HTMLElement}
   */
  #row(control, shown = control.name.replace(/^(host\.|--)/, "")) {
    const { name, unit, about, excludes } = control;
    const set = (text) => {
      const { values } = this.owner.choice();
      if (text === ownValue(values, name)) return;
      if (text === undefined) delete values[name];
      else values[name] = text;
      if (text !== undefined && excludes) delete values[excludes];
      this.update();
      this.owner.changed();
    };
    const { fields, show } = (typeof control.default === "boolean" ? switchFor : boxFor)(control, set);
    const action = (className, text, ariaLabel, onclick) => make("button", { type: "button", className, ariaLabel, title: ariaLabel, onclick }, text);
    const reset = action("reset", "↺", `Reset ${name}`, () => {
      set(undefined);
      fields[0].focus();
    });
    const sweep = name.startsWith("--") ? "" : action("sweep", "Sweep", `Sweep ${name}`, () => this.owner.sweep(control));
    const words = make("label", { htmlFor: fields[0].id, title: about }, shown, " ", make("small", {}, unit));
    const row = make("div", { className: "control" }, words, ...fields, reset, sweep, about && make("small", { className: "about" }, about));
    row.dataset.name = name;
    this.#updates.set(row, (read) => {
      const value = ownValue(this.owner.choice().values, name);
      row.classList.toggle("set", value !== undefined);
      show(value, read?.[name]);
    });
    return row;
  }
}

/**
 * @param {Record<string, string>} values
 * @param {string} name which may be that of something that every object has
 * @returns {string | undefined}
 */
function ownValue(values, name) {
  return Object.hasOwn(values, name) ? values[name] : undefined;
}

/** @typedef {{fields: HTMLElement[], show: (value?: string, read?: unknown) => void}} Fields */

/**
 * @param {Control} control
 * @param {(text?: string) => void} set
 * @returns {Fields}
 */
function switchFor({ name, default: usual }, set) {
  const box = make("input", { type: "checkbox", role: "switch", id: `set ${name}`, ariaLabel: name });
  box.onchange = () => set(box.checked === usual ? undefined : String(box.checked));
  return { fields: [box], show: (value) => (box.checked = value === undefined ? usual : /^(true|yes|on|1)$/i.test(value)) };
}

/**
 * A box that takes any text, as `-p` does, after a slider or a list if the control has one.
 * @param {Control} control
 * @param {(text?: string) => void} set
 * @returns {Fields}
 */
function boxFor({ name, default: usual, slider, choices }, set) {
  const box = make("input", { type: "text", className: "value", id: `set ${name}`, ariaLabel: name, spellcheck: false, autocomplete: "off" });
  let typing;
  const commit = () => {
    clearTimeout(typing);
    typing = undefined;
    set(box.value.trim() || undefined);
  };
  box.oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(commit, TYPING_MS);
  };
  box.onchange = () => typing && commit();
  let [shown, picker] = [String(usual ?? ""), undefined];
  box.onblur = () => (box.value = shown);
  if (slider) picker = make("input", { type: "range", min: slider[0], max: slider[1], step: slider[2] });
  else if (choices.length > 1) picker = make("select", {}, ...choices.map((choice) => make("option", {}, choice)));
  if (picker) Object.assign(picker, { id: `pick ${name}`, ariaLabel: name, oninput: () => set(picker.value) });

  const show = (value, read) => {
    shown = value ?? String(usual ?? "");
    if (document.activeElement !== box || (!typing && box.value && box.value.trim() !== value)) box.value = shown;
    box.placeholder = String(usual ?? read ?? box.placeholder);
    if (slider && Number(shown) > Number(picker.max)) picker.max = shown;
    if (picker && !(slider && Number.isNaN(Number(shown)))) picker.value = shown;
  };
  return { fields: picker ? [picker, box] : [box], show };
}
