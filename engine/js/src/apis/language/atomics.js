// `Atomics` on the virtual clock. No memory is shared between threads, so nothing can end a wait early.
'use strict';
const host = require('host');
const { unmodelled } = require('errors');

const { Atomics } = host;

/** @param {Int32Array} cells @param {number} index @param {number} expected @param {number} [ms] @returns {string} */
function wait(cells, index, expected, ms = Infinity) {
  if (Object.prototype.toString.call(cells?.buffer) !== '[object SharedArrayBuffer]')
    throw new TypeError(`${Object.prototype.toString.call(cells)} is not a shared typed array.`);
  if (Atomics.load(cells, index) !== new cells.constructor([expected])[0]) return 'not-equal';
  if (!(ms < Infinity)) unmodelled('`Atomics.wait` without a timeout');
  host.work(Math.max(0, ms));
  return 'timed-out';
}

Atomics.wait = wait;
const waitAsync = () => unmodelled('Atomics.waitAsync');
Object.defineProperty(Atomics, 'waitAsync', { value: waitAsync, writable: true, configurable: true });

module.exports = { Atomics };
