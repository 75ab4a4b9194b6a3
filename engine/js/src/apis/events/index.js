// `node:events`.
'use strict';
const host = require('host');
const { needFunction, abortError, coded, refuseMembers } = require('errors');

/**
 * A list is never changed in place, so `emit` keeps the one it began with.
 * @type {WeakMap<object, Map<string | symbol, Function[]>>}
 */
const tables = new WeakMap();

/** @param {object} emitter */
function tableOf(emitter) {
  if (!tables.has(emitter)) tables.set(emitter, new Map());
  return tables.get(emitter);
}

/** The emitters that turn a listener's rejection into an `error` event. */
const capturing = new WeakSet();
const captureRejectionSymbol = Symbol.for('nodejs.rejection');
const errorMonitor = Symbol('events.errorMonitor');

const listOf = (emitter, type) => tableOf(emitter).get(type) ?? [];

/** A function and no class, since older code calls it on `this`. @param {{captureRejections?: boolean}} [options] */
function EventEmitter(options) {
  if (options?.captureRejections) capturing.add(this);
}

/**
 * A rejection of the `error` listener itself is not captured.
 * @param {EventEmitter} emitter
 * @param {unknown} error
 * @param {unknown[]} event
 */
function emitRejection(emitter, error, event) {
  if (emitter[captureRejectionSymbol]) return emitter[captureRejectionSymbol](error, ...event);
  capturing.delete(emitter);
  try {
    return emitter.emit('error', error);
  } finally {
    capturing.add(emitter);
  }
}

/** @param {EventEmitter} emitter @param {string | symbol} type @param {Function} listener @param {boolean} first */
function add(emitter, type, listener, first) {
  needFunction(listener, 'listener');
  if (tableOf(emitter).has('newListener')) emitter.emit('newListener', type, listener.listener ?? listener);
  tableOf(emitter).set(type, first ? [listener, ...listOf(emitter, type)] : [...listOf(emitter, type), listener]);
  return emitter;
}

/** @param {EventEmitter} emitter @param {string | symbol} type @param {Function} listener @returns {Function} */
function onlyOnce(emitter, type, listener) {
  let hasFired = false;
  const wrapper = (...values) => {
    if (hasFired) return undefined;
    hasFired = true;
    emitter.removeListener(type, wrapper);
    return listener.apply(emitter, values);
  };
  return Object.assign(wrapper, { listener: needFunction(listener, 'listener') });
}

Object.assign(EventEmitter.prototype, {
  on(type, listener) { return add(this, type, listener, false); },
  prependListener(type, listener) { return add(this, type, listener, true); },
  once(type, listener) { return this.on(type, onlyOnce(this, type, listener)); },
  prependOnceListener(type, listener) { return this.prependListener(type, onlyOnce(this, type, listener)); },
  removeListener(type, listener) {
    const at = listOf(this, type).findLastIndex((known) => known === listener || known.listener === listener);
    if (at < 0) return this;
    const [removed, rest] = [listOf(this, type)[at], listOf(this, type).toSpliced(at, 1)];
    if (rest.length) tableOf(this).set(type, rest);
    else tableOf(this).delete(type);
    if (tableOf(this).has('removeListener')) this.emit('removeListener', type, removed.listener ?? removed);
    return this;
  },
  removeAllListeners(type) {
    for (const each of type === undefined ? this.eventNames() : [type]) {
      for (const listener of listOf(this, each).toReversed()) this.removeListener(each, listener);
    }
    return this;
  },
  emit(type, ...values) {
    const listeners = listOf(this, type);
    if (type === 'error' && tableOf(this).has(errorMonitor)) this.emit(errorMonitor, ...values);
    if (type === 'error' && !listeners.length) {
      throw values[0] instanceof Error
        ? values[0]
        : coded(Error, 'ERR_UNHANDLED_ERROR', `Unhandled error. (${require('inspect').inspect(values[0])})`);
    }
    for (const listener of listeners) {
      const result = host.callListener(listener.listener ?? listener, listener, this, ...values);
      if (result && capturing.has(this))
        result.then?.(undefined, (error) => host.nextTick(emitRejection, this, error, [type, ...values]));
    }
    return listeners.length > 0;
  },
  listeners(type) { return listOf(this, type).map((known) => known.listener ?? known); },
  rawListeners(type) { return [...listOf(this, type)]; },
  listenerCount(type) { return listOf(this, type).length; },
  eventNames() { return [...tableOf(this).keys()]; },
  // The limit only decides a warning on standard error.
  setMaxListeners(most) { return Object.assign(this, { _maxListeners: most }); },
  getMaxListeners() { return this._maxListeners ?? EventEmitter.defaultMaxListeners; },
});
EventEmitter.prototype.addListener = EventEmitter.prototype.on;
EventEmitter.prototype.off = EventEmitter.prototype.removeListener;

