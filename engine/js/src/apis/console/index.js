// `console`. Node sends warnings and errors to standard error; a browser has one log.
'use strict';
const host = require('host');

/** @param {unknown[]} values @param {object} [options] @returns {string} */
function format(values, options) {
  const isPlain = (value) =>
    typeof value === 'string' ? !value.includes('%') : typeof value === 'number' && value !== 0;
  if (!options && values.every(isPlain)) return values.join(' ');
  return require('inspect').formatWithOptions(options, ...values);
}

/** @param {string} text @param {boolean} toStderr */
function write(text, toStderr) {
  if (host.hooks.write) return host.hooks.write(text, toStderr);
  host.write(text, toStderr);
  return host.openStdout();
}

/**
 * A console's methods.
 * @param {(text: string, isProblem: boolean) => void} send
 * @param {object} [options] for `inspect`
 * @param {number} [groupWidth]
 */
function methodsFor(send, options = undefined, groupWidth = 2) {
  const [counts, stopwatches] = [new Map(), new Map()];
  let indent = '';

  /** @param {unknown[]} values @param {boolean} [isProblem] */
  function print(values, isProblem = false) {
    const text = format(values, options);
    send(`${indent ? text.replace(/^/gm, indent) : text}\n`, isProblem);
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
    indent += ' '.repeat(groupWidth);
  }

  return {
    log: (...values) => print(values),
    info: (...values) => print(values),
    debug: (...values) => print(values),
    dirxml: (...values) => print(values),
    warn: (...values) => print(values, true),
    error: (...values) => print(values, true),
    trace: (...values) => print([`Trace: ${format(values)}`], true),
    dir: (value, own) => print([require('inspect').inspect(value, { customInspect: false, ...options, ...own })]),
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
    groupEnd: () => void (indent = indent.slice(groupWidth)),
    table: (rows, columns) => print([require('console/table').table(rows, columns)]),
    // These act only on a terminal or with an inspector.
    clear() {},
    profile() {},
    profileEnd() {},
    timeStamp() {},
    createTask: () => ({ run: (action) => action() }),
  };
}

/** Node's class. @param {any} first a stream, or the options @param {object} [second] a stream for errors */
function Console(first, second) {
  const given = typeof first?.write === 'function' ? { stdout: first, stderr: second } : (first ?? {});
  const { stdout, stderr = stdout, colorMode, inspectOptions, groupIndentation } = given;
  if (typeof stdout?.write !== 'function') {
    const message = 'Console expects a writable stream instance for stdout';
    throw require('errors').coded(TypeError, 'ERR_CONSOLE_WRITABLE_STREAM', message);
  }
  const options = { colors: colorMode === true, ...inspectOptions };
  const methods = methodsFor((text, isProblem) => (isProblem ? stderr : stdout).write(text), options, groupIndentation);
  const made = new.target ? this : Object.create(Console.prototype);
  // A subclass's own methods stay in force.
  for (const name in methods) made[name] = made[name]?.bind(made) ?? methods[name];
  return made;
}

// A script may have replaced `process.stdout.write`, to see what is printed.
const console = methodsFor((text, isProblem) => (host.hooks.print ?? write)(text, isProblem && host.isNode));
if (host.isNode) console.Console = Console;
else {
  const rest = {};
  Object.setPrototypeOf(console, host.watchMisses(rest, (name) => require('errors').declareOne('console', rest, name)));
}

module.exports = { console, write };
