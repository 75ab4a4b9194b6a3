import { byId } from "../../explain/report/page/dom.js";
import { call } from "./api.js";
import { store, stored } from "./storage.js";

/**
 * @typedef {object} Opened as `Library::open` gives it
 * @property {string} file as errors name it
 * @property {string} kind
 * @property {?string} text null for a recording
 * @property {?string} version null if no file has this text
 * @property {boolean} [isBuiltIn]
 */

/** The scenario in the editor, and how its text stands to the file's. */
export class OpenFile {
  /** The file as it is now, while the editor holds changes to an older text. @type {?Opened} */
  #theirs = null;
  #isKept = true;

  /**
   * @param {string} argument what names it on a command line
   * @param {Opened} opened
   * @param {import("./editor.js").Editor} editor
   * @param {string} place tells its draft from that of a namesake elsewhere
   */
  constructor(argument, opened, editor, place) {
    Object.assign(this, { argument, opened, editor, key: `draft ${place} ${argument}` });
    const draft = this.isScript ? stored(this.key) : null;
    editor.text = draft?.text ?? opened.text ?? "";
    if (draft && draft.version !== opened.version && opened.version && draft.text !== opened.text) {
      this.#theirs = opened;
      // The text that the draft began from is known only by its version.
      this.opened = { ...opened, text: undefined, version: draft.version };
    }
    this.#show();
  }

  /** @returns {boolean} */
  get isScript() {
    return this.opened.text !== null;
  }

  /**
   * @param {?string} text
   * @returns {boolean} whether a command that names this scenario would run `text`
   */
  has(text) {
    const { isBuiltIn, version, text: saved } = this.#theirs ?? this.opened;
    return !this.isScript || (text === saved && Boolean(isBuiltIn || version));
  }

  /** @returns {boolean} whether a reload would lose typing, because the browser stores nothing */
  get isAtRisk() {
    return !this.#isKept;
  }

  edited() {
    const { text } = this.editor;
    if (text === this.#theirs?.text) [this.opened, this.#theirs] = [this.#theirs, null];
    const draft = text === this.opened.text && !this.#theirs ? null : { text, version: this.opened.version };
    this.#isKept = store(this.key, draft, { beyondTab: true }) || !draft;
    this.#show();
  }

  revert() {
    this.editor.replace((this.#theirs ?? this.opened).text ?? this.editor.text);
  }

  /**
   * Follows the file, unless that would lose typing.
   * @param {Opened} now
   * @returns {boolean} whether there is something new to run
   */
  follow(now) {
    if (!this.isScript) return true;
    const before = this.editor.text;
    const isUntouched = before === this.opened.text && !this.#theirs;
    this.#theirs = null;
    // It is gone, perhaps only while another editor saves it.
    if (now.version === null) this.opened = { ...this.opened, version: null };
    else if (isUntouched) this.editor.text = (this.opened = now).text;
    else if (now.version === this.opened.version || now.text === this.opened.text) this.opened = now;
    else this.#theirs = now;
    this.edited();
    return this.editor.text !== before;
  }

  /** Rejects if the file has a newer text. */
  async save() {
    const { text } = this.editor;
    const version = await call("/save", { file: this.argument, text, version: this.opened.version });
    [this.opened, this.#theirs] = [{ ...this.opened, text, version }, null];
    this.edited();
  }

  /** @param {string} file Rejects if it exists. */
  async saveAs(file) {
    await call("/save", { file, text: this.editor.text, version: null });
    store(this.key, null);
  }

  #show() {
    const { file, isBuiltIn, version, text } = this.opened;
    const isEdited = this.editor.text !== text || Boolean(this.#theirs);
    byId("code").hidden = !this.isScript;
    byId("file-name").textContent = file;
    const states = isBuiltIn ? ["built in", "built in, edited"] : version ? ["saved", "not saved"] : ["not saved", "not saved"];
    byId("file-state").textContent = states[Number(isEdited)];
    byId("conflict").hidden = !this.#theirs;
    byId("revert").hidden = !isEdited;
    byId("save").hidden = Boolean(isBuiltIn);
    byId("save").classList.toggle("primary", (isEdited || !version) && !this.#theirs);
  }
}
