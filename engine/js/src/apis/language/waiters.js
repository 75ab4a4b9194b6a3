// QuickJS tells nobody of an `await` or a `then`, but both read the promise's `constructor`. So that becomes a
// getter that tells jobs.rs, while reflection goes on describing the plain value that it stands for.
'use strict';
const host = require('host');

const { prototype } = host.Promise;
const plain = () => ({ value: host.Promise, writable: true, enumerable: false, configurable: true });
const disguise = (descriptor) => (descriptor?.get === host.recordWaiter ? plain() : descriptor);

/** @param {object} owner @param {string} name @param {(result: any) => unknown} correct */
function correctResults(owner, name, correct) {
  owner[name] = new Proxy(owner[name], { apply: (...call) => correct(Reflect.apply(...call)) });
}

function watchWaiters() {
  const set = function (value) {
    Object.defineProperty(this, 'constructor', { value, writable: true, configurable: true });
  };
  Object.defineProperty(prototype, 'constructor', { get: host.recordWaiter, set, configurable: true });
  correctResults(Object, 'getOwnPropertyDescriptor', disguise);
  correctResults(Reflect, 'getOwnPropertyDescriptor', disguise);
  correctResults(Object, 'getOwnPropertyDescriptors', (all) =>
    all.constructor?.get === host.recordWaiter ? Object.assign(all, { constructor: plain() }) : all,
  );
  correctResults(Object.prototype, '__lookupGetter__', (get) => (get === host.recordWaiter ? undefined : get));
  correctResults(Object.prototype, '__lookupSetter__', (found) => (found === set ? undefined : found));
}

module.exports = { watchWaiters };
