// `URLSearchParams` (URL Standard).
'use strict';
const { coded } = require('errors');
const { asInterface, needArguments, needType, wrongThis } = require('util/checks');
const { percentDecode, percentEncode } = require('url/percent');

const SHOW = Symbol.for('nodejs.util.inspect.custom');

/** @typedef {{pairs: [string, string][], onChange?: (query: string) => void}} Query */
/** @type {WeakMap<URLSearchParams, Query>} */
const queries = new WeakMap();

/** Web IDL's `USVString`. @param {unknown} value @returns {string} */
function scalars(value) {
  if (typeof value === 'symbol') throw new TypeError('Cannot convert a Symbol value to a string');
  return `${value}`.toWellFormed();
}

/** @param {string} text @returns {[string, string][]} */
function parse(text) {
  const split = (field) => /^([^=]*)=?([^]*)$/.exec(field.replaceAll('+', ' ')).slice(1).map(percentDecode);
  return text.replace(/^\?/, '').split('&').filter(Boolean).map(split);
}

/** @param {[string, string][]} pairs @returns {string} */
const serialize = (pairs) =>
  pairs.map((pair) => pair.map((text) => percentEncode(text, /[^\w*. -]+/g)).join('=')).join('&').replaceAll(' ', '+');

/** @param {any} source @returns {[string, string][]} */
function pairsOf(source) {
  if (source !== Object(source)) return source == null ? [] : parse(scalars(source));
  if (source[Symbol.iterator] == null) {
    const keys = Reflect.ownKeys(source).filter((key) => Object.prototype.propertyIsEnumerable.call(source, key));
    return [...new Map(keys.map((key) => [scalars(key), scalars(source[key])]))];
  }
  if (typeof source[Symbol.iterator] !== 'function')
    throw coded(TypeError, 'ERR_ARG_NOT_ITERABLE', 'Query pairs must be iterable');
  return Array.from(source, (item) => {
    const pair = item === Object(item) && typeof item[Symbol.iterator] === 'function' ? [...item] : [];
    if (pair.length === 2) return pair.map(scalars);
    throw coded(TypeError, 'ERR_INVALID_TUPLE', 'Each query pair must be an iterable [name, value] tuple');
  });
}

/** @param {unknown} params @param {ArrayLike<unknown>} [given] @param {string[]} names those needed @returns {Query} */
function queryOf(params, given = [], ...names) {
  if (!queries.has(params)) throw wrongThis('URLSearchParams');
  needArguments(given, ...names);
  return queries.get(params);
}

/** @param {Query} query @param {[string, string][]} pairs */
function update(query, pairs) {
  query.pairs = pairs;
  query.onChange?.(serialize(pairs));
}

/** @param {unknown} name @param {unknown} [value] @returns {(pair: [string, string]) => boolean} */
function matcher(name, value) {
  const wanted = [scalars(name), value === undefined ? value : scalars(value)];
  return (pair) => pair[0] === wanted[0] && (wanted[1] ?? pair[1]) === pair[1];
}

/** @param {string} title @param {string[]} items @param {number} width @returns {string} */
function braced(title, items, width) {
  const isLong = items.join(', ').length > width;
  return isLong ? `${title} {\n  ${items.join(',\n  ')} }` : `${title} { ${items.join(', ')} }`;
}

class Cursor {
  #query;
  #pick;
  #at = 0;

  /** @param {Query} query @param {(pair: [string, string]) => unknown} pick */
  constructor(query, pick) {
    [this.#query, this.#pick] = [query, pick];
  }

  next() {
    if (!(#at in Object(this))) throw wrongThis('URLSearchParamsIterator');
    const done = this.#at >= this.#query.pairs.length;
    return { value: done ? undefined : this.#pick(this.#query.pairs[this.#at++]), done };
  }

  [SHOW](depth, options, inspect) {
    const items = this.#query.pairs.slice(this.#at).map((pair) => inspect(this.#pick(pair), options));
    return braced('URLSearchParams Iterator', items, options.breakLength);
  }
}
Object.setPrototypeOf(Cursor.prototype, Iterator.prototype);
asInterface(Cursor, 'URLSearchParams Iterator');

class URLSearchParams {
  constructor(source = undefined) {
    queries.set(this, { pairs: pairsOf(source) });
  }

  get size() { return queryOf(this).pairs.length; }
  get(name) { return queryOf(this, arguments, 'name').pairs.find(matcher(name))?.[1] ?? null; }
  getAll(name) { return queryOf(this, arguments, 'name').pairs.filter(matcher(name)).map(([, value]) => value); }
  has(name, value = undefined) { return queryOf(this, arguments, 'name').pairs.some(matcher(name, value)); }
  entries() { return new Cursor(queryOf(this), (pair) => [...pair]); }
  keys() { return new Cursor(queryOf(this), ([name]) => name); }
  values() { return new Cursor(queryOf(this), ([, value]) => value); }
  toString() { return serialize(queryOf(this).pairs); }

  append(name, value) {
    const query = queryOf(this, arguments, 'name', 'value');
    query.pairs.push([scalars(name), scalars(value)]);
    update(query, query.pairs);
  }

  delete(name, value = undefined) {
    const [query, matches] = [queryOf(this, arguments, 'name'), matcher(name, value)];
    update(query, query.pairs.filter((pair) => !matches(pair)));
  }

  set(name, value) {
    const [query, made] = [queryOf(this, arguments, 'name', 'value'), [scalars(name), scalars(value)]];
    const first = query.pairs.findIndex(([known]) => known === made[0]);
    const others = query.pairs.filter(([known]) => known !== made[0]);
    update(query, others.toSpliced(first < 0 ? others.length : first, 0, made));
  }

  sort() {
    const query = queryOf(this);
    update(query, query.pairs.toSorted(([left], [right]) => (left < right ? -1 : Number(left > right))));
  }

  forEach(callback, receiver = undefined) {
    const pairs = new Cursor(queryOf(this), (pair) => pair);
    needType(callback, 'callback', 'function');
    for (const [name, value] of pairs) callback.call(receiver, value, name, this);
  }

  [SHOW](depth, options, inspect) {
    const items = queryOf(this).pairs.map((pair) => pair.map((text) => inspect(text, options)).join(' => '));
    if (depth < 0) return '[Object]';
    return items.length ? braced(this.constructor.name, items, options.breakLength) : `${this.constructor.name} {}`;
  }
}
asInterface(URLSearchParams);
const { prototype } = URLSearchParams;
Object.defineProperty(prototype, Symbol.iterator, { value: prototype.entries, writable: true, configurable: true });

/**
 * Has `params` show a URL's query, and report its own changes.
 * @param {URLSearchParams} params @param {string} search @param {(query: string) => void} onChange
 */
const attach = (params, search, onChange) => Object.assign(queries.get(params), { pairs: parse(search), onChange });

module.exports = { URLSearchParams, attach, scalars };
