// The array-like methods of `Readable`: `map`, `filter`, `take`, `toArray`, `reduce` and the rest.
'use strict';
const { coded, needFunction } = require('errors');
const { Queue } = require('events/queue');
const { checkOptions, onAbort } = require('events/waiting');
const faults = require('stream/faults');
const { from } = require('stream/iterate');
const { VERSION } = require('stream/side');
const { needInteger, outOfRange } = require('util/checks');

/** What a mapping gives for a chunk that is left out, and what follows the last result. */
const [SKIP, LAST] = [Symbol('skip'), Symbol('last')];
const ignore = () => {};
const signalOf = (options) => checkOptions(options ?? {}).signal;

/** @param {AbortSignal} [signal] */
function stopIfAborted(signal) {
  if (signal?.aborted) throw faults.aborted();
}

/** One party's sleep, which another ends. */
class Nap {
  #end;
  take() { return new Promise((resolve) => (this.#end = resolve)); }
  end() { this.#end?.(); }
}

/** Runs a function on several chunks at once, and hands out the results in order. */
class Mapping {
  /** @type {Queue<Promise<unknown> | symbol>} */
  #results = new Queue();
  #running = 0;
  #isOver = false;
  #feeder = new Nap();
  #reader = new Nap();

  constructor(transform, options) {
    this.transform = needFunction(transform, 'fn');
    this.signal = signalOf(options);
    this.concurrency = needInteger(Math.floor(options?.concurrency ?? 1), 'options.concurrency', 1);
    const ahead = Math.floor(options?.highWaterMark ?? this.concurrency - 1);
    this.room = this.concurrency + needInteger(ahead, 'options.highWaterMark', 0);
  }

  get #isFull() { return this.#running >= this.concurrency || this.#results.length >= this.room; }

  #feedIfRoom() {
    if (!this.#isOver && !this.#isFull) this.#feeder.end();
  }

  /** @param {Promise<unknown>} result */
  #add(result) {
    const settle = (hasFailed) => {
      this.#isOver ||= hasFailed;
      this.#running -= 1;
      this.#feedIfRoom();
    };
    this.#running += 1;
    result.then(() => settle(false), () => settle(true));
    this.#results.push(result);
    this.#reader.end();
  }

  async #feed(stream, signal) {
    try {
      for await (const chunk of stream) {
        if (this.#isOver) return;
        stopIfAborted(signal);
        let result;
        try {
          result = this.transform(chunk, { signal });
        } catch (error) {
          result = Promise.reject(error);
        }
        if (result === SKIP) continue;
        this.#add(Promise.resolve(result));
        if (!this.#isOver && this.#isFull) await this.#feeder.take();
      }
      this.#results.push(LAST);
    } catch (error) {
      this.#add(Promise.reject(error));
    } finally {
      this.#isOver = true;
      this.#reader.end();
    }
  }

  async *over(stream) {
    const signal = require('abort').AbortSignal.any(this.signal ? [this.signal] : []);
    this.#feed(stream, signal);
    try {
      for (;;) {
        while (this.#results.length === 0) await this.#reader.take();
        const result = await this.#results.first;
        if (result === LAST) return;
        stopIfAborted(signal);
        if (result !== SKIP) yield result;
        this.#results.shift();
        this.#feedIfRoom();
      }
    } finally {
      this.#isOver = true;
      this.#feeder.end();
    }
  }
}

const map = (stream, transform, options) => new Mapping(transform, options).over(stream);

function filter(stream, test, options) {
  needFunction(test, 'fn');
  return map(stream, async (chunk, context) => ((await test(chunk, context)) ? chunk : SKIP), options);
}

async function* flatten(lists) {
  for await (const list of lists) yield* list;
}

/** @param {unknown} given @returns {number} */
function countOf(given) {
  const count = Number(given) || 0;
  if (count >= 0) return count;
  throw outOfRange('number', '>= 0', count);
}

async function* dropping(stream, count, signal) {
  let left = count;
  stopIfAborted(signal);
  for await (const chunk of stream) {
    stopIfAborted(signal);
    if (left-- <= 0) yield chunk;
  }
}

async function* taking(stream, count, signal) {
  let left = count;
  stopIfAborted(signal);
  for await (const chunk of stream) {
    stopIfAborted(signal);
    if (left-- > 0) yield chunk;
    if (left <= 0) return;
  }
}

async function some(stream, test, options) {
  for await (const chunk of filter(stream, test, options)) return void chunk, true;
  return false;
}

/** Each takes the stream first. */
const OPERATORS = {
  map: (stream, transform, options) => from(map(stream, transform, options)),
  filter: (stream, test, options) => from(filter(stream, test, options)),
  flatMap: (stream, transform, options) => from(flatten(map(stream, transform, options))),
  drop: (stream, count, options) => from(dropping(stream, countOf(count), signalOf(options))),
  take: (stream, count, options) => from(taking(stream, countOf(count), signalOf(options))),
  some,
  async every(stream, test, options) {
    needFunction(test, 'fn');
    return !(await some(stream, async (...values) => !(await test(...values)), options));
  },
  async find(stream, test, options) {
    for await (const chunk of filter(stream, test, options)) return chunk;
    return undefined;
  },
  async forEach(stream, visit, options) {
    needFunction(visit, 'fn');
    const visitOnly = async (chunk, context) => {
      await visit(chunk, context);
      return SKIP;
    };
    for await (const none of map(stream, visitOnly, options)) void none;
  },
  async toArray(stream, options) {
    const [signal, chunks] = [signalOf(options), []];
    for await (const chunk of stream) {
      if (signal?.aborted) throw faults.aborted(signal);
      chunks.push(chunk);
    }
    return chunks;
  },
  async reduce(stream, combine, ...rest) {
    needFunction(combine, 'reducer');
    const [signal, controller] = [signalOf(rest[1]), new (require('abort').AbortController)()];
    let [hasTotal, total] = [rest.length > 0, rest[0]];
    if (signal?.aborted) {
      const error = faults.aborted(signal);
      stream.once('error', ignore);
      await require('stream/promises').api.finished(stream.destroy(error));
      throw error;
    }
    const unhook = signal && onAbort(signal, () => controller.abort());
    try {
      for await (const chunk of stream) {
        stopIfAborted(signal);
        total = hasTotal ? await combine(total, chunk, { signal: controller.signal }) : chunk;
        hasTotal = true;
      }
    } finally {
      unhook?.();
      controller.abort();
    }
    if (hasTotal) return total;
    throw coded(TypeError, 'ERR_MISSING_ARGS', 'Reduce of an empty stream requires an initial value');
  },
  compose(stream, next, options) {
    const signal = signalOf(options);
    const composed = require('stream/compose').compose(stream, next);
    if (signal) require('stream/finished').addAbortSignal(signal, composed);
    return VERSION >= 24 ? composed : from(composed);
  },
};

module.exports = { OPERATORS };
