// The methods of an outgoing message that set and read its fields.
'use strict';
const { coded, wrongType } = require('errors');
const { validateHeaderName, validateHeaderValue, refuseUnsendable, pairsOf } = require('http/fields');
const { linesOf } = require('http/head');

/** Holds a message's `Sending`. */
const SENDING = Symbol('sending');

/** @param {{_header: ?string}} message @param {string} verb */
function refuseIfSent(message, verb) {
  if (!message._header) return;
  throw coded(Error, 'ERR_HTTP_HEADERS_SENT', `Cannot ${verb} headers after they are sent to the client`);
}

/** @param {unknown} name @returns {string} */
function keyOf(name) {
  if (typeof name !== 'string') throw wrongType('name', 'of type string', name);
  return name.toLowerCase();
}

/** @param {any} message @returns {[string, [string, unknown]][]} */
const entriesOf = (message) => [...(message[SENDING].fields ?? [])];

const FIELD_METHODS = {
  setHeader(name, value) {
    refuseIfSent(this, 'set');
    validateHeaderName(name);
    validateHeaderValue(name, value);
    (this[SENDING].fields ??= new Map()).set(name.toLowerCase(), [name, value]);
    return this;
  },

  setHeaders(fields) {
    refuseIfSent(this, 'set');
    if (Array.isArray(fields) || typeof fields?.keys !== 'function' || typeof fields.get !== 'function') {
      throw wrongType('headers', 'an instance of Headers or Map', fields);
    }
    const cookies = [];
    for (const [name, value] of fields) {
      if (name === 'set-cookie') cookies.push(value);
      else this.setHeader(name, value);
    }
    return cookies.length > 0 ? this.setHeader('set-cookie', cookies.flat()) : this;
  },

  appendHeader(name, value) {
    refuseIfSent(this, 'append');
    validateHeaderName(name);
    validateHeaderValue(name, value);
    const field = this[SENDING].fields?.get(name.toLowerCase());
    if (!field) return this.setHeader(name, value);
    field[1] = [field[1], value].flat();
    return this;
  },

  removeHeader(name) {
    const key = keyOf(name);
    refuseIfSent(this, 'remove');
    if (key === 'date') this.sendDate = false;
    this[SENDING].removed.add(key);
    this[SENDING].fields?.delete(key);
  },

  getHeader(name) {
    const key = keyOf(name);
    return this[SENDING].fields?.get(key)?.[1];
  },

  hasHeader(name) {
    const key = keyOf(name);
    return Boolean(this[SENDING].fields?.has(key));
  },

  getHeaderNames() {
    return entriesOf(this).map(([key]) => key);
  },

  getRawHeaderNames() {
    return entriesOf(this).map(([, [name]]) => name);
  },

  getHeaders() {
    return Object.setPrototypeOf(Object.fromEntries(entriesOf(this).map(([key, [, value]]) => [key, value])), null);
  },

  addTrailers(fields) {
    if (fields == null) throw new TypeError('Cannot convert undefined or null to object');
    const lines = pairsOf(fields).flatMap(([name, values]) => {
      validateHeaderName(name, 'Trailer name');
      refuseUnsendable(values, 'trailer content', name);
      return linesOf(this[SENDING], name.toLowerCase(), values).map((value) => `${name}: ${value}\r\n`);
    });
    this[SENDING].trailer = lines.join('');
  },
};

/** @param {unknown} names @returns {Set<string> | undefined} the option `uniqueHeaders`, for `Sending` */
const uniqueOf = (names) => (Array.isArray(names) ? new Set(names.map((name) => name.toLowerCase())) : undefined);

module.exports = { FIELD_METHODS, SENDING, refuseIfSent, uniqueOf };
