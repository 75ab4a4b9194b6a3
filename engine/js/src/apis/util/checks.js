// Checks of arguments, with the codes and words of Node's errors.
'use strict';
const host = require('host');
const { coded, wrongType, unmodelled } = require('errors');

/** The major version of Node that is simulated. A browser behaves as the newest. */
const MAJOR = host.isNode ? Number(host.name.slice('node'.length)) : Infinity;

/** @template T @param {T} value @param {string} name @param {string} type @returns {T} */
function needType(value, name, type) {
  if (typeof value !== type || (type === 'object' && (!value || Array.isArray(value))))
    throw wrongType(name, `of type ${type}`, value);
  return value;
}

/** @param {string} name @param {string} range @param {unknown} value @returns {RangeError} */
function outOfRange(name, range, value) {
  const isHuge = (typeof value === 'bigint' || Number.isInteger(value)) && Math.abs(Number(value)) > 2 ** 32;
  const shown = require('inspect').inspect(value, { numericSeparator: isHuge });
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${shown}`;
  return coded(RangeError, 'ERR_OUT_OF_RANGE', message);
}

/** @param {unknown} value @param {string} name @param {number} [least] @param {number} [most] @returns {number} */
function needInteger(value, name, least = 0, most = Number.MAX_SAFE_INTEGER) {
  if (!Number.isInteger(needType(value, name, 'number'))) throw outOfRange(name, 'an integer', value);
  if (value < least || value > most) throw outOfRange(name, `>= ${least} && <= ${most}`, value);
  return value;
}

/** @param {string} name @param {unknown} value @param {string} [fault] @returns {TypeError} */
function wrongValue(name, value, fault = 'is invalid') {
  const [noun, shown] = [name.includes('.') ? 'property' : 'argument', require('inspect').inspect(value)];
  return coded(TypeError, 'ERR_INVALID_ARG_VALUE', `The ${noun} '${name}' ${fault}. Received ${shown}`);
}

/** @param {ArrayLike<unknown>} given @param {string[]} names */
function needArguments(given, ...names) {
  if (given.length >= names.length) return;
  const listed = `${names.map((name) => `"${name}"`).join(' and ')} argument${names.length > 1 ? 's' : ''}`;
  throw coded(TypeError, 'ERR_MISSING_ARGS', `The ${listed} must be specified`);
}

/** @param {string} type @returns {TypeError} */
const wrongThis = (type) => coded(TypeError, 'ERR_INVALID_THIS', `Value of "this" must be of type ${type}`);

/** For options that the real host would obey. @param {string} owner @param {object} options @param {string} names */
function refuseOptions(owner, options, names) {
  const used = names.split(' ').find((name) => options?.[name]);
  if (used) unmodelled(`the option \`${used}\` of \`${owner}\``);
}

/** Gives a class the tag and the enumerable members that Web IDL asks for. @param {Function} Kind */
function asInterface(Kind, tag = Kind.name) {
  for (const owner of [Kind, Kind.prototype]) {
    for (const key of Object.getOwnPropertyNames(owner)) {
      if (!/^(constructor|prototype|name|length)$/.test(key)) Object.defineProperty(owner, key, { enumerable: true });
    }
  }
  Object.defineProperty(Kind.prototype, Symbol.toStringTag, { value: tag, configurable: true });
}

module.exports = {
  MAJOR,
  needType,
  needInteger,
  needArguments,
  outOfRange,
  wrongValue,
  wrongThis,
  refuseOptions,
  asInterface,
};
