/* global getComputedStyle, devicePixelRatio */
import { formatMs } from "./dom.js";

/**
 * @typedef {[row: number, start: number, end: number, colour: number, name: number, task: ?number, inner: boolean]} Bar
 *   `inner` marks the microtasks within a task; `name` is an index into the run's strings
 * @typedef {{name: string, rows: number, waits: boolean, height: number, bars: Bar[], load: [number, number[]][],
 *   pinned?: Pick<import("./views.js").Run, "end" | "detail" | "slice">}} Lane
 *   `load` has, for each colour, how high its stack reaches in each slice of the run, from 0 to 100;
 *   `pinned` is set if the lane is another run's
 * @typedef {{from: number, to: number, task: ?import("./why.js").Task, request?: import("./requests.js").Request}} View
 * @typedef {{name: string, start: number, end: number, task: ?number, waits?: boolean, isTick?: boolean}} Hit
 */

const RULER = 26;
const LANE_GAP = 8;
const REQUEST_HEIGHT = 22;
const GUTTER = 140;
/** On a narrower canvas a lane's name stands above it. */
const NARROW = 560;
const NAME_HEIGHT = 14;

/** Draws the lanes, and maps between the canvas and the run. */
export class Painter {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./views.js").Run} run
   * @param {View} view
   */
  constructor(canvas, run, view) {
    Object.assign(this, { canvas, run, view, pen: canvas.getContext("2d"), tops: [] });
  }

  /** @returns {number} the width of the lanes' names */
  get gutter() {
    return this.canvas.clientWidth < NARROW ? 0 : GUTTER;
  }

  /** @returns {number} */
  get msPerPixel() {
    return (this.view.to - this.view.from) / (this.canvas.clientWidth - this.gutter);
  }

  /**
   * @param {number} x
   * @returns {number}
   */
  timeAt(x) {
    return this.view.from + (x - this.gutter) * this.msPerPixel;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Hit | undefined} the bar under a point, or else the nearest within a few pixels
   */
  hit(x, y) {
    const index = this.tops.findLastIndex((top) => top <= y);
    const [time, lane] = [this.timeAt(x), this.run.lanes[index]];
    const nearest = (items, extent) => {
      let [found, reach] = [undefined, 6 * this.msPerPixel];
      for (const item of x < this.gutter ? [] : items) {
        const [start, end] = extent(item);
        const distance = Math.max(start - time, time - end, 0);
        if (distance < reach) [found, reach] = [item, distance];
      }
      return found;
    };
    if (!lane) return y < RULER ? undefined : nearest(this.#path(), ({ start, end }) => [start, end]);
    const row = Math.floor(((y - this.tops[index]) / lane.height) * lane.rows);
    const bar = nearest(lane.bars.filter((one) => one[0] === row), (one) => [one[1], one[2]]);
    if (!bar) return undefined;
    const [, start, end, , name, task] = bar;
    return { name: this.run.strings[name], start, end, task, waits: lane.waits, isTick: task === null && !lane.pinned };
  }

  /** @returns {(Hit & {kind: string})[]} the critical path of the selected request */
  #path() {
    const stretches = ({ kind, words, bars }) => bars.map(([start, end, task]) => ({ kind, name: words.replaceAll("`", ""), start, end, task }));
    return this.view.request?.rows.flatMap(stretches) ?? [];
  }

  paint() {
    const { canvas, pen, run, view } = this;
    [this.width, this.left, this.scale] = [canvas.clientWidth, this.gutter, 1 / this.msPerPixel];
    const rows = view.request ? [{ name: `request ${view.request.id}`, height: REQUEST_HEIGHT }, ...run.lanes] : run.lanes;
    const gap = LANE_GAP + (this.left ? 0 : NAME_HEIGHT);
    this.height = RULER;
    const tops = rows.map(({ height }) => (this.height += gap + height) - height);
    this.tops = tops.slice(rows.length - run.lanes.length);
    canvas.style.height = `${(this.height += LANE_GAP)}px`;
    [canvas.width, canvas.height] = [this.width * devicePixelRatio, this.height * devicePixelRatio];
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "12px system-ui, sans-serif";
    pen.textBaseline = "middle";
    this.ink = getComputedStyle(canvas).color;
    pen.fillStyle = pen.strokeStyle = this.ink;
    rows.forEach(({ name, height }, i) => {
      if (this.left) pen.fillText(name, 0, tops[i] + height / 2, this.left - 8);
      else pen.fillText(name, 0, tops[i] - 9);
    });
    pen.beginPath();
    pen.rect(this.left, 0, this.width, this.height);
    pen.clip();
    this.#ruler();
    for (const [from, to] of run.hidden) this.#fill(this.ink, 0.12, this.#x(from), RULER, this.#x(to) - this.#x(from), this.height);
    rows.forEach(({ height }, i) => this.#fill(this.ink, 0.04, this.left, tops[i], this.width, height));
    // Bars that are far thinner than a pixel would fill a lane that was mostly idle.
    const inView = run.tasks.reduce((count, task) => count + (task.end >= view.from && task.start <= view.to), 0);
    const crowded = inView > 2 * this.width && run.slice * this.scale < 8;
    run.lanes.forEach((lane, i) => {
      this.#load(lane, this.tops[i], crowded ? [[0, 0]] : (lane.pinned ?? run).detail);
      this.#bars(lane, this.tops[i], crowded ? 3 : 0);
    });
    if (view.request) this.#request(view.request, tops[0]);
    if (run.detail[0][1] < run.end) this.#fill(this.ink, 0.7, this.#x(run.detail[0][1]), RULER, 1, this.height);
    if (view.task) this.#selection(view.task);
  }

  /**
   * @param {import("./requests.js").Request} request
   * @param {number} top
   */
  #request({ from, to }, top) {
    this.#fill(this.ink, 0.7, this.#x(from), top + REQUEST_HEIGHT - 2, Math.max(this.#x(to) - this.#x(from), 2), 2);
    for (const { kind, start, end } of this.#path()) {
      const [x, right] = [this.#x(start), this.#x(end)];
      this.#fill(this.ink, kind === "work" ? 0.45 : 0.18, x, top, Math.max(right - x - 1, 1), REQUEST_HEIGHT - 2);
      this.#label(kind, Math.max(x, this.left), top + REQUEST_HEIGHT / 2, right);
    }
  }

  /**
   * @param {number} time
   * @returns {number} kept close to the canvas, which draws huge rectangles wrongly
   */
  #x(time) {
    return Math.max(this.left - 4, Math.min(this.width + 4, this.left + (time - this.view.from) * this.scale));
  }

