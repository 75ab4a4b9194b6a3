// `EventEmitter`. Packages look into `_events`, so it has Node's shape: by type, one listener or an array of several.
'use strict';
const host = require('host');
const { needFunction, coded } = require('errors');

const CAPTURES = Symbol('kCapture');
const captureRejectionSymbol = Symbol.for('nodejs.rejection');
const errorMonitor = Symbol('events.errorMonitor');
const show = (value, options) => require('inspect').inspect(value, options);
let defaultLimit = 10;

/** A function and no class, since older code calls it on `this`. @param {{captureRejections?: boolean}} [options] */
function EventEmitter(options) {
  EventEmitter.init.call(this, options);
}

/** @param {{captureRejections?: boolean}} [options] */
EventEmitter.init = function (options) {
  // A table that comes from a prototype would be shared by all its heirs.
  if (!this._events || this._events === Object.getPrototypeOf(this)._events) forgetAll(this);
  this._maxListeners ||= undefined;
  const asked = options?.captureRejections;
  this[CAPTURES] = asked ? needSwitch(asked, 'options.captureRejections') : EventEmitter.prototype[CAPTURES];
};

const needSwitch = (value, name) => require('util/checks').needType(value, name, 'boolean');

/** @param {unknown} value @param {string} name @returns {number} */
function needLimit(value, name) {
  const { needType, outOfRange } = require('util/checks');
  if (needType(value, name, 'number') >= 0) return value;
  throw outOfRange(name, '>= 0', value);
}

/** @param {EventEmitter} emitter */
function forgetAll(emitter) {
  emitter._events = Object.create(null);
  emitter._eventsCount = 0;
}

/** A copy. @returns {Function[]} */
function listOf(emitter, type) {
  const entry = emitter._events?.[type];
  return typeof entry === 'function' ? [entry] : (entry?.slice() ?? []);
}

/** What the user gave, if `once` has wrapped it. @param {Function} listener */
const unwrap = (listener) => (typeof listener.listener === 'function' ? listener.listener : listener);

/** @param {EventEmitter} emitter @param {string | symbol} type @param {Function} listener @param {boolean} isFirst */
function add(emitter, type, listener, isFirst) {
  needFunction(listener, 'listener');
  if (!emitter._events) forgetAll(emitter);
  if (emitter._events.newListener) emitter.emit('newListener', type, listener.listener ?? listener);
  const table = emitter._events;
  if (table[type] === undefined) {
    table[type] = listener;
    emitter._eventsCount += 1;
    return emitter;
  }
  const list = typeof table[type] === 'function' ? (table[type] = [table[type]]) : table[type];
  if (isFirst) list.unshift(listener);
  else list.push(listener);
  const limit = emitter._maxListeners ?? defaultLimit;
  if (limit > 0 && list.length > limit && !list.warned) warnOfLeak(emitter, type, list, limit);
  return emitter;
}

/** @param {EventEmitter} emitter @param {string | symbol} type @param {Function[]} list @param {number} limit */
function warnOfLeak(emitter, type, list, limit) {
  list.warned = true;
  const warning = new Error(
    `Possible EventEmitter memory leak detected. ${list.length} ${String(type)} listeners added to ` +
      `${show(emitter, { depth: -1 })}. MaxListeners is ${limit}. Use emitter.setMaxListeners() to increase limit`,
  );
  Object.assign(warning, { name: 'MaxListenersExceededWarning', emitter, type, count: list.length });
  globalThis.process.emitWarning(warning);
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
  wrapper.listener = needFunction(listener, 'listener');
  return wrapper;
}

/** What an `error` event without a listener throws. @param {unknown} value @returns {Error} */
function unhandled(value) {
  if (value instanceof Error) return value;
  let shown;
  try {
    shown = show(value);
  } catch {
    shown = value;
  }
  return Object.assign(coded(Error, 'ERR_UNHANDLED_ERROR', `Unhandled error. (${shown})`), { context: value });
}

/** @param {EventEmitter} emitter @param {Function} listener @param {string | symbol} type @param {unknown[]} values */
function call(emitter, listener, type, values) {
  const result = host.callListener(listener.listener ?? listener, listener, emitter, ...values);
  if (result != null && emitter[CAPTURES]) captureRejection(emitter, result, [type, ...values]);
}

