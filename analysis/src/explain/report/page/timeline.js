/* global ResizeObserver, requestAnimationFrame */
import { recall, remember } from "./address.js";
import { byId, formatMs, onKeys } from "./dom.js";
import { onGestures } from "./gestures.js";
import { Painter } from "./paint.js";
import { showMissing, showWhy } from "./why.js";

const NARROWEST_MS = 0.001;

/** Which part of the run is in view, and which task and request are selected. */
export class Timeline {
  /**
   * @param {import("./views.js").Run} run
   * @param {AbortSignal} [gone] tells that its section has left the page
   */
  constructor(run, gone) {
    this.run = run;
    this.end = Math.max(run.end, ...run.lanes.map((lane) => lane.pinned?.end ?? 0));
    this.tasks = new Map(run.tasks.map((task) => [task.id, task]));
    const recalled = (name) => (recall(name) === null ? undefined : Number(recall(name)));
    const request = run.requests.find(({ id }) => id === recalled("request")) ?? run.requests[0];
    this.view = { from: 0, to: 0, task: null, request };
    this.canvas = byId("lanes");
    this.painter = new Painter(this.canvas, run, this.view);
    this.#bindKeysAndButtons();
    this.#bindPointer();
    const resizes = new ResizeObserver(() => this.repaint());
    resizes.observe(this.canvas);
    gone?.addEventListener("abort", () => resizes.disconnect());
    this.#explain(this.tasks.has(recalled("task")) ? recalled("task") : run.worst);
    this.show(recalled("from") || 0, recalled("to") - recalled("from") || Infinity);
    this.painter.paint();
    this.isOpen = true;
  }

  repaint() {
    const { from, to, task, request } = this.view;
    // A view of the whole run stays one, should the next run be longer.
    const part = from > 0 || to < this.end ? { from, to } : { from: undefined, to: undefined };
    if (this.isOpen && this.isChanged) remember({ ...part, task: task?.id, request: request?.id });
    this.isChanged = false;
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
    const whole = Math.max(this.end, NARROWEST_MS) * 1.005;
    const span = Math.min(whole, Math.max(width, NARROWEST_MS));
    this.view.from = Math.max(0, Math.min(from, whole - span));
    this.view.to = this.view.from + span;
    byId("window").textContent = `${formatMs(this.view.from)} to ${formatMs(Math.min(this.view.to, this.end))}`;
    this.isChanged = true;
    this.repaint();
  }

  /**
   * Shows a stretch of time with some room on both sides.
   * @param {number} from
   * @param {number} to
   */
  fit(from, to) {
    const width = Math.max(to - from, 0.01);
    this.show(from - width / 4, width * 1.5);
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

  /** @param {number} ms */
  pan(ms) {
    this.show(this.view.from + ms, this.view.to - this.view.from);
  }

  /** @param {?number} id of a task to select, and to pan to if it is out of view */
  select(id) {
    const [task, { from, to }] = [this.#explain(id), this.view];
    this.pan(task && !this.#isInView(task) ? task.start - (from + to) / 2 : 0);
  }

  /** @param {?number} id of a task to select and zoom to */
  reveal(id) {
    const task = this.#explain(id);
    if (task) this.fit(Math.min(task.due, task.start), task.end);
  }

  /**
   * Shows a request's critical path, or one stretch of it with its task.
   * @param {import("./requests.js").Request} request
   * @param {import("./requests.js").Stretch} [stretch]
   */
  follow(request, stretch) {
    const longest = request.rows.flatMap((row) => row.bars).filter((bar) => bar[2] !== null)
      .toSorted((a, b) => b[1] - b[0] - (a[1] - a[0]))[0];
    this.view.request = request;
    this.#explain((stretch ?? longest)?.[2]);
    this.fit(...(stretch ?? [request.from, request.to]));
  }

  /** Brings the timeline before the reader's eyes, and gives it the keys. */
  enter() {
    byId("timeline").scrollIntoView();
    this.canvas.focus({ preventScroll: true });
  }

  /**
   * @param {?number} id
   * @param {number} [tick] the time of the missed display tick that led to this frame
   * @returns {import("./why.js").Task | undefined} nothing if the page does not hold it
   */
  #explain(id, tick) {
    const task = this.tasks.get(id);
    this.view.task = task ?? null;
    const goTo = (other) => {
      this.reveal(other);
      this.canvas.focus({ preventScroll: true });
    };
    if (task) showWhy(this.run, this.tasks, task, goTo, tick);
    else showMissing(this.run, id);
    return task;
  }

  /** @param {import("./why.js").Task} task */
  #isInView(task) {
    return task.end >= this.view.from && Math.min(task.due, task.start) <= this.view.to;
  }

  /** @param {1 | -1} by Once the reader has panned away from the selection, this goes on from what is in view. */
  #step(by) {
    const [{ tasks }, { from, to, task }] = [this.run, this.view];
    const nearest = by > 0 ? tasks.find((other) => other.end >= from) : tasks.findLast((other) => other.start <= to);
    const next = task && this.#isInView(task) ? tasks[tasks.indexOf(task) + by] : nearest;
    if (next) this.select(next.id);
  }

