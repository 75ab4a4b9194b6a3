// The common part of `node:assert`. Every deep comparison is the strict one.
'use strict';
const { complete } = require('errors');

class AssertionError extends Error {
  name = 'AssertionError';
  code = 'ERR_ASSERTION';
}

const show = (value) => require('inspect').inspect(value);

/** @param {boolean} holds @param {string | Error | undefined} message @param {() => string} otherwise */
function demand(holds, message, otherwise) {
  if (!holds) throw message instanceof Error ? message : new AssertionError(message ?? otherwise());
}

/** @param {unknown} a @param {unknown} b @returns {boolean} */
function isDeepEqual(a, b) {
  if (a !== Object(a) || b !== Object(b) || a === b) return Object.is(a, b);
  if (typeof a === 'function' || Object.getPrototypeOf(a) !== Object.getPrototypeOf(b) || a.length !== b.length)
    return false;
  if ((a instanceof Map || a instanceof Set) && !isDeepEqual([...a], [...b])) return false;
  if ((a instanceof Error || a instanceof RegExp) && String(a) !== String(b)) return false;
  if (a instanceof Date && a.getTime() !== b.getTime()) return false;
  return (
    Object.keys(a).length === Object.keys(b).length &&
    Object.keys(a).every((key) => key in b && isDeepEqual(a[key], b[key]))
  );
}

/** @param {unknown} error @param {RegExp | Function | object | undefined} expected @returns {boolean} */
function fits(error, expected) {
  if (expected instanceof RegExp) return expected.test(String(error));
  if (typeof expected === 'function')
    return expected === Error || expected.prototype instanceof Error
      ? error instanceof expected
      : expected(error) === true;
  const fitsField = ([key, wanted]) =>
    wanted instanceof RegExp ? wanted.test(error[key]) : isDeepEqual(error[key], wanted);
  return typeof expected !== 'object' || Object.entries(expected).every(fitsField);
}

const comparison = (words, test) => (actual, expected, message) =>
  demand(test(actual, expected), message, () => `Expected ${show(actual)} ${words} ${show(expected)}`);

/** @param {boolean} isStrict */
function make(isStrict) {
  const ok = (value, message) => demand(!!value, message, () => 'The expression evaluated to a falsy value');
  const equals = isStrict ? Object.is : (a, b) => a == b;
  const deepStrictEqual = comparison('to deeply equal', isDeepEqual);
  return Object.assign(ok, {
    AssertionError,
    ok,
    deepStrictEqual,
    deepEqual: deepStrictEqual,
    notDeepStrictEqual: comparison('not to deeply equal', (a, b) => !isDeepEqual(a, b)),
    equal: comparison('to equal', equals),
    notEqual: comparison('not to equal', (a, b) => !equals(a, b)),
    strictEqual: comparison('to be', Object.is),
    notStrictEqual: comparison('not to be', (a, b) => !Object.is(a, b)),
    match: comparison('to match', (text, pattern) => pattern.test(text)),
    fail: (message) => demand(false, message, () => 'Failed'),
    ifError: (error) =>
      demand(error == null, error instanceof Error ? error : undefined, () => `Unwanted error: ${show(error)}`),
    throws(action, expected, message) {
      try {
        action();
      } catch (error) {
        return demand(fits(error, expected), message, () => `Unexpected error: ${show(error)}`);
      }
      return demand(false, message, () => 'Missing expected exception.');
    },
    async rejects(action, expected, message) {
      await (typeof action === 'function' ? action() : action).then(
        () => demand(false, message, () => 'Missing expected rejection.'),
        (error) => demand(fits(error, expected), message, () => `Unexpected error: ${show(error)}`),
      );
    },
  });
}

module.exports = {
  api: complete('assert', Object.assign(make(false), { strict: complete('assert', make(true)) })),
  isDeepEqual,
};
