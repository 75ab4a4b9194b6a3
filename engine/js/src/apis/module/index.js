// CommonJS, and Node's built-in modules.
'use strict';
const host = require('host');
const BUILT_IN = require('module/built-in');

const ROOT = '/app/';
const builtIns = new Map();
/** @type {Map<string, {exports: unknown}>} */
const modules = new Map();
let main;

const bare = (specifier) => specifier.replace(/^node:/, '');

/** Why a module that is no file cannot be had. @param {string} specifier @returns {string | undefined} */
function refusalOf(specifier) {
  if (!Object.hasOwn(BUILT_IN, bare(specifier)) && !Object.hasOwn(require('names/node'), bare(specifier))) {
    const known = Object.keys(BUILT_IN).join(', ');
    return `the module \`${specifier}\` is not modelled. A scenario can import its own files and these: ${known}`;
  }
  const advice = 'Add --host node, or start the file with `// hosts: node`';
  return host.isNode
    ? undefined
    : `\`${specifier}\` is one of Node's modules, and this run is on ${host.name}. ${advice}`;
}

/** @param {string} specifier @returns {object} */
function builtIn(specifier) {
  const name = bare(specifier);
  if (!builtIns.has(name)) {
    builtIns.set(name, require('errors').complete(name, BUILT_IN[name]?.() ?? {}));
  }
  return builtIns.get(name);
}

/** @param {string} from @returns {(specifier: string) => unknown} */
function requireFrom(from) {
  const load = (specifier) => {
    if (/^[./]/.test(specifier)) return loadFile(host.findFile(from, specifier));
    const refusal = refusalOf(specifier);
    return refusal ? host.refuse(refusal) : builtIn(specifier);
  };
  return Object.assign(load, { main, resolve: (specifier) => ROOT + host.findFile(from, specifier) });
}

/** @param {string} name @param {{exports: unknown}} made @param {Function} body */
function run(name, made, body) {
  modules.set(name, made);
  const filename = ROOT + name;
  body.call(
    made.exports,
    made.exports,
    requireFrom(name),
    Object.assign(made, { filename }),
    filename,
    filename.slice(0, filename.lastIndexOf('/')),
  );
}

/** @param {string} name @returns {unknown} */
function loadFile(name) {
  if (!modules.has(name)) {
    const loaded = host.loadFile(name);
    if (typeof loaded === 'string') modules.set(name, { exports: JSON.parse(loaded) });
    else run(name, { exports: {} }, loaded);
  }
  return modules.get(name).exports;
}

/** @param {string} name @param {Function} body */
function runMain(name, body) {
  main = { exports: {} };
  run(name, main, body);
}

/**
 * As in Node, a CommonJS file's names are guessed from its source, since it has not run yet.
 * @param {string} source
 * @returns {string[]}
 */
function namesIn(source) {
  const assigned = [...source.matchAll(/\bexports\.([\w$]+)\s*=/g)].map(([, name]) => name);
  const listed =
    /\bmodule\.exports\s*=\s*\{([^]*)/.exec(source)?.[1].matchAll(/(?:^|,)\s*([\w$]+)(?=\s*[,:(}])/g) ?? [];
  return [...new Set([...assigned, ...[...listed].map(([, name]) => name)])];
}

/**
 * For an ES module that imports a built-in module or a file of another kind: what loads it, then the names it has.
 * @param {string} name @param {string} [source] @returns {[() => unknown, ...string[]]}
 */
function asImport(name, source) {
  const names = source === undefined ? Object.keys(builtIn(name)) : namesIn(source);
  return [
    () => (source === undefined ? builtIn(name) : loadFile(name)),
    ...names.filter((key) => /^[A-Za-z_$]/.test(key) && key !== 'default'),
  ];
}

const api = { createRequire: (from) => requireFrom(String(from).replace('file://', '').replace(ROOT, '')) };

module.exports = { api, refusalOf, asImport, runMain };
