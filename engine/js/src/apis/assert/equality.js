// Deep equality, strict or loose, by the rules in the manual of `node:assert`.
'use strict';
const host = require('host');

const isObject = (value) => typeof value === 'object' && value !== null;
const isEnumerable = (value, key) => Object.prototype.propertyIsEnumerable.call(value, key);
const tagOf = (value) => Object.prototype.toString.call(value);

/** @param {object} value @returns {string} */
const kindOf = (value) => (host.classOf(value) === 'Proxy' ? kindOf(host.proxyParts(value)[0]) : host.classOf(value));

class Comparison {
  #isStrict;
  /** The pairs being compared. One that comes up within itself counts as equal. @type {Map<object, Set<object>>} */
  #open = new Map();

  /** @param {boolean} isStrict */
  constructor(isStrict) {
    this.#isStrict = isStrict;
  }

  /** @param {unknown} a @param {unknown} b @returns {boolean} */
  holds(a, b) {
    if (Object.is(a, b)) return true;
    if (!isObject(a) || !isObject(b)) return !this.#isStrict && !isObject(a) && !isObject(b) && a == b;
    if (tagOf(a) !== tagOf(b) || kindOf(a) !== kindOf(b)) return false;
    if (this.#isStrict && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false;
    const partners = this.#open.get(a) ?? new Set();
    if (partners.has(b)) return true;
    this.#open.set(a, partners.add(b));
    const holds = this.#contentsMatch(a, b) && this.#propertiesMatch(a, b);
    partners.delete(b);
    return holds;
  }

  /** What is no enumerable property. @param {any} a @param {any} b @returns {boolean} */
  #contentsMatch(a, b) {
    const [kind, fields] = [kindOf(a), (...keys) => keys.every((key) => this.holds(a[key], b[key]))];
    if (kind === 'Array') return a.length === b.length;
    if (kind === 'Map' || kind === 'Set') return a.size === b.size && this.#membersMatch(a, b);
    if (kind === 'RegExp') return fields('source', 'flags', 'lastIndex');
    if (a instanceof Error) return fields('name', 'message', 'cause', 'errors');
    if (tagOf(a) === '[object URL]') return fields('href');
    if (/^(Date|Number|String|Boolean|BigInt|Symbol)$/.test(kind)) return Object.is(a.valueOf(), b.valueOf());
    if (kind.startsWith('Float') && !this.#isStrict) return a.length === b.length && a.every((x, at) => x === b[at]);
    if (ArrayBuffer.isView(a) || kind.endsWith('ArrayBuffer'))
      return host.compareBytes(...[a, b].map(require('encoding').bytesIn)) === 0;
    return !(/^(WeakMap|WeakSet|Promise)$/.test(kind) && host.name >= 'node24');
  }

  /** In any order. @param {Map | Set} a @param {Map | Set} b @returns {boolean} */
  #membersMatch(a, b) {
    const unmatched = new Map(b.entries());
    for (const [key, item] of a.entries()) {
      const fits = (other) => this.holds(key, other) && this.holds(item, unmatched.get(other));
      const found = unmatched.has(key) && fits(key) ? [key] : unmatched.keys().filter(fits).take(1).toArray();
      if (!found.length) return false;
      unmatched.delete(found[0]);
    }
    return true;
  }

  /** @param {object} a @param {object} b @returns {boolean} */
  #propertiesMatch(a, b) {
    const [keys, others] = [a, b].map((value) => [
      ...Object.keys(value).slice(ArrayBuffer.isView(value) ? value.length : 0),
      ...(this.#isStrict ? Object.getOwnPropertySymbols(value).filter((key) => isEnumerable(value, key)) : []),
    ]);
    return keys.length === others.length && keys.every((key) => isEnumerable(b, key) && this.holds(a[key], b[key]));
  }
}

/** @param {unknown} a @param {unknown} b @param {boolean} [isStrict] @returns {boolean} */
const isDeepEqual = (a, b, isStrict = true) => new Comparison(isStrict).holds(a, b);

module.exports = { isDeepEqual };
