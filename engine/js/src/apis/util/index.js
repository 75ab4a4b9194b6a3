// `node:util`.
'use strict';
const host = require('host');
const { needFunction } = require('errors');

const CUSTOM = Symbol.for('nodejs.util.promisify.custom');

/** @param {Function} original @returns {Function} */
function promisify(original) {
  needFunction(original, 'original');
  const timer = [host.setTimeout, require('timers/immediate').setImmediate].find((known) => known === original);
  if (timer) return require('timers').api.promises[timer.name];
  return (
    original[CUSTOM] ??
    function (...values) {
      return new Promise((resolve, reject) =>
        original.call(this, ...values, (error, result) => (error ? reject(error) : resolve(result))),
      );
    }
  );
}
promisify.custom = CUSTOM;

/** @param {Function} original @returns {Function} */
function callbackify(original) {
  return function (...values) {
    const callback = needFunction(values.pop(), 'last argument').bind(this);
    original.apply(this, values).then(
      (result) => host.nextTick(callback, null, result),
      (reason) => host.nextTick(callback, reason),
    );
  };
}

const api = {
  promisify,
  callbackify,
  inherits: (made, parent) => void Object.setPrototypeOf(made.prototype, parent.prototype),
  types: require('errors').complete('util.types', {
    isPromise: (value) => host.promiseState(value) !== undefined,
    isAsyncFunction: (value) => typeof value === 'function' && /^Async/.test(value[Symbol.toStringTag]),
  }),
  format: (...values) => require('inspect').format(...values),
  get inspect() { return require('inspect').inspect; },
  get isDeepStrictEqual() { return require('assert').isDeepEqual; },
  get TextEncoder() { return require('encoding').TextEncoder; },
  get TextDecoder() { return require('encoding').TextDecoder; },
};

module.exports = { api };
