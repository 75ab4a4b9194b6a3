/* global ResizeObserver, matchMedia, requestAnimationFrame */
import { byId, formatMs, onKeys } from "./dom.js";
import { Painter } from "./paint.js";
import { showWhy } from "./why.js";

const NARROWEST_MS = 0.001;

/** Which part of the run is in view, and which task is selected. */
export class Timeline {
  /** @param {import("./main.js").Run} run */
  constructor(run) {
    this.run = run;
    this.tasks = new Map(run.tasks.map((task) => [task.id, task]));
    this.view = { from: 0, to: 0, task: null };
    this.canvas = byId("lanes");
    this.painter = new Painter(this.canvas, run, this.view);
    this.show(0, Infinity);
    this.#bindKeysAndButtons();
    this.#bindPointer();
    new ResizeObserver(() => this.repaint()).observe(this.canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.repaint());
    showWhy(run, this.tasks, null, () => {});
    this.select(run.worst);
  }

  repaint() {
    if (this.stale) return;
    this.stale = true;
    requestAnimationFrame(() => {
      this.stale = false;
      this.painter.paint();
    });
  }

  /**
   * @param {number} from
   * @param {number} width
   */
  show(from, width) {
    const whole = Math.max(this.run.end, NARROWEST_MS) * 1.005;
    const span = Math.min(whole, Math.max(width, NARROWEST_MS));
    this.view.from = Math.max(0, Math.min(from, whole - span));
    this.view.to = this.view.from + span;
    byId("window").textContent = `${formatMs(this.view.from)} to ${formatMs(Math.min(this.view.to, this.run.end))}`;
    this.repaint();
  }

  /**
   * @param {number} factor below 1 to zoom in
   * @param {number} [pivot] the time that stays in place; by default the selected task, if it is in view
   */
  zoom(factor, pivot) {
    const { from, to, task } = this.view;
    pivot ??= task && task.start >= from && task.start <= to ? task.start : (from + to) / 2;
    const width = Math.max((to - from) * factor, NARROWEST_MS);
    this.show(pivot - ((pivot - from) * width) / (to - from), width);
  }

  /** @param {number} share of the view's width */
  pan(share) {
    const width = this.view.to - this.view.from;
    this.show(this.view.from + share * width, width);
  }

  /** @param {?number} id of a task; one that the report does not hold changes nothing */
  select(id) {
    const task = this.tasks.get(id);
    if (!task) return;
    this.view.task = task;
    const { from, to } = this.view;
    if (task.end < from || task.due > to) this.show(task.start - (to - from) / 2, to - from);
    showWhy(this.run, this.tasks, task, (other) => {
      this.reveal(other);
      this.canvas.focus({ preventScroll: true });
    });
    this.repaint();
  }

  /** @param {?number} id of a task to select and zoom to */
  reveal(id) {
    const task = this.tasks.get(id);
    if (!task) return;
    const from = Math.min(task.due, task.start);
    const width = Math.max(task.end - from, 0.01);
    this.show(from - width / 2, width * 2);
    this.select(id);
  }

  #bindKeysAndButtons() {
    const neighbour = (by) => this.select(this.run.tasks[this.run.tasks.indexOf(this.view.task) + by]?.id);
    const keys = {
      arrowleft: () => this.pan(-0.2),
      arrowright: () => this.pan(0.2),
      "+": () => this.zoom(0.5),
      "=": () => this.zoom(0.5),
      "-": () => this.zoom(2),
      0: () => this.show(0, Infinity),
      n: () => neighbour(1),
      p: () => neighbour(-1),
      c: () => this.select(this.view.task?.cause),
      f: () => this.reveal(this.view.task?.id),
    };
    onKeys(this.canvas, keys);
    byId("zoom-in").onclick = keys["+"];
    byId("zoom-out").onclick = keys["-"];
    byId("zoom-all").onclick = keys[0];
    byId("worst").onclick = () => this.reveal(this.run.worst);
  }

  #bindPointer() {
    const { canvas, painter } = this;
    let grip = null;
    canvas.onpointerdown = (event) => {
      grip = { x: event.clientX, from: this.view.from, dragged: false };
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) => {
      if (!grip || !event.buttons) return this.#hover(painter.barAt(event.offsetX, event.offsetY));
      grip.dragged ||= Math.abs(event.clientX - grip.x) > 3;
      if (grip.dragged) this.show(grip.from - (event.clientX - grip.x) * painter.msPerPixel, this.view.to - this.view.from);
    };
    canvas.onclick = (event) => {
      if (!grip?.dragged) this.select(painter.barAt(event.offsetX, event.offsetY)?.[5]);
      grip = null;
    };
    canvas.ondblclick = () => this.reveal(this.view.task?.id);
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  /** @param {import("./paint.js").Bar} [bar] */
  #hover(bar) {
    this.canvas.title = bar ? `${this.run.strings[bar[4]]}: ${formatMs(bar[2] - bar[1])}` : "";
    this.canvas.style.cursor = this.tasks.has(bar?.[5]) ? "pointer" : "";
  }

  /**
   * A plain wheel scrolls the page until the timeline has been clicked. A pinch arrives with Ctrl held.
   * @param {WheelEvent} event
   */
  #wheel(event) {
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
      this.pan(event.deltaX / this.canvas.clientWidth);
    } else if (event.ctrlKey || event.metaKey || this.canvas.matches(":focus")) {
      this.zoom(Math.exp(event.deltaY / 300), this.painter.timeAt(event.offsetX));
    } else {
      return;
    }
    event.preventDefault();
  }
}
