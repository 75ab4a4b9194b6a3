import { byId, make } from "../../explain/report/page/dom.js";
import { highlight } from "./highlight.js";

/** @typedef {{line: number, words: string, isError: boolean}} Mark */

const INDENT = "  ";

/** A textarea whose text is clear, over a coloured copy that wraps as it does. */
export class Editor {
  #area = byId("text");
  #lines = byId("lines");
  /** What each line of the copy was made from. */
  #drawn = [];
  /** Someone who only tabs through the page must not be caught here. */
  #takesTab = false;

  /** @param {() => void} onEdit */
  constructor(onEdit) {
    this.#area.oninput = () => {
      this.#takesTab = true;
      this.#draw();
      onEdit();
    };
    this.#area.onpointerup = () => (this.#takesTab = true);
    this.#area.onblur = () => (this.#takesTab = false);
    this.#area.onkeydown = (event) => this.#onKey(event);
  }

  /** @returns {string} */
  get text() {
    return this.#area.value;
  }

  /** @param {string} text It is no edit, and the caret stays where it was. */
  set text(text) {
    const { selectionStart, selectionEnd } = this.#area;
    Object.assign(this.#area, { value: text, readOnly: false });
    this.#area.setSelectionRange(selectionStart, selectionEnd);
    this.#draw();
  }

  /** @param {string} text It takes the place of all, as an edit that can be undone. */
  replace(text) {
    this.#area.focus({ preventScroll: true });
    this.#area.select();
    this.#type(text);
  }

  /** @param {Mark[]} marks the gravest first */
  mark(marks) {
    for (const row of this.#lines.querySelectorAll("[data-words]")) {
      row.removeAttribute("data-words");
      row.className = "";
    }
    for (const { line, words, isError } of marks.toReversed()) {
      const row = this.#lines.children[Math.min(line, this.#drawn.length) - 1];
      row?.setAttribute("data-words", words.replaceAll("\n", " "));
      row?.setAttribute("class", isError ? "error" : "warning");
    }
  }

  /** @param {number} line counted from 1 */
  goTo(line) {
    const start = this.text.split("\n", line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    this.#area.focus({ preventScroll: true });
    this.#area.setSelectionRange(start, start);
    this.#lines.children[line - 1]?.scrollIntoView({ block: "center" });
  }

  /** Makes anew only the lines between the first and the last that changed. */
  #draw() {
    const lines = highlight(this.text);
    const [before, after] = [this.#drawn, lines.map((tokens) => JSON.stringify(tokens))];
    const shared = Math.min(before.length, after.length);
    let [head, tail] = [0, 0];
    while (head < shared && before[head] === after[head]) head++;
    while (head + tail < shared && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
    const [rows, fresh] = [[...this.#lines.children], document.createDocumentFragment()];
    rows.slice(head, before.length - tail).forEach((row) => row.remove());
    for (const tokens of lines.slice(head, after.length - tail)) {
      const row = fresh.appendChild(make("div", {}));
      tokens.forEach(([kind, text]) => row.append(kind === "plain" ? text : make("span", { className: `t-${kind}` }, text)));
    }
    this.#lines.insertBefore(fresh, rows[before.length - tail] ?? null);
    this.#drawn = after;
    // It scrolled to its caret before the copy had made room.
    this.#area.scrollTop = 0;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { value, selectionStart: from, selectionEnd: to } = this.#area;
    const lineStart = from && value.lastIndexOf("\n", from - 1) + 1;
    const withControl = event.ctrlKey || event.metaKey;
    if (event.isComposing || event.altKey) return;
    if (event.key === "Escape") {
      this.#takesTab = false;
    } else if (event.key === "Enter" && !withControl) {
      const before = value.slice(lineStart, from);
      this.#type(`\n${before.match(/^[ \t]*/)[0]}${/[{[(]$/.test(before) ? INDENT : ""}`);
    } else if (event.key === "Tab" && this.#takesTab && !withControl) {
      if (event.shiftKey) this.#changeLines(lineStart, (text) => text.replace(/^( {1,2}|\t)/gm, ""));
      else if (from === to) this.#type(INDENT);
      else this.#changeLines(lineStart, (text) => text.replace(/^(?=.)/gm, INDENT));
    } else if (event.key === "/" && withControl) {
      const toggle = (text) => (/^[ \t]*(?!\/\/)\S/m.test(text) ? text.replace(/^([ \t]*)(?=\S)/gm, "$1// ") : text.replace(/^([ \t]*)\/\/ ?/gm, "$1"));
      this.#changeLines(lineStart, toggle);
    } else {
      return;
    }
    event.preventDefault();
  }

  /**
   * Changes the lines that the selection touches.
   * @param {number} start
   * @param {(text: string) => string} change
   */
  #changeLines(start, change) {
    const { value, selectionStart: from, selectionEnd: to } = this.#area;
    const end = `${value}\n`.indexOf("\n", Math.max(from, to - 1));
    const changed = change(value.slice(start, end));
    if (changed === value.slice(start, end)) return;
    this.#area.setSelectionRange(start, end);
    this.#type(changed);
    const caret = Math.max(start, from + changed.length - (end - start));
    this.#area.setSelectionRange(...(from === to ? [caret, caret] : [start, start + changed.length]));
  }

  /** @param {string} text Only this old call keeps the browser's history of edits. */
  #type(text) {
    document.execCommand(text ? "insertText" : "delete", false, text);
  }
}