/** @param {EventEmitter} emitter @param {any} result what a listener returned @param {unknown[]} event */
function captureRejection(emitter, result, event) {
  try {
    const { then } = result;
    if (typeof then !== 'function') return;
    then.call(result, undefined, (error) => host.nextTick(emitRejection, emitter, error, event));
  } catch (error) {
    emitter.emit('error', error);
  }
}

/** @param {EventEmitter} emitter @param {unknown} error @param {unknown[]} event */
function emitRejection(emitter, error, event) {
  if (typeof emitter[captureRejectionSymbol] === 'function') return emitter[captureRejectionSymbol](error, ...event);
  // A rejection of the `error` listener itself is not captured.
  const captured = emitter[CAPTURES];
  emitter[CAPTURES] = false;
  try {
    return emitter.emit('error', error);
  } finally {
    emitter[CAPTURES] = captured;
  }
}

Object.defineProperty(EventEmitter.prototype, CAPTURES, { value: false, writable: true });
Object.assign(EventEmitter.prototype, {
  _events: undefined,
  _eventsCount: 0,
  _maxListeners: undefined,
  setMaxListeners(limit) {
    this._maxListeners = needLimit(limit, 'setMaxListeners');
    return this;
  },
  getMaxListeners() { return this._maxListeners ?? defaultLimit; },
  emit(type, ...values) {
    if (type === 'error') {
      if (this._events?.[errorMonitor]) this.emit(errorMonitor, ...values);
      if (!this._events?.error) throw unhandled(values[0]);
    }
    const entry = this._events?.[type];
    if (typeof entry === 'function') call(this, entry, type, values);
    else if (entry) for (const listener of entry.slice()) call(this, listener, type, values);
    return entry !== undefined;
  },
  addListener(type, listener) { return add(this, type, listener, false); },
  prependListener(type, listener) { return add(this, type, listener, true); },
  once(type, listener) {
    this.on(type, onlyOnce(this, type, listener));
    return this;
  },
  prependOnceListener(type, listener) {
    this.prependListener(type, onlyOnce(this, type, listener));
    return this;
  },
  removeListener(type, listener) {
    needFunction(listener, 'listener');
    const table = this._events;
    const list = typeof table?.[type] === 'function' ? [table[type]] : (table?.[type] ?? []);
    const at = list.findLastIndex((known) => known === listener || known.listener === listener);
    if (at < 0) return this;
    const [removed] = list.splice(at, 1);
    if (list.length === 1) table[type] = list[0];
    if (list.length === 0 && delete table[type]) this._eventsCount -= 1;
    if (table.removeListener) this.emit('removeListener', type, list.length ? listener : unwrap(removed));
    return this;
  },
  removeAllListeners(...types) {
    if (!this._events) return this;
    if (types.length === 0) {
      // Those who listen for removals hear of all the others first.
      const names = this._events.removeListener ? Reflect.ownKeys(this._events) : [];
      for (const type of names) if (type !== 'removeListener') this.removeAllListeners(type);
      if (names.length) this.removeAllListeners('removeListener');
      forgetAll(this);
    } else if (this._events.removeListener) {
      for (const listener of listOf(this, types[0]).reverse()) this.removeListener(types[0], listener);
    } else if (this._events[types[0]] && delete this._events[types[0]]) {
      this._eventsCount -= 1;
    }
    return this;
  },
  listeners(type) { return listOf(this, type).map(unwrap); },
  rawListeners(type) { return listOf(this, type); },
  listenerCount(type, listener) {
    if (listener != null)
      return listOf(this, type).filter((known) => [known, known.listener].includes(listener)).length;
    const entry = this._events?.[type];
    return typeof entry === 'function' ? 1 : (entry?.length ?? 0);
  },
  eventNames() { return Reflect.ownKeys(this._events ?? {}).filter((type) => this._events[type] !== undefined); },
});
EventEmitter.prototype.on = EventEmitter.prototype.addListener;
EventEmitter.prototype.off = EventEmitter.prototype.removeListener;

Object.assign(EventEmitter, { EventEmitter, usingDomains: false, captureRejectionSymbol, errorMonitor });
Object.defineProperties(EventEmitter, {
  captureRejections: {
    get: () => EventEmitter.prototype[CAPTURES],
    set(value) { EventEmitter.prototype[CAPTURES] = needSwitch(value, 'EventEmitter.captureRejections'); },
    enumerable: true,
  },
  defaultMaxListeners: {
    get: () => defaultLimit,
    set(value) { defaultLimit = needLimit(value, 'defaultMaxListeners'); },
    enumerable: true,
  },
});

module.exports = { EventEmitter, needLimit };
