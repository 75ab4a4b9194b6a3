// Why a module cannot be had.
'use strict';
const host = require('host');

const TRY_NODE = 'Add --host node, or start the file with `// hosts: node`';

/** The command that makes one script of a page's. @returns {string} */
function bundling() {
  const name = host.shownFile(host.mainFile());
  const file = /^[\w./-]+$/.test(name) ? name : `'${name.replaceAll("'", "'\\''")}'`;
  const jsx = name.endsWith('x') ? ' --jsx=automatic' : '';
  return `npx esbuild ${file} --bundle --sourcemap --format=esm${jsx} --outfile=bundle.js`;
}

/** @param {string} code @param {string} message @returns {Error} */
const failure = (code, message) => Object.assign(new Error(message), { code });

/**
 * Throws Node's error, or gives a module that a package does without in a browser.
 * @param {string} specifier @param {string} from @param {string} conditions @param {[string, string?]} why
 * @returns {string}
 */
function unresolved(specifier, from, conditions, [code, reason]) {
  if (code === 'ignored') return 'node:';
  if (reason) throw failure(code, `Cannot load '${specifier}' from ${from}: ${reason}`);
  if (!host.isNode && (specifier.startsWith('node:') || Object.hasOwn(require('module/built-in'), specifier))) {
    const message = `\`${specifier}\` is one of Node's modules, and this run is on ${host.name}. ${TRY_NODE}`;
    throw failure('ERR_MODULE_NOT_FOUND', message);
  }
  if (specifier.startsWith('node:'))
    throw failure('ERR_UNKNOWN_BUILTIN_MODULE', `No such built-in module: ${specifier}`);
  if (/^(data|blob|https?):/.test(specifier))
    require('errors').unmodelled(`importing from a \`${specifier.split(':')[0]}:\` URL`);
  const isPackage = !/^[./]|^file:/.test(specifier);
  const hint = isPackage ? '; install it with npm, in the folder of the scenario or one above' : '';
  if (conditions.includes('import'))
    throw failure('ERR_MODULE_NOT_FOUND', `Cannot find ${isPackage ? 'package' : 'module'} '${specifier}'${hint}`);
  // Packages tell a missing peer from other faults by this first line.
  const error = failure('MODULE_NOT_FOUND', `Cannot find module '${specifier}'\nRequire stack:\n- ${from}`);
  throw Object.assign(error, { requireStack: [from] });
}

/** @param {string} specifier @returns {never} */
function needsBundler(specifier) {
  const advice = `For a page, run \`${bundling()}\` and then bundle.js. For Node, add --host node`;
  throw failure('ERR_MODULE_NOT_FOUND', `\`${specifier}\` is CommonJS, which a browser cannot import. ${advice}`);
}

/** @param {string} text @param {string} path @returns {unknown} */
function parseJson(text, path) {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new SyntaxError(`${path}: ${error.message}`, { cause: error });
  }
}

module.exports = { TRY_NODE, bundling, failure, unresolved, needsBundler, parseJson };
