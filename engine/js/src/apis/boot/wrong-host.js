// Tells a script that was written for another host from one with a misspelt name.
'use strict';
const host = require('host');
const { NODE_NAMES, BROWSER_NAMES } = require('boot');

/** @param {ReferenceError} error @returns {string | undefined} */
const missingName = (error) => /^(\w+) is not defined$/.exec(error.message)?.[1];

/** @param {ReferenceError} error @returns {string | undefined} */
function adviceFor(error) {
  const name = missingName(error);
  const isAmong = (names) => names.split(/\s/).includes(name);
  if (!host.isNode && isAmong(`${NODE_NAMES} require module exports global __filename __dirname`)) {
    const { TRY_NODE, bundling } = require('module/failures');
    const isForBundler = name === 'require' || /node_modules/.test(error.stack);
    const orBundle = isForBundler ? `. If it is a page's script, run \`${bundling()}\` and then bundle.js` : '';
    return `\`${name}\` is one of Node's globals, and this run is on ${host.name}. ${TRY_NODE}${orBundle}`;
  }
  if (host.isNode && (isAmong(`${BROWSER_NAMES} window self`) || require('errors').isListed('chromium', name))) {
    return `\`${name}\` is one of a browser's globals, and this run is on ${host.name}. ` +
      'Add --host chromium, or start the file with `// hosts: chromium`';
  }
  return undefined;
}

/** What may have been meant, to follow the error's message. @param {ReferenceError} error @returns {string} */
function hintFor(error) {
  const name = missingName(error);
  if (name && Object.hasOwn(require('sim').sim, name)) return `; write \`sim.${name}\``;
  const guess =
    name && /; did you mean .*/.exec(host.unknownName('name', name, Object.getOwnPropertyNames(globalThis)));
  return guess?.[0] ?? '';
}

module.exports = { adviceFor, hintFor };