  /**
   * @param {string} colour
   * @param {number} opacity
   * @param {...number} box x, y, width and height
   */
  #fill(colour, opacity, ...box) {
    this.pen.fillStyle = colour;
    this.pen.globalAlpha = opacity;
    this.pen.fillRect(...box);
    this.pen.globalAlpha = 1;
  }

  #ruler() {
    const least = (this.left ? 110 : 70) / this.scale;
    const power = 10 ** Math.floor(Math.log10(least));
    const step = power * [1, 2, 5, 10].find((lead) => lead * power >= least);
    for (let n = Math.max(0, Math.ceil(this.view.from / step)); n * step <= this.view.to; n++) {
      const x = Math.round(this.#x(n * step));
      const text = formatMs(n * step, 6);
      this.#fill(this.ink, 0.13, x, 4, 1, this.height);
      if (x + 5 + this.pen.measureText(text).width < this.width) this.pen.fillText(text, x + 5, RULER / 2);
    }
  }

  /**
   * Where it does not draw every task, a lane shows how busy it was.
   * @param {Lane} lane
   * @param {number} top
   * @param {[number, number][]} detail the stretches to leave free
   */
  #load(lane, top, detail) {
    const { pen } = this;
    const [{ colours }, { slice, end }] = [this.run, lane.pinned ?? this.run];
    const bottom = top + lane.height;
    const x = (index) => this.#x(Math.min(end, index * slice));
    pen.save();
    pen.beginPath();
    detail.forEach(([, to], i) => pen.rect(this.#x(to), top, this.#x(detail[i + 1]?.[0] ?? end) - this.#x(to), lane.height));
    pen.clip();
    for (const [colour, heights] of lane.load) {
      pen.beginPath();
      pen.moveTo(x(0), bottom);
      heights.forEach((height, index) => {
        const y = bottom - (height * lane.height) / 100;
        pen.lineTo(x(index), y);
        pen.lineTo(x(index + 1), y);
      });
      pen.lineTo(x(heights.length), bottom);
      pen.fillStyle = colours[colour];
      pen.fill();
    }
    pen.restore();
  }

  /**
   * @param {Lane} lane
   * @param {number} top
   * @param {number} thinnest the least width of a bar that is drawn
   */
  #bars(lane, top, thinnest) {
    const pitch = lane.height / lane.rows;
    for (const [row, start, end, colour, name, , inner] of lane.bars) {
      if (end < this.view.from || start > this.view.to) continue;
      const [x, y] = [this.#x(start), top + row * pitch];
      const width = this.#x(end) - x;
      if (width < thinnest) continue;
      if (inner) {
        this.#fill(this.run.colours[colour], 1, x, y + pitch - 11, width, 10);
        continue;
      }
      const drawn = width > 4 ? width - 1 : Math.max(width, 1);
      this.#fill(this.run.colours[colour], lane.waits ? 0.5 : 1, x, y, drawn, pitch - 1);
      this.pen.fillStyle = lane.waits ? this.ink : this.run.textColours[colour];
      if (width > 36 && pitch > 14) this.#label(this.run.strings[name], Math.max(x, this.left), y + pitch / 2, x + width);
    }
  }

  /**
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {number} right
   */
  #label(text, x, y, right) {
    const fits = Math.floor((right - x - 8) / 6.5);
    if (fits > 2) this.pen.fillText(text.length > fits ? `${text.slice(0, fits - 1)}…` : text, x + 4, y, right - x - 8);
  }

  /**
   * Shades the task's wait, and boxes its run.
   * @param {import("./why.js").Task} task
   */
  #selection(task) {
    const [due, start, end] = [task.due, task.start, task.end].map((time) => this.#x(time));
    this.#fill(this.ink, 0.09, due, RULER, start - due, this.height);
    this.#fill(this.ink, 1, due, RULER, start - due, 2);
    this.#fill(this.ink, 0.5, due, RULER, 1, this.height);
    if (!task.ran) return;
    this.pen.lineWidth = 2;
    this.pen.strokeRect(start - 1, this.tops[task.lane] - 2, Math.max(end - start, 1) + 1, this.run.lanes[task.lane].height + 3);
  }
}