/**
 * Listens for `type`, errors and an abort, on an emitter or an event target.
 * @param {any} source
 * @param {string} type
 * @param {AbortSignal | undefined} signal
 * @param {Function} take
 * @param {Function} fail
 * @returns {() => void} what stops all three
 */
function subscribe(source, type, signal, take, fail) {
  const [on, off] = source.on ? ['on', 'off'] : ['addEventListener', 'removeEventListener'];
  const pairs = [[type, (...values) => take(values)], ...(source.on && type !== 'error' ? [['error', fail]] : [])];
  const abort = () => fail(abortError(signal));
  for (const pair of pairs) source[on](...pair);
  signal?.addEventListener('abort', abort);
  return () => {
    for (const pair of pairs) source[off](...pair);
    signal?.removeEventListener('abort', abort);
  };
}

/** An async function as in Node, where adopting the promise shows as two more hops. @returns {Promise<unknown[]>} */
async function once(source, type, { signal } = {}) {
  if (signal?.aborted) throw abortError(signal);
  return new Promise((resolve, reject) => {
    const then = (settle) => (result) => {
      stop();
      settle(result);
    };
    const stop = subscribe(source, type, signal, then(resolve), then(reject));
  });
}

/** @returns {AsyncIterableIterator<unknown[]>} */
function on(source, type, { signal } = {}) {
  if (signal?.aborted) throw abortError(signal);
  const [unread, readers] = [[], []];
  const done = { value: undefined, done: true };
  let [failure, isOver] = [undefined, false];
  const finish = () => {
    stop();
    isOver = true;
    for (const reader of readers.splice(0)) reader.resolve(done);
    return Promise.resolve(done);
  };
  const fail = (error) => {
    if (readers.length) readers.shift().reject(error);
    else failure = { error };
    finish();
  };
  const stop = subscribe(
    source,
    type,
    signal,
    (value) => (readers.length ? readers.shift().resolve({ value, done: false }) : unread.push(value)),
    fail,
  );
  const next = () => {
    if (unread.length) return Promise.resolve({ value: unread.shift(), done: false });
    const failed = failure;
    failure = undefined;
    if (failed) return Promise.reject(failed.error);
    return isOver ? Promise.resolve(done) : new Promise((resolve, reject) => readers.push({ resolve, reject }));
  };
  return { next, return: finish, [Symbol.asyncIterator]() { return this; } };
}

/** @param {EventEmitter | EventTarget} source @param {string} type @returns {Function[]} */
const getEventListeners = (source, type) =>
  source.listeners?.(type) ??
  require('event-target')
    .listenersOf(source, type)
    .map(({ callback }) => callback);
const listenerCount = (source, type) => getEventListeners(source, type).length;

Object.assign(EventEmitter, {
  EventEmitter,
  once,
  on,
  getEventListeners,
  listenerCount,
  errorMonitor,
  captureRejectionSymbol,
  defaultMaxListeners: 10,
});
refuseMembers(
  'events',
  EventEmitter,
  'captureRejections getMaxListeners setMaxListeners addAbortListener EventEmitterAsyncResource',
);

module.exports = { EventEmitter };
