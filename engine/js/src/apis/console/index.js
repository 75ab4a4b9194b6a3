// `console`. Node sends warnings and errors to standard error; a browser has one log.
'use strict';
const host = require('host');

const counts = new Map();
const stopwatches = new Map();
let indent = '';

/** @param {unknown[]} values @returns {string} */
function format(values) {
  const isPlain = (value) =>
    typeof value === 'string' ? !value.includes('%') : typeof value === 'number' && value !== 0;
  return values.every(isPlain) ? values.join(' ') : require('inspect').format(...values);
}

/** @param {string} text @param {boolean} toStderr */
function write(text, toStderr) {
  if (host.hooks.write) return host.hooks.write(text, toStderr);
  host.write(text, toStderr);
  return host.openStdout();
}

/** @param {unknown[]} values @param {boolean} [isProblem] */
function print(values, isProblem = false) {
  const text = format(values);
  write(`${indent ? text.replace(/^/gm, indent) : text}\n`, isProblem && host.isNode);
}

/** @param {string} label @param {unknown[]} values @param {string} method */
function printElapsed(label, values, method) {
  if (!stopwatches.has(label)) return print([`Warning: No such label '${label}' for console.${method}()`], true);
  const ms = host.now() - stopwatches.get(label);
  return print([`${label}: ${ms >= 1000 ? `${(ms / 1000).toFixed(3)}s` : `${Number(ms.toFixed(3))}ms`}`, ...values]);
}

/** @param {unknown[]} values */
function group(...values) {
  if (values.length) print(values);
  indent += '  ';
}

const console = {
  log: (...values) => print(values),
  info: (...values) => print(values),
  debug: (...values) => print(values),
  warn: (...values) => print(values, true),
  error: (...values) => print(values, true),
  trace: (...values) => print([`Trace: ${format(values)}`], true),
  dir: (value, options) => print([require('inspect').inspect(value, options)]),
  assert(condition, ...values) {
    if (!condition) print([values.length ? `Assertion failed: ${format(values)}` : 'Assertion failed'], true);
  },
  count(label = 'default') {
    counts.set(label, (counts.get(label) ?? 0) + 1);
    print([`${label}: ${counts.get(label)}`]);
  },
  countReset: (label = 'default') => void counts.delete(label),
  time: (label = 'default') => void stopwatches.set(label, host.now()),
  timeLog: (label = 'default', ...values) => printElapsed(label, values, 'timeLog'),
  timeEnd(label = 'default') {
    printElapsed(label, [], 'timeEnd');
    stopwatches.delete(label);
  },
  group,
  groupCollapsed: group,
  groupEnd: () => void (indent = indent.slice(2)),
  table: (rows, columns) => print([require('inspect').table(rows, columns)]),
};
for (const name of ['clear', 'dirxml', 'profile', 'profileEnd', 'timeStamp', 'createTask', 'Console']) {
  Object.defineProperty(console, name, { get: () => require('errors').unmodelled(`console.${name}`) });
}

module.exports = { console, write };
