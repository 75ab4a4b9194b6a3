// The glue's side of ES modules: what an import names, `import.meta`, `import()`, and `require` of one.
'use strict';
const host = require('host');
const common = require('module');

/** Of each module that `import()` or `require` has asked for. @type {Map<string, Promise<object>>} */
const evaluations = new Map();
/** @type {Map<string, object>} */
const namespaces = new Map();
/** When the files of each will have been read. @type {Map<string, Promise<unknown>>} */
const readings = new Map();
/** The query and fragment with which each file was first imported. @type {Map<string, string>} */
const suffixes = new Map();

const fail = (code, message) => require('module/failures').failure(code, message);
const urlOf = (id) => (id.startsWith('/') ? `file://${encodeURI(id).replace(/[?#]/g, encodeURIComponent)}` : id);

/** @param {string} specifier @param {string} from @returns {string} */
function resolve(specifier, from) {
  const found = common.resolve(specifier, from, common.IMPORTING);
  if (!host.isNode && /\.[cm]?js$/.test(found) && host.isCommonJs(found))
    require('module/failures').needsBundler(specifier);
  // The real host would run the module again, as another one.
  const suffix = /^(?:[./]|file:)[^?#]*(.*)/.exec(specifier)?.[1] ?? '';
  if (!suffixes.has(found)) suffixes.set(found, suffix);
  if (suffixes.get(found) !== suffix && !host.isCommonJs(found))
    require('errors').unmodelled(`importing a module again under another query, as \`${specifier}\``);
  return found;
}

/** @param {string} id @returns {object} */
const exportsOf = (id) => (id === 'node:' ? {} : common.load(id));

/** @param {string} id a built-in module @param {string} names with commas */
function checkNames(id, names) {
  const missing = names.split(',').find((name) => name && name !== 'default' && !(name in exportsOf(id)));
  if (missing && id !== 'node:')
    throw new SyntaxError(`The requested module '${id}' does not provide an export named '${missing}'`);
}

/** @param {object} meta @param {string} path */
function describe(meta, path) {
  const resolveOnly = (specifier) =>
    /^\.{0,2}\//.test(specifier)
      ? new (require('url').URL)(specifier, urlOf(path)).href
      : urlOf(common.resolve(specifier, path, common.IMPORTING));
  const onNode = { dirname: path.slice(0, path.lastIndexOf('/')), filename: path, main: path === host.mainFile() };
  Object.assign(meta, { ...(host.isNode && onNode), resolve: resolveOnly, url: urlOf(path) });
}

/** Runs a module, at most once. @param {string} id @returns {Promise<unknown>} */
function evaluate(id) {
  if (!evaluations.has(id)) {
    if (host.leadsToRunningModule(id))
      throw fail('ERR_REQUIRE_CYCLE_MODULE', `Cannot require() ES Module ${id} in a cycle.`);
    evaluations.set(id, host.runModule(id));
  }
  return evaluations.get(id);
}

/** Node's documentation, "Loading ECMAScript modules using require()". @param {string} path @returns {unknown} */
function requireModule(path) {
  if (!host.settings.requires_modules)
    throw fail('ERR_REQUIRE_ESM', `require() of ES Module ${path} not supported on ${host.name}. Use import()`);
  host.linkModule(path);
  if (!suffixes.has(path)) suffixes.set(path, '');
  const evaluation = path.includes('/node_modules/') ? host.asLoading(evaluate, null, path) : evaluate(path);
  const [state, reason] = host.promiseState(evaluation);
  if (state !== 1) evaluation.catch(() => {});
  if (state === 2) throw reason;
  if (state === 0)
    throw fail('ERR_REQUIRE_ASYNC_MODULE', `require() cannot be used on ${path}, which has a top-level await`);
  const namespace = namespaces.get(path);
  if ('module.exports' in namespace) return namespace['module.exports'];
  if (!('default' in namespace) || '__esModule' in namespace) return namespace;
  const live = Object.keys(namespace).map((name) => [name, { get: () => namespace[name], enumerable: true }]);
  const tag = { [Symbol.toStringTag]: { value: 'Module' } };
  return Object.create(null, { __esModule: { value: true, enumerable: true }, ...Object.fromEntries(live), ...tag });
}

/** A browser fetches a module, and an older Node reads it through the pool. @param {string} path @returns {Promise} */
const read = (path) =>
  new Promise((done) =>
    host.isNode
      ? host.usePool(host.describedSite('import'), done, 'readFile', host.realSize(path) ?? 0, 0)
      : host.queueTask('networking', host.describedSite('import'), done),
  );

/** @param {number} count @param {() => void} next */
function afterHops(count, next) {
  let chain = host.Promise.resolve();
  for (let hop = 1; hop < count; hop++) chain = chain.then();
  chain.then(next);
}

/**
 * `import()`, one microtask after its call.
 * @param {string} specifier @param {string} from @param {{resolve: Function, reject: Function}} promise
 */
function importLater(specifier, from, { resolve: fulfil, reject }) {
  const { import_hops: toSettle = 4, first_import_hops: toRun = 2, imports_through_pool: waits = true } = host.settings;
  const guarded = (step) => () => {
    try {
      step();
    } catch (error) {
      reject(error);
    }
  };
  guarded(() => {
    const id = resolve(specifier, from);
    const settle = () => afterHops(toSettle - 3, () => fulfil(namespaces.get(id)));
    const finish = guarded(() => evaluate(id).then(settle, reject));
    if (evaluations.has(id)) return afterHops(1, finish);
    const [first, ...others] = readings.has(id) ? [] : host.linkModule(id);
    if (waits && first) readings.set(id, read(first).then(() => host.Promise.all(others.map(read))));
    return readings.has(id) ? readings.get(id).then(finish) : afterHops(toRun, finish);
  })();
}

module.exports = {
  resolve,
  checkNames,
  namesOf: (id) => Object.keys(exportsOf(id)).join(),
  exportsOf,
  receive: (id, namespace) => namespaces.set(id, namespace),
  describe,
  requireModule,
  importLater,
};
