// `WeakRef` and `FinalizationRegistry` as in a run in which the collector never comes, which ECMAScript allows.
// QuickJS's own would let go of an object with its last reference, far sooner than V8 can.
'use strict';

/** @param {unknown} value @param {string} what */
function needWeak(value, what) {
  const isUnique = typeof value === 'symbol' ? Symbol.keyFor(value) === undefined : value === Object(value);
  if (!isUnique) throw new TypeError(`Invalid ${what}: ${String(value)}`);
}

class WeakRef {
  #target;

  /** @param {object} target */
  constructor(target) {
    needWeak(target, 'WeakRef constructor: target');
    this.#target = target;
  }

  deref() {
    return this.#target;
  }
}

class FinalizationRegistry {
  #tokens = new WeakSet();

  /** @param {Function} cleanup */
  constructor(cleanup) {
    if (typeof cleanup !== 'function') throw new TypeError('FinalizationRegistry: cleanup must be callable');
  }

  /** @param {object} target @param {unknown} held @param {object} [token] */
  register(target, held, token) {
    needWeak(target, 'FinalizationRegistry.prototype.register: target');
    if (target === held)
      throw new TypeError('FinalizationRegistry.prototype.register: target and holdings must not be same');
    if (token === undefined) return;
    needWeak(token, 'unregisterToken');
    this.#tokens.add(token);
  }

  /** @param {object} token @returns {boolean} */
  unregister(token) {
    needWeak(token, 'unregisterToken');
    return this.#tokens.delete(token);
  }
}

for (const Kind of [WeakRef, FinalizationRegistry]) {
  Object.defineProperty(Kind.prototype, Symbol.toStringTag, { value: Kind.name, configurable: true });
}

module.exports = { WeakRef, FinalizationRegistry };
