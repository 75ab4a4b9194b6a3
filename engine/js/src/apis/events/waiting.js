// Waiting for events with promises: `events.once`, `events.on` and `events.addAbortListener`.
'use strict';
const host = require('host');
const { abortError, needFunction, wrongType } = require('errors');
const { Queue } = require('events/queue');
const { needInteger, needType } = require('util/checks');

/** @param {unknown} signal @param {string} [name] */
function checkSignal(signal, name = 'options.signal') {
  if (signal !== undefined && (typeof signal !== 'object' || !signal || !('aborted' in signal)))
    throw wrongType(name, 'an instance of AbortSignal', signal);
}

/** @param {any} options @returns {object} the same, once it is known to be an object with a fit `signal` or none */
function checkOptions(options = {}) {
  checkSignal(needType(options, 'options', 'object').signal);
  return options;
}

/**
 * Calls `listener` once when the signal aborts, or in a microtask if it has.
 * @param {AbortSignal} signal @param {Function} listener @returns {() => void} what undoes that
 */
function onAbort(signal, listener) {
  if (signal.aborted) host.queueMicrotask(() => listener());
  else signal.addEventListener('abort', listener, { once: true });
  return () => signal.removeEventListener('abort', listener);
}

/** @param {AbortSignal} signal @param {Function} listener @returns {Disposable} */
function addAbortListener(signal, listener) {
  checkSignal(signal ?? null, 'signal');
  return { __proto__: null, [Symbol.dispose]: onAbort(signal, needFunction(listener, 'listener')) };
}

/** The listeners of one wait, on an emitter or an event target, which all stop together. */
class Subscriptions {
  #undo = [];

  /** @param {any} source @param {string} type @param {Function} listener @param {'on' | 'once'} [method] */
  add(source, type, listener, method = 'on') {
    if (typeof source?.on === 'function') {
      source[method](type, listener);
      this.#undo.push(() => source.removeListener(type, listener));
    } else if (typeof source?.addEventListener === 'function') {
      source.addEventListener(type, listener);
      this.#undo.push(() => source.removeEventListener(type, listener));
    } else {
      throw wrongType('emitter', 'an instance of EventEmitter', source);
    }
  }

  /** @param {AbortSignal | undefined} signal @param {(error: Error) => void} fail */
  addSignal(signal, fail) {
    if (signal) this.#undo.push(onAbort(signal, () => fail(abortError(signal))));
  }

  stop() {
    for (const undo of this.#undo.splice(0)) undo();
  }
}

/** Only an emitter's `error` event means failure. */
const canFail = (source, type) => type !== 'error' && typeof source.on === 'function';

/** An async function as in Node, where adopting the promise shows as two more hops. @returns {Promise<unknown[]>} */
async function once(source, type, options) {
  const { signal } = checkOptions(options);
  if (signal?.aborted) throw abortError(signal);
  return new Promise((resolve, reject) => {
    const listening = new Subscriptions();
    const settle = (how, result) => {
      listening.stop();
      how(result);
    };
    const fail = (error) => settle(reject, error);
    listening.add(source, type, (...values) => settle(resolve, values), 'once');
    if (canFail(source, type)) listening.add(source, 'error', fail, 'once');
    listening.addSignal(signal, fail);
  });
}

/**
 * `events.on`. The source is paused while more events are unread than the high-water mark allows.
 * @param {any} source @param {string} type @param {object} [options]
 * @param {(values: unknown[]) => unknown} [pick] what to give for an event's arguments
 * @returns {AsyncIterableIterator<unknown>}
 */
function iterate(source, type, options, pick = (values) => values) {
  const { signal, close = [], ...marks } = checkOptions(options);
  if (signal?.aborted) throw abortError(signal);
  const most = marks.highWaterMark ?? marks.highWatermark ?? Number.MAX_SAFE_INTEGER;
  const least = marks.lowWaterMark ?? marks.lowWatermark ?? 1;
  needInteger(most, 'options.highWaterMark', 1);
  needInteger(least, 'options.lowWaterMark', 1);
  const [unread, readers, listening] = [new Queue(), new Queue(), new Subscriptions()];
  let [failure, isOver, isPaused] = [undefined, false, false];

  const finish = () => {
    listening.stop();
    isOver = true;
    if (host.settings.stream_version >= 24) isPaused = false;
    for (const reader of readers.takeAll()) reader.resolve({ value: undefined, done: true });
    return Promise.resolve({ value: undefined, done: true });
  };
  const fail = (error) => {
    if (readers.length) readers.shift().reject(error);
    else failure = error;
    finish();
  };
  listening.add(source, type, (...values) => {
    if (readers.length) return readers.shift().resolve({ value: pick(values), done: false });
    if (!isPaused && unread.length >= most) {
      isPaused = true;
      source.pause();
    }
    return unread.push(pick(values));
  });
  if (canFail(source, type)) listening.add(source, 'error', fail);
  for (const ending of close) listening.add(source, ending, finish);
  listening.addSignal(signal, fail);

  return {
    __proto__: Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}).prototype),
    next() {
      if (unread.length) {
        const value = unread.shift();
        if (isPaused && unread.length < least) {
          source.resume();
          isPaused = false;
        }
        return Promise.resolve({ value, done: false });
      }
      const failed = failure;
      failure = undefined;
      if (failed) return Promise.reject(failed);
      return isOver ? finish() : new Promise((resolve, reject) => readers.push({ resolve, reject }));
    },
    return: finish,
    throw(error) {
      if (!(error instanceof Error)) throw wrongType('EventEmitter.AsyncIterator', 'an instance of Error', error);
      fail(error);
    },
  };
}

module.exports = { once, iterate, onAbort, addAbortListener, checkOptions, checkSignal };
