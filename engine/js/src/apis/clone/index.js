// Structured cloning (HTML, "Safe passing of structured data"), which also measures what a message costs.
'use strict';
const host = require('host');

const ERRORS = { Error, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };
/** Marks a message port, which can only be transferred. */
const TRANSFERABLE = Symbol('transferable');

/** The method `(isTransferred)` by which a blob, a stream or a node gives its copy, or nothing if it has none. */
const CLONE = Symbol.for('loopsim.clone');

/** The tags of objects whose state is hidden. Node copies its events and their targets as plain objects. */
const OPAQUE = /^(URL|URLSearchParams|Headers|FormData|WeakRef|FinalizationRegistry|(Async)?Generator|\w+ Iterator)$/;
const OPAQUE_IN_BROWSER = /^(Abort(Controller|Signal)|EventTarget|\w*Event|Text(En|De)coder)$/;

const NONE = Object.freeze([]);

/** @param {string} what @returns {never} */
function refuse(what) {
  throw new DOMException(`${what} could not be cloned.`, 'DataCloneError');
}

class Copier {
  bytes = 0;
  values = 0;
  /** For another thread each error is a plain object, and is listed here. @type {object[]} */
  errors = [];
  #copies = new Map();
  #forAnotherThread;

  /** @param {Iterable<object>} transfer @param {boolean} forAnotherThread */
  constructor(transfer, forAnotherThread) {
    this.#forAnotherThread = forAnotherThread;
    for (const item of transfer) {
      if (item instanceof ArrayBuffer) this.#copies.set(item, item.slice(0));
      else if (item?.[CLONE]) this.#copies.set(item, this.#ownCopy(item, true));
      else if (!item?.[TRANSFERABLE]) refuse('A value in the transfer list');
      else if (forAnotherThread) require('errors').unmodelled('transferring a MessagePort to another thread');
      else this.#copies.set(item, item);
    }
  }

  /** @param {unknown} value @returns {unknown} */
  copy(value) {
    if (typeof value === 'symbol' || typeof value === 'function') refuse(String(value));
    if (typeof value === 'string') this.bytes += value.length;
    if (value !== Object(value)) return value;
    if (this.#copies.has(value)) return this.#copies.get(value);
    const copy = this.#shell(value);
    this.#copies.set(value, copy);
    const member = (item) => {
      this.values += 1;
      return this.copy(item);
    };
    if (copy instanceof Map) value.forEach((item, key) => copy.set(member(key), member(item)));
    else if (copy instanceof Set) value.forEach((item) => copy.add(member(item)));
    else if (value instanceof Error) {
      if ('cause' in value)
        Object.defineProperty(copy, 'cause', {
          value: member(value.cause),
          writable: true,
          configurable: true,
          enumerable: this.#forAnotherThread,
        });
    } else if (Array.isArray(copy) || Object.getPrototypeOf(copy) === Object.prototype) {
      for (const key of Object.keys(value)) copy[key] = member(value[key]);
    }
    return copy;
  }

  /** A copy without its members. @param {object} value @returns {object} */
  #shell(value) {
    if (Array.isArray(value)) return new Array(value.length);
    if (Object.getPrototypeOf(value) === Object.prototype) return {};
    if (value[CLONE]) return this.#ownCopy(value, false);
    if (value instanceof Map) return new Map();
    if (value instanceof Set) return new Set();
    if (value instanceof host.Date) return new host.Date(value.getTime());
    if (value instanceof RegExp) return new RegExp(value);
    if (value instanceof Error) return this.#error(value);
    if (value instanceof ArrayBuffer) {
      this.bytes += value.byteLength;
      return value.slice(0);
    }
    if (value[Symbol.toStringTag] === 'SharedArrayBuffer')
      return this.#forAnotherThread ? require('errors').unmodelled('sharing memory between threads') : value;
    if (ArrayBuffer.isView(value)) {
      return new globalThis[value[Symbol.toStringTag]](
        this.copy(value.buffer),
        value.byteOffset,
        value.length ?? value.byteLength,
      );
    }
    if ([Number, String, Boolean, BigInt].some((Box) => value instanceof Box)) return Object(value.valueOf());
    const tag = `${value[Symbol.toStringTag]}`;
    const isOpaque = value[TRANSFERABLE] || [host.Promise, WeakMap, WeakSet].some((Kind) => value instanceof Kind) ||
      OPAQUE.test(tag) || (!host.isNode && OPAQUE_IN_BROWSER.test(tag));
    return isOpaque ? refuse(`#<${value.constructor?.name || tag}>`) : {};
  }

  /** @param {object} value @param {boolean} isTransferred @returns {object} */
  #ownCopy(value, isTransferred) {
    const copy = value[CLONE](isTransferred) || refuse(`#<${value.constructor.name}>`);
    return this.#forAnotherThread
      ? require('errors').unmodelled(`sending a \`${value.constructor.name}\` to a thread`)
      : copy;
  }

  /** @param {Error} error @returns {object} */
  #error(error) {
    const { name, message, stack } = error;
    if (error instanceof DOMException && !this.#forAnotherThread) return new DOMException(message, name);
    const copy = { name, message, stack };
    if (!this.#forAnotherThread) return revive(copy);
    this.errors.push(copy);
    return copy;
  }
}

/**
 * Makes an error's plain fields an error again, in place.
 * @param {{name: string, message: string, stack: string}} fields
 */
function revive(fields) {
  Object.setPrototypeOf(fields, (ERRORS[fields.name] ?? Error).prototype);
  delete fields.name;
  for (const key of Object.keys(fields)) Object.defineProperty(fields, key, { enumerable: false });
  return fields;
}

/** @typedef {{data: unknown, errors: object[], ports: object[], bytes: number, values: number}} Packed */
/**
 * @param {unknown} value
 * @param {object[] | {transfer?: object[]}} [options]
 * @param {boolean} [forAnotherThread]
 * @returns {Packed}
 */
function pack(value, options, forAnotherThread = false) {
  if (options === undefined && (typeof value === 'number' || value == null))
    return { data: value, errors: NONE, ports: NONE, bytes: 0, values: 0 };
  const transfer = [...((Array.isArray(options) ? options : options?.transfer) ?? [])];
  const copier = new Copier(transfer, forAnotherThread);
  const data = copier.copy(value);
  for (const item of transfer) if (item instanceof ArrayBuffer) item.transfer(0);
  return {
    data,
    errors: copier.errors,
    ports: transfer.filter((item) => item[TRANSFERABLE]),
    bytes: copier.bytes,
    values: copier.values,
  };
}

/** @param {Packed} packed @returns {unknown} */
function unpack({ data, errors }) {
  errors.forEach(revive);
  return data;
}

/**
 * Posts a packed message, with what else the glue has to say.
 * @param {number} port
 * @param {Packed} packed
 * @param {string} [kind]
 */
function send(port, packed, kind = 'message') {
  packed.kind = kind;
  host.postToPort(port, packed, packed.bytes, packed.values);
}

/** @param {unknown} value @param {{transfer?: object[]}} [options] @returns {unknown} */
function structuredClone(value, options) {
  return pack(value, options).data;
}

module.exports = { structuredClone, pack, unpack, send, ERRORS, TRANSFERABLE };
