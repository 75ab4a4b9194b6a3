// The errors that APIs throw, and the refusal of what is not modelled.
'use strict';
const host = require('host');

/** Reading these from an object asks for no API: the language and common idioms do it. */
const HARMLESS = new Set(['then', 'toJSON', 'default', '__esModule', 'inspect']);

/** Ends the run. @param {string} name @returns {never} */
function unmodelled(name) {
  return host.refuse(`\`${name}\` is not modelled; docs/javascript.md lists what is`);
}

/**
 * Makes reading any member that `api` lacks an error that names it.
 * @template {object} T @param {string} name @param {T} api @returns {T}
 */
function complete(name, api) {
  const get = (inherited, key, receiver) =>
    typeof key === 'symbol' || key in inherited || HARMLESS.has(key)
      ? Reflect.get(inherited, key, receiver)
      : unmodelled(`${name}.${key}`);
  return Object.setPrototypeOf(api, new Proxy(Object.create(Object.getPrototypeOf(api)), { get }));
}

/**
 * The same for an object that scripts add members to.
 * @param {string} name
 * @param {object} api
 * @param {string} members
 */
function refuseMembers(name, api, members) {
  for (const member of members.split(/\s+/)) {
    const refuse = () => unmodelled(`${name}.${member}`);
    Object.defineProperty(api, member, { get: refuse, set: refuse, configurable: true });
  }
}

/** @param {ErrorConstructor} Kind @param {string} code @param {string} message @returns {Error} */
function coded(Kind, code, message) {
  if (!host.isNode) return new Kind(message);
  const toString = function () {
    return `${this.name} [${code}]: ${this.message}`;
  };
  return Object.defineProperty(Object.assign(new Kind(message), { code }), 'toString', {
    value: toString,
    writable: true,
    configurable: true,
  });
}

/** @param {string} name @param {string} wanted @param {unknown} value @returns {TypeError} */
function wrongType(name, wanted, value) {
  const shown = require('inspect').inspect(value, { depth: -1 });
  const received = value == null ? shown : `type ${typeof value} (${shown})`;
  return coded(
    TypeError,
    'ERR_INVALID_ARG_TYPE',
    `The "${name}" ${name.includes('.') ? 'property' : 'argument'} must be ${wanted}. Received ${received}`,
  );
}

/** @param {unknown} value @param {string} [name] @returns {Function} */
function needFunction(value, name = 'callback') {
  if (typeof value === 'function') return value;
  throw wrongType(name, 'of type function', value);
}

/** A browser's timer also takes source. @param {unknown} source @returns {Function} */
function compileHandler(source) {
  const text = String(source);
  return () => (0, eval)(text);
}

/** What Node's own APIs reject with. @param {AbortSignal} signal @returns {Error} */
function abortError(signal) {
  class AbortError extends Error {}
  const error = new AbortError('The operation was aborted', { cause: signal.reason });
  return Object.assign(error, { code: 'ABORT_ERR', name: 'AbortError' });
}

module.exports = { unmodelled, complete, refuseMembers, coded, wrongType, needFunction, compileHandler, abortError };
