// From the options of index.d.ts to the words of a command line.
'use strict';

const { fileURLToPath } = require('node:url');

/** @typedef {(value: any, name: string) => string[]} Writer */

/** @param {string} name as in `maxRuns` */
const flagOf = (name) => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
/** @param {any} place */
const isPlace = (place) => typeof place === 'string' || typeof place?.href === 'string';

/**
 * @param {any} object A Map has no properties to list, so a test would pass without its entries.
 * @param {string} name of the option
 * @returns {[string, any][]}
 */
function given(object, name) {
  if (typeof object !== 'object' || object === null || Symbol.iterator in object) {
    throw new TypeError(`\`${name}\` takes a plain object, with a property for each name.`);
  }
  return Object.entries(object).filter(([, value]) => value !== undefined);
}

/**
 * @param {import('./index').Place} place a path, a `file:` URL, or a built-in name
 * @returns {string} as a word that cannot be taken for a flag
 */
function pathOf(place) {
  if (!isPlace(place)) throw new TypeError(`${place} is neither a path nor a file's URL.`);
  const text = typeof place === 'string' ? place : place.href;
  return text.startsWith('file:') ? fileURLToPath(text) : text.replace(/^-/, './-');
}

/** With `=`, a value may start with a dash. @type {Writer} */
const each = (values, name) => [values].flat().map((value) => `${flagOf(name)}=${value}`);
/** @type {Writer} */
const place = (value, name) => each(pathOf(value), name);
/** @type {Writer} */
const toggle = (isOn, name) => (isOn ? [flagOf(name)] : []);

/** @type {Record<string, Writer>} */
const SHARED = {
  host: place,
  params: (params) => given(params, 'params').map(([name, value]) => `--param=${name}=${value}`),
  seed: each,
  until: each,
  warmup: each,
  ideal: toggle,
  budget: each,
  limits: (limits) => given(limits, 'limits').map(([name, most]) => `--max${flagOf(name).slice(1)}=${most}`),
  args: (words) => [words].flat(),
};

/** @type {Record<string, Record<string, Writer>>} */
const WRITERS = {
  run: { ...SHARED, out: place, replay: each },
  explore: { ...SHARED, seeds: each, maxRuns: each, maxSteps: each },
  sweep: {
    ...SHARED,
    out: place,
    grid: (file) => [pathOf(file)],
    vary: (vary) => given(vary, 'vary').map(([name, values]) => `--vary=${name}=${listOf(values, name)}`),
    reps: each,
    precision: each,
    metric: each,
    series: each,
    jobs: each,
    force: toggle,
  },
};

/**
 * @param {unknown} values
 * @param {string} name
 * @returns {string}
 */
function listOf(values, name) {
  if (Array.isArray(values) && values.some((value) => String(value).includes(','))) {
    throw new TypeError(`A value of \`vary.${name}\` has a comma, which would split it. Use a \`grid\` file.`);
  }
  return String(values);
}

/**
 * @param {string} command
 * @param {import('./index').Place} scenario
 * @param {Record<string, unknown>} options A misspelt one is an error, since a test would pass without it.
 * @returns {string[]}
 */
function wordsOf(command, scenario, options) {
  if (!isPlace(scenario)) {
    throw new TypeError(`${command} takes a file, a file's URL or the name of a built-in scenario, and then the options.`);
  }
  const writers = WRITERS[command];
  const flags = given(options, 'options').flatMap(([name, value]) => {
    if (Object.hasOwn(writers, name)) return writers[name](value, name);
    throw new TypeError(`${command} has no option \`${name}\`. It has ${Object.keys(writers).join(', ')}, cwd, signal and reject.`);
  });
  return [command, pathOf(scenario), '--json', ...(options.out === undefined ? ['--no-files'] : []), ...flags];
}

module.exports = { pathOf, wordsOf };
