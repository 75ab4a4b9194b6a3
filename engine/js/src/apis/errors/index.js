// The errors that APIs throw, and what is not modelled.
//
//   unmodelled(name)            throws a catchable error that names it, and leaves the finding `not-modelled`.
//                               If nothing catches it, the run exits with 2. For bad input, `host.refuse` ends the run.
//   standIn(what)               leaves the finding `stand-in`; `what` is its sentence. Cheap when repeated.
//   complete(owner, api, list)  gives `api` what the real one has and it lacks, so that a probe sees the real host
//                               and only use fails. Node's modules and the global object get this by themselves.
//   completeLazily(owner, api)  the same through its prototype, at no cost until a member is missed.
//
// `list` defaults to `owner`'s in names/node.js or names/chromium.js. An owner there is `globalThis`, a module such as
// `fs/promises`, or a path such as `process.stdout` or `Intl`. A list is words, each a member and its kind:
//   watch()  a function or class    constants{}  an object    sep="/"  a JSON value, without spaces; or sep=undefined
//   offsetWidth  a value that only the real host knows, so that reading it is use
// Node's versions may follow: glob()@22 from 22 on, @-20 up to 20, @20-22. With no list, any missed read is use.
'use strict';
const host = require('host');

const noted = new Set();

/** @param {string} what */
function standIn(what) {
  if (noted.has(what)) return;
  noted.add(what);
  host.noteStandIn(what);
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

/** @param {unknown} value @returns {string} */
function described(value) {
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object' && value?.constructor?.name) return `an instance of ${value.constructor.name}`;
  const brief = typeof value === 'string' && value.length > 28 ? `${value.slice(0, 25)}...` : value;
  const shown = require('inspect').inspect(brief, { depth: -1 });
  return value == null || typeof value === 'object' ? shown : `type ${typeof value} (${shown})`;
}

/** @param {string} name @param {string} wanted @param {unknown} value @returns {TypeError} */
function wrongType(name, wanted, value) {
  const received = described(value);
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

/** Most short scripts miss nothing, and so never load that part. @param {string} name @returns {Function} */
const later = (name) => (...values) => require('errors/declare')[name](...values);

module.exports = {
  unmodelled: later('unmodelled'),
  standIn,
  complete: later('complete'),
  completeLazily: later('completeLazily'),
  declareOne: later('declareOne'),
  isListed: later('isListed'),
  modules: later('modules'),
  listOf: later('listOf'),
  kindsIn: later('kindsIn'),
  refuseMembers: later('complete'),
  coded,
  wrongType,
  needFunction,
  compileHandler,
  abortError,
};
