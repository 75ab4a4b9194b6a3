// What all web streams share: promises, queues, strategies and errors.
'use strict';
const host = require('host');
const { coded, wrongType, needFunction } = require('errors');

const { Promise } = host;
const nothing = () => {};

/** @typedef {{promise: Promise<any>, resolve: Function, reject: Function, isPending: boolean}} Deferred */
/** @returns {Deferred} */
function defer() {
  const { promise, resolve, reject } = Promise.withResolvers();
  const deferred = { promise, isPending: true };
  deferred.resolve = (value) => void ((deferred.isPending = false), resolve(value));
  deferred.reject = (error) => void ((deferred.isPending = false), reject(error));
  return deferred;
}

/**
 * Rejects a promise such as `closed`, or a new one if it has settled. Nobody need be waiting for it.
 * @param {?Deferred} deferred @param {unknown} error @returns {Deferred}
 */
function rejectQuietly(deferred, error) {
  const rejected = deferred?.isPending ? deferred : defer();
  rejected.promise.catch(nothing);
  rejected.reject(error);
  return rejected;
}

/** Node's major version, by which the pace of its streams differs; `NaN` in a browser. */
const NODE = Number(host.name.slice('node'.length));
/** A new promise that follows `value`, two microtasks behind it. @param {unknown} value */
const following = (value) => new Promise((resolve) => resolve(value));
/** Chromium and Node 18 wait for a script's own promise, and later Nodes for one that follows it (recorded). */
const promiseOf = NODE >= 20 ? following : (value) => Promise.resolve(value);

/**
 * A method of a source, sink or transformer, as a function that gives a promise and never throws.
 * @param {object} owner @param {string} ownerName @param {string} name @returns {(...values: any[]) => Promise<any>}
 */
function algorithm(owner, ownerName, name) {
  const method = owner[name];
  if (method === undefined) return () => Promise.resolve();
  needFunction(method, `${ownerName}.${name}`);
  return (...values) => {
    try {
      return promiseOf(method.apply(owner, values));
    } catch (error) {
      return Promise.reject(error);
    }
  };
}

/** First in, first out, in constant time. */
class Line {
  #items = [];
  #head = 0;

  get length() { return this.#items.length - this.#head; }
  get first() { return this.#items[this.#head]; }
  push(item) { this.#items.push(item); }

  shift() {
    const item = this.#items[this.#head];
    this.#items[this.#head++] = undefined;
    if (this.#head * 2 >= this.#items.length) this.#items = this.takeAll();
    return item;
  }

  takeAll() {
    const items = this.#items.slice(this.#head);
    this.#items = [];
    this.#head = 0;
    return items;
  }
}

/** Streams, "Queue-with-sizes". */
class SizedLine {
  total = 0;
  #entries = new Line();

  get length() { return this.#entries.length; }
  get first() { return this.#entries.first.value; }

  /** @param {unknown} value @param {unknown} given its size */
  push(value, given) {
    const size = Number(given);
    if (!(size >= 0 && size < Infinity)) throw badValue(RangeError, 'size', size);
    this.#entries.push({ value, size });
    this.total += size;
  }

  shift() {
    const { value, size } = this.#entries.shift();
    this.total = Math.max(0, this.total - size);
    return value;
  }
}

/** @param {string} message @param {ErrorConstructor} [Kind] */
const badState = (message, Kind = TypeError) =>
  coded(Kind, 'ERR_INVALID_STATE', host.isNode ? `Invalid state: ${message}` : message);

/** @param {ErrorConstructor} Kind @param {string} name @param {unknown} value */
function badValue(Kind, name, value) {
  const message = `The ${name.includes('.') ? 'property' : 'argument'} '${name}' is invalid. Received `;
  return coded(Kind, 'ERR_INVALID_ARG_VALUE', message + (typeof value === 'string' ? `'${value}'` : String(value)));
}

/** @param {unknown} given @param {string} name @returns {Record<string, any>} */
function dictionary(given, name) {
  if (given != null && given !== Object(given)) throw wrongType(name, 'of type object', given);
  return given ?? {};
}

/** @typedef {{mark: number, size: (chunk: any) => number}} Strategy */
const one = () => 1;

/** @param {unknown} given @param {number} defaultMark @returns {Strategy} */
function strategyOf(given, defaultMark) {
  const { highWaterMark = defaultMark, size = one } = dictionary(given, 'strategy');
  needFunction(size, 'strategy.size');
  const mark = Number(highWaterMark);
  if (!(mark >= 0)) throw badValue(RangeError, 'strategy.highWaterMark', highWaterMark);
  return { mark, size: size === one ? one : (chunk) => size(chunk) };
}

module.exports = {
  Promise, nothing, one, defer, rejectQuietly, promiseOf, algorithm, Line, SizedLine, badState, badValue, dictionary,
  strategyOf, following, NODE,
};
