// `node:assert`.
'use strict';
const host = require('host');
const { coded, wrongType, needFunction } = require('errors');
const { needArguments } = require('util/checks');
const { AssertionError } = require('assert/error');
const { isDeepEqual } = require('assert/equality');

const NOTHING_THROWN = Symbol('nothing thrown');
const show = (value) => require('inspect').inspect(value);
const isPattern = (value) => host.classOf(value) === 'RegExp';
const isThenable = (value) => typeof value?.then === 'function' && typeof value.catch === 'function';

/**
 * @param {string | Error | undefined} message the caller's
 * @param {{actual?: unknown, expected?: unknown, operator: string}} facts
 * @param {string} [otherwise]
 * @returns {never}
 */
function raise(message, facts, otherwise) {
  if (message instanceof Error) throw message;
  const error = new AssertionError({ ...facts, message: message ?? otherwise });
  throw Object.assign(error, { generatedMessage: message == null });
}

/** @param {string} operator @param {(actual: unknown, expected: unknown) => boolean} holds */
const comparison = (operator, holds) =>
  function (actual, expected, message) {
    needArguments(arguments, 'actual', 'expected');
    if (!holds(actual, expected)) raise(message, { actual, expected, operator });
  };

/** @param {'match' | 'doesNotMatch'} operator @param {string} fault */
const matching = (operator, fault) => (actual, expected, message) => {
  if (!isPattern(expected)) throw wrongType('regexp', 'an instance of RegExp', expected);
  const facts = { actual, expected, operator };
  if (typeof actual !== 'string') raise(message, facts, wrongType('string', 'of type string', actual).message);
  if ((expected.exec(actual) !== null) !== (operator === 'match'))
    raise(message, facts, `The input ${fault} the regular expression ${expected}. Input:\n\n${show(actual)}\n`);
};

/** Why `error` is not as expected. @param {any} error @param {any} expected @returns {string | undefined} */
function misfit(error, expected) {
  if (isPattern(expected)) {
    if (expected.test(String(error))) return undefined;
    return `The input did not match the regular expression ${expected}. Input:\n\n${show(String(error))}\n`;
  }
  if (typeof expected === 'function') {
    if (expected.prototype !== undefined && error instanceof expected) return undefined;
    if (expected === Error || Object.prototype.isPrototypeOf.call(Error, expected)) {
      const received = `Received "${error?.constructor?.name}"\n\nError message:\n\n${error?.message}`;
      return `The error is expected to be an instance of "${expected.name}". ${received}`;
    }
    const verdict = expected.call({}, error);
    const fault = `The validation function is expected to return "true". Received ${show(verdict)}`;
    return verdict === true ? undefined : `${fault}\n\nCaught error:\n\n${String(error)}`;
  }
  if (error !== Object(error)) return `Expected an error like ${show(expected)}, and got ${show(error)}`;
  const fits = (key) =>
    (isPattern(expected[key]) && typeof error[key] === 'string' && expected[key].test(error[key])) ||
    (key in error && isDeepEqual(error[key], expected[key]));
  const wrong = [...Object.keys(expected), ...(expected instanceof Error ? ['name', 'message'] : [])].find(
    (key) => !fits(key),
  );
  return wrong && `Expected the error's ${wrong} to be ${show(expected[wrong])}, and got ${show(error[wrong])}`;
}

/** @param {'throws' | 'rejects'} operator @param {unknown} actual @param {any} expected @param {string} [message] */
function expectError(operator, actual, expected, message) {
  if (typeof expected === 'string') [expected, message] = [undefined, expected];
  if (expected != null && expected !== Object(expected))
    throw wrongType('error', 'of type function or an instance of Error, RegExp, or Object', expected);
  if (actual === NOTHING_THROWN) {
    const what = `${operator === 'throws' ? 'exception' : 'rejection'}${expected?.name ? ` (${expected.name})` : ''}`;
    raise(`Missing expected ${what}${message ? `: ${message}` : '.'}`, { expected, operator });
  }
  const fault = expected && misfit(actual, expected);
  if (fault) raise(message, { actual, expected, operator }, fault);
}

