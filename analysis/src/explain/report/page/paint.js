/* global getComputedStyle, devicePixelRatio */
import { formatMs } from "./dom.js";

/**
 * @typedef {[row: number, start: number, end: number, colour: number, name: number, task: ?number, inner: boolean]} Bar
 *   `inner` marks the microtasks within a task; `name` is an index into the run's strings
 * @typedef {{name: string, rows: number, waits: boolean, height: number, bars: Bar[], load: [number, number[]][]}} Lane
 *   `load` has, for each colour, how high its stack reaches in each slice of the run, from 0 to 100
 * @typedef {{from: number, to: number, task: ?import("./why.js").Task}} View
 */

const RULER = 26;
const LANE_GAP = 8;

/** Draws the lanes, and maps between the canvas and the run. */
export class Painter {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./main.js").Run} run
   * @param {View} view
   */
  constructor(canvas, run, view) {
    Object.assign(this, { canvas, run, view, pen: canvas.getContext("2d"), tops: [] });
    let top = RULER + LANE_GAP;
    for (const lane of run.lanes) {
      this.tops.push(top);
      top += lane.height + LANE_GAP;
    }
    canvas.style.height = `${top}px`;
  }

  /** @returns {number} the width of the lanes' names */
  get gutter() {
    return Math.min(140, this.canvas.clientWidth / 4);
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
   * @returns {Bar | undefined} the bar under a point, or else the nearest within a few pixels
   */
  barAt(x, y) {
    const index = this.tops.findLastIndex((top) => top <= y);
    if (index < 0 || x < this.gutter) return undefined;
    const lane = this.run.lanes[index];
    const row = Math.floor(((y - this.tops[index]) / lane.height) * lane.rows);
    const time = this.timeAt(x);
    let nearest;
    let reach = 4 * this.msPerPixel;
    for (const bar of lane.bars) {
      const distance = Math.max(bar[1] - time, time - bar[2], 0);
      if (bar[0] === row && distance < reach) [nearest, reach] = [bar, distance];
    }
    return nearest;
  }

  paint() {
    const { canvas, pen } = this;
    [this.width, this.left, this.scale] = [canvas.clientWidth, this.gutter, 1 / this.msPerPixel];
    canvas.width = this.width * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "12px system-ui, sans-serif";
    pen.textBaseline = "middle";
    this.ink = getComputedStyle(canvas).color;
    pen.fillStyle = pen.strokeStyle = this.ink;
    this.run.lanes.forEach((lane, i) => pen.fillText(lane.name, 0, this.tops[i] + lane.height / 2, this.left - 8));
    pen.beginPath();
    pen.rect(this.left, 0, this.width, canvas.clientHeight);
    pen.clip();
    this.#ruler();
    this.run.lanes.forEach((lane, i) => {
      this.#fill(this.ink, 0.04, this.left, this.tops[i], this.width, lane.height);
      this.#load(lane, this.tops[i]);
      this.#bars(lane, this.tops[i]);
    });
    if (this.run.detailUntil < this.run.end) this.#endOfDetail();
    if (this.view.task) this.#selection(this.view.task);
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
    const least = 110 / this.scale;
    const power = 10 ** Math.floor(Math.log10(least));
    const step = power * [1, 2, 5, 10].find((lead) => lead * power >= least);
    for (let n = Math.max(0, Math.ceil(this.view.from / step)); n * step <= this.view.to; n++) {
      const x = Math.round(this.#x(n * step));
      const text = formatMs(n * step, 6);
      this.#fill(this.ink, 0.13, x, 4, 1, this.canvas.clientHeight);
      if (x + 5 + this.pen.measureText(text).width < this.width) this.pen.fillText(text, x + 5, RULER / 2);
    }
  }

  /**
   * Past the tasks that the report holds one by one, a lane shows how busy it was.
   * @param {Lane} lane
   * @param {number} top
   */
  #load(lane, top) {
    const { pen } = this;
    const { slice, detailUntil, colours, end } = this.run;
    const bottom = top + lane.height;
    const x = (index) => this.#x(Math.min(end, Math.max(detailUntil, index * slice)));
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
  }

  /**
   * @param {Lane} lane
   * @param {number} top
   */
  #bars(lane, top) {
    const pitch = lane.height / lane.rows;
    for (const [row, start, end, colour, name, , inner] of lane.bars) {
      if (end < this.view.from || start > this.view.to) continue;
      const [x, y] = [this.#x(start), top + row * pitch];
      const width = this.#x(end) - x;
      if (inner) {
        this.#fill("#000", 0.55, x, y + pitch - 8, width, 7);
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

  #endOfDetail() {
    const x = this.#x(this.run.detailUntil);
    this.#fill(this.ink, 0.7, x, RULER, 1, this.canvas.clientHeight);
    this.pen.fillText("from here on, height shows the load", x + 8, this.tops[0] + 9);
  }

  /**
   * Shades the task's wait, and boxes its run.
   * @param {import("./why.js").Task} task
   */
  #selection(task) {
    const [due, start, end] = [task.due, task.start, task.end].map((time) => this.#x(time));
    this.#fill(this.ink, 0.09, due, RULER, start - due, this.canvas.clientHeight);
    this.#fill(this.ink, 1, due, RULER, start - due, 2);
    this.#fill(this.ink, 0.5, due, RULER, 1, this.canvas.clientHeight);
    if (!task.ran) return;
    this.pen.lineWidth = 2;
    this.pen.strokeRect(start - 1, this.tops[task.lane] - 2, Math.max(end - start, 1) + 1, this.run.lanes[task.lane].height + 3);
  }
}
