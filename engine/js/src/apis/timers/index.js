// `node:timers` and `node:timers/promises`, which share the queues of the callback timers.
'use strict';
const host = require('host');
const { setImmediate, clearImmediate } = require('timers/immediate');
const { abortError, coded, wrongType } = require('errors');

/** @typedef {{signal?: AbortSignal, ref?: boolean}} Options */

/**
 * Why a timer cannot start. Node 18 takes any delay.
 * @param {Options} options
 * @param {unknown} [delay]
 * @returns {Error | undefined}
 */
function obstacle(options, delay) {
  if (delay !== undefined && typeof delay !== 'number' && host.settings.checks_promised_delay)
    return wrongType('delay', 'of type number', delay);
  if (typeof options !== 'object' || !options) return wrongType('options', 'of type object', options);
  const { signal, ref = true } = options;
  if (signal !== undefined && !('aborted' in Object(signal)))
    return wrongType('options.signal', 'an instance of AbortSignal', signal);
  if (typeof ref !== 'boolean') return wrongType('options.ref', 'of type boolean', ref);
  return signal?.aborted ? abortError(signal) : undefined;
}

/**
 * @param {(resolve: Function) => {unref: Function}} start
 * @param {Function} clear
 * @param {Options} options
 * @param {number} [delay]
 */
function promised(start, clear, options = {}, delay = undefined) {
  const error = obstacle(options, delay);
  if (error) return Promise.reject(error);
  const { signal, ref = true } = options;
  let cancel;
  const done = new Promise((resolve, reject) => {
    const timer = start(resolve);
    if (!ref) timer.unref();
    cancel = () => {
      clear(timer);
      reject(abortError(signal));
    };
    signal?.addEventListener('abort', cancel);
  });
  if (!signal) return done;
  // Node's `SafePromisePrototypeFinally` wraps the promise on both sides, which shows as hops.
  const wrap = (inner) => new Promise((resolve, reject) => inner.then(resolve, reject));
  return wrap(wrap(done).finally(() => signal.removeEventListener('abort', cancel)));
}

/** @param {number} delay @param {unknown} value @param {Options} options */
async function* ticks(delay, value, options = {}) {
  const error = obstacle(options, delay);
  if (error) throw error;
  const { signal, ref = true } = options;
  let [owed, wake] = [0, undefined];
  const interval = host.setInterval(() => {
    owed += 1;
    wake?.();
  }, delay);
  if (!ref) interval.unref();
  const cancel = () => {
    host.clearInterval(interval);
    wake?.(Promise.reject(abortError(signal)));
  };
  signal?.addEventListener('abort', cancel);
  try {
    while (!signal?.aborted) {
      if (owed === 0) await new Promise((resolve) => (wake = resolve));
      for (wake = undefined; owed > 0; owed -= 1) yield value;
    }
    throw abortError(signal);
  } finally {
    host.clearInterval(interval);
    signal?.removeEventListener('abort', cancel);
  }
}

class Scheduler {
  constructor() { throw coded(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor'); }
  wait(delay, options) { return promises.setTimeout(delay, undefined, options); }
  yield() { return promises.setImmediate(); }
}

const promises = {
  setTimeout: (delay, value, options) =>
    promised((resolve) => host.setTimeout(resolve, delay, value), host.clearTimeout, options, delay),
  setImmediate: (value, options) => promised((resolve) => setImmediate(resolve, value), clearImmediate, options),
  setInterval: ticks,
  scheduler: Object.create(Scheduler.prototype),
};
const { setTimeout, setInterval, clearTimeout, clearInterval } = host;

module.exports = {
  api: { setTimeout, setInterval, clearTimeout, clearInterval, setImmediate, clearImmediate, promises },
};
