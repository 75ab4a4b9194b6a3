// `node:perf_hooks`.
'use strict';
const host = require('host');
const { performance } = require('performance');

/** The gaps between the firings of an unreferenced interval, in nanoseconds (src/histogram.cc). */
class IntervalHistogram {
  /** How often each gap came, to four digits. @type {Map<number, number>} */
  #counts = new Map();
  #resolution;
  #interval;

  /** @param {number} resolution */
  constructor(resolution) {
    this.#resolution = resolution;
  }

  enable() {
    if (this.#interval) return false;
    let previous;
    const monitorEventLoopDelay = () => {
      const gap = Number(((host.peekClock() - previous) * 1e6).toPrecision(4));
      if (gap > 0) this.#counts.set(gap, (this.#counts.get(gap) ?? 0) + 1);
      previous = host.peekClock();
    };
    this.#interval = host.setInterval(monitorEventLoopDelay, this.#resolution).unref();
    return true;
  }

  disable() {
    const wasEnabled = !!this.#interval?.close();
    this.#interval = undefined;
    return wasEnabled;
  }

  /** @param {(gap: number) => number} of */
  #mean(of) {
    return [...this.#counts].reduce((sum, [gap, times]) => sum + of(gap) * times, 0) / this.count;
  }

  percentile(percent) {
    let left = Math.max(1, Math.ceil((this.count * percent) / 100));
    return [...this.#counts].sort(([a], [b]) => a - b).find(([, times]) => (left -= times) <= 0)?.[0] ?? 0;
  }

  reset() { this.#counts.clear(); }
  get count() { return [...this.#counts.values()].reduce((sum, times) => sum + times, 0); }
  get min() { return this.count ? this.percentile(0) : 2 ** 63; }
  get max() { return this.percentile(100); }
  get mean() { return this.#mean(Number); }
  get exceeds() { return 0; }
  get percentiles() { return new Map([0, 50, 75, 87.5, 100].map((percent) => [percent, this.percentile(percent)])); }

  get stddev() {
    const { mean } = this;
    return Math.sqrt(this.#mean((gap) => (gap - mean) ** 2));
  }
}

const monitorEventLoopDelay = ({ resolution = 10 } = {}) => new IntervalHistogram(resolution);

module.exports = {
  api: { performance, monitorEventLoopDelay, eventLoopUtilization: performance.eventLoopUtilization },
};
