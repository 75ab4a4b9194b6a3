// `node:util`.
'use strict';
const host = require('host');
const { coded, needFunction } = require('errors');
const { MAJOR, needType, wrongValue } = require('util/checks');

const CUSTOM = Symbol.for('nodejs.util.promisify.custom');
const MOST_FRAMES = 200;
const warnedCodes = new Set();

/** @template {Function} T @param {T} wrapper @param {Function} original @returns {T} */
function likeOriginal(wrapper, original) {
  Object.setPrototypeOf(wrapper, Object.getPrototypeOf(original));
  return Object.defineProperties(wrapper, Object.getOwnPropertyDescriptors(original));
}

/** @param {Function} original @returns {Function} */
function promisify(original) {
  needFunction(original, 'original');
  const timer = [host.setTimeout, host.setImmediate].find((known) => known === original);
  const given = timer ? require('timers').api.promises[timer.name] : original[CUSTOM];
  const made = given
    ? needFunction(given, 'util.promisify.custom')
    : likeOriginal(function (...values) {
      return new Promise((resolve, reject) => {
        original.call(this, ...values, (error, result) => (error ? reject(error) : resolve(result)));
      });
    }, original);
  return Object.defineProperty(made, CUSTOM, { value: made, configurable: true });
}
promisify.custom = CUSTOM;

/** @param {Function} original @returns {Function} */
function callbackify(original) {
  needFunction(original, 'original');
  const falsy = (reason) =>
    Object.assign(coded(Error, 'ERR_FALSY_VALUE_REJECTION', 'Promise was rejected with falsy value'), { reason });
  const made = function (...values) {
    const callback = needFunction(values.pop(), 'last argument').bind(this);
    original.apply(this, values).then(
      (result) => host.nextTick(callback, null, result),
      (reason) => host.nextTick(callback, reason || falsy(reason)),
    );
  };
  const names = { name: { value: `${original.name}Callbackified` }, length: { value: original.length + 1 } };
  return Object.defineProperties(made, names);
}

/** @param {Function} made @param {Function} parent */
function inherits(made, parent) {
  if (made == null) needFunction(made, 'ctor');
  if (parent == null) needFunction(parent, 'superCtor');
  if (parent.prototype === undefined) needType(undefined, 'superCtor.prototype', 'object');
  Object.defineProperty(made, 'super_', { value: parent, writable: true, configurable: true });
  Object.setPrototypeOf(made.prototype, parent.prototype);
}

/** @param {Function} original @param {string} message @param {string} [code] @returns {Function} */
function deprecate(original, message, code) {
  if (code !== undefined) needType(code, 'code', 'string');
  let hasWarned = false;
  function deprecated(...values) {
    if (!hasWarned && !warnedCodes.has(code))
      require('process').process.emitWarning(message, 'DeprecationWarning', code);
    if (code) warnedCodes.add(code);
    hasWarned = true;
    return new.target ? Reflect.construct(original, values, new.target) : original.apply(this, values);
  }
  if (original.prototype) deprecated.prototype = original.prototype;
  return Object.defineProperty(Object.setPrototypeOf(deprecated, original), 'length', { value: original.length });
}

/** Node reads `NODE_DEBUG` before the script starts, when the environment is empty. @param {Function} [onFirstUse] */
function debuglog(section, onFirstUse) {
  const silent = Object.assign(() => {}, { enabled: false });
  let waiting = onFirstUse;
  const logger = () => {
    const callback = waiting;
    waiting = undefined;
    if (typeof callback === 'function') callback(silent);
  };
  return Object.assign(logger, { enabled: false });
}

/** @param {string | string[]} format @param {string} text @param {{validateStream?: boolean}} [options] */
function styleText(format, text, options) {
  const { COLORS, painted } = require('inspect/layout');
  const styles = [format].flat().filter((style) => style !== 'none');
  const unknown = styles.find((style) => !COLORS[style]);
  if (unknown !== undefined) throw wrongValue('format', unknown, `must be one of: ${Object.keys(COLORS).join(', ')}`);
  needType(text, 'text', 'string');
  // Standard output is no terminal.
  if (options?.validateStream ?? true) return text;
  return styles.reduceRight((inner, style) => painted(inner, COLORS[style]), text);
}

/** @param {AbortSignal} signal @returns {Promise<unknown>} */
async function aborted(signal) {
  if (signal.aborted) return undefined;
  return new Promise((resolve) => signal.addEventListener('abort', resolve, { once: true }));
}

/** @param {number} errno @returns {string} */
function getSystemErrorName(errno) {
  const known = Object.entries(require('os/constants').errno).find(([, number]) => number === -errno);
  return known?.[0] ?? require('errors').unmodelled(`the name of the system error \`${errno}\``);
}

/** The script's frames, innermost first. @param {number} [count] @returns {object[]} */
function getCallSites(count = 10) {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Object.assign(Error, { prepareStackTrace: (_, sites) => sites, stackTraceLimit: MOST_FRAMES });
  const sites = new Error().stack.filter((site) => /^[^<]/.test(site.getFileName() ?? ''));
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return sites.slice(0, typeof count === 'number' ? count : 10).map((site) => ({
    functionName: site.getFunctionName() ?? '',
    scriptId: site.getFileName(),
    scriptName: site.getFileName(),
    lineNumber: site.getLineNumber(),
    columnNumber: site.getColumnNumber(),
    column: site.getColumnNumber(),
  }));
}

const api = {
  getCallSites,
  parseArgs: (config) => require('util/parse-args').parseArgs(config),
  promisify,
  callbackify,
  inherits,
  deprecate,
  debuglog,
  debug: debuglog,
  getSystemErrorName,
  aborted,
  styleText,
  _extend: (target, source) => Object.assign(target, typeof source === 'object' && source),
  isArray: Array.isArray,
  toUSVString: (text) => `${text}`.toWellFormed(),
  format: (...values) => require('inspect').format(...values),
  formatWithOptions: (options, ...values) =>
    require('inspect').formatWithOptions(needType(options, 'inspectOptions', 'object'), ...values),
  stripVTControlCharacters: (text) => require('inspect/layout').unpainted(needType(text, 'str', 'string')),
  isDeepStrictEqual: (a, b) => require('assert/equality').isDeepEqual(a, b),
  inspect: require('inspect').inspect,
  types: require('util/types'),
  TextEncoder: require('encoding').TextEncoder,
  TextDecoder: require('encoding').TextDecoder,
};
if (MAJOR <= 22) {
  for (const type of ['Boolean', 'Number', 'String', 'Symbol', 'Undefined', 'Function'])
    api[`is${type}`] = (value) => typeof value === type.toLowerCase();
  Object.assign(api, {
    isNull: (value) => value === null,
    isNullOrUndefined: (value) => value == null,
    isObject: (value) => typeof value === 'object' && value !== null,
    isPrimitive: (value) => value !== Object(value),
    isError: (value) => value instanceof Error,
    isBuffer: (value) => require('buffer').Buffer.isBuffer(value),
    isDate: api.types.isDate,
    isRegExp: api.types.isRegExp,
  });
}

module.exports = { api };
