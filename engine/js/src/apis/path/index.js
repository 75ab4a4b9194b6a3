// `node:path`, as on Linux.
'use strict';
const { needType } = require('util/checks');

/** The working directory, which `process.chdir` moves. */
const working = { directory: '/app' };

const needText = (path, name = 'path') => needType(path, name, 'string');
const trimmed = (path) => path.replace(/(?<=[^])\/+$/, '');

/** @param {string} path @returns {string} */
function normalize(path) {
  const [root, parts] = [needText(path).startsWith('/') ? '/' : '', []];
  for (const part of path.split('/')) {
    if (!part || part === '.') continue;
    if (part === '..' && parts.length && parts.at(-1) !== '..') parts.pop();
    else if (part !== '..' || !root) parts.push(part);
  }
  if (!parts.length && root) return root;
  return root + (parts.join('/') || '.') + (path.endsWith('/') ? '/' : '');
}

/** @param {string[]} parts @returns {string} */
function resolve(...parts) {
  const follow = (base, part, nth) => (needText(part, `paths[${nth}]`).startsWith('/') ? part : `${base}/${part}`);
  return trimmed(normalize(parts.reduce(follow, working.directory)));
}

/** @param {string} from @param {string} to @returns {string} */
function relative(from, to) {
  const [start, end] = [needText(from, 'from'), needText(to, 'to')].map((each) => resolve(each).match(/[^/]+/g) ?? []);
  let shared = 0;
  while (shared < start.length && start[shared] === end[shared]) shared += 1;
  return [...start.slice(shared).fill('..'), ...end.slice(shared)].join('/');
}

/** @param {string} path @param {string} [ending] @returns {string} */
function basename(path, ending = '') {
  const name = trimmed(needText(path)).split('/').at(-1);
  if (needText(ending, 'suffix') === path) return '';
  return ending && name !== ending && name.endsWith(ending) ? name.slice(0, -ending.length) : name;
}

/** @param {string} path @returns {string} */
function dirname(path) {
  const at = trimmed(needText(path)).lastIndexOf('/');
  return at < 0 ? '.' : path.slice(0, at > 1 || path[0] !== '/' ? at : at + 1);
}

/** @param {string} path @returns {string} */
const extname = (path) => /^(?!\.\.$)[^]+(\.[^.]*)$/.exec(basename(path))?.[1] ?? '';

/** @param {string} path @returns {{root: string, dir: string, base: string, ext: string, name: string}} */
function parse(path) {
  const [root, base, ext] = [needText(path).startsWith('/') ? '/' : '', basename(path), extname(path)];
  const dir = path.slice(0, Math.max(0, trimmed(path).lastIndexOf('/'))) || root;
  return { root, dir, base, ext, name: base.slice(0, base.length - ext.length) };
}

/** @param {Partial<ReturnType<typeof parse>>} parts @returns {string} */
function format(parts) {
  const { root, dir, base, name, ext } = needType(parts, 'pathObject', 'object');
  const [folder, file] = [dir || root || '', base || `${name || ''}${ext && ext[0] !== '.' ? '.' : ''}${ext || ''}`];
  return !folder || folder === root ? folder + file : `${folder}/${file}`;
}

const api = {
  sep: '/',
  delimiter: ':',
  normalize,
  join: (...parts) => normalize(parts.filter((part) => needText(part)).join('/')),
  resolve,
  relative,
  basename,
  dirname,
  extname,
  parse,
  format,
  isAbsolute: (path) => needText(path).startsWith('/'),
  toNamespacedPath: (path) => path,
};
api.posix = api;

module.exports = { ...api, api, working };
