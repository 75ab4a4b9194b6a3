#!/usr/bin/env node
// Writes engine/js/src/apis/names/node.js: the globals, modules and members of real Node, and their kinds.
//
// Usage: scripts/node-names.cjs NODE18 NODE20 NODE22 NODE24     (the paths of those binaries)
'use strict';
const { execFileSync } = require('node:child_process');
const { writeFileSync } = require('node:fs');
const { builtinModules, isBuiltin } = require('node:module');

const OUTPUT = `${__dirname}/../engine/js/src/apis/names/node.js`;
/** Those whose classes are modelled, and so need the names of their methods. */
const WITH_CLASSES = `async_hooks buffer crypto diagnostics_channel dns events fs http net perf_hooks readline stream
  string_decoder url worker_threads zlib`.split(/\s+/);
/** The globals that are no class, and whose members are listed. The language's own are QuickJS's affair. */
const NAMESPACES = ['Intl', 'WebAssembly', 'navigator', 'performance', 'localStorage', 'sessionStorage'];
/** What depends on the machine or on how Node was started. */
const UNKNOWN = /^process\.(p?pid|execPath|title|argv|execArgv|stdin\.bytes)|^navigator\.hardware|globalPaths$|^process\.release\.\w+Url/;
/** Objects whose members say nothing that a script could rely on. */
const OPAQUE = /\.(_.*|env|config\..*|mainModule|stdout|stderr|STATUS_CODES|codes|promises|posix|default|types|strict|performance)$/;

/** @param {unknown} value @returns {string} as errors/index.js describes it */
function kindOf(value) {
  if (typeof value === 'function') return '()';
  if (typeof value === 'object' && value && !Array.isArray(value)) return '{}';
  if (value === undefined) return '=undefined';
  const isPlain = typeof value !== 'symbol' && typeof value !== 'bigint' && (typeof value !== 'number' || isFinite(value));
  const text = isPlain ? JSON.stringify(value) : '';
  return text && text.length < 40 && !/[\s\\`$@]/.test(text) ? `=${text}` : '';
}

/** The names that `object` has or inherits, short of those that every object has. @param {object} object */
function namesOf(object) {
  if (!object || object === Object.prototype || object === Function.prototype) return [];
  const unlisted = typeof object === 'function' ? /^(length|name|prototype|arguments|caller)$/ : /^constructor$/;
  const own = Object.getOwnPropertyNames(object).filter((name) => /^[a-z_][\w$]*$/i.test(name) && !unlisted.test(name));
  return [...own, ...namesOf(Object.getPrototypeOf(object))];
}

/** @returns {Record<string, Record<string, string>>} the kinds of this Node's members, by owner */
function survey() {
  const owners = {};
  function visit(owner, object, depth) {
    owners[owner] = {};
    for (const name of namesOf(object)) {
      const path = `${owner}.${name}`;
      if (name.startsWith('_') && owner.includes('.')) continue;
      let value;
      try {
        value = object[name];
      } catch {
        value = Symbol('unreadable');
      }
      const kind = (owners[owner][name] = UNKNOWN.test(path) ? '' : kindOf(value));
      if (kind === '{}' && depth > 0 && !OPAQUE.test(path)) visit(path, value, /constants$/.test(path) ? 1 : 0);
      if (kind === '()' && WITH_CLASSES.includes(owner) && /^[A-Z]/.test(name) && value.prototype) {
        const described = Object.entries(Object.getOwnPropertyDescriptors(value.prototype));
        const methods = described.filter(([key, { value }]) => typeof value === 'function' && !/^(_|constructor$)/.test(key));
        if (methods.length) owners[`${path}.prototype`] = Object.fromEntries(methods.map(([key]) => [key, '()']));
      }
    }
  }
  visit('globalThis', globalThis, 0);
  for (const name of NAMESPACES) if (owners.globalThis[name] === '{}') visit(name, globalThis[name], 0);
  // Loading `domain` changes other modules, so it comes last.
  const plain = builtinModules.filter((each) => !/^(_|node:|domain$)/.test(each));
  const prefixed = ['test', 'test/reporters', 'sqlite', 'sea'].filter((name) => isBuiltin(`node:${name}`));
  for (const name of [...plain, ...prefixed, 'domain']) visit(name, require(`node:${name}`), 1);
  return owners;
}

/** A word for each run of versions in which a member has one kind. @param {[number, string | undefined][]} kinds */
function wordsFor(member, kinds) {
  return kinds.flatMap(([since, kind], at) => {
    if (kind === undefined || kinds[at - 1]?.[1] === kind) return [];
    const end = kinds.findIndex(([, other], later) => later > at && other !== kind);
    const range = `${at ? since : ''}${end < 0 ? '' : `-${kinds[end - 1][0]}`}`;
    return `${member}${kind}${range && `@${range}`}`;
  });
}

/** @param {string[]} binaries from the oldest */
function write(binaries) {
  const ask = (binary) => JSON.parse(execFileSync(binary, [__filename], { env: {}, stdio: ['pipe', 'pipe', 'ignore'] }));
  const surveys = binaries.map(ask);
  const versions = surveys.map((owners) => JSON.parse(owners['process.versions'].node.slice(1)));
  const keysOf = (objects) => [...new Set(objects.flatMap((object) => Object.keys(object ?? {})))];
  const entries = keysOf(surveys).sort().map((owner) => {
    const kindsOf = (member) => surveys.map((owners, nth) => [parseInt(versions[nth]), owners[owner]?.[member]]);
    const words = keysOf(surveys.map((owners) => owners[owner])).flatMap((member) => wordsFor(member, kindsOf(member)));
    const text = `'${owner}': \`${words.join(' ')}\`,`;
    return `  ${text.match(/\S.{0,114}(?= |$)/g).join('\n    ')}\n`;
  });
  writeFileSync(OUTPUT, `// What real Node has, by owner. errors/index.js describes the words.
// Written by scripts/node-names.cjs, from Node ${versions.join(', ')}.
'use strict';

/** @type {Record<string, string>} */
module.exports = {
${entries.join('')}};
`);
}

if (process.argv.length > 2) write(process.argv.slice(2));
else process.stdout.write(JSON.stringify(survey()), () => process.exit());
