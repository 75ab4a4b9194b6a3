// The stores in force, as a map that is never changed. The host carries it to every task, tick and microtask.
'use strict';
const host = require('host');

/** @typedef {Map<object, unknown> | undefined} Stores */

/** @template T @param {Stores} stores @param {() => T} action @param {unknown} [self] @param {unknown[]} [values] */
function within(stores, action, self = undefined, values = []) {
  const outer = host.locals();
  if (!stores && !outer) return Reflect.apply(action, self, values);
  host.setLocals(stores);
  try {
    return Reflect.apply(action, self, values);
  } finally {
    host.setLocals(outer);
  }
}

/**
 * For a callback that something else schedules, such as a socket's or a port's: it runs with the stores of now.
 * @template {Function} T @param {T} callback @param {[Stores?]} kept those of another time @returns {T}
 */
function keepingStores(callback, ...kept) {
  const [stores] = kept.length ? kept : [host.locals()];
  return function (...values) {
    return within(stores, callback, this, values);
  };
}

/** What jobs.rs sends ahead of a promise's reaction. @returns {() => void} */
const makeScout = () => host.scoutHasArrived.bind(undefined, host.locals());

let isCarrying = false;

/** From here on, each wait for a promise keeps its stores. */
function startCarrying() {
  if (isCarrying) return;
  isCarrying = true;
  host.setLocals(host.locals());
  // `Promise.resolve` reads a promise's `constructor` as a waiter does, and a scout would count as its handler.
  const { Promise } = host;
  const isPlain = (value) => host.classOf(value) === 'Promise' && Object.getPrototypeOf(value) === Promise.prototype;
  Promise.resolve = new Proxy(Promise.resolve, {
    apply: (resolve, Kind, [value]) => (Kind === Promise && isPlain(value) ? value : resolve.call(Kind, value)),
  });
}

module.exports = { within, keepingStores, makeScout, startCarrying };