  #bindKeysAndButtons() {
    const { view } = this;
    const keys = {
      arrowleft: () => this.pan((view.from - view.to) / 5),
      arrowright: () => this.pan((view.to - view.from) / 5),
      "+": () => this.zoom(0.5),
      "=": () => this.zoom(0.5),
      "-": () => this.zoom(2),
      0: () => this.show(0, Infinity),
      n: () => this.#step(1),
      p: () => this.#step(-1),
      c: () => view.task?.cause && this.select(view.task.cause),
      f: () => view.task && this.reveal(view.task.id),
    };
    onKeys(byId("timeline"), keys);
    byId("zoom-in").onclick = keys["+"];
    byId("zoom-out").onclick = keys["-"];
    byId("zoom-all").onclick = keys[0];
    byId("worst").onclick = () => this.reveal(this.run.worst);
    this.canvas.ondblclick = keys.f;
  }

  #bindPointer() {
    const { painter } = this;
    onGestures(this.canvas, {
      drag: (pixels) => this.pan(-pixels * painter.msPerPixel),
      zoom: (factor, x) => this.zoom(factor, painter.timeAt(x)),
      tap: (x, y) => this.#tap(painter.hit(x, y)),
      hover: (x, y) => this.#hover(x === null ? undefined : painter.hit(x, y), x, y),
    });
  }

  /** @param {import("./paint.js").Hit} [hit] */
  #tap(hit) {
    if (!hit) return;
    if (hit.isTick) {
      const frames = this.run.tasks.filter((task) => this.run.strings[task.source] === "rendering");
      const frame = frames.find((task) => task.start >= hit.start);
      this.#explain(frame?.id, hit.name === "tick" ? undefined : hit.start);
    } else {
      this.#explain(hit.task);
    }
    this.pan(0);
  }

  /**
   * @param {import("./paint.js").Hit | undefined} hit
   * @param {number} x
   * @param {number} y
   */
  #hover(hit, x, y) {
    const tip = Object.assign(byId("lane-tip"), { hidden: !hit });
    this.canvas.style.cursor = hit ? "pointer" : "";
    if (!hit) return;
    const length = hit.end > hit.start ? `${hit.waits ? "waited " : ""}${formatMs(hit.end - hit.start)}, from` : "at";
    tip.textContent = `${hit.name}\n${length} ${formatMs(hit.start)}`;
    tip.style.left = `${Math.max(0, Math.min(x - tip.offsetWidth / 2, this.canvas.clientWidth - tip.offsetWidth))}px`;
    tip.style.top = `${y + 18}px`;
  }
}
