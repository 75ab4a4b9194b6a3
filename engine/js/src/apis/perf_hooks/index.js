// `node:perf_hooks`.
'use strict';
const host = require('host');
const { performance } = require('performance');
const { PerformanceEntry, PerformanceMark, PerformanceMeasure, PerformanceObserver, PerformanceObserverEntryList } =
  require('performance/timeline');
const { needInteger, needType, outOfRange, refuseOptions } = require('util/checks');

/** How often each value came, to four digits. @type {WeakMap<Histogram, Map<number, number>>} */
const tallies = new WeakMap();

/** @param {Histogram} histogram @param {number} value @param {number} [times] */
function tally(histogram, value, times = 1) {
  const [counts, rounded] = [tallies.get(histogram), Number(value.toPrecision(4))];
  if (rounded > 0) counts.set(rounded, (counts.get(rounded) ?? 0) + times);
}

class Histogram {
  constructor() {
    tallies.set(this, new Map());
  }

  /** @param {(value: number) => number} of */
  #mean(of) {
    return [...tallies.get(this)].reduce((sum, [value, times]) => sum + of(value) * times, 0) / this.count;
  }

  /** @param {number} percent */
  #rank(percent) {
    let left = Math.max(1, Math.ceil((this.count * percent) / 100));
    return [...tallies.get(this)].sort(([a], [b]) => a - b).find(([, times]) => (left -= times) <= 0)?.[0] ?? 0;
  }

  percentile(percent) {
    if (needType(percent, 'percentile', 'number') > 0 && percent <= 100) return this.#rank(percent);
    throw outOfRange('percentile', '> 0 && <= 100', percent);
  }

  percentileBigInt(percent) { return BigInt(this.percentile(percent)); }
  reset() { tallies.get(this).clear(); }
  get count() { return [...tallies.get(this).values()].reduce((sum, times) => sum + times, 0); }
  get min() { return this.count ? this.#rank(0) : 2 ** 63; }
  get max() { return this.#rank(100); }
  get mean() { return this.#mean(Number); }
  get exceeds() { return 0; }
  get percentiles() { return new Map([0, 50, 75, 87.5, 100].map((percent) => [percent, this.#rank(percent)])); }
  get countBigInt() { return BigInt(this.count); }
  get minBigInt() { return this.count ? BigInt(this.min) : 2n ** 63n - 1n; }
  get maxBigInt() { return BigInt(this.max); }
  get exceedsBigInt() { return 0n; }

  get stddev() {
    const { mean } = this;
    return Math.sqrt(this.#mean((value) => (value - mean) ** 2));
  }

  toJSON() {
    const { count, min, max, mean, exceeds, stddev } = this;
    return { count, min, max, mean, exceeds, stddev, percentiles: Object.fromEntries(this.percentiles) };
  }
}

class RecordableHistogram extends Histogram {
  #previous;

  record(value) { tally(this, needInteger(typeof value === 'bigint' ? Number(value) : value, 'val', 1)); }
  add(other) { tallies.get(other).forEach((times, value) => tally(this, value, times)); }

  recordDelta() {
    tally(this, Math.round((host.peekClock() - this.#previous) * 1e6));
    this.#previous = host.peekClock();
  }
}

/** The gaps between the firings of an unreferenced interval, in nanoseconds (src/histogram.cc). */
class IntervalHistogram extends Histogram {
  #resolution;
  #interval;

  /** @param {number} resolution */
  constructor(resolution) {
    super();
    this.#resolution = needInteger(resolution, 'options.resolution', 1);
  }

  enable() {
    if (this.#interval) return false;
    let previous;
    const monitorEventLoopDelay = () => {
      tally(this, Math.round((host.peekClock() - previous) * 1e6));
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
}

const api = {
  performance,
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceObserver,
  PerformanceObserverEntryList,
  monitorEventLoopDelay: ({ resolution = 10 } = {}) => new IntervalHistogram(resolution),
  createHistogram(options) {
    refuseOptions('createHistogram', options, 'lowest highest figures');
    return new RecordableHistogram();
  },
  eventLoopUtilization: performance.eventLoopUtilization,
};

module.exports = { api };
