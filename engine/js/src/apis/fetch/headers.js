// `Headers` (Fetch, "Headers class").
'use strict';

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
/** @type {WeakSet<Headers>} */
const immutable = new WeakSet();

/** @param {unknown} name @returns {string} */
function keyOf(name) {
  if (!TOKEN.test(`${name}`)) throw new TypeError(`Headers: "${name}" is an invalid header name.`);
  return `${name}`.toLowerCase();
}

/** @param {unknown} given @returns {string} */
function valueOf(given) {
  const value = `${given}`.replace(/^[ \t\r\n]+|[ \t\r\n]+$/g, '');
  if (/[\0\r\n\u0100-\uffff]/.test(value)) throw new TypeError(`Headers: "${value}" is an invalid header value.`);
  return value;
}

class Headers {
  /** By their names in lower case. @type {Map<string, string[]>} */
  #values = new Map();

  /** @param {HeadersInit} [given] */
  constructor(given = undefined) {
    if (given === undefined) return;
    if (given !== Object(given)) throw new TypeError('Headers takes an object, or pairs of a name and a value');
    for (const entry of given[Symbol.iterator] ? given : Object.entries(given)) {
      const pair = typeof entry === 'string' ? [] : [...entry];
      if (pair.length !== 2) throw new TypeError('Headers: expected a pair of a name and a value');
      this.append(...pair);
    }
  }

  get #changeable() {
    if (immutable.has(this)) throw new TypeError('immutable');
    return this.#values;
  }

  append(name, value) {
    const key = keyOf(name);
    this.#changeable.set(key, [...(this.#values.get(key) ?? []), valueOf(value)]);
  }

  set(name, value) { this.#changeable.set(keyOf(name), [valueOf(value)]); }
  delete(name) { this.#changeable.delete(keyOf(name)); }
  has(name) { return this.#values.has(keyOf(name)); }
  get(name) { return this.#values.get(keyOf(name))?.join(', ') ?? null; }
  getSetCookie() { return [...(this.#values.get('set-cookie') ?? [])]; }

  /** Sorted by name. Only cookies are not joined. @returns {[string, string][]} */
  get #pairs() {
    const pairsOf = (name) =>
      (name === 'set-cookie' ? this.getSetCookie() : [this.get(name)]).map((value) => [name, value]);
    return [...this.#values.keys()].sort().flatMap(pairsOf);
  }

  entries() { return this.#pairs.values(); }
  keys() { return this.#pairs.map(([name]) => name).values(); }
  values() { return this.#pairs.map(([, value]) => value).values(); }
  forEach(visit, self) { for (const [name, value] of this.#pairs) visit.call(self, value, name, this); }
  [Symbol.iterator]() { return this.entries(); }
  get [Symbol.toStringTag]() { return 'Headers'; }

  [Symbol.for('nodejs.util.inspect.custom')](_, options, inspect) {
    const joined = Object.fromEntries([...this.#values.keys()].map((key) => [key, this.get(key)]));
    return `Headers ${inspect(joined, options)}`;
  }
}

/** A copy that can be changed only if the original can. @param {Headers} headers @returns {Headers} */
const copyOfHeaders = (headers) => (immutable.has(headers) ? freeze(new Headers(headers)) : new Headers(headers));

/** @param {Headers} headers @returns {Headers} */
function freeze(headers) {
  immutable.add(headers);
  return headers;
}

module.exports = { Headers, TOKEN, freeze, copyOfHeaders };
