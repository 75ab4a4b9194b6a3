// CommonJS: `require`, and what it loads.
'use strict';
const host = require('host');

const SYNC = host.settings.requires_modules ? ',module-sync' : '';
/** The conditions that choose among a package's `exports`. */
const REQUIRING = `node,require${SYNC}`;
const IMPORTING = host.isNode ? `node,import${SYNC}` : 'browser,import';
/** Node has these only under their `node:` names, so a package may take the plain one. */
const PREFIXED_ONLY = ['test', 'test/reporters', 'sqlite', 'sea'];
const builtIns = new Map();
/** @type {Module | undefined} */
let main;

const folderOf = (path) => path.slice(0, path.lastIndexOf('/'));

/** @param {string} folder @returns {string[]} */
function searched(folder) {
  const own = folder.endsWith('/node_modules') ? [] : [`${folder}/node_modules`];
  return folder.includes('/') ? own.concat(searched(folderOf(folder))) : own;
}

/** @param {string} specifier @returns {boolean} */
function isBuiltIn(specifier) {
  const name = specifier.replace(/^node:/, '');
  if (/^[./#@]/.test(name) || PREFIXED_ONLY.includes(specifier)) return false;
  return Object.hasOwn(require('module/built-in'), name) || require('errors').modules().includes(name);
}

/** @param {string} name @returns {object} */
function builtIn(name) {
  if (!builtIns.has(name))
    builtIns.set(name, require('names/modules').fitModule(name, require('module/built-in')[name]?.() ?? {}));
  return builtIns.get(name);
}

/**
 * A built-in module's `node:` name, or a file's path.
 * @param {string} specifier @param {string} from @param {string} conditions @returns {string}
 */
function resolve(specifier, from, conditions) {
  if (typeof specifier !== 'string') throw require('errors').wrongType('id', 'of type string', specifier);
  if (host.isNode && isBuiltIn(specifier)) return `node:${specifier.replace(/^node:/, '')}`;
  const found = specifier.startsWith('node:') ? ['missing'] : host.resolveFile(specifier, from, conditions);
  return typeof found === 'string' ? found : require('module/failures').unresolved(specifier, from, conditions, found);
}

/** @param {string} [id] @param {Module} [parent] */
function Module(id = '', parent = undefined) {
  const path = folderOf(id);
  Object.assign(this, { id, path, exports: {}, filename: null, loaded: false, children: [], paths: searched(path) });
  Object.defineProperty(this, 'parent', { value: parent, writable: true, configurable: true });
  parent?.children?.push(this);
}
// Tools such as mocks and aliases replace these, so `require` goes through them.
Module._cache = Object.create(null);
const refuseLoader = () => require('errors').unmodelled('require.extensions');
Module._extensions = new Proxy({ '.js': refuseLoader, '.json': refuseLoader, '.node': refuseLoader }, {
  set: refuseLoader,
});
Module._resolveFilename = (specifier, parent) => resolve(specifier, parent?.filename ?? '', REQUIRING);
Module._load = (specifier, parent) => load(Module._resolveFilename(specifier, parent), parent);
Module.prototype.require = function (specifier) {
  return Module._load(specifier, this);
};

/** @param {Module} owner @returns {(specifier: string) => unknown} */
function requireFor(owner) {
  const resolveOnly = (specifier, { paths } = {}) => {
    if (host.isNode && isBuiltIn(specifier)) return specifier;
    const found = paths?.map((path) => host.resolveFile(specifier, `${path}/`, REQUIRING));
    return found?.find((path) => typeof path === 'string') ?? Module._resolveFilename(specifier, owner);
  };
  resolveOnly.paths = (specifier) => (isBuiltIn(specifier) ? null : specifier[0] === '.' ? [owner.path] : owner.paths);
  const members = { resolve: resolveOnly, main, extensions: Module._extensions, cache: Module._cache };
  return Object.assign((specifier) => owner.require(specifier), members);
}

/** What a library does while it loads is no work of the script's. @param {Module} made @param {unknown} body */
function run(made, body) {
  const { exports, filename, path } = made;
  const values = [exports, exports, requireFor(made), made, filename, path];
  if (typeof body === 'string')
    made.exports = host.asLoading(require('module/failures').parseJson, null, body, filename);
  else if (!body) made.exports = require('module/import').requireModule(filename);
  else if (filename.includes('/node_modules/')) host.asLoading(body, ...values);
  else body.call(...values);
  made.loaded = true;
}

/** @param {string} id what `resolve` gave @param {Module} [parent] @returns {unknown} */
function load(id, parent) {
  if (id.startsWith('node:')) return builtIn(id.slice('node:'.length));
  if (Module._cache[id]) return Module._cache[id].exports;
  if (id.endsWith('.node')) require('errors').unmodelled(`the native addon \`${host.shownFile(id)}\``);
  const [made, body] = [Object.assign(new Module(id, parent), { filename: id }), host.loadFile(id)];
  // In a cycle, CommonJS gives what it has so far, and an ES module is an error.
  if (body) Module._cache[id] = made;
  try {
    run(made, body);
  } finally {
    if (!made.loaded) delete Module._cache[id];
    else if (!body) Module._cache[id] = made;
  }
  return made.exports;
}

/** @param {string} filename @param {Function} body */
function runMain(filename, body) {
  main = Module._cache[filename] = Object.assign(new Module(filename, null), { id: '.', filename });
  run(main, body);
}

module.exports = { REQUIRING, IMPORTING, Module, isBuiltIn, builtIn, resolve, requireFor, load, runMain };
