// `node:timers` and `node:timers/promises`, which share the queues of the callback timers.
'use strict';
const host = require('host');
const { setImmediate, clearImmediate } = require('node/immediate');
const { abortError } = require('errors');

/** @typedef {{signal?: AbortSignal, ref?: boolean}} Options */

/** @param {(resolve: Function) => {unref: Function}} start @param {Function} clear @param {Options} options */
function promised(start, clear, { signal, ref = true } = {}) {
  if (signal?.aborted) return Promise.reject(abortError(signal));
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
async function* ticks(delay, value, { signal, ref = true } = {}) {
  if (signal?.aborted) throw abortError(signal);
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

const promises = {
  setTimeout: (delay, value, options) => promised((resolve) => host.setTimeout(resolve, delay, value), host.clearTimeout, options),
  setImmediate: (value, options) => promised((resolve) => setImmediate(resolve, value), clearImmediate, options),
  setInterval: ticks,
  scheduler: {
    wait: (delay, options) => promises.setTimeout(delay, undefined, options),
    yield: () => promises.setImmediate(),
  },
};
const { setTimeout, setInterval, clearTimeout, clearInterval } = host;

module.exports = { api: { setTimeout, setInterval, clearTimeout, clearInterval, setImmediate, clearImmediate, promises } };
