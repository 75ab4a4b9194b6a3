// `AssertionError`, and its account of two values.
'use strict';
const { needType } = require('util/checks');

const IN_FULL = { compact: false, depth: 1000, maxArrayLength: Infinity, sorted: true, getters: true };
/** Values that are this short together are shown on one line. */
const SHORT = 12;
const HEADINGS = {
  strictEqual: 'Expected values to be strictly equal:',
  deepStrictEqual: 'Expected values to be strictly deep-equal:',
  notStrictEqual: 'Expected "actual" to be strictly unequal to:',
  notDeepStrictEqual: 'Expected "actual" not to be strictly deep-equal to:',
  notDeepEqual: 'Expected "actual" not to be loosely deep-equal to:',
};

/** Marks the lines between their common start and end. @param {string[]} got @param {string[]} wanted */
function difference(got, wanted) {
  const shortest = Math.min(got.length, wanted.length);
  let [start, end] = [0, 0];
  while (start < shortest && got[start] === wanted[start]) start += 1;
  while (start + end < shortest && got.at(-1 - end) === wanted.at(-1 - end)) end += 1;
  const marked = (mark, lines, from, to) => lines.slice(from, to).map((line) => `${mark} ${line}\n`).join('');
  return (
    marked(' ', got, 0, start) +
    marked('+', got, start, got.length - end) +
    marked('-', wanted, start, wanted.length - end) +
    marked(' ', got, got.length - end)
  );
}

/** @param {unknown} actual @param {unknown} expected @param {string} operator @returns {string} */
function account(actual, expected, operator) {
  const [got, wanted] = [actual, expected].map((value) => require('inspect').inspect(value, IN_FULL));
  const heading = HEADINGS[operator];
  if (operator === 'deepEqual')
    return `Expected values to be loosely deep-equal:\n\n${got}\n\nshould loosely deep-equal\n\n${wanted}`;
  if (!heading) return `${got} ${operator} ${wanted}`;
  if (operator.startsWith('not')) return `${heading}${got.length > 5 ? '\n\n' : ' '}${got}`;
  if (got === wanted) return `Values have same structure but are not reference-equal:\n\n${got}\n`;
  const areObjects = actual === Object(actual) || expected === Object(expected);
  if (!areObjects && (got + wanted).replaceAll("'", '').length <= SHORT) return `${heading}\n\n${got} !== ${wanted}\n`;
  return `${heading}\n+ actual - expected\n\n${difference(got.split('\n'), wanted.split('\n'))}`;
}

class AssertionError extends Error {
  /** @param {{message?: string, actual?: unknown, expected?: unknown, operator?: string}} options */
  constructor(options) {
    const { message, actual, expected, operator } = needType(options, 'options', 'object');
    super(message == null ? account(actual, expected, operator) : String(message));
    Object.defineProperty(this, 'name', { value: 'AssertionError', writable: true, configurable: true });
    Object.assign(this, { generatedMessage: !message, code: 'ERR_ASSERTION', actual, expected, operator });
  }

  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }
}

module.exports = { AssertionError };
