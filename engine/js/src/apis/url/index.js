// `URL` (URL Standard). The parser and the setters are in mod.rs.
'use strict';
const host = require('host');
const { coded } = require('errors');
const { asInterface, needArguments } = require('util/checks');
const { URLSearchParams, attach, scalars } = require('url/search-params');

/** In the order that `host.parseUrl` gives them. */
const PARTS = 'href origin protocol username password host hostname port pathname search hash'.split(' ');
const SEARCH = PARTS.indexOf('search');
/** The source behind each `blob:` URL. @type {Map<string, object>} */
const blobs = new Map();
let blobsMade = 0;

/** @param {unknown} input @param {unknown} [base] @returns {string[] | undefined} */
const partsOf = (input, base) => host.parseUrl(scalars(input), base === undefined ? base : scalars(base));

/** @param {unknown} input @param {unknown} [base] @returns {string[]} */
function needParts(input, base) {
  const parts = partsOf(input, base);
  if (parts) return parts;
  if (!host.isNode) throw new TypeError("Failed to construct 'URL': Invalid URL");
  const error = Object.assign(coded(TypeError, 'ERR_INVALID_URL', 'Invalid URL'), { input: `${input}` });
  throw base === undefined ? error : Object.assign(error, { base: `${base}` });
}

class URL {
  #parts;
  #params;

  /** @param {string | URL} input @param {string | URL} [base] */
  constructor(input, base = undefined) {
    needArguments(arguments, 'url');
    this.#parts = needParts(input, base);
  }

  /** @param {string} name @param {string} value */
  #set(name, value) {
    this.#parts = name === 'href' ? needParts(value) : host.parseUrl(this.#parts[0], undefined, name, value);
  }

  #shareQuery() {
    attach(this.#params, this.#parts[SEARCH], (query) => this.#set('search', query));
  }

  static {
    PARTS.forEach((name, at) => {
      const { get, set } = Object.getOwnPropertyDescriptor({
        get [name]() { return this.#parts[at]; },
        set [name](value) {
          this.#set(name, scalars(value));
          if (this.#params && (name === 'href' || name === 'search')) this.#shareQuery();
        },
      }, name);
      Object.defineProperty(this.prototype, name, { get, ...(name !== 'origin' && { set }), configurable: true });
    });
  }

  get searchParams() {
    if (!this.#params) {
      this.#params = new URLSearchParams();
      this.#shareQuery();
    }
    return this.#params;
  }

  toString() { return this.#parts[0]; }
  toJSON() { return this.#parts[0]; }

  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    if (depth < 0) return this;
    const fields = PARTS.toSpliced(SEARCH + 1, 0, 'searchParams').map((name) => [name, this[name]]);
    return `${this.constructor.name} ${inspect(Object.fromEntries(fields), options)}`;
  }

  static canParse(input, base = undefined) {
    needArguments(arguments, 'url');
    return !!partsOf(input, base);
  }

  static parse(input, base = undefined) {
    needArguments(arguments, 'url');
    return partsOf(input, base) ? new URL(input, base) : null;
  }

  static createObjectURL(blob) {
    blobs.set(`blob:${++blobsMade}`, blob);
    return `blob:${blobsMade}`;
  }

  static revokeObjectURL(url) {
    blobs.delete(url);
  }
}
asInterface(URL);

module.exports = { URL, URLSearchParams, blobs };