/** @param {string} operator @param {any} actual @param {any} expected @param {string} [message] */
function expectNoError(operator, actual, expected, message) {
  if (actual === NOTHING_THROWN) return;
  if (typeof expected === 'string') [expected, message] = [undefined, expected];
  if (expected && misfit(actual, expected)) throw actual;
  const what = `${operator === 'doesNotThrow' ? 'exception' : 'rejection'}${message ? `: ${message}` : '.'}`;
  raise(`Got unwanted ${what}\nActual message: "${actual?.message}"`, { actual, expected, operator });
}

/** @param {Function} action @returns {unknown} */
function thrownBy(action) {
  needFunction(action, 'fn');
  try {
    action();
    return NOTHING_THROWN;
  } catch (error) {
    return error;
  }
}

/** @param {Function | Promise<unknown>} action @returns {Promise<unknown>} */
async function rejectionOf(action) {
  const promise = typeof action === 'function' ? action() : action;
  if (!isThenable(action) && promise === action)
    throw wrongType('promiseFn', 'of type function or an instance of Promise', action);
  if (!isThenable(promise)) {
    const fault = `Expected instance of Promise to be returned from the "promiseFn" function but got ${show(promise)}.`;
    throw coded(TypeError, 'ERR_INVALID_RETURN_VALUE', fault);
  }
  try {
    await promise;
    return NOTHING_THROWN;
  } catch (error) {
    return error;
  }
}

/** A new `assert` function. */
const makeAssert = () =>
  function ok(actual, message) {
    const otherwise = arguments.length ? undefined : 'No value argument passed to `assert.ok()`';
    if (!actual) raise(message, { actual, expected: true, operator: '==' }, otherwise);
  };

const looksEqual = (a, b) => a == b || Object.is(a, b);
const shared = {
  AssertionError,
  strictEqual: comparison('strictEqual', Object.is),
  notStrictEqual: comparison('notStrictEqual', (a, b) => !Object.is(a, b)),
  deepStrictEqual: comparison('deepStrictEqual', (a, b) => isDeepEqual(a, b)),
  notDeepStrictEqual: comparison('notDeepStrictEqual', (a, b) => !isDeepEqual(a, b)),
  match: matching('match', 'did not match'),
  doesNotMatch: matching('doesNotMatch', 'was expected to not match'),
  fail: (message) => raise(message, { operator: 'fail' }, 'Failed'),
  throws: (action, expected, message) => expectError('throws', thrownBy(action), expected, message),
  rejects: async (action, expected, message) => expectError('rejects', await rejectionOf(action), expected, message),
  doesNotThrow: (action, ...rest) => expectNoError('doesNotThrow', thrownBy(action), ...rest),
  doesNotReject: async (action, ...rest) => expectNoError('doesNotReject', await rejectionOf(action), ...rest),
  ifError(actual) {
    if (actual == null) return;
    const shown = typeof actual.message === 'string' ? actual.message || actual.constructor.name : show(actual);
    raise(`ifError got unwanted exception: ${shown}`, { actual, expected: null, operator: 'ifError' });
  },
};

const [api, strict] = [makeAssert(), makeAssert()];
Object.assign(api, shared, {
  ok: api,
  strict,
  equal: comparison('==', looksEqual),
  notEqual: comparison('!=', (a, b) => !looksEqual(a, b)),
  deepEqual: comparison('deepEqual', (a, b) => isDeepEqual(a, b, false)),
  notDeepEqual: comparison('notDeepEqual', (a, b) => !isDeepEqual(a, b, false)),
});
Object.assign(strict, shared, {
  ok: api,
  strict,
  equal: shared.strictEqual,
  notEqual: shared.notStrictEqual,
  deepEqual: shared.deepStrictEqual,
  notDeepEqual: shared.notDeepStrictEqual,
});
require('errors').complete('assert', strict);

module.exports = { api };
